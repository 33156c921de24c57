"""Actions for sign-up and for seating the ring."""

from collections.abc import Sequence

import msgspec
from django import forms

from middleground.app import decisions
from middleground.app.actions import Change
from middleground.engine.decisions import seating, signup
from middleground.engine.errors import BadInput
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Events
from middleground.engine.model.player import Entrant
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key
from middleground.present.previews import start_preview
from middleground.present.sheet import Preview
from middleground.present.views.entrants import signup_preview
from middleground.readers.signups import Doubt, SignupList, read_signups
from middleground.web.forms.action import Action, hidden, paste_field, reason_field

MAX_SETTLED = 200


class Signup(Action):
    name = "signup"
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
            return SignupList(found.entrants, found.doubts[:MAX_SETTLED])
        try:
            return msgspec.json.decode(self.given("read"), type=SignupList)
        except (msgspec.DecodeError, RecursionError):
            raise BadInput("The preview was damaged on its way. Paste the list again.") from None

    def doubts(self) -> Sequence[tuple[Doubt, str, str]]:
        """Each doubt, with the name typed for it and what was chosen. One settled earlier stays settled."""
        entered = {name_key(player.name) for player in self.console.t.listed_as("entered")}
        rows = []
        for index, doubt in enumerate(self.found().doubts):
            usual = "skip" if not doubt.guess else "enter" if name_key(doubt.guess) in entered else ""
            rows.append((doubt, self.data.get(f"name-{index}", doubt.guess or ""), self.data.get(f"as-{index}", usual)))
        return rows

    def perform(self) -> list[str]:
        chosen = [(doubt, name, how) for doubt, name, how in self.doubts() if how in ("enter", "reserve")]
        for doubt, name, _ in chosen:
            if not name.strip():
                raise BadInput(f"Type the name for line {doubt.line}, or choose “Not a player”.")
        entrants = [*self.found().entrants, *(Entrant(name, reserve=how == "reserve") for _, name, how in chosen)]
        return self.told(
            self.console.desk.act(self.name, lambda t: signup.sign_up(t, entrants), self.given("position"))
        )

    def preview(self) -> tuple[Preview, Change]:
        found = self.found()
        planned = self.console.desk.preview(lambda t: signup.sign_up(t, found.entrants))
        self.cleaned_data |= {"read": msgspec.json.encode(found).decode(), "text": "", "file": None}
        return signup_preview(planned.before.t, planned.after.t, found.entrants, found.guesses), planned


class _Details(Action):
    page = "players"

    score = forms.IntegerField(required=False, help_text="Leave it empty if you don't know.")
    premium = forms.NullBooleanField(
        label="Membership",
        required=False,
        widget=forms.Select(choices=[("", "Unknown"), ("true", "Premium"), ("false", "Free")]),
    )
    waiver = forms.CharField(label="Reason to waive the entry rule", required=False, help_text="Only if it is needed.")

    def entrant(self, reserve: bool = False) -> Entrant:
        return Entrant(self.given("player"), self.given("score"), self.given("premium"), reserve)


class Add(_Details):
    name = "add"
    title, button = "Add a player", "Add"
    field_order = ["player"]

    player = forms.CharField(label="Name")
    reserve = forms.BooleanField(label="Put them on the waiting list", required=False)

    def decide(self, t: Tournament) -> Events:
        return signup.add(t, self.entrant(self.given("reserve")), self.given("waiver"))


class Replace(_Details):
    name = "replace"
    button = "Give them the seat"
    intro = "Until a player has played a game of round 1, a newcomer can take their seat (R15)."
    field_order = ["player"]

    old = hidden()
    player = forms.CharField(label="Newcomer")

    def prepare(self) -> None:
        self.title = f"Replace {self.known('old')}"
        if waiting := [each.name for each in self.console.t.listed_as("waiting")]:
            self.initial.setdefault("player", waiting[0])
            self.fields["player"].help_text = f"On the waiting list: {join_words(waiting, most=10)}."

    def decide(self, t: Tournament) -> Events:
        return seating.replace_player(t, self.given("old"), self.entrant(), self.given("waiver"))


class Edit(_Details):
    name = "edit"
    field_order = ["new_name"]

    player = hidden()
    new_name = forms.CharField(label="Name")

    def prepare(self) -> None:
        player = self.console.t.player(self.known("player"))
        self.title, self.intro = f"Edit {player.name}", "A known score or membership can be changed, but not emptied."
        premium = {True: "true", False: "false", None: ""}[player.premium]
        self.initial.update(new_name=player.name, score=player.score, premium=premium, waiver=player.waiver)

    def decide(self, t: Tournament) -> Events:
        name, waiver = self.given("player"), self.given("waiver")
        decision = Decision(t, *signup.edit(t, name, self.given("score"), self.given("premium")))
        if waiver and waiver != t.player(name).waiver:
            decision.add(*signup.waive(decision.t, name, waiver))
        decision.add(*signup.rename(decision.t, name, self.given("new_name")))
        return decision.events


class Rename(Action):
    name = "rename"

    player = hidden()
    new_name = hidden()

    def decide(self, t: Tournament) -> Events:
        return signup.rename(t, self.given("player"), self.given("new_name"))


class Waive(Action):
    name = "waive"
    button, page = "Let them in", "players"

    player = hidden()
    reason = reason_field()

    def prepare(self) -> None:
        self.title = f"Waive the entry rule for {self.known('player')}"

    def decide(self, t: Tournament) -> Events:
        return signup.waive(t, self.given("player"), self.given("reason"))


class Remove(Action):
    name = "remove"
    page = "players"

    player = hidden()

    def decide(self, t: Tournament) -> Events:
        return signup.remove(t, self.given("player"))


class Start(Action):
    name = "start"
    title, button = "Seat the ring", "Preview"
    intro = "This closes sign-up and fixes the rules. Every draw comes from the seed, which anyone can check."
    shows = start_preview

    seed = forms.CharField(
        required=False,
        help_text="Leave it empty for a random one. If you play too, announce a future public number and use that.",
    )
    keep_order = forms.BooleanField(label="Seat them in sign-up order, with no draw", required=False)

    def prepare(self) -> None:
        if seed := self.console.t.remembered.seed:
            self.initial["seed"] = seed
            self.fields["seed"].help_text = "The seed stays after an undo, so that nobody can draw again."

    def decide(self, t: Tournament) -> Events:
        return decisions.start(t, self.given("seed") or None, self.given("keep_order"))
