"""Forms that do a sync's work by hand, for when the site's API is down."""

from django import forms

from middleground.engine.model import commands as c
from middleground.readers.scores import read_score
from middleground.web.forms.base import ConsoleForm, paste_field


class Numbers(ConsoleForm):
    name, makes = "numbers", c.NumberGames
    title, button, page = "Number the games", "Preview", "results"
    intro = (
        "For when a sync can’t reach the site. Find your tournament in the site’s game finder, select the whole page, "
        "copy it and paste it here."
    )

    text = paste_field(
        "The game finder’s text, or numbers",
        "Numbers alone, such as 14412345-14412394, go to the games in the order of the cue card.",
    )

    def command(self) -> c.NumberGames:
        return c.NumberGames(self.given("text"))


class Score(ConsoleForm):
    name, makes = "score", c.RecordScore
    title, button, page = "Record a set by its score", "Record it", "results"

    score = forms.CharField(help_text="Such as zorq 2-1 Quill. It includes any results already in.")

    def command(self) -> c.RecordScore:
        return read_score(self.given("score"))


FORMS = (Numbers, Score)
