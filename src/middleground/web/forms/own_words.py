"""Forms for the organiser's own words."""

from django import forms

from middleground.engine.model import commands as c
from middleground.readers.tables import whole_number
from middleground.web.forms.base import ConsoleForm


def _words_field(label: str, rows: int) -> forms.CharField:
    help_text = "BBCode works. To remove it, save an empty box."
    return forms.CharField(label=label, help_text=help_text, required=False, widget=forms.Textarea({"rows": rows}))


class Introduce(ConsoleForm):
    name, makes = "intro", c.Introduce
    title, button, page = "Your introduction", "Save the introduction", "posts"
    intro = "It heads the first post and the public page."
    pins_position = True

    text = _words_field("Prizes, thanks, house rules", rows=12)

    def prepare(self) -> None:
        self.initial["text"] = self.console.t.intro

    def command(self) -> c.Introduce:
        return c.Introduce(self.given("text"))


class Note(ConsoleForm):
    name, makes = "note", c.Note
    title, button, page = "A note for a round", "Save the note", "posts"
    intro = "It goes into that round's posts and onto its page."
    pins_position = True

    round = forms.IntegerField(required=False, widget=forms.HiddenInput)
    text = _words_field("Your note", rows=6)

    def prepare(self) -> None:
        t = self.console.t
        number = whole_number(self.known("round")) or t.round_at_hand
        self.title = f"Your note for round {number}"
        self.initial.update(round=number, text=t.round_notes.get(number, ""))

    def command(self) -> c.Note:
        return c.Note(self.given("text"), round=self.given("round"))


FORMS = (Introduce, Note)
