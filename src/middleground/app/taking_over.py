"""Seating a ring from a position, and choosing the seed."""

import secrets

from middleground.engine.decisions import creation, seating, signup
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import TakeOver
from middleground.engine.model.events import Events
from middleground.engine.model.position import Position
from middleground.engine.model.tournament import Tournament
from middleground.readers.rulesfile import rules_from


def take_over(t: Tournament, command: TakeOver) -> Events:
    """Renamed players are seated under the names that the draws use, and then renamed."""
    decision = Decision(t, *creation.change_rules(t, rules_from(command.settings, t.rules)))
    position, old = command.position, command.seated_as
    ring = tuple((old.get(name, name), land) for name, land in position.ring)
    as_seated = Position(position.round, ring, tuple(old.get(name, name) for name in position.holders))
    decision.add(*seating.take_over(decision.t, as_seated, seed_for(t, command.seed)))
    for name, seated_as in old.items():
        decision.add(*signup.rename(decision.t, seated_as, name))
    return decision.events


def seed_for(t: Tournament, given: str | None) -> str:
    if given is not None:
        return given
    return t.remembered.seed or secrets.token_hex(6)
