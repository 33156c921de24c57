"""When a player's time is up: to join a game, or to name a target (R5, R23).

Times come from the log. A deadline only ever raises a question, and the organiser decides.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from middleground.engine.history.log import Action, standing
from middleground.engine.model.commands import Bombard
from middleground.engine.model.events import Closed, Extended, Invited, Remade, Seated
from middleground.engine.model.player import Member, PlayerId
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.tournament import Tournament

INVITATION_LASTS = timedelta(hours=24)
NOTICE = timedelta(hours=24)  # the least that anyone gets, once they are invited again or asked


@dataclass(frozen=True, slots=True)
class Grant:
    """A second invitation or an extension, and when it was given."""

    at: datetime
    event: Invited | Extended


@dataclass(frozen=True, slots=True)
class JoinBy:
    deadline: datetime
    invited_again: datetime | None  # the last time


@dataclass(frozen=True, slots=True)
class SilentHolder:
    player: PlayerId
    waited: timedelta
    deadline: datetime
    overdue: bool
    remedy: Bombard  # what the rules say to do once they are overdue


def grants_by_game(log: Sequence[Action]) -> dict[str, list[Grant]]:
    """Each game's second invitations and extensions. A remade game starts afresh, with none."""
    grants: dict[str, list[Grant]] = {}
    for action in standing(log):
        for event in action.events:
            if isinstance(event, Remade):
                grants.pop(event.game, None)
            elif isinstance(event, Invited | Extended):
                for id in event.games:
                    grants.setdefault(id, []).append(Grant(action.at, event))
    return grants


def join_by(t: Tournament, member: Member, created: datetime, grants: Sequence[Grant]) -> JoinBy:
    """A member's deadline for one game, which was on the site by the time `created` and has had these `grants`."""
    deadline = created + timedelta(hours=t.rules.join_hours)
    invited_again = None
    for grant in grants:
        if grant.event.player != member.player:
            continue
        if isinstance(grant.event, Extended):
            deadline = _extended(deadline, grant.at, grant.event)
        elif grant.event.member in (None, member.number):
            deadline, invited_again = max(deadline, grant.at + NOTICE), grant.at
    return JoinBy(deadline, invited_again)


def target_deadline(t: Tournament, log: Sequence[Action]) -> datetime | None:
    """The deadline that the rules give every holder. None unless one has a target to choose."""
    if not choosing_holders(t):
        return None
    return _since_the_close(log)[0].at + timedelta(hours=t.rules.target_hours)


def waiting_holders(
    t: Tournament, log: Sequence[Action], now: datetime, asked: Mapping[PlayerId, datetime] | None = None
) -> list[SilentHolder]:
    """The holders with a target to choose, each with their own deadline. `asked` says when each was written to."""
    if not choosing_holders(t):
        return []
    actions = _since_the_close(log)
    draw = t.rules.silent_holder == "draw"
    holders = []
    for player in choosing_holders(t):
        deadline = actions[0].at + timedelta(hours=t.rules.target_hours)
        if asked and player in asked:
            deadline = max(deadline, asked[player] + NOTICE)
        for action in actions:
            for event in action.events:
                if isinstance(event, Extended) and event.player == player and event.target:
                    deadline = _extended(deadline, action.at, event)
        remedy = Bombard(t.name_of(player), draw=draw, waive=not draw)
        holders.append(SilentHolder(player, now - actions[0].at, deadline, now > deadline, remedy))
    return holders


def _extended(deadline: datetime, at: datetime, event: Extended) -> datetime:
    """More time counts from the deadline, or from when it was given if the deadline had passed."""
    return max(deadline, at) + timedelta(hours=event.hours)


def _since_the_close(log: Sequence[Action]) -> list[Action]:
    """The actions from the last close or seating on, which is from when a target can be named (R5)."""
    actions = standing(log)
    for index in reversed(range(len(actions))):
        if actions[index].has(Closed, Seated):
            return actions[index:]
    return actions
