"""The label to give a game on the site, and what a label says, however the organiser typed it."""

import re
from dataclasses import dataclass, replace

from middleground.engine.model.game import Match, MatchKind
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key, tidy

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_ROUND = r"(?<![^\W_])(?:round|rd|r)[ .#]?0*([0-9]{1,4})"
_KIND = r"([bmxt]|border|middle|bombardment|tie[- ]?break)"
_MATCH = re.compile(_ROUND + r"[-_ .:/,]{0,3}" + _KIND + r"[- ]?0*([0-9]{1,4})(?![0-9])(?:-([0-9]{1,2})(?![^\W_]))?")
_ROUND_ALONE = re.compile(_ROUND + r"(?![^\W_])")
_LETTERS: dict[str, MatchKind] = {"b": "border", "m": "middle", "x": "bombardment", "t": "tiebreak"}
_WORDS: dict[str, MatchKind] = {
    r"\bborder\b": "border",
    r"\bmiddle\b": "middle",
    r"\bbomb(?:ard(?:ment|s)?)?\b": "bombardment",
    r"\btie[- ]?break(?:er)?\b": "tiebreak",
}


@dataclass(frozen=True, slots=True)
class Label:
    round: int | None = None
    kind: MatchKind | None = None
    match: str | None = None
    game: str | None = None
    foreign: bool = False  # "Winter Ring - Juniors - R1-B1" may be a game of "Winter Ring - Juniors"


def site_label(t: Tournament, match: Match) -> str:
    """What to type in the site's label box.

    That is `Round 2`, unless players and settings could be those of another match of the round. Then it is the match's
    id in words: `Round 2 bombardment 1` for R2-X1.
    """
    if not _may_have_a_twin(t, match):
        return f"Round {match.round}"
    return f"Round {match.round} {'tie-break' if match.kind == 'tiebreak' else match.kind} {serial(match)}"


def _may_have_a_twin(t: Tournament, match: Match) -> bool:
    """Whether the round has, or may yet get, another match of the same players and settings."""
    if match.kind == "middle":  # any middle game can be remade for just two, who may also share a border
        return t.rules.middle == t.rules.one_v_one
    if match.kind != "border":
        return True
    round = t.round_of(match)
    if any(holder in match.players for holder in round.opening.holders):  # they may bombard this neighbour
        return True
    return sum(other.kind == "border" and set(other.players) == set(match.players) for other in round.matches) > 1


def serial(match: Match) -> int:
    """The last number of a match's id: 3 for R2-B3."""
    return int(match.label.partition("-")[2][1:])


def label_text(tournament: str, name: str) -> str | None:
    """What follows the tournament's name, in small letters. None if the game is another tournament's."""
    text, name = plain(tournament), plain(name)
    if text in (name, f"{name} -"):
        return ""
    return text[len(name) + 3 :] if text.startswith(f"{name} - ") else None


def read_label(text: str, names: list[str]) -> Label:
    """Read a label, leaving out the `names` of its players: one called R2 or Middle Man says nothing of the game."""
    if not _MATCH.fullmatch(text):
        for name in sorted(map(plain, names), key=len, reverse=True):
            text = re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", "", text) if name in text else text
    found = list(_MATCH.finditer(text))
    if len({each.group(1, 2, 3) for each in found}) == 1:
        round, word, number, game = found[0].groups()
        letter = "x" if word == "bombardment" else word[0]
        match = f"R{round}-{letter.upper()}{number}"
        foreign = _ends_a_name(text[: found[0].start()])
        return Label(int(round), _LETTERS[letter], match, game and f"{match}-{int(game)}", foreign)
    alone = _ROUND_ALONE.search(text)
    return replace(_words(text), foreign=bool(alone and _ends_a_name(text[: alone.start()])))


def typed_label(tournament: str, name: str) -> str:
    """The label of one of our games as the organiser typed it, for messages."""
    parts = tidy(tournament).translate(_DASHES).split(" - ")
    return " - ".join(parts[plain(name).count(" - ") + 1 :])


def plain(text: str) -> str:
    return name_key(text).translate(_DASHES)


def _ends_a_name(text: str) -> bool:
    """Whether the text before a label could be the rest of another tournament's name."""
    before = text.rpartition(" - ")[0]
    return _words(before) == Label() and bool(re.search(r"\w{3}", before))


def _words(text: str) -> Label:
    rounds = {int(number) for number in _ROUND_ALONE.findall(text)}
    kinds = [kind for word, kind in _WORDS.items() if re.search(word, text)]
    return Label(rounds.pop() if len(rounds) == 1 else None, kinds[0] if len(kinds) == 1 else None)
