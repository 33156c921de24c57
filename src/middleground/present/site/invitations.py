"""Who needs inviting again, and when: an invitation lapses before the time to join has run out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from middleground.conquerclub.matching.waiting import Unjoined


@dataclass(frozen=True, slots=True)
class Reinvitation:
    name: str
    numbers: Sequence[int]
    by: datetime | None  # when the invitation lapses at the latest; None if the last sync saw that it had


def reinvitations(unjoined: Sequence[Unjoined], now: datetime) -> list[Reinvitation]:
    """List the invitations to send again, the most pressing first.

    One that is still open after its day must have been sent again already. A player past the deadline needs none.
    """
    numbers: dict[tuple[str, datetime | None], list[int]] = {}
    for player in unjoined:
        for wait in player.games:
            due = wait.lapsed or now < wait.lapses_by < wait.deadline
            if wait.number and due and not wait.overdue:
                numbers.setdefault((player.name, None if wait.lapsed else wait.lapses_by), []).append(wait.number)
    found = [Reinvitation(name, games, by) for (name, by), games in numbers.items()]
    return sorted(found, key=lambda each: (each.by is not None, each.by or now))
