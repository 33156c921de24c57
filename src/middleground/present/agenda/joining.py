"""The tasks that get a round's games begun: invite again, and only then forfeit or remake (R14, R23)."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from middleground.engine.model.commands import BLANK, Extend, Forfeit, GoTo, InviteAgain, Remake
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.agenda.deadlines import INVITATION_LASTS, grants_by_game, join_by
from middleground.present.agenda.task import Situation, Task
from middleground.present.agenda.waiting import Unjoined, Wait
from middleground.present.agenda.words import capitalised, match_name, own_games
from middleground.present.views.games import games_with_dropouts

GRACE = timedelta(hours=20)  # most people join within a day, so nobody is listed before this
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
    missing: dict[str, list[tuple[PlayerId, Wait]]] = defaultdict(list)
    for member in situation.unjoined:
        for wait in member.games:
            missing[wait.game].append((member.player, wait))
    tasks = []
    to_forfeit: dict[PlayerId, dict[str, _Limit]] = defaultdict(dict)
    for id, waits in missing.items():
        if any(wait.invited_again is None for _, wait in waits):
            continue
        players = list(dict.fromkeys(player for player, _ in waits))
        deadline = max(wait.deadline for _, wait in waits)
        limit = _Limit(deadline, all(wait.overdue for _, wait in waits), both=len(players) > 1)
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
    t, snapshot = situation.t, situation.snapshot
    begun = {site.number for site in snapshot.games if site.state != "waiting"} if snapshot else set()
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
    """With no sync, only the organiser can see who has joined. So each task says to look, and stands for two days."""
    t, grants = situation.t, grants_by_game(situation.log)
    unseen = [
        game for game in needed_games(t) if situation.states[game.id] == "ticked" and game.id in situation.ticked_at
    ]
    stands_for = 2 * INVITATION_LASTS
    tasks = []
    lapsing: dict[str, datetime] = {}
    deadlines: dict[PlayerId, dict[str, datetime]] = defaultdict(dict)
    for game in unseen:
        created = situation.ticked_at[game.id]
        if game.id not in grants and created + GRACE <= now < created + INVITATION_LASTS + stands_for:
            lapsing[game.id] = created + INVITATION_LASTS
        for member in t.members(game.players):
            by = join_by(t, member, created, grants.get(game.id, ()))
            if by.invited_again and now < by.deadline + stands_for:
                deadlines[member.player][game.id] = by.deadline
    last_invited = max((grant.at for game in unseen for grant in grants.get(game.id, ())), default=None)
    if lapsing and not (last_invited and last_invited >= min(lapsing.values())):
        due = min(lapsing.values())
        text = (
            f"Look at the site’s Waiting tab, and invite again whoever hasn’t joined ({plural(len(lapsing), 'game')})."
        )
        tasks.append(Task("invite", text, due <= now, f"invite {due}", due, InviteAgain(BLANK), games=tuple(lapsing)))
    for player, times in deadlines.items():
        name, due = t.name_of(player), min(times.values())
        text = f"See on the site whether {name} has joined {own_games(t, player, times)}. If not, they forfeit."
        more = (Extend(name, hours=MORE_HOURS),)
        tasks.append(
            Task("forfeit", text, due <= now, f"forfeit {name} {due}", due, GoTo("sync"), more, (name,), (*times,))
        )
    return tasks


def _has_group(t: Tournament, ids: tuple[str, ...]) -> bool:
    return any(t.games[id].match.is_group for id in ids)
