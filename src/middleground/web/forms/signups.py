"""The form for a pasted list: perhaps a question about its shape, and then a tick list."""

from base64 import b64decode, b64encode
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import msgspec
from django import forms

from middleground.app.commands import rehearse
from middleground.app.signup.answers import signed_up
from middleground.app.signup.tick_list import Row, Ticked, TickList, tick_list
from middleground.app.site.sync import site_client
from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.engine.text import join_words
from middleground.files.text import MAX_FILE
from middleground.present.sheet import Preview, Sheet
from middleground.present.views.entrants import entry_words, signup_preview
from middleground.readers.signups import ALL_BLOCKS, SignupList, UnknownColumns, read_signups
from middleground.readers.signups.candidates import Choice
from middleground.web.forms.base import ConsoleForm, hidden, paste_field

_COLUMNS = {"name": "Names", "score": "Scores", "premium": "Memberships", "reserve": "Who is a reserve"}
_TEAM_COLUMNS = {"team": "Team names", "name2": "Second members", "name3": "Third members", "name4": "Fourth members"}
_DAMAGED = "The list was damaged on its way. Paste it again."


def _field(row: int, member: int) -> str:
    return f"name-{row}-{member}" if member else f"name-{row}"


class Signup(ConsoleForm):
    name, makes = "signup", c.SignUp
    title, button, page = "Paste the sign-ups", "Read the list", "players"
    intro = "Copy the list, or whole pages of replies, as they are. Paste again as it grows: nobody is entered twice."
    preview_part = "parts/tick_list.html"

    text = paste_field("The list")
    file = forms.FileField(label="Or a text, CSV or Excel file", required=False)
    unchecked = forms.BooleanField(label="Don't look the names up on the site", required=False)
    held = hidden(required=False)  # the file, while a question is asked about it
    read = hidden(required=False)  # the tick list, on its way from the preview

    def command(self) -> c.SignUp:
        ticks = self._ticks()
        given = {
            index: self._typed(index, row)
            for index, row in enumerate(ticks.rows)
            if self.data.get(f"as-{index}") in get_args(Choice)
        }
        return ticks.command(given)

    def _typed(self, index: int, row: Row) -> Ticked:
        """The row as the form has it, with a field for each member that a team needs."""
        found = row.candidate
        names = [*found.names, *[""] * (self.team_size - len(found.names))]
        members = tuple(self.data.get(_field(index, at), name).strip() for at, name in enumerate(names))
        choice: Any = self.data.get(f"as-{index}", "" if row.must_choose else found.choice)
        return Ticked(members, choice, self.data.get(f"team-{index}", found.team).strip())

    @property
    def team_size(self) -> int:
        return self.console.stored.t.rules.team_size

    def preview(self) -> Preview:
        ticks = self._ticks()
        sign_up = ticks.command()
        outcome = rehearse(self.slug, sign_up)
        before, after = outcome.before.t, outcome.after.t
        known, self.rows = after.by_name(), []
        for index, row in enumerate(ticks.rows):
            player = signed_up(after, known, row.candidate.names)
            news = "" if not player else "new" if player.id not in before.players else "signed up earlier"
            remark = f"{news}: {entry_words(after, player)}" if player else ""
            typed = self._typed(index, row)
            fields = [(_field(index, at), name) for at, name in enumerate(typed.members)]
            self.rows.append((row.candidate, fields, typed, remark, player and player.listing == "left_out"))
        shown = signup_preview(before, after, sign_up.entrants, sign_up.in_doubt)
        return replace(
            shown,
            title="Who is signing up?",
            lines=[*shown.lines, *ticks.notes],
            sheet=None,
            position=outcome.before.position,
        )

    def _ticks(self) -> TickList:
        if not self.given("read"):
            client = None if self.given("unchecked") or self.console.row.practice else site_client(quick=True)
            ticks = tick_list(self.console.stored, [self._read(data) for data in self._sources()], client)
            if not ticks.rows:
                raise BadInput("No name was found in that.")
            self.cleaned_data |= {"read": msgspec.json.encode(ticks).decode(), "text": "", "file": None, "held": ""}
        try:
            return msgspec.json.decode(self.given("read"), type=TickList).against(self.console.stored)
        except (msgspec.DecodeError, RecursionError):
            raise BadInput(_DAMAGED) from None

    def _sources(self) -> list[bytes]:
        try:
            file = self.given("file").read(MAX_FILE + 1) if self.given("file") else b64decode(self.given("held"))
        except ValueError:
            raise BadInput(_DAMAGED) from None
        self.data = dict(self.data.items())
        self.data["held"] = b64encode(file).decode() if len(file) < MAX_FILE // 2 else ""
        if sources := [data for data in (self.given("text").encode(), file) if data.strip()]:
            return sources
        raise BadInput("Paste something, or choose a file.")

    def _read(self, data: bytes) -> SignupList:
        """An answer is used only for the text that asks for it."""
        read = partial(read_signups, data, organiser=self.console.by, team_size=self.team_size)
        try:
            found = read()
        except UnknownColumns as question:
            headings = [(number, f"{number}: {text}") for number, text in enumerate(question.headings, 1)]
            columns = _COLUMNS | dict(list(_TEAM_COLUMNS.items())[: self.team_size] if self.team_size > 1 else [])
            for key, label in columns.items():
                self._ask(f"column-{key}", label, [("", "Choose…" if key == "name" else "No column"), *headings])
            self.sample = Sheet([text for _, text in headings], question.rows)
            if not self.data.get("column-name"):
                raise
            return read({key: at for key in columns if (at := self.data.get(f"column-{key}"))})
        if not found.blocks:
            return found
        lists = [f"{each.heading or f'Line {each.line}'} {join_words(each.names)}…" for each in found.blocks]
        choices = {str(number): words for number, words in [*enumerate(lists, 1), (ALL_BLOCKS, "All of them")]}
        self._ask("block", "Which is the list of players?", [("", "Choose…"), *choices.items()])
        if self.data.get("block") not in choices:
            raise BadInput("More than one part of this could be the list of players. Choose which, below.")
        return read(block=int(self.data["block"]))

    def _ask(self, name: str, label: str, choices: list[tuple[Any, str]]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)


FORMS = (Signup,)
