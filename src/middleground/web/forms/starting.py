"""The ways to get a tournament: a new one, a practice one, an import and a takeover."""

from typing import NamedTuple

from django import forms
from django.contrib.auth.models import User
from django.utils.text import slugify

from middleground.app.tournaments.catalogue import import_archive, new_tournament, preview_position, summaries
from middleground.app.tournaments.practice import new_practice
from middleground.engine.errors import BadInput, Conflict
from middleground.engine.model import commands as c
from middleground.engine.model.rules import MAX_PLAYERS
from middleground.present.sheet import Preview
from middleground.present.views.history import import_preview, verified_words
from middleground.readers.cases import read_takeover
from middleground.readers.positions import read_seats
from middleground.readers.records import NO_RECORD, has_position, read_record
from middleground.store.export import MAX_ARCHIVE
from middleground.store.rescue import read_rescue
from middleground.web.forms.base import Form, paste_field
from middleground.web.forms.rules import RulesFields


class Verified(NamedTuple):
    """An export was only checked."""

    message: str


class Starting(Form):
    def start(self, user: User) -> str | Verified:
        """Create the tournament, and give its slug."""
        raise NotImplementedError

    def preview(self) -> Preview | None:
        return None

    def then(self) -> str:
        """The page to go on to, below the console's own address."""
        return ""


class New(RulesFields, Starting):
    field_order = ["name"]
    title, button = "A new tournament", "Create it"

    name = forms.CharField(help_text="Best spelled as it will be on the site, so that a sync finds its games.")

    def start(self, user: User) -> str:
        return new_tournament(self.given("name"), self.chosen_rules(), user.username, organiser=user.pk)

    def then(self) -> str:
        return "players/"


class Practice(Starting):
    title, button = "A practice tournament", "Start practising"
    intro = "Made-up players, and games that can play themselves. Try anything: it touches nothing real."

    players = forms.IntegerField(initial=16, min_value=2, max_value=MAX_PLAYERS)

    def start(self, user: User) -> str:
        return new_practice(self.given("players"), user.username, organiser=user.pk)


class Import(Starting):
    title, button = "Import a tournament", "Verify and import"
    intro = (
        "From another organiser's export. Every event is checked against the rules, and nothing here is overwritten."
    )

    file = forms.FileField(label="The exported file")
    slug = forms.CharField(label="Short name for its address", required=False, help_text="Only if its own is taken.")
    only_verify = forms.BooleanField(label="Only verify it", required=False)

    def start(self, user: User) -> str | Verified:
        archive = read_record(self.given("file").read(MAX_ARCHIVE + 1))
        if self.given("only_verify"):
            return Verified(verified_words(archive.log))
        return import_archive(archive, self.given("slug") or None, user.pk)


class TakeOver(RulesFields, Starting):
    field_order = ["text", "name", "round", "seed"]
    title, button = "Take over a tournament", "Preview"
    intro = (
        "Paste a first post that Middleground wrote, with its spoilers open: it holds the whole tournament, so "
        "nothing else is needed. For one that was run by hand, say where it stands before its next round."
    )

    text = paste_field(
        "The whole first post, or the ring",
        "The ring is one seat a line, in order, such as “Brass Kettle, 3”. For a holder: “zorq, 2, middle”. "
        "For a team: “Ann & Bo, 3” or “Foxes (Ann & Bo), 3”.",
    )
    name = forms.CharField(required=False, help_text="Needed for a ring. For a post, only if its short name is taken.")
    round = forms.IntegerField(label="The next round to open", required=False, help_text="A first post has its own.")
    seed = forms.CharField(required=False, help_text="For later draws. Leave it empty for a random one, or the post's.")

    def preview(self) -> Preview:
        archive = read_rescue(self.given("text"))
        if archive:
            if summaries().filter(slug=slugify(self.given("name")) or archive.slug).exists():
                raise Conflict(
                    "This tournament's address is taken here, and nothing is ever overwritten. To keep both, type a "
                    "name for the new one's address under Name. Both will then sync the same games."
                )
            return import_preview(archive)
        position = self._position()
        return preview_position(self.given("name"), self.chosen_rules(), position)

    def start(self, user: User) -> str:
        archive = read_rescue(self.given("text"))
        if archive:
            return import_archive(archive, slugify(self.given("name")) or None, user.pk)
        return new_tournament(self.given("name"), self.chosen_rules(), user.username, None, user.pk, self._position())

    def _position(self) -> c.TakeOver:
        text, round, seed = self.given("text"), self.given("round"), self.given("seed") or None
        if has_position(text):
            return read_takeover(text.encode(), seed)
        if round is None:
            raise BadInput(f"For a ring, say which round opens next. {NO_RECORD}")
        return c.TakeOver(read_seats(text, round), seed=seed)
