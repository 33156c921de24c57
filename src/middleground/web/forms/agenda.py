"""Forms for the agenda's tasks."""

from django import forms

from middleground.engine.model import commands as c
from middleground.web.forms.base import ConsoleForm, hidden


class Invited(ConsoleForm):
    name, makes = "invited", c.InviteAgain
    title, button = "Record a second invitation", "I have invited them again"
    intro = "Invite them from the site’s Waiting tab. They then have at least 24 hours to join."

    player = forms.CharField()

    def prepare(self) -> None:
        t = self.console.t
        self.offer("player", t.accounts(t.board.contenders))


class Extend(ConsoleForm):
    name, makes = "extend", c.Extend
    title, button = "Give a player more time", "Give them the time"
    intro = "It is for joining their games, or for naming a target. It goes on the public record."

    player = forms.CharField()
    hours = forms.IntegerField(initial=24)

    def prepare(self) -> None:
        t = self.console.t
        self.offer("player", t.names(t.board.contenders))


class Asked(ConsoleForm):
    name, makes = "asked", c.MarkAsked

    player = hidden()


FORMS = (Invited, Extend, Asked)
