"""The organiser's answers about lines of the sign-up list, kept so that no paste asks twice."""

from collections.abc import Iterable, Mapping, Sequence

from middleground.engine.model.commands import Answer
from middleground.engine.model.player import Player, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key
from middleground.store.notes import TournamentNote

_ANSWERS = TournamentNote("answers", dict[str, Answer])


def question_of(members: Iterable[str], read_as: str = "entered", left: bool = False, reserve: bool = False) -> str:
    """The same wherever a line moves to, and another once it is struck out or goes among the reserves."""
    return f"{joined(sorted(map(name_key, members)))}|{read_as}|{left}|{reserve}"


def signed_up(t: Tournament, known: Mapping[str, Player], members: Sequence[str]) -> Player | None:
    """The player with just these members, in any order. `known` is `t.by_name()`."""
    likeliest = known.get(name_key(members[0]))
    for player in (likeliest, *t.players.values()) if likeliest else ():
        if (
            player
            and len(player.members) == len(set(map(name_key, members)))
            and all(map(player.member_called, members))
        ):
            return player
    return None


def answers(slug: str) -> dict[str, Answer]:
    return _ANSWERS.get(slug) or {}


def remember(slug: str, given: Iterable[Answer]) -> None:
    _ANSWERS.put(slug, answers(slug) | {answer.question: answer for answer in given})
