"""Actions that read from Conquer Club, or settle what was read."""

from django import forms
from django.contrib import messages

from middleground.app.reminders import mark_posted
from middleground.app.site import sync
from middleground.app.site.chasing import forfeit_unjoined
from middleground.app.site.check import check
from middleground.conquerclub.api.addresses import games_address
from middleground.conquerclub.api.errors import SiteError
from middleground.engine.model.events import Events, Recorded
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words
from middleground.files.text import MAX_FILE
from middleground.present.views.narrative import tell
from middleground.web.forms.action import Action, hidden


class Check(Action):
    name = "check"
    page = "players"

    def perform(self) -> list[str]:
        checked = check(self.console.desk, sync.site_client(quick=True))
        self.console.stored = checked.change.after
        passing = [entry for entry in checked.entries if entry.verdict not in ("unknown", "fails", "unchecked")]
        lines = [f"{len(passing)} of {len(checked.entries)} may enter."]
        for verdict, words in (("fails", "Failing the entry rule"), ("unknown", "Not known to the site")):
            if names := [entry.name for entry in checked.entries if entry.verdict == verdict]:
                lines.append(f"{words}: {join_words(names, most=8)}.")
        return lines


class Sync(Action):
    name = "sync"

    dry_run = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def perform(self) -> list[str]:
        try:
            return self.report(sync.sync(self.console.desk, sync.site_client(quick=True), self.given("dry_run")))
        except SiteError as error:
            # Beside its button, since Today syncs unasked and shouldn't alarm.
            messages.error(self.console.request, error.message, "site")
            return []

    def report(self, synced: sync.Synced) -> list[str]:
        change = synced.change
        if self.given("dry_run"):
            winners = tell(change.after.t, tuple(event for event in change.events if isinstance(event, Recorded)))
            return [f"A sync would record {synced.summary}. Nothing was changed.", *winners]
        self.console.stored = change.after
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
        return self.report(sync.sync_files(self.console.desk, files))


class Accept(Action):
    name = "accept"

    number = forms.IntegerField(widget=forms.HiddenInput)

    def perform(self) -> list[str]:
        settle = sync.accept if self.name == "accept" else sync.ignore
        return self.told(settle(self.console.desk, [self.given("number")]))


class Ignore(Accept):
    name = "ignore"


class Forfeit(Action):
    name = "forfeit"

    player = hidden()

    def prepare(self) -> None:
        self.waiting = sync.last_report(self.console.stored).waiting

    def decide(self, t: Tournament) -> Events:
        return forfeit_unjoined(t, self.given("player"), self.waiting)


class Posted(Action):
    name = "posted"

    def perform(self) -> list[str]:
        mark_posted(self.console.stored, self.given("position"))
        return []
