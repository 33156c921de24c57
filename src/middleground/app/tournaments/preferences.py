"""How the organiser likes a tournament shown and kept.

Each change is an `OptionsSet` in the log, so undo takes it back and an export carries it. Two things are kept beside
the log: the values that the tournament began with, which is where formats 1 and 2 kept every change; and the path of
each export folder, since the log is public.
"""

from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from middleground.app.publishing.addresses import public_address
from middleground.app.stored import StoredTournament
from middleground.engine.decisions.options import set_options
from middleground.engine.errors import BadInput
from middleground.engine.history.log import standing
from middleground.engine.history.taken_back import is_mark
from middleground.engine.model.commands import SetOptions
from middleground.engine.model.events import Events, OptionsSet
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import quoted
from middleground.forecast.simulation.figures import DEFAULT_EXPONENT
from middleground.store.notes import TournamentNote

T = TypeVar("T")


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


# A new tournament's posts have no odds unless asked for, since a tiny chance invites a drop-out.
_USUAL = Preferences(post_odds=False)
_FIRST = TournamentNote("preferences", Preferences, public=True)
_FOLDERS = TournamentNote("export-folders", dict[int, str])  # by the position of the action that chose each


def preferences(stored: StoredTournament) -> Preferences:
    """The first values, with every change that has not been undone."""
    kept = _FIRST.get(stored.slug) or Preferences()
    for action in standing(stored.log):
        for event in action.events:
            if isinstance(event, OptionsSet):
                kept = replace(kept, **event.values)
                if event.export_folder:
                    folders = _FOLDERS.get(stored.slug) or {}
                    kept = replace(kept, export_folder=folders.get(action.position, ""))
    return kept


def set_first_preferences(slug: str) -> None:
    _FIRST.put(slug, _USUAL)


def earlier_options(slug: str) -> Events:
    """For an export: the choices about odds that were made before the log kept them."""
    first = _FIRST.get(slug) or Preferences()
    changes = OptionsSet(
        odds=_if_new(first.odds, _USUAL.odds),
        post_odds=_if_new(first.post_odds, _USUAL.post_odds),
        exponent=_if_new(first.exponent, _USUAL.exponent),
    )
    return set_options(changes)


def import_options(slug: str, earlier: Events) -> None:
    for event in earlier:
        if isinstance(event, OptionsSet):
            _FIRST.put(slug, replace(_USUAL, **event.values))


def current_picture(stored: StoredTournament) -> str:
    """The uploaded picture's address, while the ring is as it was when the address was given."""
    kept = preferences(stored)
    if not kept.picture or is_mark(kept.picture):
        return ""
    return kept.picture if kept.picture_shows == _ring_fingerprint(stored.t) else ""


def change_preferences(kept: Preferences, t: Tournament, command: SetOptions) -> Events:
    """The event for those of the command's options that differ from the ones `kept`."""
    changes = OptionsSet(
        odds=_if_new(command.odds, kept.odds),
        post_odds=_if_new(command.post_odds, kept.post_odds),
        exponent=_if_new(command.exponent, kept.exponent),
        export_folder=command.export_folder not in (None, kept.export_folder)
        and _folder(command.export_folder) != kept.export_folder,
    )
    if command.picture:
        picture, shows = public_address(command.picture), _ring_fingerprint(t)
        if (picture, shows) != (kept.picture, kept.picture_shows):
            changes = replace(changes, picture=picture, picture_shows=shows)
    elif command.picture == "" and kept.picture:
        changes = replace(changes, picture="", picture_shows="")
    return set_options(changes)


def keep_export_folder(after: StoredTournament, folder: str) -> None:
    """Keep the path that the last action chose."""
    _FOLDERS.put(after.slug, (_FOLDERS.get(after.slug) or {}) | {after.position: _folder(folder)})


def _if_new(given: T | None, kept: T) -> T | None:
    return None if given == kept else given


def _ring_fingerprint(t: Tournament) -> str:
    """Hash what the map shows. The log keeps this, so it rests on the scene's values and not on its fields' names."""
    from middleground.present.picture.scene_building import scene_of  # the picture package is slow to load

    return sha256(msgspec.json.encode(scene_of(t, None))).hexdigest()[:16]


def _folder(text: str | None) -> str:
    if not text:
        return ""
    try:
        folder = Path(text.strip().strip('"')).expanduser().resolve()
        if folder.is_dir():
            return str(folder)
    except (OSError, ValueError, RuntimeError):
        pass
    raise BadInput(f"There is no folder {quoted(text, 200)}. Create it first.")
