"""Getting ready for an absence: what must be settled first, and how a co-host takes over."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from middleground.engine.errors import BadInput
from middleground.engine.model.progress import choosing_holders, needed_games
from middleground.engine.text import join_words, plural
from middleground.present.agenda.task import Situation, Task
from middleground.present.agenda.words import day, match_name
from middleground.present.site.states import STATE_WORDS
from middleground.present.views.clock import duration

TAKEN_OVER_AFTER = timedelta(weeks=3)
LONGEST = timedelta(days=365)  # the directors want a tournament over within a year

HANDING_OVER = (
    "Send your co-host an export, just before you leave. They import it into their own Middleground.",
    "If you send nothing, they can paste the thread’s first post into Take over. It holds the record as of its paste.",
    "They need privileges of their own from the Tournament Directors to create games. Ask before you leave.",
    "Change nothing here while they run it. When you are back, delete this copy and import their export.",
    "If you host Middleground, add them as an organiser under Settings instead, and nothing need be sent.",
)


@dataclass(frozen=True, slots=True)
class Absence:
    verdict: str
    to_settle: Sequence[str]  # before leaving
    meanwhile: Sequence[str]  # what will wait for the organiser


def absence(situation: Situation, tasks: Sequence[Task], until: date, now: datetime) -> Absence:
    """`tasks` is the agenda."""
    situation.t.require("signup", "ready", "playing")
    back = datetime.combine(until, time(), UTC)
    if not timedelta(days=-1) < back - now <= LONGEST:
        raise BadInput(f"{until} is not within the next year. Give the day on which you will be back.")
    unbegun = _not_begun(situation)
    to_settle = [*unbegun, *(task.text for task in tasks if task.now and not task.games)]
    for holder in situation.early_targets:
        to_settle.append(f"Tell any co-host {situation.t.name_of(holder)}’s target: it is private, and in no export.")
    meanwhile = []
    for task in tasks:
        if not task.now and task.due and task.due < back and task.kind not in ("wait", "paste", "sync"):
            meanwhile.append(f"{day(task.due)}: {task.text}")
    if situation.t.current:
        meanwhile.append("The round stays open until you or a co-host closes it, however early its games end.")
    if back - now >= TAKEN_OVER_AFTER:
        meanwhile.append(
            f"The thread needs an update by {day(now + TAKEN_OVER_AFTER)}, or the site lets another organiser take the "
            "tournament over. Ask a co-host to post one."
        )
    return Absence(_verdict(situation, bool(unbegun), now), to_settle, meanwhile)


def _not_begun(situation: Situation) -> list[str]:
    """A line for each state, such as "3 games waiting for players: Ann v Bo"."""
    t, lines = situation.t, []
    for state, words in STATE_WORDS.items():
        games = [game for game in needed_games(t) if situation.states.get(game.id) == state]
        if games and state not in ("playing", "finished"):
            matches = dict.fromkeys(match_name(t, game.match) for game in games)
            lines.append(f"{plural(len(games), 'game')} {words}: {join_words(matches, most=6)}.")
    for holder in choosing_holders(t) if t.current else ():
        lines.append(f"{t.name_of(holder)}’s bombardment has no target yet, so it can’t be created.")
    return lines


def _verdict(situation: Situation, any_unbegun: bool, now: datetime) -> str:
    if not situation.t.current:
        return "No round is open, so nobody plays while you are away."
    if not any_unbegun:
        return "Every game that the round waits for has begun."
    if situation.snapshot is None:
        return "Not every game is known to have begun. A sync would tell."
    ago = duration(now - situation.snapshot.at)
    return f"Not every game is known to have begun, as of the last sync, {ago} ago. An invitation lapses after a day."
