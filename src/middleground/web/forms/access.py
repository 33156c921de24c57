"""Forms that decide who may reach a tournament."""

from django import forms

from middleground.app.access import accounts, tokens
from middleground.engine.errors import BadInput
from middleground.web.forms.base import ConsoleForm, flag, hidden


class PlayerLink(ConsoleForm):
    name = "player-link"
    page = "players"

    player = hidden()
    revoke = flag()

    def perform(self) -> list[str]:
        player, row = self.console.t.player(self.given("player")), self.console.row
        if player.id not in self.console.t.seats:
            raise BadInput(f"{player.name} has no seat yet.")
        if self.given("revoke"):
            tokens.revoke("player", row, player=player.id)
            return [f"{player.name}'s link no longer works."]
        tokens.player_token(row, player.id)
        return [f"{player.name} has a private link. Copy it, and send it to them alone."]


class ApiToken(ConsoleForm):
    name = "api-token"
    page = "settings"

    revoke = forms.IntegerField(required=False, widget=forms.HiddenInput)
    every_command = flag()

    def perform(self) -> list[str]:
        kind: tokens.TokenKind = "commands" if self.given("every_command") else "api"
        if self.given("revoke") is not None:
            tokens.revoke(kind, self.console.row, pk=self.given("revoke"))
            return ["The token no longer works."]
        tokens.api_token(self.console.row, self.console.user, kind)
        return ["You have a token. What it records goes in the log under your name."]


class AddOrganiser(ConsoleForm):
    name = "add-organiser"
    title, button, page = "Add a co-organiser", "Add", "settings"

    account = forms.CharField(
        label="Their account's name", help_text="For an account, the owner invites them, under Server."
    )

    def perform(self) -> list[str]:
        user = accounts.add_organiser(self.console.row, self.console.user, self.given("account"))
        return [f"{user.username} can now run this tournament."]


class RemoveOrganiser(ConsoleForm):
    name = "remove-organiser"
    page = "settings"

    account = hidden()

    def perform(self) -> list[str]:
        user = accounts.remove_organiser(self.console.row, self.given("account"))
        self.leaves = user == self.console.user
        return [f"{user.username} no longer runs this tournament. Any players' links have ended: make new ones."]


FORMS = (PlayerLink, ApiToken, AddOrganiser, RemoveOrganiser)
