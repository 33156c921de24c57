"""Forms that decide who may reach a tournament."""

from django import forms

from middleground.app.access import accounts, tokens
from middleground.engine.errors import BadInput
from middleground.engine.text import plural
from middleground.present.sheet import Preview
from middleground.web.forms.base import ConsoleForm, flag, hidden


class PlayerLink(ConsoleForm):
    name = "player-link"
    page = "players"

    player = hidden()
    revoke = flag()

    def preview(self) -> Preview | None:
        if not self.given("revoke"):
            return None
        name = self.console.t.player(self.given("player")).name
        lines = ["It stops working for good. You can make another, and will have to send it to them."]
        return Preview(f"Revoke {name}'s private link", lines, "Revoke the link", position=self.console.stored.position)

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

    def preview(self) -> Preview | None:
        if self.given("revoke") is None:
            return None
        lines = ["It stops working for good. Any program that uses it will need a new one."]
        return Preview("Revoke this API token", lines, "Revoke the token", position=self.console.stored.position)

    def perform(self) -> list[str]:
        if self.given("revoke") is not None:
            tokens.revoke("api", self.console.row, pk=self.given("revoke"))
            return ["The token no longer works."]
        tokens.api_token(self.console.row, self.console.user, self.given("every_command"))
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

    def preview(self) -> Preview:
        user = accounts.removable_organiser(self.console.row, self.given("account"))
        lines, warnings = [], []
        if user.is_superuser:
            lines.append("The owner can still open every tournament. This one moves to their “Other tournaments”.")
        elif not user.is_active:
            lines.append("Their account is closed. If it is reopened, they will not get this tournament back.")
        elif user == self.console.user:
            warnings.append("You will be shut out of this console, until another organiser adds you again.")
        else:
            lines.append("They can no longer open this console, and their API tokens for it end.")
        links = len(tokens.player_tokens(self.console.row))
        if links and accounts.loses_access(user):
            warnings.append(
                f"This ends the players' {plural(links, 'private link')}, which {user.username} may have seen. "
                "New ones will have to be made and sent."
            )
        title, position = f"Remove {user.username} as an organiser", self.console.stored.position
        return Preview(title, lines, f"Remove {user.username}", warnings=warnings, position=position)

    def perform(self) -> list[str]:
        user = accounts.remove_organiser(self.console.row, self.given("account"))
        if not accounts.loses_access(user):
            return [f"{user.username} is no longer listed as an organiser."]
        self.leaves = user == self.console.user
        return [f"{user.username} no longer runs this tournament. Any players' links have ended: make new ones."]


FORMS = (PlayerLink, ApiToken, AddOrganiser, RemoveOrganiser)
