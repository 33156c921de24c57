"""An organiser who does what the agenda's first task says, until it says to wait. They decide nothing themselves."""

from collections import Counter
from dataclasses import replace

from benchmarks.seasons.world import DirectClient, World
from middleground.app.agenda.tasks import tasks_of
from middleground.app.commands import execute
from middleground.app.site.sync import sync
from middleground.app.stored import load
from middleground.app.thread.pastes import mark_copied
from middleground.app.thread.posts import compose
from middleground.engine.errors import Refusal
from middleground.engine.model import commands as c
from middleground.present.agenda.task import Task

BY = "organiser"


class Stuck(Exception):
    """Doing what a task says was refused, or left the task as it was."""


class Organiser:
    def __init__(self, slug: str, world: World) -> None:
        self.slug, self.world, self.client = slug, world, DirectClient(world.site)
        self.stored = load(slug)
        self.work: Counter[str] = Counter()  # forms on the site, commands here, and pastes
        self.thread: dict[str, str] = {}  # the title, the first post and the last reply, as pasted

    def synced_agenda(self) -> list[Task]:
        if not self.stored.t.current:
            return tasks_of(self.stored)
        synced = sync(self.slug, "Middleground", self.client)
        self.stored = synced.outcome.after
        return tasks_of(self.stored, synced.report)

    def visit(self) -> tuple[list[Task], list[Task]]:
        """Gives the tasks that were done, and the agenda that was left."""
        done: list[Task] = []
        tasks = self.synced_agenda()
        while True:
            task = next((each for each in tasks if self._answer_to(each)), tasks[0])
            if not task.now and not self._answer_to(task):
                return done, tasks
            if task in done:
                raise Stuck(f"This never clears: {task.text}")
            try:
                tasks = self._do(task)
            except Refusal as refusal:
                raise Stuck(f"{task.text} That was refused: {refusal.message}") from None
            done.append(task)

    def _do(self, task: Task) -> list[Task]:
        """Gives the agenda afterwards."""
        suggestion = self._answer_to(task) or task.suggestion
        if task.kind == "dropout" and task.players != (self.world.vanished,):
            suggestion = task.others[0]  # the player says that they are still in
        match suggestion:
            case c.GoTo("games"):
                for id in task.games:
                    self.world.create(self.stored.t, id)
                self.work["forms"] += len(task.games)
                self._execute(c.MarkCreated(task.games))
                return self.synced_agenda()  # as the cue card does, after its last game
            case c.GoTo("sync"):
                return self.synced_agenda()
            case c.GoTo("post"):
                self._paste(task.posts)
            case c.Start():
                self._execute(c.Start(seed=f"season {self.world.seed}"))
            case _:
                self._on_the_site(task, suggestion)
                self._execute(suggestion)
        return tasks_of(self.stored)

    def _on_the_site(self, task: Task, command: c.Command) -> None:
        match command:
            case c.InviteAgain(name):
                for id in task.games:
                    self.world.invite_again(id, name)
                self.work["forms"] += len(task.games)
            case c.MarkAsked(name):
                self.world.ask_for_target(self.stored.t, self._round_of(task.others[0]), name)
                self.work["forms"] += 1
            case c.Remake(id):
                self.world.delete(id)

    def _answer_to(self, task: Task) -> c.Bombard | None:
        """The task's own command for entering a target, filled in from a holder's message."""
        for each in (task.suggestion, *task.others):
            if isinstance(each, c.Bombard) and each.target == c.BLANK:
                target = self.world.answer_of(self.stored.t, self._round_of(each), each.holder)
                return replace(each, target=target) if target else None
        return None

    def _round_of(self, command: c.Bombard) -> int:
        return command.round or self.stored.t.round_at_hand

    def _paste(self, kinds: tuple[str, ...]) -> None:
        for kind in kinds:
            parts = compose(self.stored, kind)
            self.thread[kind if kind in ("title", "first") else "reply"] = "\n".join(parts)
            self.work["pastes"] += len(parts)
            mark_copied(self.stored, kind)

    def _execute(self, command: c.Command) -> None:
        self.stored = execute(self.slug, command, BY).after
        self.work["commands"] += 1
