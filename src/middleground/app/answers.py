"""The organiser's answers about lines of the sign-up list, kept so that no paste asks twice."""

from collections.abc import Iterable

from middleground.engine.model.commands import Answer
from middleground.store.notes import TournamentNote

_ANSWERS = TournamentNote("answers", dict[str, Answer])


def answers(slug: str) -> dict[str, Answer]:
    return _ANSWERS.get(slug) or {}


def remember(slug: str, given: Iterable[Answer]) -> None:
    _ANSWERS.put(slug, answers(slug) | {answer.question: answer for answer in given})
