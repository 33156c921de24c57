"""What every action of the console has in common."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from django import forms

from middleground.app.actions import Change, StoredTournament, load
from middleground.engine.errors import BadInput
from middleground.engine.model.events import Events
from middleground.engine.model.tournament import Tournament
from middleground.files.text import MAX_FILE
from middleground.present.sheet import Preview
from middleground.present.views.narrative import describe
from middleground.web.console_request import ConsoleRequest

ACTIONS: dict[str, type["Action"]] = {}


class Form(forms.Form):
    title = ""
    intro = ""
    button = "Save"

    def given(self, name: str) -> Any:
        return self.cleaned_data[name]

    def pasted_or_uploaded(self, limit: int = MAX_FILE) -> bytes:
        """The `file` field, or else the `text` field."""
        if upload := self.given("file"):
            data: bytes = upload.read(limit + 1)
            return data
        if not self.given("text").strip():
            raise BadInput("Paste something, or choose a file.")
        return str(self.given("text")).encode()


class Action(Form):
    """`decide` gives the events. An action that changes no log overrides `perform`."""

    name: ClassVar[str]  # in its address, and in the log
    page = "today"  # where to go afterwards
    leaves = False  # afterwards the console is no longer theirs to go back to
    shows: ClassVar[Callable[[Tournament, Tournament], Preview] | None] = None

    # The log's position when the form was shown, for actions that a stale tab must not repeat.
    position = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            ACTIONS[cls.name] = cls

    def __init__(self, console: ConsoleRequest, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        self.auto_id = f"{self.name}-%s"
        self.console = console
        self.acted = False
        self.prepare()

    def prepare(self) -> None:
        """Fill in choices and starting values."""

    def offer(self, field: str, names: Iterable[str], blank: str = "Choose…") -> None:
        # A plain text field behind the list, so that the rules say what is wrong with a choice.
        self.fields[field].widget = forms.Select(choices=[("", blank), *((name, name) for name in names)])

    def known(self, name: str) -> str:
        """A value before validation, whether the form is being shown or sent."""
        return str(self.data.get(name) or self.initial.get(name) or "")

    def catch_up(self) -> None:
        """After being told that the log has moved, the organiser may send the same form again."""
        self.data = self.console.request.POST.copy()
        self.cleaned_data["position"] = self.console.stored.position
        self.data["position"] = str(self.console.stored.position)

    def check_position(self) -> None:
        self.console.stored = load(self.console.row.slug, self.given("position"))

    def decide(self, t: Tournament) -> Events:
        raise NotImplementedError

    def preview(self) -> tuple[Preview, Change | None] | None:
        """What to show before acting, if anything."""
        shows = type(self).shows
        if not shows:
            return None
        planned = self.console.desk.preview(self.decide, self.given("position"))
        self.console.stored = planned.before
        return shows(planned.before.t, planned.after.t).warning_of(self.warnings(planned.before)), planned

    def warnings(self, stored: StoredTournament) -> list[str]:
        return []

    def perform(self) -> list[str]:
        """What to tell the organiser."""
        return self.told(self.console.desk.act(self.name, self.decide, self.given("position")))

    def told(self, change: Change) -> list[str]:
        self.console.stored, self.acted = change.after, bool(change.events) and not change.after.log[-1].undoes
        lines = describe(change.after.log, change.before.position) or ["That is already on the record."]
        return [*filter(None, [change.warning]), *lines]


def hidden(required: bool = True) -> forms.CharField:
    return forms.CharField(widget=forms.HiddenInput, required=required)


def reason_field() -> forms.CharField:
    return forms.CharField(help_text="It goes on the public record.", error_messages={"required": "Give a reason."})


def paste_field(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 9, "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, required=False, strip=False, widget=widget)
