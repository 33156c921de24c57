"""Actions that put a mistake right."""

from django import forms

from middleground.engine.decisions.correction import correct
from middleground.engine.decisions.rulings import make_ruling
from middleground.engine.errors import BadInput
from middleground.engine.model.events import Events
from middleground.engine.model.tournament import Tournament
from middleground.present.corrections import correction_preview
from middleground.present.previews import ruling_preview, undo_preview
from middleground.present.sheet import Preview
from middleground.web.forms.action import Action, reason_field
from middleground.web.forms.rounds import OfGame


class Undo(Action):
    name = "undo"

    def preview(self) -> tuple[Preview, None]:
        self.check_position()
        return undo_preview(self.console.stored.log), None

    def perform(self) -> list[str]:
        return self.told(self.console.desk.undo(self.given("position")))


class Correct(OfGame):
    name = "correct"
    title, button, page = "Correct the result", "Preview what follows", "today"
    intro = "Later games that still count are kept."
    shows = correction_preview

    # A choice begins with a word of ours, so that no player's name can be taken for "void".
    outcome = forms.ChoiceField(label="The right result", error_messages={"required": "Choose the right result."})
    forfeit = forms.BooleanField(label="It was won by forfeit", required=False)
    reason = reason_field()

    def prepare(self) -> None:
        super().prepare()
        winners = [(f"won {name}", f"Won by {name}") for name in self.console.t.names(self.found.players)]
        field = self.fields["outcome"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose…"), *winners, ("void", "Void"), ("clear", "No result yet")]

    def decide(self, t: Tournament) -> Events:
        outcome, _, winner = self.given("outcome").partition(" ")
        game, reason, forfeit = self.given("game"), self.given("reason"), self.given("forfeit")
        return correct(t, game, winner or None, reason, forfeit, clear=outcome == "clear")


class Ruling(Action):
    name = "ruling"
    title, button, page = "Make a ruling", "Preview", "history"
    intro = "History stands and no game is lost. You put things right from here on, with a public reason."
    shows = ruling_preview

    effect = forms.ChoiceField(
        label="What it does",
        choices=[
            ("give", "Give territories to a player"),
            ("take", "Take territories from a player"),
            ("return", "Return a player to their seat from the next round"),
            ("none", "Only put the reason on record"),
        ],
    )
    player = forms.CharField(required=False)
    territories = forms.IntegerField(min_value=1, initial=1, required=False)
    reason = reason_field()

    def prepare(self) -> None:
        self.offer("player", self.console.t.names(self.console.t.seats))

    def decide(self, t: Tournament) -> Events:
        effect, reason = self.given("effect"), self.given("reason")
        if effect == "none":
            return make_ruling(t, reason)
        if not self.given("player"):
            raise BadInput("Choose the player whom the ruling is about.")
        territories = (self.given("territories") or 0) * (-1 if effect == "take" else 1)
        return make_ruling(t, reason, self.given("player"), territories, effect == "return")
