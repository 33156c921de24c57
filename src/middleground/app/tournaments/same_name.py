"""Tournaments that share a name. A sync knows a tournament's games by its name on the site, so theirs would mix."""

from django.db.models import Q, QuerySet

from middleground.app.stored import StoredTournament, load_row
from middleground.conquerclub.matching.labels import plain
from middleground.conquerclub.matching.snapshot import site_name
from middleground.engine.errors import Conflict
from middleground.engine.model.commands import GoTo, SetOptions
from middleground.engine.text import name_key, quoted
from middleground.store.models import ActionRow, TournamentRow


def require_free_name(name: str) -> None:
    if any(name_key(other) == name_key(name) for other in _real().values_list("name", flat=True)):
        raise Conflict(f"There is already a tournament called {name}. Give this one another name.", GoTo("list"))


def site_name_warning(stored: StoredTournament) -> str | None:
    """Warn if another tournament has the same name on the site.

    That is not refused, since the site's name is a fact: last year's tournament may have had it too.
    """
    if stored.practice:
        return None
    ours, others = site_name(stored.t), _real().exclude(slug=stored.slug)
    named_alike = [pk for pk, name in others.values_list("pk", "name") if plain(name) == plain(ours)]
    retitled = ActionRow.objects.filter(command=SetOptions.verb).values("tournament")
    for row in others.filter(Q(pk__in=named_alike) | Q(pk__in=retitled)):  # so that few logs are replayed
        if plain(site_name(load_row(row).t)) == plain(ours):
            return (
                f"{row.name} is also called {quoted(ours, 100)} on the site, so their syncs will mix up their games. "
                "Give one of them another name on the site."
            )
    return None


def _real() -> QuerySet[TournamentRow]:
    return TournamentRow.objects.filter(practice=False)
