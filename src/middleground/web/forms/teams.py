"""Forms for teams and their members."""

from django import forms

from middleground.engine.model import commands as c
from middleground.engine.model.player import joined
from middleground.web.forms.base import ConsoleForm, hidden
from middleground.web.forms.players import Details

_UNNAMED = "Leave it empty to call the team by its members."


class AddTeam(ConsoleForm):
    name, makes = "add-team", c.Add
    title, button, page = "Add a team", "Add", "players"
    intro = "Afterwards, check them on the site, or edit each member to give their score and membership."

    team = forms.CharField(label="Team name", required=False, help_text=_UNNAMED)
    reserve = forms.BooleanField(label="Put them on the waiting list", required=False)

    def prepare(self) -> None:
        self.members = [f"member_{number}" for number in range(1, self.console.t.rules.team_size + 1)]
        self.fields.update({name: forms.CharField() for name in self.members})
        self.order_fields(self.members)

    def command(self) -> c.Add:
        members = tuple(map(self.given, self.members))
        return c.Add(self.given("team") or joined(members), member=members, reserve=self.given("reserve"))


class NameTeam(ConsoleForm):
    name, makes = "name-team", c.Rename
    page = "players"

    player = hidden()
    new_name = forms.CharField(label="Team name", required=False, help_text=_UNNAMED)

    def prepare(self) -> None:
        team = self.console.t.player(self.known("player"))
        self.title = f"Name the team {team.name}"
        self.initial["new_name"] = team.name if team.has_own_name else ""

    def command(self) -> c.Rename:
        return c.Rename(self.given("player"), self.given("new_name"))


class ReplaceMember(Details):
    name, makes = "replace-member", c.Replace
    button = "Replace"
    intro = (
        "The newcomer plays the games that have not begun, and must have been in no other team. The team keeps its "
        "seat and its territories (R20). Sync first, so that the games already begun are known."
    )
    field_order = ["new"]

    old = hidden()
    new = forms.CharField(label="Newcomer")

    def prepare(self) -> None:
        t = self.console.t
        member = t.member(self.known("old"))
        self.title = f"Replace {member.name} in {t.name_of(member.player)}"


FORMS = (AddTeam, NameTeam, ReplaceMember)
