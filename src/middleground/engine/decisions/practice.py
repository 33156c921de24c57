"""Made-up players and results, for the demo and for practice tournaments."""

from collections.abc import Sequence
from itertools import chain, islice, product
from random import Random

from middleground.engine.decisions.bombardment import name_target
from middleground.engine.decisions.results import record
from middleground.engine.history.apply import Decision
from middleground.engine.history.log import Action
from middleground.engine.model.events import Events, Seated
from middleground.engine.model.player import Entrant
from middleground.engine.model.progress import needed_games, possible_targets, score, silent_holders
from middleground.engine.model.tournament import Tournament

_NAMES = (
    "Brass Kettle, zorq, Marmalade_Fox, Old Ironsides, dice.goblin, Quill, Captain Turnip, 7th Hussar, Mossback, "
    "velvet-anvil, Pike & Shot, NorthWind, Tin Soldier, lucky_sixes, Bramble, Fog of Tuesday, Admiral Biscuit, "
    "redoubt, Grey Heron, OneMoreTurn!, Sapper Jo, thistledown, Baron von Pretzel, Kestrel99"
)


def sample_entrants(count: int, chance: Random, team_size: int = 1) -> list[Entrant]:
    names, total = _NAMES.split(", "), count * team_size
    numbered = (f"{name} {number}" for number, name in product(range(2, total), names))
    people = [Entrant(name, chance.randint(1600, 2800), True) for name in islice(chain(names, numbered), total)]
    return [Entrant.team(people[first : first + team_size]) for first in range(0, total, team_size)]


def play_games(t: Tournament, chance: Random) -> Events:
    """Name the missing targets and finish the needed games of the open round, all by chance."""
    t.require("playing")
    decision = Decision(t)
    for holder in silent_holders(t):
        decision.add(*name_target(decision.t, t.name_of(holder), t.name_of(chance.choice(possible_targets(t, holder)))))
    for game in needed_games(decision.t):
        if not score(decision.t, game.match).decided:
            decision.add(*record(decision.t, game.id, t.name_of(chance.choice(game.players))))
    return decision.events


def is_practice(log: Sequence[Action]) -> bool:
    """Whether a log is a practice tournament's. No other has its ring drawn in the very action that creates it."""
    return any(isinstance(event, Seated) and event.order == "drawn" for event in log[0].events)
