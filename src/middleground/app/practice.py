"""A tournament of made-up players that can play itself forward."""

import secrets
from random import Random

from middleground.app.actions import Change, Desk
from middleground.app.decisions import start as start_afresh
from middleground.app.tournaments import new_tournament
from middleground.engine.decisions.creation import create
from middleground.engine.decisions.practice import play_games, sample_entrants
from middleground.engine.decisions.rounds import close_round, open_round
from middleground.engine.decisions.seating import start
from middleground.engine.decisions.signup import sign_up
from middleground.engine.errors import BadInput
from middleground.engine.history.apply import Decision
from middleground.engine.model.progress import can_close
from middleground.engine.model.rules import MAX_PLAYERS
from middleground.engine.model.tournament import Tournament

MOST_ROUNDS = 30  # at one go: with no round limit there may be no end


def new_practice(players: int, by: str, seed: str | None = None, organiser: int | None = None) -> Desk:
    if not 2 <= players <= MAX_PLAYERS:
        raise BadInput(f"A tournament has 2 to {MAX_PLAYERS} players.")
    seed = secrets.token_hex(6) if seed is None else seed
    decision = Decision(Tournament(), *create("Practice Ring"))
    decision.add(*sign_up(decision.t, sample_entrants(players, Random(seed))))
    decision.add(*start(decision.t, seed))
    return new_tournament(decision.events, by, organiser=organiser, practice=True)


def play_step(desk: Desk, expect: int | None = None) -> Change:
    """Open the round, or play its games by chance, or close it: whichever comes next."""
    t = desk.load().t
    if t.phase == "signup":
        return desk.act("start", lambda t: start_afresh(t, None), expect)
    if not t.current:
        return desk.act("open", open_round, expect)
    if can_close(t):
        return desk.act("close", close_round, expect)
    return desk.act("practice", lambda t: play_games(t, Random(f"{t.seed}|{t.moment}")), expect)


def play_round(desk: Desk, expect: int | None = None) -> Change:
    change = play_step(desk, expect)
    while change.after.t.current:
        change = play_step(desk)
    return change
