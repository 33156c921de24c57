"""Positions and casebook lines, in JSON.

A *position* is the ring before one round: enough to take a tournament over. A *casebook line* is a position with that
round's results, for `adjudicate` to settle.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any, TypeVar

import msgspec

from middleground.engine.decisions.adjudication import Bombardment, Case, adjudicate
from middleground.engine.errors import BadInput, Refusal
from middleground.engine.model.commands import TakeOver
from middleground.engine.model.position import Position
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import did_you_mean, quoted
from middleground.files.text import decode
from middleground.readers.rulesfile import TYPE_WORDS, rules_data, rules_from

T = TypeVar("T")

_START = re.compile(r'\{\s*"\w+"\s*:')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


class _Position(msgspec.Struct):
    round: int
    ring: tuple[tuple[str, int], ...]
    holders: tuple[str, ...] = ()
    rules: dict[str, Any] = {}
    seed: str | None = None
    seated_as: dict[str, str] = {}
    members: dict[str, tuple[str, ...]] = {}


class _Case(_Position, kw_only=True):
    sets: tuple[str | None, ...]
    middle: tuple[str, ...] = ()
    bombardments: tuple[Bombardment, ...] = ()
    withdrawn: tuple[str, ...] = ()
    final: bool = False
    name: Any = None
    expect: Any = None


def verdicts(data: bytes) -> Iterator[str]:
    """One line of JSON for each casebook line."""
    for number, line in enumerate(decode(data).split("\n"), 1):
        if line.strip():
            try:
                case = _case(_convert(_json(line), _Case))
                yield json.dumps(msgspec.to_builtins(adjudicate(case)))
            except Refusal as refusal:
                raise BadInput(f"Line {number}: {refusal.message}") from None


def read_takeover(data: bytes, seed: str | None = None) -> TakeOver:
    """The position alone, or a whole forum post with the position in it. `seed` takes the place of its own."""
    text = decode(data).replace("\xa0", " ")  # forums turn spaces into these
    if "{" in text and '"' not in text:
        text = re.sub("[“”]", '"', text)
    if "{" not in text and text.count("\n") > 5:
        raise BadInput("There is no position in this. If it is a first post, open its spoilers before you copy it.")
    # In a post, the position is the last thing to follow a code tag. A name before it may look like one.
    start = _START.search(text, max(text.rfind("[code]{"), 0))
    found = _convert(_json(text[start.start() :] if start else text, alone=False), _Position)
    members, seated_as = tuple(found.members.items()), tuple(found.seated_as.items())
    position = Position(found.round, found.ring, found.holders, members, seated_as)
    return TakeOver(position, found.rules, seed or None, found.seed)


def write_takeover(t: Tournament) -> str:
    """The position from which the next round opens; or, in a round or after the last, the one it opened from."""
    number, board = t.round + 1, t.board
    if t.rounds and (t.current or board.verdict.outcome != "continue"):
        last = next(each for each in reversed(t.rounds) if not each.stage)
        number, board = last.number, last.opening
    defaults = rules_data(Rules())
    seated_as = {t.name_of(player): t.remembered.seated_as[player] for player in board.ring}
    position = {
        "round": number,
        "ring": [[t.name_of(player), land] for player, land in board.ring.items()],
        "holders": t.names(board.holders),
        "seed": t.seed,
        "seated_as": {now: then for now, then in seated_as.items() if then != now},
        "members": {t.name_of(player): t.accounts([player]) for player in board.ring if t.rules.team_size > 1},
        "rules": {key: value for key, value in rules_data(t.rules).items() if value != defaults[key]},
    }
    text = json.dumps({key: value for key, value in position.items() if value != {}}, ensure_ascii=False)
    return _STRING.sub(_without_brackets, text).replace("], [", "],\n[")


def _without_brackets(string: re.Match[str]) -> str:
    # Spelled out, so that no name can close the forum's code tag.
    return string[0].replace("[", r"\u005b").replace("]", r"\u005d")


def _case(line: _Case) -> Case:
    position = Position(line.round, line.ring, line.holders)
    return Case(position, line.sets, line.middle, line.bombardments, line.withdrawn, rules_from(line.rules), line.final)


def _json(text: str, alone: bool = True) -> Any:
    try:
        return json.loads(text) if alone else json.JSONDecoder(strict=False).raw_decode(text.lstrip())[0]
    except (ValueError, RecursionError) as error:
        where = f" at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadInput(
            f'This is not valid JSON{where}. A position looks like {{"round": 2, "ring": [["Ann", 5], ["Bo", 1]], '
            '"holders": ["Bo"]}.'
        ) from None


def _check_keys(data: Any, known: Sequence[str]) -> None:
    if not isinstance(data, dict):
        return
    for key in data:
        if key not in known:
            raise BadInput(f"There is no key called {quoted(key)}.{did_you_mean(key, known)}")


def _convert(data: Any, shape: type[T]) -> T:
    _check_keys(data, _Case.__struct_fields__)  # a casebook line will do as a position
    if isinstance(data, dict) and isinstance(data.get("bombardments"), list):
        for bombardment in data["bombardments"]:
            _check_keys(bombardment, [each.name for each in fields(Bombardment)])
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        shape_in_words = "A position has a round, a ring of [name, territories] and holders."
        raise BadInput(f"{_explain(str(error))}. {shape_in_words}") from None


def _explain(error: str) -> str:
    """msgspec's complaint, in the organiser's words."""
    problem, _, path = error.partition(" - at `$.")
    place = path.rstrip("`")
    missing = re.search(r"missing required field `(\w+)`", problem)
    if missing:
        return f"{place or 'This'} has no {missing[1]}"
    if not place:
        return "This can't be read as a position"
    expected = re.match(r"Expected `(\w+)[^`]*`, got", problem)
    if expected and expected[1] in TYPE_WORDS:
        return f"{place} must be {TYPE_WORDS[expected[1]]}"
    return f"{place} has a value that it can't take"
