"""The organiser's answers about lines of the sign-up list, kept so that no paste asks twice.

Each is an `Answered` in the log, so undo takes it back and an export carries it.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from middleground.app.stored import StoredTournament
from middleground.engine.history.log import standing
from middleground.engine.model.commands import Answer
from middleground.engine.model.events import Answered, Events
from middleground.engine.model.player import Player, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_name, name_key
from middleground.store.notes import TournamentNote

_BEFORE_FORMAT_3 = TournamentNote("answers", dict[str, Answer])  # only read
_IMPORTED = TournamentNote("imported answers", tuple[Answered, ...])  # those of another database, from before format 3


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


def answers(stored: StoredTournament) -> dict[str, Answered]:
    """The latest answer that has not been undone, by the `fingerprint` of its question."""
    given = _before_the_log(stored.slug)
    for action in standing(stored.log):
        given += [event for event in action.events if isinstance(event, Answered)]
    return {answer.line: answer for answer in given}


def remember(stored: StoredTournament, given: Iterable[Answer]) -> Events:
    """The events for those of the answers that are new."""
    earlier = answers(stored)
    latest = {event.line: event for event in map(_event, given)}
    new = tuple(event for event in latest.values() if event != earlier.get(event.line))
    for event in new:
        for name in event.members:
            clean_name(name)
    return new


def earlier_answers(stored: StoredTournament) -> Events:
    """For an export: the answers given before the log kept them, less any that names someone who isn't signed up."""
    known = stored.t.by_name()
    return tuple(each for each in _before_the_log(stored.slug) if all(name_key(name) in known for name in each.members))


def import_answers(slug: str, earlier: Events) -> None:
    _IMPORTED.put(slug, tuple(event for event in earlier if isinstance(event, Answered)))


def _before_the_log(slug: str) -> list[Answered]:
    own = (_BEFORE_FORMAT_3.get(slug) or {}).values()
    return [*(_IMPORTED.get(slug) or ()), *map(_event, own)]


def fingerprint(question: str) -> str:
    return sha256(question.encode()).hexdigest()[:16]


def _event(answer: Answer) -> Answered:
    line = fingerprint(answer.question)
    if answer.choice == "out":
        return Answered(line, "out")
    return Answered(line, answer.choice, answer.name, answer.members or (answer.name,))
