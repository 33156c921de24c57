"""Creating, importing, listing and deleting tournaments."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from middleground.app.agenda.checklist import import_ticks
from middleground.app.commands.seating import take_over
from middleground.app.publishing.tokens import forget_unused_tokens
from middleground.app.signup.answers import import_answers
from middleground.app.stored import load_row, now
from middleground.app.tournaments.exports import export_into
from middleground.app.tournaments.preferences import import_options, set_first_preferences
from middleground.app.tournaments.same_name import require_free_name
from middleground.app.watching.addresses import forget_address
from middleground.engine.decisions.creation import create
from middleground.engine.decisions.practice import is_practice
from middleground.engine.errors import BadInput, Conflict
from middleground.engine.history.apply import Decision, apply
from middleground.engine.history.log import Action, replay
from middleground.engine.model.commands import TakeOver
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import quoted
from middleground.present.previews import start_preview
from middleground.present.sheet import Preview
from middleground.present.views.stage import stage
from middleground.store import log as store
from middleground.store.database import connected, exclusively
from middleground.store.errors import explained
from middleground.store.export import Archive
from middleground.store.models import TournamentRow

MAX_SLUG = 50


def new_tournament(
    name: str,
    rules: Rules,
    by: str,
    slug: str | None = None,
    organiser: int | None = None,
    position: TakeOver | None = None,
) -> str:
    """Create a tournament, and give its slug. `organiser` is the account that runs it on the web."""
    decision = Decision(Tournament(), *create(name, rules))
    if position:
        decision.add(*take_over(decision.t, position))
    return store_log([Action(1, now(), by, "new", decision.events)], slug, organiser)


def preview_position(name: str, rules: Rules, position: TakeOver) -> Preview:
    t = apply(Tournament(), create(name, rules))
    return start_preview(t, apply(t, take_over(t, position)))


def import_archive(archive: Archive, slug: str | None = None, organiser: int | None = None) -> str:
    """Store an export as a new tournament, and give its slug. That is the export's own unless one is given."""
    with exclusively("slugs"):
        slug = store_log(archive.log, archive.slug if slug is None else slug, organiser, is_practice(archive.log))
        import_ticks(slug, archive.created)
        import_options(slug, archive.earlier)
        import_answers(slug, archive.earlier)
    return slug


def store_log(
    log: Sequence[Action], slug: str | None = None, organiser: int | None = None, practice: bool = False
) -> str:
    """Store a log as a new tournament, and give its slug. It never overwrites one."""
    t = replay(log)
    with exclusively("slugs"):
        row = TournamentRow(slug=_free_slug(t.name, practice) if slug is None else _own_slug(slug), practice=practice)
        store.append(row, log, t, stage(t))
        set_first_preferences(row.slug)
        if organiser is not None:
            row.organisers.add(organiser)
    return row.slug


def summaries() -> QuerySet[TournamentRow]:
    """The most recently changed first. Replays no log."""
    return TournamentRow.objects.order_by("-changed", "-pk")


def summary_data(row: TournamentRow) -> dict[str, Any]:
    """The JSON of `list`, and of the API."""
    return {
        "slug": row.slug,
        "name": row.name,
        "phase": row.phase,
        "stage": row.stage,
        "players": row.players,
        "changed": row.changed.isoformat(),
    }


def likely_slugs() -> list[str]:
    """Those of the real tournaments or, if there is none, of the practice ones."""
    with explained():
        rows = list(summaries().values_list("slug", "practice")[:100])
    return [slug for slug, practice in rows if not practice] or [slug for slug, _ in rows]


def delete(slug: str) -> Path | None:
    """Delete a tournament. A real one is first exported to the backups folder, and that file is given."""
    with store.locked(slug) as row:
        kept = None
        if not row.practice:
            folder = connected().backups
            folder.mkdir(parents=True, exist_ok=True)
            kept = export_into(folder, load_row(row))
        row.delete()
        forget_unused_tokens()
        forget_address(slug)
    return kept


def _free_slug(name: str, practice: bool) -> str:
    stem = slugify(name)[: MAX_SLUG - 5].strip("-_") or "tournament"
    taken = set(TournamentRow.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    if not practice:
        require_free_name(name)
    slug, number = stem, 1
    while slug in taken:
        number += 1
        slug = f"{stem}-{number}"
    return slug


def _own_slug(slug: str) -> str:
    if not slug or slug != slugify(slug) or len(slug) > MAX_SLUG:
        raise BadInput(
            f"{quoted(slug)} can't be a short name (slug): use up to {MAX_SLUG} small letters, digits and hyphens."
        )
    if TournamentRow.objects.filter(slug=slug).exists():
        raise Conflict(
            f"There is already a tournament {slug}, and it is never overwritten. Choose another short name (slug)."
        )
    return slug
