"""Forms for one player, and for seating the ring."""

from django import forms

from middleground.app.commands import preview_rename
from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.engine.model.player import eligibility
from middleground.engine.text import join_words, name_key
from middleground.present.sheet import Preview
from middleground.present.views.entrants import entry_words
from middleground.web.forms.base import ConsoleForm, hidden, reason_field


class Details(ConsoleForm):
    """The fields for a score, a membership and a waiver."""

    page = "players"

    score = forms.IntegerField(required=False, help_text="Leave it empty if you don't know.")
    premium = forms.NullBooleanField(
        label="Membership",
        required=False,
        widget=forms.Select(choices=[("", "Unknown"), ("true", "Premium"), ("false", "Free")]),
    )
    waiver = forms.CharField(label="Reason to waive the entry rule", required=False, help_text="Only if it is needed.")


class Add(Details):
    name, makes = "add", c.Add
    title, button = "Add a player", "Add"
    field_order = ["player"]

    player = forms.CharField(label="Name")
    reserve = forms.BooleanField(label="Put them on the waiting list", required=False)


class Replace(Details):
    name, makes = "replace", c.Replace
    button = "Give them the seat"
    intro = "Until a player has played a game of round 1, a newcomer can take their seat (R15)."
    field_order = ["new"]

    old = hidden()
    new = forms.CharField(label="Newcomer")

    def prepare(self) -> None:
        self.title = f"Replace {self.known('old')}"
        waiting = [each.name for each in self.console.t.listed_as("waiting")]
        if waiting:
            self.initial.setdefault("new", waiting[0])
            self.fields["new"].help_text = f"On the waiting list: {join_words(waiting, most=10)}."


class Edit(Details):
    name, makes = "edit", c.Edit
    field_order = ["new_name"]
    pins_position = True

    player = hidden()
    new_name = forms.CharField(label="Name")

    def prepare(self) -> None:
        player = self.console.t.member(self.known("player"))
        self.title = f"Edit {player.name}"
        if not player.is_misspelt and player.player not in self.console.t.seats:
            self.fields["new_name"].help_text = (
                "Another name is another account, so it doesn't get the score, membership or waiver shown here. "
                "Type its own, or check it on the site afterwards."
            )
        if player.waiver:
            self.fields["waiver"].help_text = "Empty it to withdraw the waiver."
        if player.score is not None:
            self.fields["score"].help_text = ""
        premium = {True: "true", False: "false", None: ""}[player.premium]
        self.initial.update(new_name=player.name, score=player.score, premium=premium, waiver=player.waiver)

    def command(self) -> c.Edit:
        """Make a command of only what was changed. The rest was the old name's, and must not pass to a new account."""
        was = self.console.t.member(self.given("player"))
        changes = {}
        for key, shown in (("score", was.score), ("premium", was.premium), ("waiver", was.waiver or "")):
            if key in self.data and self.given(key) != shown:
                changes[key] = self.given(key)
        same_account = was.is_misspelt or name_key(self.given("new_name")) == name_key(was.name)
        if None in changes.values() and (same_account or was.player in self.console.t.seats):
            raise BadInput("A known score or membership can be changed, but not emptied.")
        return c.Edit(self.given("player"), new_name=self.given("new_name"), **changes)


class Rename(ConsoleForm):
    name, makes = "rename", c.Rename

    player = hidden()
    new_name = hidden()

    def preview(self) -> Preview:
        return preview_rename(self.slug, self.command(), self.given("position"))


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


class MakeReserve(ConsoleForm):
    name, makes = "reserve", c.MakeReserve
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
        t = self.console.t
        failing = [each for each in t.listed_as("entered") if eligibility(t.rules, each) == "fails"]
        self.failing = {each.name: entry_words(t, each) for each in failing}
        seed = t.remembered.seed
        if seed:
            self.initial["seed"] = seed
            self.fields["seed"].help_text = "The seed stays after an undo, so that nobody can draw again."


FORMS = (MakeReserve, Add, Replace, Edit, Rename, Waive, Remove, Start)
