"""The standings, and what is holding the round up."""

from typing import Any

from middleground.engine.model.board import Board
from middleground.engine.model.places import Standing, standings
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders, needed_games
from middleground.engine.model.tournament import Tournament
from middleground.present.report.count import Count
from middleground.present.report.rounds import report_now
from middleground.present.sheet import Cell, Sheet
from middleground.present.views.games import games_with_dropouts, versus
from middleground.present.views.stage import when_left


def next_round_title(t: Tournament) -> str:
    return "the tie-break" if t.board.verdict.outcome == "tiebreak" else f"round {t.round + 1}"


def holdups(t: Tournament) -> list[str]:
    """One line for each target and each match that the round waits for."""
    lines = [f"{t.name_of(holder)} has not named a target." for holder in choosing_holders(t)]
    open_games: dict[str, list[str]] = {}
    for game in needed_games(t):
        open_games.setdefault(game.match.label, []).append(game.id)
    for ids in open_games.values():
        game = t.games[ids[0]]
        lines.append(f"{', '.join(ids)}: {versus(t, game)}")
    for game, names in games_with_dropouts(t):
        lines.append(f"{game.id} has a seat for {names}, who dropped out. If it hasn't begun, remake it (R14).")
    return lines


def by_place(t: Tournament, board: Board | None = None) -> list[Standing]:
    return sorted(standings(t, board), key=lambda each: each.place)


def standing_note(t: Tournament, standing: Standing, board: Board | None = None) -> str:
    verdict = (board or t.board).verdict
    if standing.status == "withdrawn":
        return f"dropped out {when_left(t, standing.player, standing.left_in or 0)}"
    notes = ["holds the middle"] if standing.holds_middle else []
    if standing.player in verdict.leaders:
        notes.insert(0, "champion" if verdict.outcome == "winner" else "in the tie-break")
    elif standing.player in verdict.finalists:
        notes.insert(0, "lost the tie-break")
    elif standing.status == "eliminated":
        notes.append(f"out {when_left(t, standing.player, standing.left_in or 0)}")
    return ", ".join(notes)


def standings_sheet(t: Tournament, board: Board | None = None) -> Sheet:
    return Sheet(
        ("Place", "Player", "Territories", ""),
        [
            (each.place, each.name, each.territories if each.status == "alive" else "", standing_note(t, each, board))
            for each in by_place(t, board)
        ],
    )


def live_key(live: Count) -> str:
    """Explain the standings' column for the live count."""
    key = "Live: the territories that would be left if the round closed now."
    return f"{key} +1 is for winning this round's middle, which counts as one." if live.holders else key


def live_figure(live: Count, player: PlayerId) -> Cell:
    """A player's entry in that column."""
    land = live.ledger[player].end
    return f"{land}+1" if player in live.holders else land


def status_data(t: Tournament, slug: str, next_task: str) -> dict[str, Any]:
    """The JSON of `status`, and of the API."""
    verdict, live = t.board.verdict, report_now(t).count
    land = {player: line.end for player, line in live.ledger.items()} if live else {}
    return {
        "name": t.name,
        "slug": slug,
        "phase": t.phase,
        "round": t.round,
        "tied": t.names(verdict.leaders if verdict.outcome == "tiebreak" else verdict.finalists),
        "winner": None if t.winner is None else t.name_of(t.winner),
        "players": [
            {
                "name": each.name,
                "status": each.status,
                "territories": each.territories,
                "holds_middle": each.holds_middle,
                "place": each.place,
                "members": t.accounts([each.player]),
                "projected": land.get(each.player, each.territories),
            }
            for each in standings(t)
        ],
        "seed": t.seed if t.seats else None,
        "next": next_task,
        "holdups": holdups(t),
    }
