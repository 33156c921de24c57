"""Odds for pages and posts: simulated once for each position of the log, and kept."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256

from middleground.engine.errors import Refusal
from middleground.engine.player import PlayerId
from middleground.engine.progress import choosing_holders
from middleground.engine.tournament import Tournament
from middleground.forecast.figures import Odds
from middleground.services.actions import Record, now
from middleground.services.preferences import preferences
from middleground.store.log import locked
from middleground.store.notes import Slot
from middleground.views.chances import Prospects

HISTORY_RUNS = 20_000
HISTORY_ROUNDS = 20
ADVICE_WORK = 24_000_000  # runs times targets times players, shared among the holders
ABANDONED_AFTER = timedelta(minutes=3)

Titles = Mapping[PlayerId, float]


@dataclass(frozen=True, slots=True)
class _Kept:
    position: int = 0
    prospects: Prospects | None = None  # None: too large to simulate
    history: dict[str, dict[PlayerId, float]] = field(default_factory=dict)  # by the fingerprint of a past board


@dataclass(frozen=True, slots=True)
class _Claim:
    position: int
    at: datetime


_KEPT = Slot("odds", _Kept, public=True)
_CLAIM = Slot("odds-claim", _Claim)


@dataclass(frozen=True, slots=True)
class Shown:
    """What can be shown without waiting. `due`: the simulation for this position has not been done yet."""

    prospects: Prospects | None = None
    history: tuple[tuple[str, Titles], ...] = ()
    due: bool = False


def shown(record: Record) -> Shown:
    t = record.t
    if not t.seats or not preferences(record.slug).odds:
        return Shown()
    kept = _KEPT.get(record.slug) or _Kept()
    if kept.position != record.position:
        return Shown(due=True)
    history = [(label, kept.history[key]) for label, key, _ in _past(t) if key in kept.history]
    if kept.prospects and (t.current or not history):
        history.append(("Now", _titles(kept.prospects.odds)))
    return Shown(None if t.phase == "finished" else kept.prospects, tuple(history))


def simulate_once(record: Record) -> None:
    """Does nothing if this position has been simulated, or is being simulated by any process."""
    if not shown(record).due or not (claim := _claim(record)):
        return
    kept = _simulate(record, (_KEPT.get(record.slug) or _Kept()).history)
    with locked(record.slug):
        # With another claim, a later position is in hand, or the slug is now another tournament's.
        if _CLAIM.get(record.slug) == claim:
            _KEPT.put(record.slug, kept)


def give_up(slug: str) -> None:
    """For a process that stops while it is simulating."""
    _CLAIM.put(slug, _Claim(0, now()))


def forget_odds(slug: str) -> None:
    _KEPT.put(slug, _Kept())
    give_up(slug)


def _claim(record: Record) -> _Claim | None:
    with locked(record.slug):
        claim = _CLAIM.get(record.slug)
        # A claim outlives a process that was killed at work, but not for ever.
        if claim and claim.position >= record.position and now() - claim.at < ABANDONED_AFTER:
            return None
        claim = _Claim(record.position, now())
        _CLAIM.put(record.slug, claim)
    return claim


def _simulate(record: Record, known: Mapping[str, dict[PlayerId, float]]) -> _Kept:
    from middleground.forecast.odds import advice, odds

    t, exponent = record.t, preferences(record.slug).exponent
    holders = choosing_holders(t)
    runs = min(ADVICE_WORK // (max(len(holders), 1) * max(len(t.board.ring), 1) ** 2), 100_000)
    try:
        present = odds(t, exponent=exponent)
        history = dict(known)
        for _, key, then in _past(t):
            if key not in history:
                history[key] = _titles(present if then is t else odds(then, HISTORY_RUNS, exponent=exponent))
        choices = [advice(t, t.name_of(holder), exponent=exponent, runs=runs) for holder in holders if runs >= 1000]
    except Refusal:
        return _Kept(record.position)
    return _Kept(record.position, Prospects(present, choices), history)


def _titles(odds: Odds) -> dict[PlayerId, float]:
    return {each.player: each.win for each in odds.players}


def _past(t: Tournament) -> Iterator[tuple[str, str, Tournament]]:
    """The start and the end of each round: a label, a key that a correction changes, and the tournament then."""
    moments = [("Start", replace(t, board=t.opening, rounds=()))]
    moments += [
        (f"R{round.number}", replace(t, board=round.closing.after, rounds=t.rounds[: index + 1]))
        for index, round in enumerate(t.rounds)
        if round.closing and not round.stage
    ]
    scores = [t.players[player].score for player in t.seats]
    for label, then in moments[-HISTORY_ROUNDS:]:
        same = (then.board, then.rounds) == (t.board, t.rounds)
        yield label, sha256(repr((label, then.board, t.rules, scores)).encode()).hexdigest()[:16], t if same else then
