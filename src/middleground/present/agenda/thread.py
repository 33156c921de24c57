"""The tasks of the forum thread: what to paste, the request for privileges, and the last checklist."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from middleground.engine.history.log import Action, standing
from middleground.engine.model.commands import BLANK, GoTo, MarkDone, SetOptions
from middleground.engine.model.events import Closed, Decided, OptionsSet, Step
from middleground.engine.text import join_words
from middleground.present.agenda.postings import QUIET_THREAD, Posting, quiet_since
from middleground.present.agenda.stated import last_copy
from middleground.present.agenda.task import Situation, Task
from middleground.present.forum.title import title
from middleground.present.views.clock import duration

MEDALS_PRESS = timedelta(days=30)  # after that, the last checklist stays but is no longer to be done now

_NAMES = {
    "title": "the title",
    "first": "the first post",
    "signups": "the sign-up list",
    "pairings": "the pairings",
    "update": "an update",
    "results": "the results",
    "final": "the final post",
}


def thread_address(log: Sequence[Action]) -> str:
    for action in reversed(standing(log)):
        for event in action.events:
            if isinstance(event, OptionsSet) and event.thread is not None:
                return event.thread
    return ""


def is_done(log: Sequence[Action], step: Step) -> bool:
    """Whether a step was marked as done. The last checklist starts afresh if the tournament is decided again."""
    for action in reversed(standing(log)):
        for event in action.events:
            if isinstance(event, OptionsSet) and event.done == step:
                return True
            if step == "medals" and isinstance(event, Closed | Decided):
                return False
    return False


def thread_tasks(situation: Situation, now: datetime) -> list[Task]:
    if situation.practice:
        return []
    return [*_pasting(situation, now), *_privileges(situation), *_finishing(situation, now), *_optional(situation)]


def _pasting(situation: Situation, now: datetime) -> list[Task]:
    """One task: for what is due, or else for what falls due next."""
    times = [each.due for each in situation.postings if each.due]
    if not times:
        return []
    due = min(times)
    posts = [each for each in situation.postings if each.is_due(max(due, now))]
    kinds = tuple(each.kind for each in posts)
    names = join_words(_name(each) for each in posts)
    news = [each.news for each in reversed(posts) if each.news]
    silence = now - quiet_since(situation.log, situation.copies)
    if news and due > now:
        text = "Once the round is open, paste its pairings into the thread."
    elif news:
        text = f"{_why(situation, news[0])}: paste {names}."
    elif due > now:
        text = f"Keep the thread alive: paste {names}."
    elif silence < QUIET_THREAD and posts[-1].spot == "reply":
        text = f"While you are here, keep the thread alive: paste {names}."
    elif silence < QUIET_THREAD:
        text = f"The latest results are only in your reply: paste {names}."
    else:
        text = (
            f"The thread has had no update for {duration(silence)}: paste {names}. "
            "After three silent weeks the site lets another organiser take the tournament over."
        )
    # Named by the copy that is out of date, so that more news before it is pasted makes no second task.
    last = posts[-1].last
    key = f"paste {last.position} {last.at}" if last else "paste"
    if not news:
        key = f"paste by {due}"
    return [Task("paste", text, due <= now, key, due, GoTo("post"), posts=kinds)]


def _name(posting: Posting) -> str:
    last = posting.last
    if last and last.missing:
        return f"the rest of {_NAMES[posting.kind].replace('an ', 'the ')}"
    return _NAMES[posting.kind]


def _why(situation: Situation, news: str) -> str:
    t = situation.t
    if not t.seats and not last_copy(situation.copies, "first"):
        return "Start the thread"
    if news == "parts":
        return "The thread lacks part of a post"
    if news == "title":
        return "The thread’s title is out of date"
    if news != "round":
        return f"The thread doesn’t show the latest {news}"
    if t.phase == "finished":
        return "The thread doesn’t show how it ended"
    return f"The thread doesn’t show {t.current.title}" if t.current else "The thread doesn’t show how things stand"


def _privileges(situation: Situation) -> list[Task]:
    """The task of asking for privileges, due once sign-up is full. Whoever has created a game has them already."""
    t = situation.t
    on_the_site = situation.sync_is_held or situation.ticked_at or t.numbers
    has_games = on_the_site or any(game.result for game in t.games.values())
    if has_games or t.phase == "finished" or is_done(situation.log, "privileges"):
        return []
    full = bool(t.seats) or not t.has_room
    text = "Ask the Tournament Directors for the privileges to create the games"
    text += ", and mark them as granted." if full else ", once sign-up is full."
    return [Task("privileges", text, full, "privileges", suggestion=MarkDone("privileges"))]


def _finishing(situation: Situation, now: datetime) -> list[Task]:
    t = situation.t
    if t.winner is None or is_done(situation.log, "medals"):
        return []
    winner = t.name_of(t.winner)
    ended = [action.at for action in standing(situation.log) if action.has(Closed, Decided)]
    steps = (
        f"The thread’s title reads “{title(t)}”.",
        f"The final post, which congratulates {winner}, is in the thread.",
        f"The Tournament Directors have given the medals: to {join_words(t.accounts([t.winner]))}, and to you as the "
        "organiser. They act on the title and that post, so write to one if nothing comes.",
    )
    text = "Go through the last checklist: the title and the medals."
    pressing = now - ended[-1] < MEDALS_PRESS
    done = MarkDone("medals")
    return [Task("finish", text, pressing, f"finish {t.winner}", None, done, players=(winner,), details=steps)]


def _optional(situation: Situation) -> list[Task]:
    if situation.t.phase == "finished":
        return []
    tasks = []
    if last_copy(situation.copies, "first") and not thread_address(situation.log):
        text = "Give the thread’s address, and every post links to where it goes."
        tasks.append(Task("optional", text, False, "thread address", suggestion=SetOptions(thread=BLANK)))
    if not situation.is_public:
        text = "Set up publishing, and players get a live page, and a picture in every post."
        tasks.append(Task("optional", text, False, "publishing", suggestion=GoTo("publish")))
    return tasks
