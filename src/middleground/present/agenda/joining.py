"""The tasks that get a round's games begun: invite again, and only then forfeit or remake (R14, R23).

They come from the last sync, in which a `Wait` is one member who was missing from one game. For games that are only
ticked, and that no sync has seen, they come from the times of the ticks.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from middleground.engine.model.commands import BLANK, Extend, Forfeit, GoTo, InviteAgain, Remake
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.agenda.deadlines import INVITATION_LASTS, Grant, grants_by_game, join_by
from middleground.present.agenda.task import Situation, Task
from middleground.present.agenda.waiting import Unjoined, Wait
from middleground.present.agenda.words import capitalised, match_name, own_games
from middleground.present.views.games import games_with_dropouts

GRACE = timedelta(hours=20)  # most people join within a day, so nobody is listed before this
LOOK_STANDS = 2 * INVITATION_LASTS  # how long a task to look at the site stays, since nothing here can clear it

MORE_HOURS = 24  # what the button for more time gives


@dataclass(frozen=True, slots=True)
class _Limit:
    at: datetime
    seen_missed: bool  # a sync after that time still found them missing
    both: bool  # more than one player is missing


def joining_tasks(situation: Situation, now: datetime) -> list[Task]:
    invitations = [_invitation(situation, each, now) for each in situation.unjoined]
    # A middle game holds up everyone in it.
    in_order = sorted(filter(None, invitations), key=lambda task: not _has_group(situation.t, task.games))
    in_order += _sync_before_inviting(situation, in_order)
    return [*_without_dropouts(situation), *_no_shows(situation, now), *in_order, *_from_ticks(situation, now)]


def invite_at(wait: Wait) -> datetime | None:
    """When the member needs an invitation, if they still haven't joined. None if they have had all that are due."""
    if wait.invited_again is None:
        return wait.since if wait.lapsed else wait.since + INVITATION_LASTS
    runs_out = wait.invited_again + INVITATION_LASTS
    return runs_out if runs_out < wait.deadline and not wait.overdue else None


def _invitation(situation: Situation, member: Unjoined, now: datetime) -> Task | None:
    t, times = situation.t, {}
    for wait in member.games:
        at = invite_at(wait)
        if at and (wait.lapsed or now - wait.since >= GRACE):
            times[wait.game] = at
    if not times:
        return None
    due = min(times.values())
    ids = tuple(id for id, at in times.items() if at <= max(due, now))
    games = own_games(t, member.player, ids)
    if due > now:
        text = f"{member.name} has yet to join {games}, and may need inviting again."
    elif _is_old_news(situation, member, due):
        text = f"At the last sync {member.name} hadn’t joined {games}. If they still haven’t, invite them again."
    else:
        verb = "hasn’t" if len(ids) == 1 else "haven’t"
        text = f"{capitalised(games)} {verb} begun: invite {member.name} again."
    again = next(wait.invited_again for wait in member.games if wait.game == ids[0])
    numbers = tuple(wait.number for wait in member.games if wait.number and wait.game in ids)
    key, done = f"invite {member.name} {min(numbers)} {again}", InviteAgain(member.name)
    return Task("invite", text, due <= now, key, due, done, players=(member.name,), games=ids, numbers=numbers)


def _is_old_news(situation: Situation, member: Unjoined, due: datetime) -> bool:
    """Whether the last sync came so long before an invitation ran out that they have probably joined since."""
    if situation.snapshot is None or any(wait.lapsed for wait in member.games):
        return False
    return situation.snapshot.at < due - (INVITATION_LASTS - GRACE)


def _sync_before_inviting(situation: Situation, invitations: list[Task]) -> list[Task]:
    members = {member.name: member for member in situation.unjoined}
    for task in invitations:
        if task.now and task.due and _is_old_news(situation, members[task.players[0]], task.due):
            text = "Sync, to see who needs inviting again."
            return [Task("sync", text, True, f"sync {task.key}", task.due, GoTo("sync"))]
    return []


def _no_shows(situation: Situation, now: datetime) -> list[Task]:
    """A game is settled without play only once everyone missing from it has been invited again, and run out of time."""
    t = situation.t
    waits_for: dict[str, list[Wait]] = defaultdict(list)  # by game, as is the next
    missing: dict[str, list[PlayerId]] = defaultdict(list)
    for member in situation.unjoined:
        for wait in member.games:
            waits_for[wait.game].append(wait)
            missing[wait.game].append(member.player)
    tasks = []
    to_forfeit: dict[PlayerId, dict[str, _Limit]] = defaultdict(dict)
    for id, waits in waits_for.items():
        if any(wait.invited_again is None for wait in waits):
            continue
        players = list(dict.fromkeys(missing[id]))
        deadline = max(wait.deadline for wait in waits)
        limit = _Limit(deadline, all(wait.overdue for wait in waits), both=len(players) > 1)
        if t.games[id].match.is_group:
            tasks.append(_remake(t, id, t.names(players), limit, now))
        else:
            for player in players:
                to_forfeit[player][id] = limit
    return tasks + [_forfeit(t, player, limits, now) for player, limits in to_forfeit.items()]


