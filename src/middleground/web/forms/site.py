"""Forms that read from Conquer Club, or settle what was read."""

from hashlib import sha256
from typing import Any

import msgspec
from django import forms

from middleground.app.commands import execute, preview_accept
from middleground.app.site import sync
from middleground.app.site.check import check
from middleground.app.site.last_sync import RecordSync, sync_summary
from middleground.app.site.sync_job import JOB, SyncJob, current_job, record_or_hold, start_sync
from middleground.app.stored import now
from middleground.conquerclub.api.addresses import games_address
from middleground.conquerclub.matching.snapshot import site_name
from middleground.conquerclub.saved import SavedFile
from middleground.engine.errors import BadInput, Conflict, WrongPhase
from middleground.engine.model import commands as c
from middleground.engine.text import join_words
from middleground.files.text import MAX_FILE
from middleground.present.sheet import Preview
from middleground.web.forms.base import ConsoleForm, flag, hidden

SYNC_WAIT = 3  # seconds for which a click waits, before its page shows the progress instead


class Check(ConsoleForm):
    name = "check"
    page = "players"

    def perform(self) -> list[str]:
        checked = check(self.slug, self.console.by, sync.site_client(quick=True))
        self.console.stored = checked.outcome.after
        passing = [entry for entry in checked.entries if entry.verdict in ("passed", "waived")]
        lines = [f"{len(passing)} of {len(checked.entries)} may enter."]
        for verdict, words in (("fails", "Failing the entry rule"), ("unknown", "Not known to the site")):
            names = [entry.name for entry in checked.entries if entry.verdict == verdict]
            if names:
                lines.append(f"{words}: {join_words(names, most=8)}.")
        return lines


class Sync(ConsoleForm):
    name = "sync"

    dry_run = flag()
    unasked = flag()

    def perform(self) -> list[str]:
        thread = start_sync(self.slug, self.console.by, self.given("dry_run"))
        if thread and not self.given("unasked"):
            thread.join(SYNC_WAIT)
        self.console.look_again()
        return []


class RecordHeldSync(ConsoleForm):
    name, makes = "record-sync", RecordSync

    shown = hidden(required=False)  # tells the sync that was previewed from one that has since taken its place

    def command(self) -> RecordSync:
        job = current_job(self.slug)
        if not job or not job.to_preview:
            raise WrongPhase("No sync is waiting to be recorded.", c.GoTo("sync"))
        held = sha256(msgspec.json.encode(job.to_preview)).hexdigest()
        if self.given("shown") not in ("", held):
            raise Conflict("The site has been read again since that preview, so nothing was recorded. Look again.")
        self.cleaned_data["shown"] = held
        return job.to_preview

    def perform(self) -> list[str]:
        outcome = execute(self.slug, self.command(), self.console.by, self.given("position"))
        JOB.put(self.slug, SyncJob(now(), recorded=sync_summary(outcome.before.t, outcome.after.t, outcome.events)))
        return []


class SyncFile(ConsoleForm):
    name = "sync-file"
    title, button = "Sync from a saved reply", "Sync"

    file = forms.FileField(label="The saved page")

    def prepare(self) -> None:
        t = self.console.t
        self.intro = (
            f"If this computer can't reach the site but your browser can, open {games_address(site_name(t))} "
            "and save it. Where the list has several pages, choose them all."
        )
        self.fields["file"].widget.attrs["multiple"] = True

    def perform(self) -> list[str]:
        uploads = self.console.request.FILES.getlist("file")
        files = [SavedFile(upload.name or "", upload.read(MAX_FILE + 1)) for upload in uploads]
        record_or_hold(self.slug, self.console.by, sync.sync_files(self.slug, self.console.by, files, dry_run=True))
        return []


class _OfSiteGames(ConsoleForm):
    number = forms.Field(widget=forms.MultipleHiddenInput)

    @classmethod
    def values_for(cls, command: c.Accept | c.Ignore) -> dict[str, Any]:
        return {"number": command.numbers, "always": isinstance(command, c.Accept) and command.always}

    def clean_number(self) -> list[int]:
        numbers = [forms.IntegerField().clean(each) for each in self.given("number")]
        self.cleaned_data["numbers"] = tuple(numbers)
        return numbers


class Accept(_OfSiteGames):
    name, makes = "accept", c.Accept

    always = flag()

    def preview(self) -> Preview | None:
        return preview_accept(self.slug, self.command(), self.given("position"))


class Unaccept(ConsoleForm):
    name, makes = "unaccept", c.Unaccept

    fault = hidden()


class Ignore(_OfSiteGames):
    name, makes = "ignore", c.Ignore


class Settle(ConsoleForm):
    name, makes = "settle", c.Settle

    placing = forms.Field(widget=forms.MultipleHiddenInput)  # each as JSON

    def command(self) -> c.Settle:
        decided = [each for each in self.given("placing") if each]
        if not decided:
            raise BadInput("Every game was left for later, so nothing was changed.")
        try:
            return c.Settle(tuple(msgspec.json.decode(each, type=c.Placing) for each in decided))
        except msgspec.DecodeError:
            raise BadInput("That request was incomplete.") from None


class Forfeit(ConsoleForm):
    name, makes = "forfeit", c.Forfeit

    player = hidden()


FORMS = (Check, Sync, RecordHeldSync, SyncFile, Accept, Unaccept, Ignore, Settle, Forfeit)
