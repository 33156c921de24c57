"""Forms that put a mistake right."""

from typing import Any

from django import forms

from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.engine.model.events import Recorded
from middleground.web.forms.base import ConsoleForm, flag, reason_field
from middleground.web.forms.rounds import OfGame


class Undo(ConsoleForm):
    name, makes = "undo", c.Undo

    sync_itself = flag()

    @classmethod
    def values_for(cls, command: c.Undo) -> dict[str, Any]:
        return {"sync_itself": not command.keep_syncs}

    def command(self) -> c.Undo:
        """Reach past syncs unless asked not to: they come unasked, so the last action is often not the organiser's."""
        return c.Undo(keep_syncs=not self.given("sync_itself"))

    def anchor(self) -> str:
        """The game whose result was taken back, if one was."""
        log = self.console.stored.log
        undone = [log[action.undoes - 1] for action in log if action.undoes]
        for event in undone[-1].events:
            if isinstance(event, Recorded):
                return event.game
        return ""


class Correct(OfGame):
    name, makes = "correct", c.Correct
    title, button, page = "Correct the result", "Preview what follows", "today"
    intro = "Later games that still count are kept."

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

    @classmethod
    def values_for(cls, command: c.Correct) -> dict[str, Any]:
        outcome = command.winner and f"won {command.winner}"
        if command.clear:
            outcome = "clear"
        elif command.void:
            outcome = "void"
        return {"game": command.game, "outcome": outcome, "forfeit": command.forfeit, "reason": command.reason}

    def command(self) -> c.Correct:
        outcome, _, winner = self.given("outcome").partition(" ")
        return c.Correct(
            self.given("game"),
            winner or None,
            void=outcome == "void",
            clear=outcome == "clear",
            forfeit=self.given("forfeit"),
            reason=self.given("reason"),
        )


class Ruling(ConsoleForm):
    name, makes = "ruling", c.Ruling
    title, button, page = "Make a ruling", "Preview", "history"
    intro = "History stands and no game is lost. You put things right from here on, with a public reason."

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

    def command(self) -> c.Ruling:
        effect, reason = self.given("effect"), self.given("reason")
        if effect == "none":
            return c.Ruling(reason=reason)
        player, territories = self.given("player"), self.given("territories") or 0
        if not player:
            raise BadInput("Choose the player whom the ruling is about.")
        if effect == "give":
            return c.Ruling(player, give=territories, reason=reason)
        if effect == "take":
            return c.Ruling(player, take=territories, reason=reason)
        return c.Ruling(player, return_with=territories, reason=reason)


FORMS = (Undo, Correct, Ruling)
