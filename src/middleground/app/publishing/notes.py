"""What is remembered about publishing a tournament. The token is no part of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from middleground.app.thread.copies import copies_of
from middleground.engine.errors import WrongPhase
from middleground.store.models import TournamentRow
from middleground.store.notes import TournamentNote


@dataclass(frozen=True, slots=True)
class Setup:
    """Where a tournament is published. With no repository, publishing is off."""

    repository: str = ""
    address: str = ""  # at which the host serves the branch; it ends in a slash, or is empty if unknown
    automatic: bool = False
    folder: str = ""  # on the branch; empty for the tournament's slug

    def folder_of(self, slug: str) -> str:
        return self.folder or slug

    def page(self, slug: str) -> str:
        return f"{self.address}{self.folder_of(slug)}/" if self.address else ""


@dataclass(frozen=True, slots=True)
class Status:
    """How publishing has gone."""

    published: datetime | None = None
    revision: str = ""  # of the tournament, when it was last published
    pictures: tuple[int, ...] = ()  # the positions whose pictures are published for good
    attempts: tuple[datetime, ...] = ()  # the most recent ones
    failure: str = ""  # why the last attempt failed
    parted: bool = False  # when the pages there were last read, they held another history


SETUP = TournamentNote("publishing", Setup)
STATUS = TournamentNote(
    "publishing-status", Status, if_lost="The report of the last publish was damaged, and is dropped. Publish again."
)


def setup_of(slug: str) -> Setup:
    return SETUP.get(slug) or Setup()


def required_setup(slug: str) -> Setup:
    setup = setup_of(slug)
    if not setup.repository:
        raise WrongPhase("Publishing has not been set up for this tournament.")
    return setup


def what_stays_published(slug: str) -> str:
    """For the preview of deleting a tournament, which takes no published page down."""
    setup = setup_of(slug)
    if not setup.repository:
        return "Any pages that were published to a folder or a repository stay up."
    place = f" at {setup.page(slug)}" if setup.address else ""
    return (
        f"The published pages{place} stay up as they are. To take them down, remove the folder "
        f"{setup.folder_of(slug)} from the repository's gh-pages branch."
    )


class Published(NamedTuple):
    row: TournamentRow
    setup: Setup


def published_tournaments() -> list[Published]:
    """The tournaments that have a repository. The one whose last change is oldest comes first."""
    rows = TournamentRow.objects.filter(note__key=SETUP.key, practice=False).order_by("changed")
    set_up = [Published(row, setup_of(row.slug)) for row in rows]
    return [each for each in set_up if each.setup.repository]


def status_of(slug: str) -> Status:
    return STATUS.get(slug) or Status()


def posted_pictures(slug: str) -> tuple[int, ...]:
    """The positions of the log whose pictures a post has linked on the published site."""
    return tuple(sorted({copy.position for copy in copies_of(slug) if copy.pictured}))


def picture_is_awaited(slug: str) -> bool:
    """Whether a post links a picture that is not yet published for good."""
    return bool(setup_of(slug).address) and not set(posted_pictures(slug)) <= set(status_of(slug).pictures)
