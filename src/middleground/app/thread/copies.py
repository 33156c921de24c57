"""The posts that the organiser has copied. Middleground can't see the thread, so a copy counts as pasted."""

from middleground.present.agenda.stated import Copy
from middleground.store.notes import TournamentNote

COPIES = TournamentNote(
    "copies",
    list[Copy],
    if_lost="The list of posts that you copied was damaged, and is dropped. Some may be offered again.",
)


def copies_of(slug: str) -> list[Copy]:
    """The oldest first."""
    return COPIES.get(slug) or []
