"""Actions that change how a tournament is set up, and who may reach it."""

from dataclasses import asdict

from django import forms

from middleground.engine.creation import change_rules, retitle
from middleground.engine.errors import BadInput
from middleground.engine.events import Events
from middleground.engine.tournament import Tournament
from middleground.formats.rulesfile import read_settings, rules_data, rules_from, write_tables
from middleground.services import accounts, tokens, tournaments
from middleground.services.preferences import preferences, set_preferences
from middleground.store.log import locked
from middleground.views.sheet import Preview
from middleground.web.forms.action import Action, hidden, paste_field


class OwnRules(Action):
    name = "rules"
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
        self.initial.update(rules_data(self.visit.t.rules), tables=write_tables(self.visit.t.rules))

    def decide(self, t: Tournament) -> Events:
        plain = {key: value for key, value in self.cleaned_data.items() if key not in ("tables", "position")}
        return change_rules(t, rules_from(plain | read_settings(self.given("tables")), t.rules))


class Options(Action):
    name = "set"
    title, page = "Name and options", "settings"

    tournament = forms.CharField(label="Name")
    site_name = forms.CharField(label="Its name on the site", required=False, help_text="Only if it differs.")
    picture = forms.CharField(
        label="Address of an uploaded picture", required=False, help_text="Posts show it. They are complete without."
    )
    odds = forms.BooleanField(label="Show odds on the public page and in posts", required=False)
    export_folder = forms.CharField(
        required=False, help_text="A folder on this computer, such as a cloud drive. It gets a copy at every close."
    )

    def prepare(self) -> None:
        t, kept = self.visit.t, preferences(self.visit.row.slug)
        self.initial.update(asdict(kept), tournament=t.name, site_name=t.site_name)
        if not self.visit.user.is_superuser:  # it names a folder on the server
            del self.fields["export_folder"]

    def decide(self, t: Tournament) -> Events:
        return retitle(t, self.given("tournament"), self.given("site_name"))

    def perform(self) -> list[str]:
        slug, folder = self.visit.row.slug, self.cleaned_data.get("export_folder")
        with locked(slug):
            self.visit.desk.act(self.name, self.decide)
            set_preferences(slug, self.given("picture"), self.given("odds"), folder)
        return ["Saved."]


class PlayerLink(Action):
    name = "player-link"
    page = "players"

    player = hidden()
    revoke = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def perform(self) -> list[str]:
        player, row = self.visit.t.player(self.given("player")), self.visit.row
        if player.id not in self.visit.t.seats:
            raise BadInput(f"{player.name} has no seat yet.")
        if self.given("revoke"):
            tokens.live("player").filter(tournament=row, player=player.id).delete()
            return [f"{player.name}'s link no longer works."]
        tokens.player_token(row, player.id)
        return [f"{player.name} has a private link. Copy it, and send it to them alone."]


class ApiToken(Action):
    name = "api-token"
    page = "settings"

    revoke = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def perform(self) -> list[str]:
        if self.given("revoke") is not None:
            tokens.live("api").filter(tournament=self.visit.row, pk=self.given("revoke")).delete()
            return ["The token no longer works."]
        tokens.issue("api", self.visit.user, self.visit.row)
        return ["Made a token. What it records goes in the log under your name."]


class AddOrganiser(Action):
    name = "add-organiser"
    title, button, page = "Add a co-organiser", "Add", "settings"

    account = forms.CharField(
        label="Their account's name", help_text="For an account, the owner invites them, under Server."
    )

    def perform(self) -> list[str]:
        user = accounts.add_organiser(self.visit.row, self.visit.user, self.given("account"))
        return [f"{user.username} can now run this tournament."]


class RemoveOrganiser(Action):
    name = "remove-organiser"
    page = "settings"

    account = hidden()

    def perform(self) -> list[str]:
        user = accounts.remove_organiser(self.visit.row, self.given("account"))
        self.leaves = user == self.visit.user
        return [f"{user.username} no longer runs this tournament."]


class Delete(Action):
    name = "delete"
    page = "settings"

    def preview(self) -> tuple[Preview, None]:
        kept = "It is only practice." if self.visit.row.practice else "An export of it is kept among the backups."
        name = self.visit.t.name
        return Preview(f"Delete {name}", [f"Its pages and links stop working. {kept}"], f"Delete {name}?"), None

    def perform(self) -> list[str]:
        kept, self.leaves = tournaments.delete(self.visit.row.slug), True
        return ["Deleted.", *[f"To get it back, import {kept}"] * (bool(kept) and self.visit.user.is_superuser)]
