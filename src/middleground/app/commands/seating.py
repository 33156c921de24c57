"""Seating a ring from a position, and choosing the seed."""

import secrets

from middleground.engine.decisions import creation, seating
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import TakeOver
from middleground.engine.model.events import Events
from middleground.engine.model.tournament import Tournament
from middleground.readers.rulesfile import rules_from


def take_over(t: Tournament, command: TakeOver) -> Events:
    decision = Decision(t, *creation.change_rules(t, rules_from(command.settings, t.rules)))
    decision.add(*seating.take_over(decision.t, command.position, seed_for(t, command.seed)))
    return decision.events


def seed_for(t: Tournament, given: str | None) -> str:
    if given is not None:
        return given
    return t.remembered.seed or secrets.token_hex(6)
