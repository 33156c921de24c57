"""The organiser's answers about lines of the sign-up list, kept so that no paste asks twice."""

from collections.abc import Iterable

from middleground.engine.model.commands import Answer
from middleground.engine.text import name_key
from middleground.store.notes import TournamentNote

_ANSWERS = TournamentNote("answers", dict[str, Answer])


def question_of(name: str, read_as: str = "entered", left: bool = False, reserve: bool = False) -> str:
    """The same wherever a line moves to, and another once it is struck out or goes among the reserves."""
    return f"{name_key(name)}|{read_as}|{left}|{reserve}"


def answers(slug: str) -> dict[str, Answer]:
    return _ANSWERS.get(slug) or {}


def remember(slug: str, given: Iterable[Answer]) -> None:
    _ANSWERS.put(slug, answers(slug) | {answer.question: answer for answer in given})
