"""The addresses that a post gives: the public page, and a picture of the moment at which it was written."""

from dataclasses import dataclass

from middleground.app.publishing.addresses import hosted_url, is_local
from middleground.app.publishing.notes import setup_of, status_of
from middleground.app.stored import StoredTournament
from middleground.app.tournaments.preferences import current_picture
from middleground.engine.errors import NotFound
from middleground.engine.history.log import replay
from middleground.engine.model.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Links:
    """Each is empty if there is none that other people can open."""

    page: str = ""
    picture: str = ""
    replay: str = ""


def links(stored: StoredTournament) -> Links:
    """The page is the published one, or else the hosted one. The picture's address never shows anything else."""
    status = status_of(stored.slug)
    published = "" if status.parted else setup_of(stored.slug).page(stored.slug)
    hosted = "" if not hosted_url() or is_local(hosted_url()) else f"{hosted_url()}/t/{stored.slug}/"
    # While publishing fails, a new picture would not arrive.
    pictures_at = published if published and not status.failure else hosted
    drawn = pictures_at + picture_path(stored, stored.position) if pictures_at else ""
    # The pages show the replay once it is whole, so only then is it published.
    whole = stored.t.phase == "finished" and stored.t.rounds
    replayed = f"{pictures_at}replay.gif" if pictures_at and whole else ""
    return Links(published or hosted, current_picture(stored) or drawn, replayed)


def picture_path(stored: StoredTournament, position: int) -> str:
    """It holds the action's time as well, since a restored backup uses positions again."""
    return f"pictures/{position}-{stored.log[position - 1].at:%Y%m%d%H%M%S}.png"


def pictured(stored: StoredTournament, path: str) -> Tournament:
    """The tournament as it stood at the moment that a picture's path names."""
    for position in range(1, stored.position + 1):
        if picture_path(stored, position) == path:
            return replay(stored.log[:position])
    raise NotFound("There is no picture of that moment.")
