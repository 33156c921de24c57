"""Forms that change how a tournament is set up, or delete it."""

from dataclasses import asdict

from django import forms

from middleground.app.publishing.notes import what_stays_published
from middleground.app.site.last_sync import RecordSync
from middleground.app.stored import ChangedSincePreview
from middleground.app.tournaments import catalogue
from middleground.app.tournaments.editions import next_edition
from middleground.app.tournaments.preferences import current_picture, preferences
from middleground.engine.errors import BadInput
from middleground.engine.history.log import replay
from middleground.engine.model import commands as c
from middleground.engine.model.rules import Rules
from middleground.present.sheet import Preview
from middleground.web.forms.base import ConsoleForm, folder_field
from middleground.web.forms.rules import PRESET_CHOICES, RulesFields


class OwnRules(RulesFields, ConsoleForm):
    name, makes = "rules", c.ChangeRules
    title, button, page = "The rules", "Save the rules", "players"
    intro = "They can change until the ring is seated."
    pins_position = True

    rules = forms.ChoiceField(
        label="Start from",
        choices=[("", "This tournament's rules."), *PRESET_CHOICES],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        entered = len(self.console.t.listed_as("entered"))
        self.expected_players = entered if entered > 1 else None

    def own_rules(self) -> Rules:
        return self.console.t.rules

    def command(self) -> c.ChangeRules:
        return c.ChangeRules(self.chosen_rules())

    def perform(self) -> list[str]:
        stored = self.console.stored
        if replay(stored.log[: self.given("position")]).rules == stored.t.rules:  # only newer rules could be lost
            self.cleaned_data["position"] = stored.position
        return super().perform()


class RunAgain(ConsoleForm):
    name = "again"
    title, button, page = "Run it again", "Start the next edition", "players"
    intro = "A new tournament with the same rules and words, and a message that invites this one's players."

    tournament = forms.CharField(label="Name", help_text="Best spelled as it will be on the site.")

    def perform(self) -> list[str]:
        self.slug = next_edition(self.given("tournament"), self.slug, self.console.by, organiser=self.console.user.pk)
        return ["The next edition is open for sign-up."]


class Options(ConsoleForm):
    name, makes = "set", c.SetOptions
    title, page = "Name and options", "settings"
    pins_position = True

    tournament = forms.CharField(label="Name")
    site_name = forms.CharField(label="Its name on the site", required=False, help_text="Only if it differs.")
    picture = forms.CharField(
        label="Address of an uploaded picture", required=False, help_text="Posts show it until the ring changes."
    )
    odds = forms.BooleanField(label="Show odds on the public page", required=False)
    post_odds = forms.BooleanField(
        label="Show them in posts too", required=False, help_text="A player who reads “under 0.1%” may drop out."
    )
    exponent = forms.FloatField(
        label="How much scores count in the odds",
        required=False,
        help_text="A player's chance in a game goes with their score to this power. 0 makes everyone equal.",
    )
    export_folder = folder_field(
        "A folder on this computer, such as a cloud drive. It gets a copy at every close.", required=False
    )

    def prepare(self) -> None:
        t, kept = self.console.t, preferences(self.console.stored)
        self.initial.update(asdict(kept), tournament=t.name, site_name=t.site_name)
        self.initial["picture"] = current_picture(self.console.stored)  # saving an old one would pass it for current
        if not self.console.user.is_superuser:  # it names a folder on the server
            del self.fields["export_folder"]

    def command(self) -> c.SetOptions:
        if "exponent" in self.data and self.given("exponent") is None:
            raise BadInput("“How much scores count in the odds” can't be empty.")
        others = {key: value for key, value in self.cleaned_data.items() if key not in ("tournament", "position")}
        return c.SetOptions(name=self.given("tournament"), **others)

    def perform(self) -> list[str]:
        super().perform()
        warning = self.executed and self.executed.warning
        return ["Saved.", warning] if warning else ["Saved."]


class Delete(ConsoleForm):
    name = "delete"
    page = "settings"

    def preview(self) -> Preview:
        kept = "It is only practice." if self.console.row.practice else "An export of it is kept among the backups."
        title = f"Delete {self.console.t.name}"
        lines = [f"Its pages in this app, and the players’ private links, stop working. {kept}"]
        lines.append(what_stays_published(self.slug))
        return Preview(title, lines, title, position=self.console.stored.position)

    def perform(self) -> list[str]:
        since = self.console.stored.log[self.given("position") :]
        if any(action.command != RecordSync.verb for action in since):
            raise ChangedSincePreview
        kept = catalogue.delete(self.slug)
        self.leaves = True
        return [f"Deleted. To get it back, import {kept}" if kept and self.console.user.is_superuser else "Deleted."]


FORMS = (OwnRules, RunAgain, Options, Delete)
