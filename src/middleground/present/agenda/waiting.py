"""Who the round is waiting for, as of the last sync. A game that no longer matters is never chased."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from middleground.conquerclub.matching.seats import known_accounts, members_in, rightful_members
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.history.log import Action
from middleground.engine.model.player import Member, PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.present.agenda.deadlines import grants_by_game, join_by


@dataclass(frozen=True, slots=True)
class Wait:
    game: str
    number: int | None  # None until it is created
    since: datetime  # when a sync first saw it waiting
    waited: timedelta
    deadline: datetime
    overdue: bool
    lapsed: bool = False  # the member had no invitation: it ran out, or was never sent
    invited_again: datetime | None = None  # R23


@dataclass(frozen=True, slots=True)
class Unjoined:
    """One member who has games to join. Their whole team forfeits any that they don't (R20)."""

    player: PlayerId
    name: str  # the member's
    games: tuple[Wait, ...]  # the longest wait first

    @property
    def overdue(self) -> bool:
        return any(wait.overdue for wait in self.games)


@dataclass(frozen=True, slots=True)
class Waiting:
    uncreated: tuple[Wait, ...] = ()
    unjoined: tuple[Unjoined, ...] = ()  # the longest wait first


def waiting(
    t: Tournament, log: Sequence[Action], snapshot: Snapshot, now: datetime, perhaps_created: Collection[str] = ()
) -> Waiting:
    known, grants = known_accounts(t), grants_by_game(log)
    unbegun = {site.number: site for site in snapshot.games if site.state == "waiting" and site.seats}
    uncreated = []
    waits: dict[Member, list[Wait]] = defaultdict(list)
    for game in needed_games(t):
        site = unbegun.get(game.number or 0)
        if game.number is None and game.id not in perhaps_created:
            since = snapshot.uncreated.get(game.id, now)
            deadline = since + timedelta(hours=t.rules.join_hours)
            uncreated.append(Wait(game.id, None, since, max(now - since, timedelta()), deadline, now > deadline))
        elif site:
            members = members_in(known, site)
            joined = {members.get(seat.name) for seat in site.seats if seat.state != "reserved"}
            since = snapshot.first_seen[site.number].at
            waited = max(now - since, timedelta())
            for member in rightful_members(t, known, game, site):
                if member in joined or t.board.has_withdrawn(member.player):
                    continue
                by = join_by(t, member, since, grants.get(game.id, ()))
                invited_since = by.invited_again is not None and by.invited_again >= snapshot.at
                lapsed = member not in members.values() and not invited_since
                overdue = now > by.deadline
                waits[member].append(
                    Wait(game.id, site.number, since, waited, by.deadline, overdue, lapsed, by.invited_again)
                )
    unjoined = []
    for member, own in waits.items():
        unjoined.append(Unjoined(member.player, member.name, tuple(sorted(own, key=lambda each: each.since))))
    return Waiting(tuple(uncreated), tuple(sorted(unjoined, key=lambda each: (each.games[0].since, each.name))))
