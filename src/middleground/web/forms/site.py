"""Forms that read from Conquer Club, or settle what was read."""

from typing import Any

from django import forms
from django.contrib import messages

from middleground.app import sync
from middleground.app.check import check
from middleground.app.reminders import mark_posted
from middleground.conquerclub.api.addresses import games_address
from middleground.conquerclub.api.errors import SiteError
from middleground.engine.model import commands as c
from middleground.engine.model.events import Recorded
from middleground.engine.text import join_words
from middleground.files.text import MAX_FILE
from middleground.present.views.narrative import tell
from middleground.web.forms.base import ConsoleForm, flag, hidden


class Check(ConsoleForm):
    name = "check"
    page = "players"

    def perform(self) -> list[str]:
        checked = check(self.slug, self.console.by, sync.site_client(quick=True))
        self.console.stored = checked.outcome.after
        passing = [entry for entry in checked.entries if entry.verdict not in ("unknown", "fails", "unchecked")]
        lines = [f"{len(passing)} of {len(checked.entries)} may enter."]
        for verdict, words in (("fails", "Failing the entry rule"), ("unknown", "Not known to the site")):
            if names := [entry.name for entry in checked.entries if entry.verdict == verdict]:
                lines.append(f"{words}: {join_words(names, most=8)}.")
        return lines


class Sync(ConsoleForm):
    name = "sync"

    dry_run = flag()

    def perform(self) -> list[str]:
        try:
            return self.report(
                sync.sync(self.slug, self.console.by, sync.site_client(quick=True), self.given("dry_run"))
            )
        except SiteError as error:
            # Beside its button, since Today syncs unasked and shouldn't alarm.
            messages.error(self.console.request, error.message, "site")
            return []

    def report(self, synced: sync.Synced) -> list[str]:
        outcome = synced.outcome
        if self.given("dry_run"):
            winners = tell(outcome.after.t, tuple(event for event in outcome.events if isinstance(event, Recorded)))
            return [f"A sync would record {synced.summary}. Nothing was changed.", *winners]
        self.console.stored = outcome.after
        return [f"Synced: recorded {synced.summary}."]


class SyncFile(Sync):
    name = "sync-file"
    title, button = "Sync from a saved reply", "Sync"

    file = forms.FileField(label="The saved page")

    def prepare(self) -> None:
        t = self.console.t
        self.intro = (
            f"If this computer can't reach the site but your browser can, open {games_address(t.site_name or t.name)} "
            "and save it. Where the list has several pages, choose them all."
        )
        self.fields["file"].widget.attrs["multiple"] = True

    def perform(self) -> list[str]:
        files = [(file.name or "", file.read(MAX_FILE + 1)) for file in self.console.request.FILES.getlist("file")]
        return self.report(sync.sync_files(self.slug, self.console.by, files))


class _OfSiteGame(ConsoleForm):
    number = forms.IntegerField(widget=forms.HiddenInput)

    @classmethod
    def values_for(cls, command: c.Accept | c.Ignore) -> dict[str, Any]:
        return {"number": command.numbers[0]}

    def clean(self) -> None:
        self.cleaned_data["numbers"] = (self.cleaned_data.get("number"),)


class Accept(_OfSiteGame):
    name, makes = "accept", c.Accept


class Ignore(_OfSiteGame):
    name, makes = "ignore", c.Ignore


class Forfeit(ConsoleForm):
    name, makes = "forfeit", c.Forfeit

    player = hidden()


class Posted(ConsoleForm):
    name = "posted"

    def perform(self) -> list[str]:
        mark_posted(self.console.stored, self.given("position"))
        return []


FORMS = (Check, Sync, SyncFile, Accept, Ignore, Forfeit, Posted)
