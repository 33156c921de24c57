"""Tables of results: `game,winner` and, if it is known, the game's number on the site. A line may be a set's score."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from middleground.engine.errors import BadInput
from middleground.engine.model.commands import RecordResult, RecordScore
from middleground.engine.model.game import check_digits
from middleground.engine.model.player import MAX_JOINED_NAME
from middleground.engine.model.tournament import site_number
from middleground.engine.text import MAX_TITLE, clean, quoted, tidy
from middleground.readers import tables
from middleground.readers.lists import list_text
from middleground.readers.remarks import without_tags
from middleground.readers.scores import find_score
from middleground.readers.tables import Header, Row
from middleground.readers.workbooks import is_package, read_workbook

_HEADINGS = {
    "game": ("game", "game id", "id", "game label", "label", "game name", "games", "match"),
    "winner": ("winner", "winners", "won by", "winner name", "game winner", "winning player", "victor", "won"),
    "number": ("number", "game number", "game no", "game nr", "game num", "game #", "site number"),
    "score": ("score", "set score"),
    "forfeit": ("forfeit", "forfeited"),
    "result": ("result",),  # as in an export of the games
}
_MOST_CELLS_OF_A_SCORE = 5  # its set, a name, the figures, "v" and a name
_GAME_ID = re.compile(r"[A-Za-z]\d{1,4}-\w")
_SINGLE_GAME = re.compile(r"r\d{1,4}-(?:[mx]\d+|[bt]\d+-\d+)|[0-9]{5,12}", re.IGNORECASE)
_HEADING = re.compile(r"\W*|.*\b(?:round [0-9]+|results|scores)\b.*|(?:the )?(?:borders|middle|bombardments?):?", re.I)
_LINKED_NUMBER = re.compile(r"(?:#|game |\[game\]|\S{0,80}game\.php\?game=)([0-9]+)(?:\[/game\])?", re.IGNORECASE)


def read_results(data: bytes) -> dict[int, RecordResult | RecordScore]:
    """The rows that name a winner, by line. Whether the games and players exist is for the tournament to say."""
    if is_package(data):
        rows = read_workbook(data, _header)
    else:
        text = list_text(data)
        rows = tables.split_rows(text, tables.find_delimiter(text, _HEADINGS))
    results: dict[int, RecordResult | RecordScore | None] = {}
    header = _header(rows)
    if header:
        tables.check_header(header)
        rows = [row for row in rows if row.line > header.row.line and not header.repeated_by(row)]
    for row in rows:
        with _on_line(row):
            results[row.line] = _score(row, header)
    rows = [row for row in rows if not results[row.line]]
    if header:
        columns = header.columns
    else:
        rows = _without_title(rows, among_scores=any(results.values()))
        first = min((row.cells.index(row.filled[0]) for row in rows), default=0)
        columns = {"game": first, "winner": first + 1, "number": first + 2}
    for row in rows:
        with _on_line(row):
            results[row.line] = _result(row, columns)
    return {line: result for line, result in results.items() if result}


def read_game_number(text: str) -> int:
    """A site game's number as it is pasted: bare, after a #, or as the game's whole address."""
    number = site_number(tidy(text).rstrip(","))
    if number is None:
        raise BadInput(f"{quoted(text)} is not a site game number.")
    return number


def _header(rows: list[Row]) -> Header | None:
    return tables.find_header(rows, _HEADINGS, {"game", "winner"})


@contextmanager
def _on_line(row: Row) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"Line {row.line}: {error.message}") from None


def _score(row: Row, header: Header | None) -> RecordScore | None:
    """The set's score in a row, if it is one.

    A row that names a single game is that game's result, even if its winner's name looks like a score.
    """
    columns: Iterable[int] = range(len(row.cells))
    if header and len(row.filled) > 1:
        columns = [header.columns[key] for key in ("game", "winner", "score") if key in header.columns]
    cells = list(filter(None, map(row.cell, columns)))
    if len(cells) > 1 and _SINGLE_GAME.fullmatch(without_tags(cells[0])):
        return None
    # The cells after the opponent's are a remark, as in "zorq 2-1 Quill, a close one".
    for count in range(1, min(len(cells), _MOST_CELLS_OF_A_SCORE + 1)):
        start = find_score(" ".join(cells[:count]))
        if start and start.against:
            return find_score(f"{' '.join(cells[:count])}, {' '.join(cells[count:])}")
    return find_score(" ".join(cells))


def _without_title(rows: list[Row], among_scores: bool) -> list[Row]:
    """The rows of a table that has no header, without any title or headings among them."""
    if among_scores:  # a line on its own is a heading or a score gone wrong
        for row in rows:
            if len(row.filled) == 1 and not _HEADING.fullmatch(row.filled[0].strip()):
                raise BadInput(f"Line {row.line}: {quoted(row.filled[0])} is not a score such as zorq 2-1 Quill.")
        rows = [row for row in rows if len(row.filled) > 1]
    for row in rows[: tables.TOP]:
        named = tables.columns_of(row, _HEADINGS)
        # A player can be called Victor, but a game's id holds a digit.
        if named and len(row.filled) > 1 and not re.search(r"\d", row.filled[0]):
            raise BadInput(f"Line {row.line}: No column is headed '{'winner' if 'game' in named else 'game'}'.")
    if rows and all(len(row.cells) == 1 for row in rows):
        raise BadInput(f"Line {rows[0].line}: A result is a game and its winner, with a comma between them.")
    first = next((at for at, row in enumerate(rows) if _GAME_ID.match(row.filled[0])), 0)
    above_the_first_id = [row for row in rows[:first] if len(row.filled) > 1 and " " not in row.filled[0]]
    return above_the_first_id + rows[first:]


def _result(row: Row, columns: Mapping[str, int]) -> RecordResult | None:
    game, winner = without_tags(row.cell(columns["game"])), without_tags(row.cell(columns["winner"]))
    if not winner:
        if len(row.cells) == 1 and _GAME_ID.match(row.cell(0)) and re.search(r"[ ,;|]", row.cell(0)):
            raise BadInput("The game and its winner are not separated as they are on the other lines.")
        return None
    if not game:
        raise BadInput(f"There is a winner, {quoted(winner)}, but no game.")
    leftover = tables.spoiled(winner)
    if leftover:
        raise BadInput(f"The winner {quoted(winner)} is {leftover}. Type the name again, as text.")
    return RecordResult(
        clean(game, "game", MAX_TITLE),
        clean(winner, "name", MAX_JOINED_NAME),
        forfeit=_is_forfeit(row, columns),
        number=_number(row, columns.get("number")),
    )


def _is_forfeit(row: Row, columns: Mapping[str, int]) -> bool:
    said = row.cell(columns.get("forfeit"))
    if said.lower() in ("yes", "y", "true", "1", "x", "forfeit"):
        return True
    if said.lower() not in {"no", "n", "false", "0"} | tables.UNKNOWN:
        raise BadInput(f"Under forfeit, write yes or no, and not {quoted(said)}.")
    return row.cell(columns.get("result")).lower() == "forfeit"


def _number(row: Row, column: int | None) -> int | None:
    text = row.cell(column)
    if column is None or text.lower() in tables.UNKNOWN:
        return None
    if tables.splits_number(row, column):
        raise BadInput("The game number is split over several cells. Write it without commas.")
    check_digits(text)
    linked = _LINKED_NUMBER.fullmatch(text)
    number = tables.whole_number(linked[1] if linked else text)
    if not number:
        raise BadInput(f"The game number {quoted(text)} is not a whole number such as 14412345.")
    return number
