"""What the organiser has to do, now and later. Today, `status`, notifications and the calendar all come from here.

The agenda is a pure function of a `Situation` and the time. It is never empty, and its first task is the one to do
first: whatever holds the round up, then the thread, and otherwise to wait.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import get_args

from middleground.engine.history.log import Action, standing
from middleground.engine.model.commands import BLANK, Close, GoTo, Open, RecordResult, Remove, Start, Withdraw
from middleground.engine.model.events import Opened, Recorded
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId, eligibility
from middleground.engine.model.progress import can_close, needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.agenda.joining import joining_tasks
from middleground.present.agenda.quiet import nothing_to_do
from middleground.present.agenda.targets import target_tasks
from middleground.present.agenda.task import Kind, Situation, Task
from middleground.present.agenda.thread import thread_tasks
from middleground.present.site.checklist import called_for, called_for_since_results_by_hand
from middleground.present.views.games import games_with_dropouts
from middleground.present.views.status import next_round_title

LOOK_EVERY = timedelta(days=3)  # for results, when nothing syncs by itself


def agenda(situation: Situation, now: datetime) -> list[Task]:
    own = _of_the_tournament(situation, now)
    tasks = [*own, *_notifications(situation), *thread_tasks(situation, now)]
    pressing = [task for task in tasks if task.now]
    pressing.sort(key=lambda task: get_args(Kind).index(task.kind))
    later = [task for task in tasks if not task.now]
    later.sort(key=lambda task: (task.due is None, task.due or now))
    round_is_waiting = situation.t.current is not None and not any(task.now for task in own)
    if pressing and not round_is_waiting:
        return pressing + later
    return [*pressing, nothing_to_do(situation, later, now, "Nothing else" if pressing else "Nothing"), *later]


def _of_the_tournament(situation: Situation, now: datetime) -> list[Task]:
    t = situation.t
    if t.phase == "signup":
        return [_signing_up(t)]
    if t.phase == "finished":
        return []
    tasks = [*_findings(situation), *target_tasks(situation, now), *_dropouts(t)]
    if not t.current:
        title = next_round_title(t)
        return [*tasks, Task("open", f"Open {title}.", True, f"open {t.moment}", suggestion=Open())]
    if can_close(t):
        return [*tasks, Task("close", f"Close {t.current.title}.", True, f"close {t.moment}", suggestion=Close())]
    if situation.practice:
        return [*tasks, *_making_up(t)]
    return [*tasks, *_creating(situation), *joining_tasks(situation, now), *_looking(situation, now)]


def _notifications(situation: Situation) -> list[Task]:
    if situation.practice or situation.t.phase == "finished":
        return []
    if not situation.is_notified:
        text = "Set up notifications, and you are told when you are needed: on your phone, in Discord or by e-mail."
    elif situation.notifying_failure:
        text = f"The last notification was not sent. {situation.notifying_failure}"
    else:
        return []
    return [Task("optional", text, False, "notifications", suggestion=GoTo("notifications"))]


def _signing_up(t: Tournament) -> Task:
    entered = t.listed_as("entered")
    failing = [each.name for each in entered if eligibility(t.rules, each) == "fails"]
    if len(entered) < 2:
        return Task("signup", "Sign up the players.", True, "signup", suggestion=GoTo("signup"))
    if failing:
        text = f"Remove {join_words(failing, most=4)}, or waive the entry rule for them."
        return Task("signup", text, True, "signup", suggestion=Remove(failing[0]), players=tuple(failing))
    return Task("start", "When everyone has signed up, seat the ring.", True, "signup", suggestion=Start())


def _findings(situation: Situation) -> list[Task]:
    tasks = []
    if situation.sync_is_held:
        text = "The site has been read: look at what it shows, before that is recorded."
        tasks.append(Task("finding", text, True, "held sync", suggestion=GoTo("sync")))
    for cause in situation.causes:
        first = cause.findings[0]
        games = tuple(finding.game for finding in cause.findings if finding.game)
        key = f"finding {first.kind} {first.number or first.message}"
        tasks.append(Task("finding", cause.headline, True, key, suggestion=GoTo("sync"), games=games))
    return tasks


def _creating(situation: Situation) -> list[Task]:
    if situation.sync_is_held:
        return []  # it may well show the games
    states, tasks = situation.states, []
    missing = tuple(id for id, state in states.items() if state == "missing" and not situation.t.games[id].number)
    if missing:
        text = f"Look for {plural(len(missing), 'game')} that the last sync didn’t find on the site."
        tasks.append(Task("create", text, True, f"missing {missing[0]}", suggestion=GoTo("games"), games=missing))
    # Where the site shows our games, it says which are lacking. Otherwise a result entered by hand implies the rest.
    snapshot = situation.snapshot
    site_knows = snapshot is not None and bool(snapshot.games) and not snapshot.partial
    called_at = called_for_since_results_by_hand(situation.log)
    if snapshot and site_knows:
        called_at |= {id: at for id, at in called_for(situation.log).items() if id in snapshot.uncreated}
    has_no_card = {game.id for game, _ in games_with_dropouts(situation.t)} | set(situation.perhaps_created)
    to_create = tuple(id for id in called_at if states.get(id) == "uncreated" and id not in has_no_card)
    if to_create:
        text = f"Create {plural(len(to_create), 'game')} on the site."
        key = f"create {max(called_at[id] for id in to_create)}"
        tasks.append(Task("create", text, True, key, suggestion=GoTo("games"), games=to_create))
    return tasks


def _looking(situation: Situation, now: datetime) -> list[Task]:
    """Ask for a look at the site, three days after the last. Hourly syncs keep this from ever falling due."""
    if not needed_games(situation.t):
        return []
    looks = [_last_result_or_opening(situation.log), *situation.ticked_at.values()]
    if situation.snapshot:
        looks.append(situation.snapshot.at)
    due = max(looks) + LOOK_EVERY
    if situation.snapshot and due > now:
        return []
    text = "Sync, or enter the results that have come in."
    return [Task("sync", text, due <= now, f"look {due}", due, GoTo("sync"))]


def _last_result_or_opening(log: Sequence[Action]) -> datetime:
    return next(action.at for action in reversed(standing(log)) if action.has(Recorded, Opened))


def _making_up(t: Tournament) -> list[Task]:
    needed = needed_games(t)
    if not needed:
        return []
    text = f"Make up {plural(len(needed), 'result')}, or let chance play on."
    return [Task("result", text, True, "practice", suggestion=RecordResult(needed[0].id, BLANK))]


def _dropouts(t: Tournament) -> list[Task]:
    """Ask whether a no-show has dropped out. Between rounds it is pressing, or their neighbours lose days again."""
    tasks = []
    for name in probable_dropouts(t):
        text = f"{name} forfeited all their games in {t.rounds[-1].title}. Have they dropped out?"
        others = () if t.current else (Open(),)
        key = f"dropout {t.round} {name}"
        tasks.append(Task("dropout", text, not t.current, key, None, Withdraw(name), others, (name,)))
    return tasks


def probable_dropouts(t: Tournament) -> list[str]:
    """Those still in who forfeited, or left void, every 1v1 game of the round being played or just closed."""
    if not t.rounds:
        return []
    own: dict[PlayerId, list[Game]] = {}
    for game in t.games_of(t.rounds[-1]):
        if not game.match.is_group:
            for player in game.players:
                own.setdefault(player, []).append(game)
    needed = {game.id for game in needed_games(t)}
    names = []
    for player, games in own.items():
        results = [game.result for game in games if game.result]
        forfeited = any(result.how in ("forfeit", "void") and result.winner != player for result in results)
        took_part = any(result.how == "played" or result.winner == player for result in results)
        if t.board.is_in(player) and forfeited and not took_part and needed.isdisjoint(game.id for game in games):
            names.append(t.name_of(player))
    return names
