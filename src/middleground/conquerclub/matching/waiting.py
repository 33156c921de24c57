"""Who the round is waiting for. A game that no longer matters is never chased."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from middleground.conquerclub.matching.seats import known_accounts, members_in, rightful_members
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.model.player import Member, PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament

INVITATION_LASTS = timedelta(hours=24)


@dataclass(frozen=True, slots=True)
class Wait:
    game: str
    number: int | None  # None until it is created
    since: datetime  # when a sync first saw it waiting
    waited: timedelta
    deadline: datetime  # join_hours after that
    overdue: bool
    lapsed: bool = False  # the member has no invitation now: it ran out, or was never sent

    @property
    def lapses_by(self) -> datetime:
        """The first invitation was sent before a sync could see it, so it runs out by then at the latest."""
        return self.since + INVITATION_LASTS


@dataclass(frozen=True, slots=True)
class Unjoined:
    """One member who has games to join. Their whole team forfeits any that they don't (R20)."""

    player: PlayerId
    name: str  # the member's
    games: tuple[Wait, ...]  # the longest wait first
    overdue: bool


@dataclass(frozen=True, slots=True)
class Waiting:
    uncreated: tuple[Wait, ...] = ()
    unjoined: tuple[Unjoined, ...] = ()  # the longest wait first


def waiting(t: Tournament, snapshot: Snapshot, now: datetime, perhaps_created: Collection[str] = ()) -> Waiting:
    def wait(id: str, number: int | None, since: datetime, lapsed: bool = False) -> Wait:
        waited = max(now - since, timedelta())
        deadline = since + timedelta(hours=t.rules.join_hours)
        return Wait(id, number, since, waited, deadline, now > deadline, lapsed)

    known = known_accounts(t)
    unbegun = {site.number: site for site in snapshot.games if site.state == "waiting" and site.seats}
    uncreated = []
    invited: dict[Member, list[Wait]] = defaultdict(list)
    for game in needed_games(t):
        if game.number is None and game.id not in perhaps_created:
            uncreated.append(wait(game.id, None, snapshot.uncreated.get(game.id, now)))
        elif game.number in unbegun:
            site = unbegun[game.number]
            members = members_in(known, site)
            joined = {members.get(seat.name) for seat in site.seats if seat.state != "reserved"}
            since = snapshot.first_seen[site.number].at
            for member in rightful_members(t, known, game, site):
                if member not in joined and not t.board.has_withdrawn(member.player):
                    invited[member].append(wait(game.id, site.number, since, lapsed=member not in members.values()))
    unjoined = []
    for member, waits in invited.items():
        waits.sort(key=lambda each: each.since)
        unjoined.append(Unjoined(member.player, member.name, tuple(waits), waits[0].overdue))
    return Waiting(tuple(uncreated), tuple(sorted(unjoined, key=lambda each: (each.games[0].since, each.name))))
