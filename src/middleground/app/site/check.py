"""Reading the entrants' scores and memberships from the site (F1)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from middleground.app.actions import Change, Desk
from middleground.app.site.sync import site_client
from middleground.conquerclub.matching.players import CheckedPlayer, check_players, entrants
from middleground.engine.errors import WrongPhase
from middleground.engine.model.commands import GoTo

if TYPE_CHECKING:
    from middleground.conquerclub.api.client import Client


@dataclass(frozen=True, slots=True)
class Checked:
    change: Change
    entries: tuple[CheckedPlayer, ...]


def check(desk: Desk, client: "Client | None" = None) -> Checked:
    """Flags players and never removes them. A `SiteError` leaves everything as it was."""
    players = entrants(desk.load().t)
    if not players:
        raise WrongPhase("Nobody has signed up yet.", GoTo("signup"))
    found = (client or site_client()).players(
        names=[player.name for player in players if player.site_id is None or player.former_names],
        ids=[player.site_id for player in players if player.site_id is not None],
    )
    change = desk.act("check", lambda t: check_players(t, found)[0])
    asked = {player.id for player in players}  # someone may have signed up meanwhile
    return Checked(change, tuple(entry for entry in check_players(change.before.t, found)[1] if entry.player in asked))
