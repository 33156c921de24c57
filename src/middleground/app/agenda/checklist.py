"""The games that the organiser has ticked as created, and each game's state."""

from collections.abc import Mapping
from datetime import datetime

from middleground.app.site.last_sync import Report, last_report
from middleground.app.stored import StoredTournament, now
from middleground.engine.model.commands import MarkCreated
from middleground.present.site.checklist import Tick, Ticks, standing_ticks
from middleground.present.site.states import GameStates, LastSync, game_states
from middleground.store.notes import TournamentNote

_TICKS = TournamentNote("ticks", dict[str, Tick], public=True)  # the first post has them


def mark_created(stored: StoredTournament, command: MarkCreated) -> None:
    """Tick or untick the named games. Ticks survive an undo or a correction, as the games are still on the site."""
    t, ticks = stored.t, dict(_ticks(stored))
    tick = Tick(0 if command.undo else stored.position, now())
    for label in command.labels:
        for game in t.games_labelled(label) or [t.game(label)]:
            ticks[game.id] = tick
    _TICKS.put(stored.slug, ticks)


def exported_ticks(stored: StoredTournament) -> dict[str, int]:
    """Each tick's position in the log. Its time matters only beside the last sync, which is not exported."""
    return {id: tick.position for id, tick in _ticks(stored).items()}


def import_ticks(slug: str, positions: Mapping[str, int]) -> None:
    _TICKS.put(slug, {id: Tick(position) for id, position in positions.items()})


def ticked_games(stored: StoredTournament) -> set[str]:
    return set(standing_ticks(stored.t, stored.log, _ticks(stored)))


def states(stored: StoredTournament, report: Report | None = None) -> GameStates:
    """Each game's state. A caller that has the last sync's report passes it, as it takes a while to work out."""
    return game_states(stored.t, stored.log, _ticks(stored), _last_sync(stored, report))


def tick_times(stored: StoredTournament) -> dict[str, datetime]:
    """When each game was ticked. A tick that came with an export has the time of the action before it."""
    ticks = standing_ticks(stored.t, stored.log, _ticks(stored))
    return {id: tick.at or stored.log[min(tick.position, stored.position) - 1].at for id, tick in ticks.items()}


def _ticks(stored: StoredTournament) -> Ticks:
    return _TICKS.get(stored.slug) or {}


def _last_sync(stored: StoredTournament, report: Report | None) -> LastSync:
    if not stored.t.current:
        return LastSync()
    report = report or last_report(stored)
    snapshot = report.snapshot
    if snapshot is None:
        return LastSync()
    questioned = {finding.game for finding in report.findings if finding.game}
    if any(finding.question for finding in report.findings):
        questioned |= report.perhaps_created
    return LastSync(
        at=snapshot.at,
        shown={game.number: game.state for game in snapshot.games},
        unknown_numbers=snapshot.missing,
        # A game may be on a page that is lacking.
        absent=() if snapshot.partial else {wait.game for wait in report.waiting.uncreated},
        questioned=questioned,
    )
