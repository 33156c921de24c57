"""Site game numbers as the organiser pastes them: text copied from the site's game finder, or lists and ranges.

In the finder's text each game is a title line, "Tournament: NAME - LABEL", and then the *cells* of its row: its number,
its settings and map, and its players, each perhaps with a rating. In a list, a *run* is one number or a range of them.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from middleground.engine.errors import BadInput
from middleground.engine.model.game import check_digits
from middleground.engine.text import quoted, tidy
from middleground.readers.lists import list_text

MAX_NUMBERS = 5000

_TITLE = re.compile(r"tournament(?: game)? ?: ?(.+)", re.IGNORECASE)
_GAME = re.compile(r"(?:game )?#?([0-9]+)(?: (?:enter|view|join|watch) game\b.*)?", re.IGNORECASE)
_LINK_TO_GAME = re.compile(r"(?:^|[0-9] )(?:enter|view|join|watch) game\b", re.IGNORECASE)
_SETTING = re.compile(
    r"(?:no )?(?:spoils|fog|trench)|standard|doubles|triples|quadruples|polymorphic|automatic|manual|sequential"
    r"|freestyle|escalating|flat rate|nuclear|zombie|chained|adjacent|unlimited|parachute|round [0-9]+",
    re.IGNORECASE,
)
# Some programs paste a tab as spaces, which leaves the first player straight after the game's round.
_BETWEEN_CELLS = re.compile(r"\t|(?<=[Rr]ound [0-9])[ \xa0]|(?<=[Rr]ound [0-9]{2})[ \xa0]")
_TEAM = re.compile(r"^team [0-9]{1,2} ?: ?", re.IGNORECASE)
_MAP = re.compile(r"\b(?:sequential|freestyle) (.{1,100}?) (?:no spoils|escalating|flat rate|nuclear|zombie)\b", re.I)
_RATED = re.compile(r"(.+) [0-5][.,][0-9]")
_PLAY_ORDER = re.compile(r"(sequential|freestyle)\b", re.IGNORECASE)

_AROUND_A_NUMBER = re.compile(r"\S{0,80}game\.php\?game=|\[/?game\]|\bgames?\b|\band\b|[#,;|\"]|^[-*•] ", re.IGNORECASE)
# A line's place in a list, as in "1." or "GAME #01", before the site's own much longer number.
_COUNTER = re.compile(
    r"(?:^|(?<=[ ,;]))(?:(?:game ?#?|#|no\. ?)[0-9]{1,3}[.):]?|\(?[0-9]{1,3}[.):])"
    r"(?: [-–—:=])? (?=[^0-9]{0,99}[0-9]{5})",
    re.IGNORECASE,
)
_FORMATTING = re.compile(r"\[(?:/?(?:b|i|u|list|color|size)(?:=[^\]]{0,20})?|\*)\]", re.IGNORECASE)
_TO = re.compile(r" ?(?:[-‐‑‒–—−]|\.{2,3}|…|\bto\b) ?", re.IGNORECASE)
_RUN = re.compile(r"([0-9]{1,12})(?:-([0-9]{1,12}))?")
_IN_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,2}(?:[,.' ][0-9]{3}){2}(?![0-9])")


class FinderName(NamedTuple):
    text: str
    rated: bool  # with no player's rating after it, it may be the page's own words


@dataclass(slots=True)
class FinderGame:
    number: int
    tournament: str  # the name, then " - " and the label
    names: list[FinderName] = field(default_factory=list)  # the cells that follow the settings
    settings: dict[str, str] = field(default_factory=dict)
    cells: list[str] = field(default_factory=list, compare=False)

    @property
    def map(self) -> str | None:
        """The map's title, which stands between the play order and the spoils. None if the map is random."""
        found = _MAP.search(" ".join(self.cells))
        return found[1] if found and not found[1].lower().endswith(("random", "(random)")) else None


@dataclass(frozen=True, slots=True)
class Pasted:
    """The finder's games, or else bare numbers."""

    games: list[FinderGame]
    numbers: list[int]


def read_numbers(data: bytes) -> Pasted:
    lines = list_text(data).splitlines()
    if any(_TITLE.fullmatch(tidy(line)) or _LINK_TO_GAME.search(tidy(line)) for line in lines):
        pasted = Pasted(_finder_games(lines), [])
    else:
        pasted = Pasted([], _bare_numbers(lines))
    if not pasted.games and not pasted.numbers:
        raise BadInput("No game number was found. Paste the game finder's list, or numbers such as 14412345-14412394.")
    return pasted


def _finder_games(lines: list[str]) -> list[FinderGame]:
    games: list[FinderGame] = []
    title = None  # until its game's number is read
    for line in lines:
        heading = _TITLE.fullmatch(tidy(line))
        if heading:
            title = heading[1]
            continue
        for cell in filter(None, map(tidy, _BETWEEN_CELLS.split(line))):
            number = _GAME.fullmatch(cell)
            if number and (title or _LINK_TO_GAME.search(cell)):
                check_digits(number[1])
                games.append(FinderGame(int(number[1]), title or ""))
                title = None
            elif games and not title:
                _read_cell(games[-1], _TEAM.sub("", cell))
    return games


def _read_cell(game: FinderGame, cell: str) -> None:
    game.cells.append(cell)
    rated = _RATED.fullmatch(cell)
    if rated:
        game.names.append(FinderName(rated[1], rated=True))
        return
    order = _PLAY_ORDER.match(cell)
    if order:
        game.settings.setdefault("play_order", order[1].lower())
    if _SETTING.fullmatch(cell):  # what came before was the map, even if a player has that name
        game.names = [name for name in game.names if name.rated]
    elif cell:
        game.names.append(FinderName(cell, rated=False))


def _bare_numbers(lines: list[str]) -> list[int]:
    numbers: list[int] = []
    for at, line in enumerate(map(tidy, lines), 1):
        split = _IN_THOUSANDS.search(line)
        if split:
            raise BadInput(f"Line {at}: Write {quoted(split[0])} in digits alone, if it is one number.")
        line = tidy(_FORMATTING.sub(" ", line))
        if not re.search("[0-9]", line):  # a heading
            continue
        uncounted = _COUNTER.sub("", line)
        for word in _TO.sub("-", tidy(_AROUND_A_NUMBER.sub(" ", uncounted))).split():
            run = _run(word, at)
            if len(numbers) + len(run) > MAX_NUMBERS:
                raise BadInput(f"Line {at}: That is too many numbers: the limit is {MAX_NUMBERS:,}.")
            if numbers and abs(len(str(run[0])) - len(str(numbers[0]))) > 1:
                raise BadInput(f"Line {at}: {numbers[0]} and {run[0]} are too far apart to both be game numbers.")
            numbers += run
    return numbers


def _run(word: str, line: int) -> range:
    """A number, or a range whose end may be cut short, as in 14412345-94."""
    check_digits(word, f"Line {line}: ")
    found = _RUN.fullmatch(word)
    if not found:
        raise BadInput(f"Line {line}: {quoted(word)} is not a game number, or a range such as 14412345-14412394.")
    first, last = found[1], found[2] or found[1]
    run = range(int(first), int(first[: -len(last)] + last) + 1)
    if not run:
        raise BadInput(f"Line {line}: The range {word} runs backwards. Write both numbers in full, the lower first.")
    return run