def _remake(t: Tournament, id: str, names: list[str], limit: _Limit, now: datetime) -> Task:
    game, who = t.games[id], join_words(names)
    name = match_name(t, game.match)
    task = Task("remake", "", True, f"remake {game.number}", limit.at, players=tuple(names), games=(id,))
    if not limit.seen_missed:
        return _not_yet(task, f"If {name} still lacks {who}, remake it without them.", now)
    text = f"{capitalised(name)} hasn’t begun after two invitations: remake it without {who}."
    remake = Remake(id, reason="not joined in time", without=tuple(names))
    return replace(task, text=text, suggestion=remake, others=tuple(Extend(each, hours=MORE_HOURS) for each in names))


def _forfeit(t: Tournament, player: PlayerId, limits: dict[str, _Limit], now: datetime) -> Task:
    missed = {id: limit for id, limit in limits.items() if limit.seen_missed}
    ids, name = tuple(missed or limits), t.name_of(player)
    games, due = own_games(t, player, ids), min(limits[id].at for id in ids)
    task = Task("forfeit", "", True, f"forfeit {name} {t.games[ids[0]].number}", due, players=(name,), games=ids)
    if not missed:
        return _not_yet(task, f"If {name} still hasn’t joined {games}, they forfeit.", now)
    text = f"{name} was invited twice, and hasn’t joined {games}: record the forfeit."
    if any(limit.both for limit in missed.values()):
        text += " A game that neither player joined is void."
    return replace(task, text=text, suggestion=Forfeit(name), others=(Extend(name, hours=MORE_HOURS),))


def _not_yet(task: Task, text: str, now: datetime) -> Task:
    """Before the deadline there is only waiting. After it, the site must be asked before anyone is judged."""
    if task.due and task.due < now:
        text = f"Sync, to see whether {join_words(task.players)} joined in time."
        return replace(task, kind="sync", text=text, key=f"sync {task.key}", suggestion=GoTo("sync"))
    return replace(task, text=text, now=False, others=tuple(Extend(each, hours=MORE_HOURS) for each in task.players))


def _without_dropouts(situation: Situation) -> list[Task]:
    t = situation.t
    begun = situation.snapshot.begun if situation.snapshot else set()
    tasks = []
    for game, names in games_with_dropouts(t, begun):
        name = match_name(t, game.match)
        text = f"{capitalised(name)} has a seat for {names}, who dropped out: unless it has begun, remake it."
        # With no sync, a game that was created has probably begun, and nothing would clear the task.
        now = situation.states[game.id] in ("uncreated", "missing", "waiting")
        remake = Remake(game.id, reason="a drop-out")
        tasks.append(Task("remake", text, now, f"remake {game.id} {names}", suggestion=remake, games=(game.id,)))
    return tasks


def _from_ticks(situation: Situation, now: datetime) -> list[Task]:
    """The tasks for games that no sync has seen. Only the organiser can see who has joined, so each says to look."""
    t, grants = situation.t, grants_by_game(situation.log)
    created = {}
    for game in needed_games(t):
        if situation.states[game.id] == "ticked" and game.id in situation.ticked_at:
            created[game.id] = situation.ticked_at[game.id]
    return [*_look_to_invite(created, grants, now), *_look_to_forfeit(t, created, grants, now)]


def _look_to_invite(created: Mapping[str, datetime], grants: Mapping[str, list[Grant]], now: datetime) -> list[Task]:
    lapsing = {}
    for id, at in created.items():
        if id not in grants and at + GRACE <= now < at + INVITATION_LASTS + LOOK_STANDS:
            lapsing[id] = at + INVITATION_LASTS
    if not lapsing:
        return []
    due = min(lapsing.values())
    for id in created:
        if any(grant.at >= due for grant in grants.get(id, ())):
            return []  # the organiser has been to the site since
    text = f"Look at the site’s Waiting tab, and invite again whoever hasn’t joined ({plural(len(lapsing), 'game')})."
    return [Task("invite", text, due <= now, f"invite {due}", due, InviteAgain(BLANK), games=tuple(lapsing))]


def _look_to_forfeit(
    t: Tournament, created: Mapping[str, datetime], grants: Mapping[str, list[Grant]], now: datetime
) -> list[Task]:
    deadlines: dict[PlayerId, dict[str, datetime]] = defaultdict(dict)
    for id, at in created.items():
        for member in t.members(t.games[id].players):
            by = join_by(t, member, at, grants.get(id, ()))
            if by.invited_again and now < by.deadline + LOOK_STANDS:
                deadlines[member.player][id] = by.deadline
    tasks = []
    for player, by_game in deadlines.items():
        name, due = t.name_of(player), min(by_game.values())
        text = f"See on the site whether {name} has joined {own_games(t, player, by_game)}. If not, they forfeit."
        task = Task("forfeit", text, due <= now, f"forfeit {name} {due}", due, GoTo("sync"))
        tasks.append(replace(task, others=(Extend(name, hours=MORE_HOURS),), players=(name,), games=tuple(by_game)))
    return tasks


def _has_group(t: Tournament, ids: tuple[str, ...]) -> bool:
    return any(t.games[id].match.is_group for id in ids)
