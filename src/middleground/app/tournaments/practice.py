"""A tournament of made-up players that can play itself forward."""

from random import Random

from middleground.app.commands import Outcome, execute
from middleground.app.commands.deciding import require_practice
from middleground.app.commands.seating import seed_for
from middleground.app.stored import load, now
from middleground.app.tournaments.catalogue import store_log
from middleground.engine.decisions.creation import create
from middleground.engine.decisions.practice import sample_entrants
from middleground.engine.decisions.seating import start, with_seed_source
from middleground.engine.decisions.signup import sign_up
from middleground.engine.errors import BadInput
from middleground.engine.history.apply import Decision
from middleground.engine.history.log import Action
from middleground.engine.model.commands import Close, Open, PlayByChance, Start
from middleground.engine.model.progress import can_close
from middleground.engine.model.rules import MAX_PLAYERS
from middleground.engine.model.tournament import Tournament

MOST_ROUNDS = 30  # at one go: with no round limit there may be no end


def new_practice(players: int, by: str, seed: str | None = None, organiser: int | None = None) -> str:
    if not 2 <= players <= MAX_PLAYERS:
        raise BadInput(f"A tournament has 2 to {MAX_PLAYERS} players.")
    chosen = seed_for(Tournament(), seed)
    decision = Decision(Tournament(), *create("Practice Ring"))
    decision.add(*sign_up(decision.t, sample_entrants(players, Random(chosen.text), decision.t.rules.team_size)))
    decision.add(*with_seed_source(start(decision.t, chosen.text), chosen.source))
    return store_log([Action(1, now(), by, "new", decision.events)], organiser=organiser, practice=True)


def play_step(slug: str, by: str, expect: int | None = None) -> Outcome:
    """Seat the ring, open the round, play its games by chance or close it: whichever comes next."""
    stored = load(slug)
    require_practice(stored)
    if not stored.t.current:
        return execute(slug, Open() if stored.t.seats else Start(), by, expect)
    return execute(slug, Close() if can_close(stored.t) else PlayByChance(), by, expect)


def play_rounds(slug: str, by: str, rounds: int = 1, expect: int | None = None) -> Outcome:
    """Play this many rounds, or to the tournament's end, and give the last close."""
    while True:
        outcome = play_step(slug, by, expect)
        expect = None
        if not outcome.after.t.current:
            rounds -= 1
            if rounds == 0 or outcome.after.t.phase == "finished":
                return outcome
