"""What the console's forms have in common. `pages/acting.py` takes each through its steps."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from django import forms

from middleground.app.commands import AnyCommand, Outcome, execute, preview
from middleground.engine.errors import BadInput
from middleground.files.text import MAX_FILE
from middleground.present.sheet import Preview
from middleground.web.console_request import ConsoleRequest


class Form(forms.Form):
    title = ""
    intro = ""
    button = "Save"
    layout = "parts/fields.html"

    def given(self, name: str) -> Any:
        """A field's value, once the form is valid."""
        return self.cleaned_data[name]

    def pasted_or_uploaded(self, limit: int = MAX_FILE) -> bytes:
        """The `file` field or the `text` field, whichever was filled in."""
        if self.given("file") and self.given("text").strip():
            raise BadInput("There is both pasted text and a file. Give one at a time, so that neither is passed over.")
        upload = self.given("file")
        if upload:
            upload.seek(0)
            data: bytes = upload.read(limit + 1)
            return data
        if not self.given("text").strip():
            raise BadInput("Paste something, or choose a file.")
        return str(self.given("text")).encode()


class ConsoleForm(Form):
    """One thing that an organiser can do, posted to the console under its `name`.

    Most forms only name the command that they make, and have a field for each of its own. Others override some of the
    steps, which are `prepare`, `command`, `preview` and `perform`.
    """

    name: ClassVar[str]
    makes: ClassVar[type[AnyCommand] | None] = None  # by default, from the fields of the same names
    page = "today"  # where to go afterwards
    preview_part = ""  # a template for fields of its own in the preview
    pins_position = False  # it shows stored values, so it is refused if those have changed since
    leaves = False  # afterwards the console is no longer theirs to go back to

    # The log's position when the form was shown, so that a stale tab can't repeat it.
    position = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, console: ConsoleRequest, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        self.auto_id = f"{self.name}-%s"
        self.console = console
        self.slug = console.row.slug
        self.executed: Outcome | None = None
        self.prepare()
        if self.pins_position:
            self.initial["position"] = console.stored.position

    def prepare(self) -> None:
        """Fill in choices and starting values."""

    def offer(self, field: str, names: Iterable[str], blank: str = "Choose…") -> None:
        """Show a text field as a list of names. It stays text, so that the rules say what is wrong with a choice."""
        self.fields[field].widget = forms.Select(choices=[("", blank), *((name, name) for name in names)])

    def known(self, name: str) -> str:
        """A value before validation, whether the form is being shown or sent."""
        return str(self.data.get(name) or self.initial.get(name) or "")

    def catch_up(self) -> None:
        """Move the form to the log's present position, so that it can be sent again after a warning of change."""
        self.data = copy(self.data)
        self.cleaned_data["position"] = self.console.stored.position
        self.data["position"] = str(self.console.stored.position)  # type: ignore[index]

    @classmethod
    def values_for(cls, command: Any) -> dict[str, Any]:
        """The fields that would give this command."""
        return dict(vars(command))

    def anchor(self) -> str:
        """Where on its page to go back to, once it is done."""
        return ""

    def command(self) -> AnyCommand:
        assert self.makes
        wanted = {each.name for each in fields(self.makes)}
        return self.makes(**{key: value for key, value in self.cleaned_data.items() if key in wanted and value != ""})

    def preview(self) -> Preview | None:
        return preview(self.slug, self.command(), self.given("position")) if self.makes else None

    def perform(self) -> list[str]:
        """Execute the command, and give what to tell the organiser."""
        self.executed = execute(self.slug, self.command(), self.console.by, self.given("position"))
        self.console.stored = self.executed.after
        lines = self.executed.summary or ["That is already on the record."]
        return [self.executed.warning, *lines] if self.executed.warning else lines


class FormValue(NamedTuple):
    name: str
    value: object


def form_values(values: Mapping[str, object]) -> list[FormValue]:
    """The values as a browser would send them: one for each choice, and none for what is empty."""
    sent = []
    for name, value in values.items():
        choices = value if isinstance(value, list | tuple) else [value]
        for choice in choices:
            if choice is not None and choice is not False and choice != "":
                sent.append(FormValue(name, choice))
    return sent


def flag() -> forms.BooleanField:
    return forms.BooleanField(required=False, widget=forms.HiddenInput)


def hidden(required: bool = True) -> forms.CharField:
    return forms.CharField(widget=forms.HiddenInput, required=required)


def reason_field() -> forms.CharField:
    return forms.CharField(help_text="It goes on the public record.", error_messages={"required": "Give a reason."})


def folder_field(help_text: str, required: bool = True) -> forms.CharField:
    def whole_path(text: str) -> None:
        # Any other would lie within the app's own folder, which an upgrade replaces.
        if not text.startswith("~") and not Path(text.strip('"')).is_absolute():
            raise forms.ValidationError("Give the folder's whole path, as your file manager shows it.")

    return forms.CharField(help_text=help_text, required=required, validators=[whole_path])


def paste_field(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 9, "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, required=False, strip=False, widget=widget)
