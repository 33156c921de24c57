"""Forms that play a round."""

import re

from django import forms

from middleground.app.commands import preview_unplayed
from middleground.app.tournaments import practice
from middleground.engine.model import commands as c
from middleground.present.sheet import Preview
from middleground.present.views.games import versus
from middleground.present.views.stage import stage
from middleground.readers.results import read_game_number, read_results
from middleground.web.forms.base import ConsoleForm, flag, hidden, paste_field, reason_field


class Open(ConsoleForm):
    name, makes = "open", c.Open
    page = "games"

    final = flag()


class Close(ConsoleForm):
    name, makes = "close", c.Close


class Tick(ConsoleForm):
    name, makes = "tick", c.MarkCreated
    page = "games"

    label = hidden()
    done = flag()

    def command(self) -> c.MarkCreated:
        return c.MarkCreated((self.given("label"),), undo=not self.given("done"))

    def perform(self) -> list[str]:
        super().perform()
        return []


class Bombard(ConsoleForm):
    name, makes = "bombard", c.Bombard
    page = "results"

    holder = hidden()
    target = hidden(required=False)
    draw = flag()
    waive = flag()
    round = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        if self.given("draw") or self.given("waive"):  # these buttons stand beside the list of targets
            self.cleaned_data["target"] = ""


class Result(ConsoleForm):
    name, makes = "result", c.RecordResult
    page = "results"

    game = hidden()
    winner = hidden()
    forfeit = flag()

    def preview(self) -> Preview | None:
        if self.given("forfeit"):
            return preview_unplayed(self.slug, self.command(), self.given("position"))
        return super().preview()


class Pick(ConsoleForm):
    """A button on Results. Its value is `R1-B1-1 zorq` for a game's winner, or `2–1:R1-B1 zorq` for a score."""

    name, makes = "pick", c.RecordResult
    page = "results"

    pick = hidden()

    def command(self) -> c.RecordResult | c.RecordScore:
        game, _, winner = self.given("pick").partition(" ")
        score = re.fullmatch("([0-9])–([0-9]):(.+)", game)
        if score:  # before the name, which could look like a score
            return c.RecordScore(winner, int(score[1]), int(score[2]), match=score[3])
        return c.RecordResult(game, winner)


class Results(ConsoleForm):
    name, makes = "results", c.RecordResults
    title, button, page = "Record many results", "Record them", "results"
    intro = "All are recorded, or none. The games table under Settings can be filled in and brought back here."

    text = paste_field(
        "Results", "One a line: game, winner and, if you like, the site number. Or a set’s score: zorq 2-1 Quill."
    )
    file = forms.FileField(label="Or a CSV or Excel file", required=False)

    def command(self) -> c.RecordResults:
        return c.RecordResults(read_results(self.pasted_or_uploaded()))


class OfGame(ConsoleForm):
    """A form about one game, which is `found`."""

    page = "results"

    game = hidden()

    def prepare(self) -> None:
        t = self.console.t
        self.found = t.game(self.known("game"))
        self.about = f"{self.found.id}: {versus(t, self.found)}"


class Link(OfGame):
    name, makes = "link", c.Link
    title, button = "Attach its site game", "Attach"

    number = forms.CharField(label="Game number or address", help_text="A sync does this for you.")
    move = flag()

    def command(self) -> c.Link:
        return c.Link(self.given("game"), read_game_number(self.given("number")), move=self.given("move"))


class Unlink(OfGame):
    name, makes = "unlink", c.Unlink
    title, button = "Is the number wrong?", "Take the number off"
    intro = "The site game is not harmed, and its number is free for the game that it belongs to."

    pins_position = True


class Void(OfGame):
    name, makes = "void", c.Void
    title, button = "Void it", "Void the game"
    intro = "For a game with no winner, as when neither player joined (R7)."

    reason = reason_field()

    def preview(self) -> Preview | None:
        return preview_unplayed(self.slug, self.command(), self.given("position"))


class Remake(OfGame):
    name, makes = "remake", c.Remake
    title, button = "Make it again", "Remake the game"
    intro = "Its site game is retired for good, and it goes back on the checklist."
    pins_position = True  # or a stale form could retire the next site game

    reason = reason_field()

    def prepare(self) -> None:
        super().prepare()
        if self.found.match.is_group:
            self.fields["without"] = forms.MultipleChoiceField(
                label="Without these no-shows",
                help_text="Drop-outs are left out in any case (R14).",
                choices=[(name, name) for name in self.console.t.names(self.found.players)],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )


class Withdraw(ConsoleForm):
    name, makes = "withdraw", c.Withdraw

    player = hidden()


class PlayOn(ConsoleForm):
    """A practice tournament plays itself forward."""

    name, makes = "play", c.PlayByChance

    extent = hidden()

    def perform(self) -> list[str]:
        extent, by, position = self.given("extent"), self.console.by, self.given("position")
        if extent == "step":
            outcome = practice.play_step(self.slug, by, position)
        else:
            outcome = practice.play_rounds(self.slug, by, practice.MOST_ROUNDS if extent == "all" else 1, position)
        self.console.stored = outcome.after
        return [f"Played on by chance. {stage(outcome.after.t)}."]


FORMS = (Open, Close, Tick, Bombard, Result, Pick, Results, Link, Unlink, Void, Remake, Withdraw, PlayOn)
