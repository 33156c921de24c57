"""Forms about the forum thread."""

from typing import get_args

from django import forms

from middleground.app.thread.pastes import mark_copied
from middleground.engine.model import commands as c
from middleground.engine.model.events import Step
from middleground.present.agenda.thread import thread_address
from middleground.present.forum.posts import KINDS
from middleground.web.forms.base import ConsoleForm, hidden

MAX_PARTS = 1000


class Posted(ConsoleForm):
    name = "posted"

    kind = hidden(required=False)
    round = forms.IntegerField(required=False, widget=forms.HiddenInput)
    part = forms.IntegerField(required=False, min_value=1, widget=forms.HiddenInput)
    parts = forms.IntegerField(required=False, min_value=1, max_value=MAX_PARTS, widget=forms.HiddenInput)

    def perform(self) -> list[str]:
        kind, position, round, part, parts = map(self.given, ("kind", "position", "round", "part", "parts"))
        if kind in KINDS or kind == "away":
            mark_copied(self.console.stored, kind, position, round, part, parts or 1)
        return []


class Thread(ConsoleForm):
    name = "thread"
    title = "The thread’s address"
    intro = "Open the thread on the forum, and copy all of your browser’s address bar."

    thread = forms.CharField(label="Address", required=False)

    def prepare(self) -> None:
        self.initial["thread"] = thread_address(self.console.stored.log)

    def command(self) -> c.SetOptions:
        return c.SetOptions(thread=self.given("thread"))


class Done(ConsoleForm):
    name, makes = "done", c.MarkDone

    step = forms.ChoiceField(choices=[(step, step) for step in get_args(Step)], widget=forms.HiddenInput)


FORMS = (Posted, Thread, Done)
