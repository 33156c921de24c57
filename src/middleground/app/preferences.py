"""How the organiser likes a tournament shown and kept. None of this is part of its record."""

from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from middleground.app.addresses import public_address
from middleground.app.stored import StoredTournament
from middleground.engine.errors import BadInput
from middleground.engine.model.commands import SetOptions
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import quoted
from middleground.forecast.simulation.figures import DEFAULT_EXPONENT
from middleground.forecast.simulation.limits import check_exponent
from middleground.store.notes import TournamentNote


@dataclass(frozen=True, slots=True)
class Preferences:
    picture: str = ""  # the address of an uploaded picture, for posts
    picture_shows: str = ""  # a fingerprint of the ring as it was when that address was given
    odds: bool = True
    exponent: float = DEFAULT_EXPONENT  # of the odds on pages and in posts
    export_folder: str = ""
    post_odds: bool = True  # what a tournament stored without this choice has: see `set_first_preferences`

    @property
    def odds_in_posts(self) -> bool:
        return self.odds and self.post_odds


_NOTE = TournamentNote("preferences", Preferences, public=True)


def preferences(slug: str) -> Preferences:
    return _NOTE.get(slug) or Preferences()


def set_first_preferences(slug: str) -> None:
    """A new tournament's posts have no odds unless asked for, since a tiny chance invites a drop-out."""
    _NOTE.put(slug, Preferences(post_odds=False))


def current_picture(stored: StoredTournament) -> str:
    """The uploaded picture's address, while the ring is as it was when the address was given."""
    kept = preferences(stored.slug)
    return kept.picture if kept.picture and kept.picture_shows == _ring_fingerprint(stored.t) else ""


def _ring_fingerprint(t: Tournament) -> str:
    from middleground.present.picture.scene_building import scene_of  # the picture package is slow to load

    return sha256(repr((t.name, scene_of(t, None))).encode()).hexdigest()[:16]


def set_preferences(stored: StoredTournament, command: SetOptions) -> None:
    slug = stored.slug
    check_exponent(command.exponent or 0)
    changes: dict[str, Any] = {
        "exponent": command.exponent,
        "picture": command.picture and public_address(command.picture),
        "picture_shows": command.picture and _ring_fingerprint(stored.t),
        "odds": command.odds,
        "post_odds": command.odds if command.post_odds is None else command.post_odds,
        "export_folder": command.export_folder and _folder(command.export_folder),
    }
    _NOTE.put(slug, replace(preferences(slug), **{key: value for key, value in changes.items() if value is not None}))


def _folder(text: str) -> str:
    try:
        folder = Path(text.strip().strip('"')).expanduser().resolve()
        if folder.is_dir():
            return str(folder)
    except (OSError, ValueError, RuntimeError):
        pass
    raise BadInput(f"There is no folder {quoted(text, 200)}. Create it first.")
