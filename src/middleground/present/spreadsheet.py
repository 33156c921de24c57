"""Standings, games and the ledger as CSV that a spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Callable, Mapping

from middleground.engine.model.tournament import Tournament
from middleground.present.report.rounds import reports
from middleground.present.sheet import Cell, Sheet
from middleground.present.site.states import LastSync, game_states
from middleground.present.views.games import games_data
from middleground.present.views.status import by_place

# What a spreadsheet would run as a formula, in its full-width forms too.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def _standings(t: Tournament) -> Sheet:
    rows: list[tuple[Cell, ...]] = [
        (each.place, each.name, each.status, each.territories, _yes(each.holds_middle), _blank(each.left_in))
        for each in by_place(t)
    ]
    headings = ("place", "name", "status", "territories", "holds_middle", "left_in_round")
    if t.rules.team_size == 1:
        return Sheet(headings, rows)
    members = [" | ".join(t.accounts([each.player])) for each in by_place(t)]
    return Sheet((*headings, "members"), [(*row, cell) for row, cell in zip(rows, members, strict=True)])


def _games(t: Tournament) -> Sheet:
    keys = ["round", "kind", "match", "players", "map", "number", "winner", "result", "needed"]
    if t.rules.team_size > 1:
        keys.append("seats")
    states = game_states(t, (), {}, LastSync())  # no column rests on ticks or on a sync
    rows = []
    for game in games_data(t, t.rounds, states):
        game["players"] = " | ".join(game["players"])
        game["seats"] = " | ".join(game["seats"])
        game["needed"] = _yes(game["needed"])
        rows.append([game["id"], *(_blank(game[key]) for key in keys)])
    return Sheet(("game", *keys), rows)


def _ledger(t: Tournament) -> Sheet:
    keys = ("start", "won", "lost", "destroyed", "created", "loss", "vanished", "end")
    rows = []
    for report in reports(t):
        for line in report.ledger:
            figures = [getattr(line, key) for key in keys]
            rows.append((report.round.number, t.name_of(line.player), *figures))
    return Sheet(("round", "name", *keys), rows)


SHEETS: Mapping[str, Callable[[Tournament], Sheet]] = {"standings": _standings, "games": _games, "ledger": _ledger}


def write_csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would make a formula of `a;=1+1`.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in (sheet.headings, *sheet.rows):
        writer.writerow(map(_guarded, row))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel doesn't read UTF-8


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _yes(value: bool) -> str:
    return "yes" if value else "no"


def _blank(value: Cell | None) -> Cell:
    return "" if value is None else value
