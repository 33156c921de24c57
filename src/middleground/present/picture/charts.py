"""Territories by round, and chances of the title by round."""

from collections.abc import Mapping, Sequence

from middleground.engine.errors import BadInput
from middleground.engine.model.board import Board
from middleground.engine.model.places import Standing, standings
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.present.picture import frame, marks
from middleground.present.picture.canvas import Canvas, Theme
from middleground.present.picture.captions import leaving
from middleground.present.picture.heat_table import Cell, Row, cells_of, columns_shown, heat_table
from middleground.present.report.rounds import reports
from middleground.present.views.chances import TitleChances

_ROUNDING = 1e-9


def territories_svg(t: Tournament, theme: Theme = "light", compact: bool = False) -> str:
    """Everyone's territories at the start and after each closed round, in order of place."""
    boards = [t.opening, *(each.board for each in reports(t) if each.ledger)]
    labels = ["Start", *map(str, range(t.first_round, t.first_round + len(boards) - 1))] if t.seats else []
    shown = columns_shown(labels, compact)
    headings = [labels[column] for column in shown]
    columns = [boards[column] for column in shown]
    rows = [_row(t, each, columns) for each in sorted(standings(t), key=lambda each: each.place)]
    before_seating = "Territories at the start" if rows else "No players yet"
    subject = "Territories after each round" if t.seats else before_seating
    canvas = Canvas(theme, compact)
    frame.heading(canvas, t.name, subject + _sampling(shown))
    heat_table(canvas, headings, rows)
    frame.key(canvas, marks.seat_key(canvas, {cell.state for cell in cells_of(rows)}))
    return canvas.svg(f"{t.name}: territories by round", _description(subject, rows))


def odds_svg(
    names: Mapping[int, str],
    history: Sequence[TitleChances],
    theme: Theme = "light",
    compact: bool = False,
) -> str:
    """Chances of the title by round."""
    if not history:
        raise BadInput("There are no odds to draw yet.")
    labels = [label for label, _ in history]
    shown = columns_shown(labels, compact)
    columns = [chances for column, (_, chances) in enumerate(history) if column in shown]
    for column in columns:
        if not all(0 <= chance <= 1 + _ROUNDING for chance in column.values()):
            raise BadInput("A chance must be a fraction from 0 to 1.")
    headings = [labels[column] for column in shown] if len(shown) > 1 else []
    rows = []
    for player in sorted(names, key=lambda player: [-column.get(player, 0) for column in reversed(columns)]):
        chances = [column.get(player, 0) for column in columns]
        cells = [Cell(chance, _percent(chance)) if chance else None for chance in chances]
        rows.append(Row(names[player], cells if headings else [], chances[-1] or None, f"{_percent(chances[-1])}%"))
    subject = f"Per cent, round by round{_sampling(shown)}" if headings else labels[0]
    canvas = Canvas(theme, compact)
    frame.heading(canvas, "Chance of the title", subject)
    heat_table(canvas, headings, rows)
    frame.key(canvas, [])
    return canvas.svg("Chance of the title", _description(labels[-1], rows))


def _land(player: PlayerId, boards: Sequence[Board]) -> list[Cell | None]:
    """A player's territories on each board, then a mark where they left, and nothing after it."""
    cells: list[Cell | None] = []
    was_in = True
    for board in boards:
        if board.is_in(player):
            land = board.ring.get(player, 0)
            cells.append(Cell(land, str(land), "holder" if player in board.holders else "alive"))
        elif was_in:
            cells.append(Cell(0, "", "dropped" if board.has_withdrawn(player) else "out"))
        else:
            cells.append(None)
        was_in = board.is_in(player)
    return cells


def _row(t: Tournament, standing: Standing, boards: Sequence[Board]) -> Row:
    cells = _land(standing.player, boards)
    if standing.status != "alive":
        return Row(standing.name, cells, None, leaving(t, t.board, standing.player))
    count = f"{standing.territories:,}{' + middle' if standing.holds_middle else ''}"
    summary = f"{count} · champion" if standing.player == t.winner else count
    return Row(standing.name, cells, standing.territories + int(standing.holds_middle), summary)


def _percent(chance: float) -> str:
    """A chance in per cent, never rounded to nothing or to certainty."""
    if 0 < chance < 0.01:
        return "<1"
    return ">99" if 0.99 < chance < 1 - _ROUNDING else f"{chance * 100:.0f}"


def _sampling(shown: Sequence[int]) -> str:
    return f" · one round in {shown[1]} is shown" if len(shown) > 1 and shown[1] > 1 else ""


def _description(subject: str, rows: Sequence[Row]) -> str:
    return f"{subject}. " + "; ".join(f"{row.name}: {row.summary}" for row in rows)
