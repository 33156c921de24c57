"""Creating, importing, listing and deleting tournaments."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from middleground.app.actions import Desk, now
from middleground.app.exports import export_into
from middleground.engine.errors import BadInput, Conflict, NotFound
from middleground.engine.history.log import Action, replay
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Events
from middleground.engine.text import join_words, name_key, quoted
from middleground.present.views.stage import stage
from middleground.store import log as store
from middleground.store.database import connected, exclusively
from middleground.store.errors import explained
from middleground.store.models import TournamentRow

MAX_SLUG = 50


def new_tournament(
    events: Events, by: str, slug: str | None = None, organiser: int | None = None, practice: bool = False
) -> Desk:
    """`events` begin with the creation. `organiser` is the account that runs it on the web."""
    return store_log([Action(1, now(), by, "new", events)], by, slug, organiser, practice)


def store_log(
    log: Sequence[Action], by: str, slug: str | None = None, organiser: int | None = None, practice: bool = False
) -> Desk:
    """Never overwrites a tournament."""
    t = replay(log)
    with exclusively("slugs"):
        row = TournamentRow(slug=_free_slug(t.name, practice) if slug is None else _own_slug(slug), practice=practice)
        store.append(row, log, t, stage(t))
        if organiser is not None:
            row.organisers.add(organiser)
    return Desk(row.slug, by)


def summaries() -> QuerySet[TournamentRow]:
    """The most recently changed first. Replays no log."""
    return TournamentRow.objects.order_by("-changed", "-pk")


def summary_data(row: TournamentRow) -> dict[str, Any]:
    """The JSON of `list`, and of the API."""
    return {key: getattr(row, key) for key in ("slug", "name", "phase", "stage", "players")} | {
        "changed": row.changed.isoformat()
    }


def choose(slug: str | None) -> str:
    """The slug given, or that of the only tournament. A practice tournament doesn't count beside a real one."""
    if slug:
        return slug.lower()
    with explained():
        rows = list(summaries().values_list("slug", "practice")[:100])
    slugs = [slug for slug, practice in rows if not practice] or [slug for slug, _ in rows]
    if not slugs:
        raise NotFound("There is no tournament yet.", GoTo("new"))
    if len(slugs) > 1:
        raise BadInput(f"Pick a tournament with -t or MIDDLEGROUND_TOURNAMENT: {join_words(slugs, 'or', most=6)}.")
    return slugs[0]


def delete(slug: str) -> Path | None:
    """A real tournament is exported to the backups folder first, so that it can be imported again."""
    with store.locked(slug) as row:
        kept = None
        if not row.practice:
            folder, log = connected().beside("-backups"), store.read(row)
            folder.mkdir(parents=True, exist_ok=True)
            kept = export_into(folder, slug, log, replay(log))
        row.delete()
    return kept


def _free_slug(name: str, practice: bool) -> str:
    stem = slugify(name)[: MAX_SLUG - 5].strip("-_") or "tournament"
    taken = dict(TournamentRow.objects.filter(slug__startswith=stem).values_list("slug", "name"))
    if not practice and any(name_key(other) == name_key(name) for other in taken.values()):
        raise Conflict(f"There is already a tournament called {name}. Give this one another name.", GoTo("list"))
    return next(slug for number in count(1) if (slug := f"{stem}-{number}" if number > 1 else stem) not in taken)


def _own_slug(slug: str) -> str:
    if not slug or slug != slugify(slug) or len(slug) > MAX_SLUG:
        raise BadInput(f"{quoted(slug)} can't be a slug: use up to {MAX_SLUG} small letters, digits and hyphens.")
    if TournamentRow.objects.filter(slug=slug).exists():
        raise Conflict(f"There is already a tournament {slug}, and it is never overwritten. Choose another slug.")
    return slug
