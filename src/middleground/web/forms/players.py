"""Forms for sign-up and for seating the ring."""

from collections.abc import Sequence

import msgspec
from django import forms

from middleground.app.commands import preview
from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.engine.model.player import Entrant
from middleground.engine.text import join_words, name_key
from middleground.present.sheet import Preview
from middleground.readers.signups import Doubt, SignupList, read_signups
from middleground.web.forms.base import ConsoleForm, hidden, paste_field, reason_field

MAX_SETTLED = 200


class Signup(ConsoleForm):
    name, makes = "signup", c.SignUp
    title, button, page = "Paste the sign-ups", "Read the list", "players"
    intro = "Copy the list from the thread as it is. Paste it again whenever it grows: nobody is entered twice."

    text = paste_field("The list")
    file = forms.FileField(label="Or a text, CSV or Excel file", required=False)
    read = hidden(required=False)  # what was read, on its way from the preview

    def found(self) -> SignupList:
        if not self.given("read"):
            found = read_signups(self.pasted_or_uploaded())
            if not found.entrants and not found.doubts:
                raise BadInput("No name was found in that.")
            return found
        try:
            return msgspec.json.decode(self.given("read"), type=SignupList)
        except (msgspec.DecodeError, RecursionError):
            raise BadInput("The preview was damaged on its way. Paste the list again.") from None

    def doubts(self) -> Sequence[tuple[Doubt, str, str]]:
        """Each doubt, with the name typed for it and what was chosen. One settled earlier stays settled."""
        entered = {name_key(player.name) for player in self.console.t.listed_as("entered")}
        rows = []
        for index, doubt in enumerate(self.found().doubts[:MAX_SETTLED]):
            usual = "skip" if not doubt.guess else "enter" if name_key(doubt.guess) in entered else ""
            rows.append((doubt, self.data.get(f"name-{index}", doubt.guess or ""), self.data.get(f"as-{index}", usual)))
        return rows

    def command(self) -> c.SignUp:
        found = self.found()
        chosen = [(doubt, name, how) for doubt, name, how in self.doubts() if how in ("enter", "reserve")]
        for doubt, name, _ in chosen:
            if not name.strip():
                raise BadInput(f"Type the name for line {doubt.line}, or choose “Not a player”.")
        return c.SignUp((*found.entrants, *(Entrant(name, reserve=how == "reserve") for _, name, how in chosen)))

    def preview(self) -> Preview | None:
        found = self.found()
        self.cleaned_data |= {"read": msgspec.json.encode(found).decode(), "text": "", "file": None}
        return preview(self.slug, c.SignUp(found.entrants, tuple(found.guesses)))


class _Details(ConsoleForm):
    page = "players"

    score = forms.IntegerField(required=False, help_text="Leave it empty if you don't know.")
    premium = forms.NullBooleanField(
        label="Membership",
        required=False,
        widget=forms.Select(choices=[("", "Unknown"), ("true", "Premium"), ("false", "Free")]),
    )
    waiver = forms.CharField(label="Reason to waive the entry rule", required=False, help_text="Only if it is needed.")


class Add(_Details):
    name, makes = "add", c.Add
    title, button = "Add a player", "Add"
    field_order = ["player"]

    player = forms.CharField(label="Name")
    reserve = forms.BooleanField(label="Put them on the waiting list", required=False)


class Replace(_Details):
    name, makes = "replace", c.Replace
    button = "Give them the seat"
    intro = "Until a player has played a game of round 1, a newcomer can take their seat (R15)."
    field_order = ["new"]

    old = hidden()
    new = forms.CharField(label="Newcomer")

    def prepare(self) -> None:
        self.title = f"Replace {self.known('old')}"
        if waiting := [each.name for each in self.console.t.listed_as("waiting")]:
            self.initial.setdefault("new", waiting[0])
            self.fields["new"].help_text = f"On the waiting list: {join_words(waiting, most=10)}."


class Edit(_Details):
    name, makes = "edit", c.Edit
    field_order = ["new_name"]

    player = hidden()
    new_name = forms.CharField(label="Name")

    def prepare(self) -> None:
        player = self.console.t.player(self.known("player"))
        self.title, self.intro = f"Edit {player.name}", "A known score or membership can be changed, but not emptied."
        premium = {True: "true", False: "false", None: ""}[player.premium]
        self.initial.update(new_name=player.name, score=player.score, premium=premium, waiver=player.waiver)


class Rename(ConsoleForm):
    name, makes = "rename", c.Rename

    player = hidden()
    new_name = hidden()


class Waive(ConsoleForm):
    name, makes = "waive", c.Waive
    button, page = "Let them in", "players"

    player = hidden()
    reason = reason_field()

    def prepare(self) -> None:
        self.title = f"Waive the entry rule for {self.known('player')}"


class Remove(ConsoleForm):
    name, makes = "remove", c.Remove
    page = "players"

    player = hidden()


class Start(ConsoleForm):
    name, makes = "start", c.Start
    title, button = "Seat the ring", "Preview"
    intro = "This closes sign-up and fixes the rules. Every draw comes from the seed, which anyone can check."

    seed = forms.CharField(
        required=False,
        help_text="Leave it empty for a random one. If you play too, announce a future public number and use that.",
    )
    keep_order = forms.BooleanField(label="Seat them in sign-up order, with no draw", required=False)

    def prepare(self) -> None:
        if seed := self.console.t.remembered.seed:
            self.initial["seed"] = seed
            self.fields["seed"].help_text = "The seed stays after an undo, so that nobody can draw again."


FORMS = (Signup, Add, Replace, Edit, Rename, Waive, Remove, Start)
