"""Forms that change how a tournament is set up, or delete it."""

from dataclasses import asdict

from django import forms

from middleground.app import tournaments
from middleground.app.preferences import current_picture, preferences
from middleground.app.stored import load
from middleground.engine.model import commands as c
from middleground.present.sheet import Preview
from middleground.readers.rulesfile import read_settings, rules_data, rules_from, write_tables
from middleground.web.forms.base import ConsoleForm, paste_field


class OwnRules(ConsoleForm):
    name, makes = "rules", c.ChangeRules
    title, button, page = "The rules", "Save the rules", "players"
    intro = "They can change until the ring is seated."

    starting_territories = forms.IntegerField()
    games_per_border = forms.IntegerField(label="Games on each border", help_text="An odd number.")
    attrition = forms.IntegerField(label="End-of-round loss")
    round_limit = forms.IntegerField(help_text="0 for none.")
    middle_seats = forms.IntegerField(label="Most players in one middle game")
    middle_spares_attrition = forms.BooleanField(label="The middle spares you the end-of-round loss", required=False)
    landless_holder = forms.ChoiceField(
        label="A holder with no territory",
        choices=[("stays", "Fights both borders"), ("middle-only", "Fights no border")],
    )
    silent_holder = forms.ChoiceField(
        label="A holder who names no target", choices=[("draw", "Has one drawn"), ("waive", "Loses the bombardment")]
    )
    join_hours = forms.IntegerField(label="Hours to join a game")
    target_hours = forms.IntegerField(label="Hours to name a target")
    max_players = forms.IntegerField(label="Most players")
    min_score = forms.IntegerField(label="Lowest score to enter")
    premium_required = forms.BooleanField(label="Premium members only", required=False)
    one_v_one_map = forms.CharField(label="Map for 1v1 games")
    tables = paste_field("Game settings and the middle's maps", "Change the values, and keep the quotes and brackets.")

    def prepare(self) -> None:
        self.initial.update(rules_data(self.console.t.rules), tables=write_tables(self.console.t.rules))
        self.initial["position"] = self.console.stored.position

    def command(self) -> c.ChangeRules:
        plain = {key: value for key, value in self.cleaned_data.items() if key not in ("tables", "position")}
        return c.ChangeRules(rules_from(plain | read_settings(self.given("tables")), self.console.t.rules))


class Options(ConsoleForm):
    name, makes = "set", c.SetOptions
    title, page = "Name and options", "settings"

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
    export_folder = forms.CharField(
        required=False, help_text="A folder on this computer, such as a cloud drive. It gets a copy at every close."
    )

    def prepare(self) -> None:
        t, kept = self.console.t, preferences(self.slug)
        self.initial.update(
            asdict(kept), tournament=t.name, site_name=t.site_name, position=self.console.stored.position
        )
        self.initial["picture"] = current_picture(self.console.stored)  # saving an old one would pass it for current
        if not self.console.user.is_superuser:  # it names a folder on the server
            del self.fields["export_folder"]

    def command(self) -> c.SetOptions:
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
        return Preview(
            title, [f"Its pages and links stop working. {kept}"], title, position=self.console.stored.position
        )

    def perform(self) -> list[str]:
        load(self.slug, self.given("position"))
        kept, self.leaves = tournaments.delete(self.slug), True
        return [f"Deleted. To get it back, import {kept}" if kept and self.console.user.is_superuser else "Deleted."]


FORMS = (OwnRules, Options, Delete)
