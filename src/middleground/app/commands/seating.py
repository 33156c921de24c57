"""Seating a ring, from the sign-ups or a position, and choosing the seed."""

import secrets
from typing import NamedTuple

from middleground.engine.decisions import creation, seating
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Start, TakeOver
from middleground.engine.model.events import Events, SeedSource
from middleground.engine.model.tournament import Tournament
from middleground.present.forum.seeds import new_seed
from middleground.readers.rulesfile import rules_from


class Seed(NamedTuple):
    text: str
    source: SeedSource | None  # None: an undone seating fixed it, and says where it came from


def start(t: Tournament, command: Start) -> Events:
    seed = seed_for(t, command.seed)
    return seating.with_seed_source(seating.start(t, seed.text, command.keep_order), seed.source)


def take_over(t: Tournament, command: TakeOver) -> Events:
    seed = seed_for(t, command.seed, command.carried_seed)
    decision = Decision(t, *creation.change_rules(t, rules_from(command.settings, t.rules)))
    decision.add(*seating.take_over(decision.t, command.position, seed.text))
    return seating.with_seed_source(decision.events, seed.source)


def seed_for(t: Tournament, typed: str | None, carried: str | None = None) -> Seed:
    """Choose the seed. Only a new one is held to what a post can show: the others have made draws already."""
    if t.remembered.seed:
        return Seed(typed or carried or t.remembered.seed, None)  # the engine refuses any other
    if carried is not None and typed in (None, carried):
        return Seed(carried, "carried")
    if typed is not None:
        return Seed(new_seed(typed), "typed")
    return Seed(secrets.token_hex(6), "random")
