"""Decisions that need more than the engine: a fresh seed, a file's contents, or text as people type it."""

import secrets
from collections.abc import Sequence

from middleground.engine.decisions import seating
from middleground.engine.decisions.bombardment import bombarding_round, name_target
from middleground.engine.decisions.creation import change_rules
from middleground.engine.decisions.results import link, record
from middleground.engine.decisions.signup import rename
from middleground.engine.errors import AgainstRules, BadInput, Conflict, Refusal
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Events
from middleground.engine.model.player import PlayerId
from middleground.engine.model.position import Position
from middleground.engine.model.tournament import Tournament, site_number
from middleground.engine.text import quoted, tidy
from middleground.present.views.targets import aims
from middleground.readers.cases import Takeover
from middleground.readers.results import ResultRow
from middleground.readers.rulesfile import rules_from


def start(t: Tournament, seed: str | None, keep_order: bool = False) -> Events:
    return seating.start(t, _seed(t, seed), keep_order)


def take_over(t: Tournament, takeover: Takeover, seed: str | None = None) -> Events:
    decision = Decision(t, *change_rules(t, rules_from(takeover.settings, t.rules)))
    position, old = takeover.position, takeover.seated_as
    ring = tuple((old.get(name, name), land) for name, land in position.ring)
    as_seated = Position(position.round, ring, tuple(old.get(name, name) for name in position.holders))
    decision.add(*seating.take_over(decision.t, as_seated, _seed(t, seed or takeover.seed)))
    for name, seated_as in old.items():
        decision.add(*rename(decision.t, seated_as, name))
    return decision.events


def record_one(t: Tournament, game: str, winner: str, forfeit: bool = False, number: int | None = None) -> Events:
    """A forfeit may name a set by its label, and is then of all its open games."""
    if forfeit and number is None:
        label = tidy(game).upper()
        if in_set := [each.id for each in t.games.values() if each.match.label == label and not each.result]:
            return tuple(event for id in in_set for event in record(t, id, winner, forfeit))
    return record(t, game, winner, forfeit, number)


def record_all(t: Tournament, rows: Sequence[ResultRow]) -> Events:
    """All or none."""
    if not rows:
        raise BadInput("The file holds no result. Each line is game,winner or game,winner,number.")
    decision = Decision(t)
    for row in rows:
        try:
            decision.add(*record(decision.t, row.game, row.winner, number=row.number))
        except Refusal as refusal:
            raise type(refusal)(f"Line {row.line}: {refusal.message} Nothing was recorded.", refusal.command) from None
    return decision.events


def name_target_in(t: Tournament, holder: str, target: str, round: int | None) -> Events:
    """Only for `round`, if one is given: so a request that is sent again later doesn't aim the next bombardment."""
    if round not in (None, bombarding_round(t)):
        raise Conflict(f"That was for the bombardment of round {round}, and the tournament has moved on.")
    return name_target(t, holder, target)


def name_own_target(t: Tournament, holder: PlayerId, target: str, round: int | None) -> Events:
    if any(aim.holder == holder and aim.imposed for aim in aims(t)):
        raise AgainstRules("The organiser has settled your bombardment. Only they can change it now.")
    return name_target_in(t, t.name_of(holder), target, round)


def link_text(t: Tournament, game: str, number: str) -> Events:
    """`number` as it is pasted: bare, after a #, or the game's whole address."""
    found = site_number(tidy(number))
    if found is None:
        raise BadInput(f"{quoted(number)} is not a site game number.")
    return link(t, game, found)


def _seed(t: Tournament, given: str | None) -> str:
    return (t.remembered.seed or secrets.token_hex(6)) if given is None else given
