"""Odds for pages and posts: simulated once for each position of the log, and kept."""

import time
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from middleground.app import worker
from middleground.app.stored import StoredTournament, load, load_row
from middleground.app.tournaments.preferences import preferences
from middleground.engine.errors import Refusal
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.tournament import Tournament
from middleground.forecast.simulation.figures import Odds
from middleground.present.views.chances import Prospects, TitleChances
from middleground.store.log import find, locked
from middleground.store.notes import TournamentNote

HISTORY_RUNS = 20_000
HISTORY_ROUNDS = 20
ADVICE_WORK = 24_000_000  # runs times targets times players, shared among the holders
WAIT_SECONDS = 20


@dataclass(frozen=True, slots=True)
class _Kept:
    position: int = 0
    prospects: Prospects | None = None  # None: too large to simulate
    history: dict[str, dict[PlayerId, float]] = field(default_factory=dict)  # by the fingerprint of a past board
    exponent: float | None = None  # that the history was simulated with


_KEPT = TournamentNote(
    "odds", _Kept, public=True, if_lost="The stored odds were damaged, and are dropped. They will be worked out again."
)


@dataclass(frozen=True, slots=True)
class Shown:
    """What can be shown without waiting. `due`: the simulation for this position has not been done yet."""

    prospects: Prospects | None = None
    history: tuple[TitleChances, ...] = ()
    due: bool = False


def shown(stored: StoredTournament) -> Shown:
    t = stored.t
    if not t.seats or not preferences(stored).odds:
        return Shown()
    kept = _KEPT.get(stored.slug) or _Kept()
    if kept.position != stored.position:
        return Shown(due=True)
    history = [TitleChances(past.label, kept.history[past.key]) for past in _past(t) if past.key in kept.history]
    if kept.prospects and (t.current or not history):
        history.append(TitleChances("Now", _titles(kept.prospects.odds)))
    return Shown(None if t.phase == "finished" else kept.prospects, tuple(history))


def odds_now_or_soon(stored: StoredTournament) -> Shown:
    """What can be shown now. Odds that are due are simulated in the background, so that no page waits for them."""
    found = shown(stored)
    if found.due:
        simulate_soon(stored.slug)
    return found


def simulate_soon(slug: str) -> None:
    worker.ask(SIMULATING, slug)


def simulate_once(stored: StoredTournament, wait: float = 0) -> None:
    """Simulate in this thread, unless the odds are there, or someone else is still at it after `wait` seconds."""
    if shown(stored).due:
        worker.run(SIMULATING, stored.slug, wait)


def wait_for_odds(slug: str) -> None:
    """Simulate the latest position, or give whoever is already at it a while to finish."""
    deadline = time.monotonic() + WAIT_SECONDS
    stored = load(slug)
    while shown(stored).due and time.monotonic() < deadline:  # the log may move on during a simulation
        simulate_once(stored, wait=deadline - time.monotonic())
        stored = load(slug)


def _simulate_latest(slug: str) -> None:
    """Simulate the position as it is now, and keep the odds. So a run of results costs one simulation."""
    row = find(slug)
    stored = load_row(row)
    if not shown(stored).due:
        return
    kept = _simulate(stored, _KEPT.get(slug) or _Kept())
    with locked(slug) as row_now:
        if row_now.pk == row.pk:  # or else the slug is now another tournament's
            _KEPT.put(slug, kept)


SIMULATING = worker.Job("simulating odds", _simulate_latest)


def _simulate(stored: StoredTournament, earlier: _Kept) -> _Kept:
    from middleground.forecast.simulation.odds import advice, odds  # NumPy is slow to load

    t, exponent = stored.t, preferences(stored).exponent
    holders = choosing_holders(t)
    runs = min(ADVICE_WORK // (max(len(holders), 1) * max(len(t.board.ring), 1) ** 2), 100_000)
    try:
        present = odds(t, exponent=exponent)
        history = dict(earlier.history) if earlier.exponent == exponent else {}
        for past in _past(t):
            if past.key not in history:
                then = present if past.t is t else odds(past.t, HISTORY_RUNS, exponent=exponent)
                history[past.key] = _titles(then)
        choices = [advice(t, t.name_of(holder), exponent=exponent, runs=runs) for holder in holders if runs >= 1000]
    except Refusal:
        return _Kept(stored.position)
    return _Kept(stored.position, Prospects(present, choices), history, exponent)


def _titles(odds: Odds) -> dict[PlayerId, float]:
    return {each.player: each.win for each in odds.players}


class _Past(NamedTuple):
    label: str
    key: str  # a fingerprint of all that its odds rest on, so a correction changes it
    t: Tournament


def _past(t: Tournament) -> list[_Past]:
    """The tournament at its start and at the end of each round, for the chart of the odds."""
    moments = {"Start": replace(t, board=t.opening, rounds=())}
    for index, round in enumerate(t.rounds):
        if round.closing and not round.stage:
            moments[f"R{round.number}"] = replace(t, board=round.closing.after, rounds=t.rounds[: index + 1])
    scores = [t.players[player].score for player in t.seats]
    past = []
    for label, then in list(moments.items())[-HISTORY_ROUNDS:]:
        key = sha256(repr((label, then.board, t.rules, scores)).encode()).hexdigest()[:16]
        is_now = (then.board, then.rounds) == (t.board, t.rounds)
        past.append(_Past(label, key, t if is_now else then))
    return past
