"""Odds for pages and posts: simulated once for each position of the log, and kept."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256

from middleground.app.stored import StoredTournament, load, now
from middleground.app.tournaments.preferences import preferences
from middleground.engine.errors import Refusal
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.tournament import Tournament
from middleground.forecast.simulation.figures import Odds
from middleground.present.views.chances import Prospects
from middleground.store.log import locked
from middleground.store.notes import TournamentNote

HISTORY_RUNS = 20_000
HISTORY_ROUNDS = 20
ADVICE_WORK = 24_000_000  # runs times targets times players, shared among the holders
ABANDONED_AFTER = timedelta(minutes=3)
WAIT_SECONDS = 20

Titles = Mapping[PlayerId, float]


@dataclass(frozen=True, slots=True)
class _Kept:
    position: int = 0
    prospects: Prospects | None = None  # None: too large to simulate
    history: dict[str, dict[PlayerId, float]] = field(default_factory=dict)  # by the fingerprint of a past board
    exponent: float | None = None  # that the history was simulated with


@dataclass(frozen=True, slots=True)
class _Claim:
    position: int
    at: datetime


_LOST = "The stored odds were damaged, and are dropped. They will be worked out again."
_KEPT = TournamentNote("odds", _Kept, public=True, if_lost=_LOST)
_CLAIM = TournamentNote("odds-claim", _Claim, if_lost=_LOST)


@dataclass(frozen=True, slots=True)
class Shown:
    """What can be shown without waiting. `due`: the simulation for this position has not been done yet."""

    prospects: Prospects | None = None
    history: tuple[tuple[str, Titles], ...] = ()
    due: bool = False


def shown(stored: StoredTournament) -> Shown:
    t = stored.t
    if not t.seats or not preferences(stored).odds:
        return Shown()
    kept = _KEPT.get(stored.slug) or _Kept()
    if kept.position != stored.position:
        return Shown(due=True)
    history = [(label, kept.history[key]) for label, key, _ in _past(t) if key in kept.history]
    if kept.prospects and (t.current or not history):
        history.append(("Now", _titles(kept.prospects.odds)))
    return Shown(None if t.phase == "finished" else kept.prospects, tuple(history))


def simulate_once(stored: StoredTournament) -> None:
    """Does nothing if this position has been simulated, or is being simulated by any process."""
    if not shown(stored).due or not (claim := _claim(stored)):
        return
    kept = _simulate(stored, _KEPT.get(stored.slug) or _Kept())
    with locked(stored.slug):
        # With another claim, a later position is in hand, or the slug is now another tournament's.
        if _CLAIM.get(stored.slug) == claim:
            _KEPT.put(stored.slug, kept)


def wait_for_odds(slug: str) -> None:
    """Simulate the latest position, or give whoever is already at it a while to finish."""
    deadline = time.monotonic() + WAIT_SECONDS
    simulate_once(load(slug))
    while shown(stored := load(slug)).due and time.monotonic() < deadline:
        time.sleep(0.2)
        simulate_once(stored)


def give_up(slug: str) -> None:
    """For a process that stops while it is simulating."""
    _CLAIM.put(slug, _Claim(0, now()))


def _claim(stored: StoredTournament) -> _Claim | None:
    with locked(stored.slug):
        claim = _CLAIM.get(stored.slug)
        # A claim outlives a process that was killed at work, but not for ever.
        if claim and claim.position >= stored.position and now() - claim.at < ABANDONED_AFTER:
            return None
        claim = _Claim(stored.position, now())
        _CLAIM.put(stored.slug, claim)
    return claim


def _simulate(stored: StoredTournament, earlier: _Kept) -> _Kept:
    from middleground.forecast.simulation.odds import advice, odds  # NumPy is slow to load

    t, exponent = stored.t, preferences(stored).exponent
    holders = choosing_holders(t)
    runs = min(ADVICE_WORK // (max(len(holders), 1) * max(len(t.board.ring), 1) ** 2), 100_000)
    try:
        present = odds(t, exponent=exponent)
        history = dict(earlier.history) if earlier.exponent == exponent else {}
        for _, key, then in _past(t):
            if key not in history:
                history[key] = _titles(present if then is t else odds(then, HISTORY_RUNS, exponent=exponent))
        choices = [advice(t, t.name_of(holder), exponent=exponent, runs=runs) for holder in holders if runs >= 1000]
    except Refusal:
        return _Kept(stored.position)
    return _Kept(stored.position, Prospects(present, choices), history, exponent)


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
