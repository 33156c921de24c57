"""Actions that play a round."""

from django import forms

from middleground.app import checklist, decisions, practice
from middleground.app.actions import StoredTournament
from middleground.app.reminders import from_the_site
from middleground.engine.decisions import bombardment, dropouts, results
from middleground.engine.decisions.rounds import close_round, open_round
from middleground.engine.errors import WrongPhase
from middleground.engine.model.events import Events
from middleground.engine.model.tournament import Tournament
from middleground.present.previews import close_preview, withdraw_preview
from middleground.present.views.games import versus
from middleground.present.views.stage import stage
from middleground.readers.results import read_results
from middleground.web.forms.action import Action, hidden, paste_field, reason_field


class Open(Action):
    name = "open"
    page = "games"

    final = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def decide(self, t: Tournament) -> Events:
        return open_round(t, self.given("final"))


class Close(Action):
    name = "close"
    shows = close_preview

    def decide(self, t: Tournament) -> Events:
        return close_round(t)

    def warnings(self, stored: StoredTournament) -> list[str]:
        return from_the_site(stored)


class Tick(Action):
    name = "tick"
    page = "games"

    label = hidden()
    done = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def perform(self) -> list[str]:
        checklist.tick(self.console.stored, self.given("label"), self.given("done"))
        return []


class Bombard(Action):
    name = "bombard"
    page = "results"

    holder = hidden()
    target = hidden(required=False)
    instead = hidden(required=False)

    def decide(self, t: Tournament) -> Events:
        if self.given("instead") == "draw":
            return bombardment.draw_target(t, self.given("holder"))
        if self.given("instead") == "waive":
            return bombardment.waive_bombardment(t, self.given("holder"))
        return bombardment.name_target(t, self.given("holder"), self.given("target"))


class Result(Action):
    name = "result"
    page = "results"

    game = hidden()
    winner = hidden()
    forfeit = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def decide(self, t: Tournament) -> Events:
        return decisions.record_one(t, self.given("game"), self.given("winner"), self.given("forfeit"))


class Pick(Action):
    """A winner's button, whose one value names both the game and the player."""

    name = "pick"
    page = "results"

    pick = hidden()

    def perform(self) -> list[str]:
        game, _, winner = self.given("pick").partition(" ")
        return self.told(self.console.desk.act("result", lambda t: results.record(t, game, winner)))


class Results(Action):
    name = "results"
    title, button, page = "Record many results", "Record them", "results"
    intro = "All are recorded, or none. The games table under Settings can be filled in and brought back here."

    text = paste_field("Results", "One a line: game, winner and, if you like, the site number.")
    file = forms.FileField(label="Or a CSV or Excel file", required=False)

    def perform(self) -> list[str]:
        rows = read_results(self.pasted_or_uploaded())
        return self.told(self.console.desk.act(self.name, lambda t: decisions.record_all(t, rows)))


class OfGame(Action):
    page = "results"

    game = hidden()

    def prepare(self) -> None:
        t = self.console.t
        self.found = t.game(self.known("game"))
        self.about = f"{self.found.id}: {versus(t, self.found)}"


class Link(OfGame):
    name = "link"
    title, button = "Attach its site game", "Attach"

    number = forms.CharField(label="Game number or address", help_text="A sync does this for you.")

    def decide(self, t: Tournament) -> Events:
        return decisions.link_text(t, self.given("game"), self.given("number"))


class Void(OfGame):
    name = "void"
    title, button = "Void it", "Void the game"
    intro = "For a game with no winner, as when neither player joined (R7)."

    reason = reason_field()

    def decide(self, t: Tournament) -> Events:
        return results.void(t, self.given("game"), self.given("reason"))


class Remake(OfGame):
    name = "remake"
    title, button = "Make it again", "Remake the game"
    intro = "Its site game is retired for good, and it goes back on the checklist."

    reason = reason_field()

    def prepare(self) -> None:
        super().prepare()
        self.initial["position"] = self.console.stored.position  # or a stale form could retire the next site game
        if self.found.match.is_group:
            self.fields["without"] = forms.MultipleChoiceField(
                label="Without these no-shows",
                help_text="Drop-outs are left out in any case (R14).",
                choices=[(name, name) for name in self.console.t.names(self.found.players)],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def decide(self, t: Tournament) -> Events:
        return results.remake(t, self.given("game"), self.given("reason"), self.cleaned_data.get("without", ()))


class Withdraw(Action):
    name = "withdraw"
    shows = withdraw_preview

    player = hidden()

    def decide(self, t: Tournament) -> Events:
        return dropouts.withdraw(t, self.given("player"))


class Play(Action):
    """A practice tournament plays itself forward."""

    name = "play"

    extent = hidden()

    def perform(self) -> list[str]:
        if not self.console.row.practice:
            raise WrongPhase("Only a practice tournament can play itself.")
        desk, extent = self.console.desk, self.given("extent")
        change = (practice.play_step if extent == "step" else practice.play_round)(desk, self.given("position"))
        for _ in range(practice.MOST_ROUNDS if extent == "all" else 0):
            if change.after.t.phase != "finished":
                change = practice.play_round(desk)
        self.console.stored = change.after
        return [f"Played on by chance. {stage(change.after.t)}."]
