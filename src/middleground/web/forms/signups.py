"""The form for a pasted list: perhaps a question about its columns, and then a tick list."""

import re
from base64 import b64decode, b64encode
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import msgspec
from django import forms

from middleground.app.commands import rehearse
from middleground.app.signup.tick_list import Ticked, TickList, tick_list
from middleground.app.site.sync import site_client
from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.files.text import MAX_FILE
from middleground.present.sheet import Preview, Sheet
from middleground.present.views.entrants import signup_preview
from middleground.readers.signups import SignupList, UnknownColumns, read_signups
from middleground.readers.signups.candidates import Choice
from middleground.web.forms.base import ConsoleForm, hidden, paste_field
from middleground.web.marked_paste import marked_paste, name_fields, question_field

_COLUMNS = {"name": "Names", "score": "Scores", "premium": "Memberships", "reserve": "Who is a reserve"}
_TEAM_COLUMNS = {"team": "Team names", "name2": "Second members", "name3": "Third members", "name4": "Fourth members"}
_DAMAGED = "The list was damaged on its way. Paste it again."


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
        ticks = self._with_picked(self._ticks())
        typed = {index: self._typed(ticks, index) for index in range(len(ticks.rows))}
        answered = {index: each for index, each in typed.items() if each and self._was_sent(ticks, index)}
        return ticks.command(answered)

    def _with_picked(self, ticks: TickList) -> TickList:
        """With a row for each player that the page's script added. They are numbered on from the others."""
        while re.fullmatch("[0-9]{1,7}", self.data.get(f"line-{len(ticks.rows)}", "")):
            ticks = ticks.with_picked(int(self.data[f"line-{len(ticks.rows)}"]))
        return ticks

    def _was_sent(self, ticks: TickList, index: int) -> bool:
        if f"line-{index}" in self.data and self.data.get(f"as-{index}") == "out":
            return False  # picked out, and then thought better of
        return f"as-{index}" in self.data or bool(ticks.rows[index].candidate.offer)

    def _typed(self, ticks: TickList, index: int) -> Ticked | None:
        """The row as the form has it, or None while it has no answer. Its own answer goes before its pattern's."""
        row = ticks.rows[index]
        found = row.candidate
        choice: Any = self.data.get(f"as-{index}", "" if row.must_choose else found.choice)
        if not choice and found.offer and self.data.get(question_field(found.offer)):
            choice = ticks.as_read(index, self.data[question_field(found.offer)] == str(found.offer.reading)).choice
        if choice not in get_args(Choice):
            return None
        members = tuple(name for _, name in name_fields(self.data, index, found.names, self.team_size))
        return Ticked(members, choice, self.data.get(f"team-{index}", found.team).strip())

    @property
    def team_size(self) -> int:
        return self.console.stored.t.rules.team_size

    def preview(self) -> Preview:
        ticks = self._with_picked(self._ticks())
        sign_up = ticks.command()
        outcome = rehearse(self.slug, sign_up)
        before, after = outcome.before.t, outcome.after.t
        self.paste = marked_paste(ticks, before, after, self.data)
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
        sources = [data for data in (self.given("text").encode(), file) if data.strip()]
        if sources:
            return sources
        raise BadInput("Paste something, or choose a file.")

    def _read(self, data: bytes) -> SignupList:
        """An answer is used only for the text that asks for it."""
        title = self.console.stored.t.name
        read = partial(read_signups, data, organiser=self.console.by, team_size=self.team_size, title=title)
        try:
            return read()
        except UnknownColumns as question:
            headings = [(number, f"{number}: {text}") for number, text in enumerate(question.headings, 1)]
            columns = _COLUMNS | dict(list(_TEAM_COLUMNS.items())[: self.team_size] if self.team_size > 1 else [])
            for key, label in columns.items():
                self._ask(f"column-{key}", label, [("", "Choose…" if key == "name" else "No column"), *headings])
            self.sample = Sheet([text for _, text in headings], question.rows)
            if not self.data.get("column-name"):
                raise
            chosen = {key: self.data.get(f"column-{key}") for key in columns}
            return read({key: at for key, at in chosen.items() if at})

    def _ask(self, name: str, label: str, choices: list[tuple[Any, str]]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)


FORMS = (Signup,)
