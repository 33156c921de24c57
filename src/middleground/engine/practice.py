"""Made-up players and results, for the demo and for practice tournaments."""

from random import Random

from middleground.engine.apply import Plan
from middleground.engine.bombardment import name_target
from middleground.engine.events import Events
from middleground.engine.player import Entrant
from middleground.engine.progress import needed_games, possible_targets, score, silent_holders
from middleground.engine.results import record
from middleground.engine.tournament import Tournament

_NAMES = (
    "Brass Kettle, zorq, Marmalade_Fox, Old Ironsides, dice.goblin, Quill, Captain Turnip, 7th Hussar, Mossback, "
    "velvet-anvil, Pike & Shot, NorthWind, Tin Soldier, lucky_sixes, Bramble, Fog of Tuesday, Admiral Biscuit, "
    "redoubt, Grey Heron, OneMoreTurn!, Sapper Jo, thistledown, Baron von Pretzel, Kestrel99"
)


def sample_entrants(count: int, chance: Random) -> list[Entrant]:
    names = _NAMES.split(", ")
    return [
        Entrant(
            names[each % len(names)] + (f" {each // len(names) + 1}" if each >= len(names) else ""),
            score=chance.randint(1600, 2800),
            premium=True,
        )
        for each in range(count)
    ]


def play_games(t: Tournament, chance: Random) -> Events:
    """Name the missing targets and finish the needed games of the open round, all by chance."""
    t.require("playing")
    plan = Plan(t)
    for holder in silent_holders(t):
        plan.add(*name_target(plan.t, t.name_of(holder), t.name_of(chance.choice(possible_targets(t, holder)))))
    for game in needed_games(plan.t):
        if not score(plan.t, game.match).decided:
            plan.add(*record(plan.t, game.id, t.name_of(chance.choice(game.players))))
    return plan.events
