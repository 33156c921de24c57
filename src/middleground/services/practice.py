"""A tournament of made-up players that can play itself forward."""

import secrets
from random import Random

from middleground.engine.apply import Plan
from middleground.engine.creation import create
from middleground.engine.errors import BadInput
from middleground.engine.practice import play_games, sample_entrants
from middleground.engine.progress import can_close
from middleground.engine.rounds import close_round, open_round
from middleground.engine.rules import MAX_PLAYERS
from middleground.engine.seating import start
from middleground.engine.signup import sign_up
from middleground.engine.tournament import Tournament
from middleground.services.actions import Change, Desk
from middleground.services.decisions import start as start_afresh
from middleground.services.tournaments import new_tournament

MOST_ROUNDS = 30  # at one go: with no round limit there may be no end


def new_practice(players: int, by: str, seed: str | None = None, organiser: int | None = None) -> Desk:
    if not 2 <= players <= MAX_PLAYERS:
        raise BadInput(f"A tournament has 2 to {MAX_PLAYERS} players.")
    seed = secrets.token_hex(6) if seed is None else seed
    plan = Plan(Tournament(), *create("Practice Ring"))
    plan.add(*sign_up(plan.t, sample_entrants(players, Random(seed))))
    plan.add(*start(plan.t, seed))
    return new_tournament(plan.events, by, organiser=organiser, practice=True)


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
