"""One season, hour by hour."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from unittest.mock import patch

import time_machine

from benchmarks.seasons.checks import held_up, wrong_in_thread
from benchmarks.seasons.organiser import BY, Organiser, Stuck
from benchmarks.seasons.world import BEGINNING, DAY, HOUR, Rates, World
from middleground.app.commands import execute
from middleground.app.tournaments.catalogue import new_tournament
from middleground.engine.decisions.practice import sample_entrants
from middleground.engine.model.commands import SignUp
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.rules import Rules
from middleground.present.agenda.announcing import Told, announcement
from middleground.present.agenda.task import Task
from middleground.store.models import TournamentRow

LONGEST_SEASON = 730 * DAY
LONGEST_UNTOLD = 2 * HOUR
PAST_THE_HOUR = timedelta(minutes=10)  # when visits are, so that no deadline falls on the very second of a sync
ENDS, TOLD, WORTH_IT, THREAD = CONDITIONS = (
    "the season ends",
    "no round waits over two hours for a task that the organiser wasn't told of",
    "every visit has something to do",
    "after a visit, the thread is right about who is in and whom they play",
)


@dataclass
class Outcome:
    days: float = 0
    visits: list[list[Task]] = field(default_factory=list)  # what was done at each
    work: Counter[str] = field(default_factory=Counter)
    longest_untold: timedelta = timedelta()
    faults: dict[str, str] = field(default_factory=dict)  # the first, for each condition that fails

    @property
    def ended(self) -> bool:
        return ENDS not in self.faults


@dataclass(frozen=True)
class Setting:
    players: int = 16
    rules: Rules = field(default_factory=Rules)
    rates: Rates = field(default_factory=Rates)
    looks_in_every: timedelta | None = None  # None: the organiser comes when called
    every_hour: bool = False  # sync in the quiet hours too, as the product does. It is far slower


class Season:
    """It needs an open database."""

    def __init__(self, seed: int, setting: Setting) -> None:
        self.setting, self.world, self.outcome = setting, World(seed, setting.rates), Outcome()
        self.told: dict[str, Told] = {}
        self.tasks: list[Task] = []
        self.looked_at = self.closed_at = self.told_until = BEGINNING
        self.next_visit: datetime | None = BEGINNING
        self.middles_won = self.lapses = 0

    def play(self) -> Outcome:
        # A backup for each made-up day would be a tenth of the work.
        with time_machine.travel(BEGINNING, tick=False) as self.clock, patch("middleground.store.log.back_up_daily"):
            self._sign_up()
            try:
                self._pass_the_hours()
            except Stuck as stuck:
                self._fault(ENDS, str(stuck))
        TournamentRow.objects.filter(slug=self.organiser.slug).delete()
        self.outcome.days, self.outcome.work = (self.world.now - BEGINNING) / DAY, self.organiser.work
        return self.outcome

    def _sign_up(self) -> None:
        slug = new_tournament(self.world.site.tournament, self.setting.rules, BY)
        entrants = sample_entrants(self.setting.players, Random(self.world.seed))
        self.t = execute(slug, SignUp(tuple(entrants)), BY).after.t
        self.organiser = Organiser(slug, self.world)

    def _pass_the_hours(self) -> None:
        for hour in range(LONGEST_SEASON // HOUR):
            self.world.advance(BEGINNING + hour * HOUR)
            if self.next_visit is None:
                self._watch()
            elif self.next_visit <= self.world.now and not self.world.organiser_is_away():
                self._visit()
            if self.t.phase == "finished" and not self.tasks[0].now:
                return
        raise Stuck(f"Two years on, the agenda says: {self.tasks[0].text}")

    def _watch(self) -> None:
        """An hour in which nobody has been called."""
        now, holding = self.world.now, held_up(self.t, self.world, self.closed_at)
        if not holding or self.world.organiser_is_away():
            self.told_until = now
        # The wait is counted from the last hour in which there was none, so it is never understated.
        self.outcome.longest_untold = max(self.outcome.longest_untold, now - self.told_until)
        overdue = now - self.told_until > LONGEST_UNTOLD
        if overdue:
            self._fault(TOLD, holding)
        called = self._has_a_message()
        if self.setting.every_hour or (holding and not overdue) or self._may_have_news():
            self.clock.move_to(now)
            called |= self._look(self.organiser.synced_agenda())
        if called:
            self.next_visit = now + self.world.chance("coming", now).randint(*self.setting.rates.hours_to_come) * HOUR

    def _has_a_message(self) -> bool:
        """The site itself tells the organiser of a message. They come for a target that the open round lacks."""
        holders = self.t.names(choosing_holders(self.t))
        return any(self.world.answer_of(self.t, self.t.round, name) for name in holders)

    def _may_have_news(self) -> bool:
        """Whether a middle has been won, an invitation has lapsed or a task has fallen due, since the last look."""
        times = [task.due for task in self.tasks if task.due and task.kind != "wait"]
        due = any(self.looked_at <= at < self.world.now for at in times)
        return due or (self._count_middles_won(), self.world.lapses) != (self.middles_won, self.lapses)

    def _count_middles_won(self) -> int:
        middles = self.t.current.matches_of("middle") if self.t.current else ()
        return sum(self.world.winner(match.games[0]) is not None for match in middles)

    def _look(self, tasks: list[Task]) -> bool:
        """Take in the agenda of this moment. Gives whether it calls the organiser."""
        self.t, self.tasks, self.looked_at = self.organiser.stored.t, tasks, self.world.now
        self.middles_won, self.lapses = self._count_middles_won(), self.world.lapses
        announced = announcement(tasks, self.told, self.world.now)
        self.told = announced.told
        return bool(announced.tasks)

    def _visit(self) -> None:
        self.world.advance(self.world.now + PAST_THE_HOUR)
        self.clock.move_to(self.world.now)
        done: list[Task] = []
        awaited = self._has_a_message()
        if not self._looks_in_for_nothing():
            done, left = self.organiser.visit()
            self._look(left)
        # An early target is entered in passing. It would be no reason to come.
        needed = [task for task in done if task.now or awaited]
        self.outcome.visits.append(needed)
        if any(task.kind == "close" for task in done):
            self.closed_at = self.world.now
        if not needed:
            self._fault(WORTH_IT, self.tasks[0].text)
        wrong = wrong_in_thread(self.t, self.organiser.thread)
        if wrong:
            self._fault(THREAD, wrong)
        self.told_until, self.next_visit = self.world.now, None
        if self.setting.looks_in_every:
            self.next_visit = self.world.now - PAST_THE_HOUR + self.setting.looks_in_every

    def _looks_in_for_nothing(self) -> bool:
        """Such a visit is counted and not played, as a quiet hour isn't."""
        if not self.setting.looks_in_every or self.setting.every_hour:
            return False
        return not (held_up(self.t, self.world, self.closed_at) or self._has_a_message() or self._may_have_news())

    def _fault(self, condition: str, detail: str) -> None:
        self.outcome.faults.setdefault(condition, f"day {(self.world.now - BEGINNING) / DAY:.1f}: {detail}")
