"""Reading the entrants' scores and memberships from the site (F1)."""

from dataclasses import dataclass

from middleground.app.commands import Outcome, execute
from middleground.app.site.last_sync import RecordCheck
from middleground.app.site.sync import refuse_practice, site_client
from middleground.app.stored import load
from middleground.conquerclub.api.client import Client
from middleground.conquerclub.matching.players import CheckedPlayer, check_players, entrants
from middleground.engine.errors import WrongPhase
from middleground.engine.model.commands import GoTo


@dataclass(frozen=True, slots=True)
class Checked:
    outcome: Outcome
    entries: tuple[CheckedPlayer, ...]


def check(slug: str, by: str, client: Client | None = None) -> Checked:
    """Record what the site says of each entrant. Nobody is removed. A `SiteError` leaves everything as it was."""
    stored = load(slug)
    refuse_practice(stored)
    members = entrants(stored.t)
    if not members:
        raise WrongPhase("Nobody has signed up yet.", GoTo("signup"))
    found = (client or site_client()).players(
        names=[member.name for member in members if member.site_id is None or member.former_names],
        ids=[member.site_id for member in members if member.site_id is not None],
    )
    asked = frozenset(member.id for member in members)  # someone may sign up meanwhile
    outcome = execute(slug, RecordCheck(found, asked), by)
    return Checked(outcome, tuple(check_players(outcome.before.t, found, asked).players))
