"""The forms of the publishing page. Each is posted with its `name` as the field `do`."""

from collections.abc import Callable
from typing import Any

from django import forms

from middleground.app.publishing import choices, publisher
from middleground.app.publishing.histories import Parting
from middleground.app.publishing.notes import setup_of
from middleground.app.publishing.repository import read_address, read_folder, read_repository, usual_address
from middleground.app.publishing.tokens import has_token
from middleground.engine.errors import BadInput
from middleground.web.console_request import ConsoleRequest
from middleground.web.forms.base import Form, folder_field
from middleground.web.static_site import render_site

PUBLISHED = "Published. The host may take a minute or two to show it."


class PublishingForm(Form):
    name = ""
    owners_only = True

    def __init__(self, console: ConsoleRequest, *data: Any) -> None:
        super().__init__(*data)
        self.auto_id = f"{self.name}-%s"
        self.console = console
        self.slug = console.row.slug

    def perform(self) -> str:
        """Gives what to tell the organiser."""
        raise NotImplementedError

    def local_folder(self) -> str | None:
        """The folder on this computer that it is about. None stands for the repository."""
        return self.cleaned_data.get("folder") or None

    def drop_secrets(self) -> None:
        """Take any secret out of what was typed, before the form is shown again."""


class SetUp(PublishingForm):
    name, button = "set-up", "Save and publish"

    repository = forms.CharField(label="The repository’s address", help_text="Such as https://github.com/ann/ring")
    token = forms.CharField(
        required=False,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="It stays on this computer, outside the database and its backups, and is never shown again.",
    )
    address = forms.CharField(
        label="The pages’ address, if it is not GitHub’s usual one",
        required=False,
        help_text="For another host or your own domain: where the gh-pages branch appears. Posts link to it.",
    )
    git_folder = forms.CharField(
        label="Its folder in the repository",
        required=False,
        help_text="Leave it empty for the tournament’s short name.",
    )
    automatic = forms.BooleanField(label="Publish by itself when something has changed", required=False)

    def __init__(self, console: ConsoleRequest, *data: Any) -> None:
        super().__init__(console, *data)
        setup = setup_of(self.slug)
        own_address = "" if setup.address == usual_address(setup.repository) else setup.address
        self.initial.update(
            repository=setup.repository, address=own_address, automatic=setup.automatic or not setup.repository
        )
        self.initial["git_folder"] = setup.folder
        if has_token(setup.repository):
            self.fields["token"].help_text = "One is stored for this repository. Leave this empty to keep it."

    def perform(self) -> str:
        publisher.set_up(self.slug, render_site, **self.cleaned_data)
        return PUBLISHED

    def drop_secrets(self) -> None:
        """Keep only what reads as an address or a folder, since a token may have been typed in any field."""
        token = self.data.get("token", "").strip()
        kept = {"automatic": self.data.get("automatic", "")}
        readers: dict[str, Callable[[str], str]] = {
            "repository": lambda text: read_repository(text).url,
            "address": read_address,
            "git_folder": read_folder,
        }
        for name, read in readers.items():
            try:
                text = read(self.data.get(name, ""))
            except BadInput:
                continue
            kept[name] = "" if token and token in text else text
        self.data = kept


class PublishNow(PublishingForm):
    name, owners_only = "now", False

    def perform(self) -> str:
        if publisher.publish(self.slug, render_site):
            return PUBLISHED
        return "The published pages are up to date."


class Stop(PublishingForm):
    name = "stop"

    def perform(self) -> str:
        publisher.stop(self.slug)
        return "Publishing is off. What was published stays where it is."


class ToFolder(PublishingForm):
    name, button = "folder", "Write the pages"

    folder = folder_field("A folder on the computer that runs Middleground. It is created if need be.")

    def perform(self) -> str:
        return f"Written. The front page is {publisher.to_folder(self.slug, self.given('folder'), render_site)}"


class Elsewhere(PublishingForm):
    name = "elsewhere"

    git_folder = forms.CharField(label="Another folder in the repository", help_text="Such as winter-ring-2027")

    def perform(self) -> str:
        publisher.set_up(self.slug, render_site, setup_of(self.slug).repository, git_folder=self.given("git_folder"))
        return PUBLISHED


class AboutTheirs(PublishingForm):
    """A choice about the other history that is published in a place."""

    folder = folder_field("", required=False)
    seen = forms.CharField()  # the fingerprint of the record that the page showed

    def parting(self) -> Parting:
        return choices.look(self.slug, self.local_folder(), self.given("seen"))


class ImportTheirs(AboutTheirs):
    name = "import-theirs"

    def perform(self) -> str:
        own, folder = self.slug, self.local_folder()
        self.slug = choices.import_theirs(own, folder, self.parting(), self.console.user.pk)
        return choices.imported_words(own, self.slug, folder)


class ReplaceTheirs(AboutTheirs):
    name = "replace"

    confirmed = forms.BooleanField(required=False)

    def perform(self) -> str:
        kept = choices.replace_theirs(self.slug, self.local_folder(), self.parting(), render_site)
        return f"Replaced. The record that was there is in {kept}" if kept else "Replaced."


FORMS = {form.name: form for form in (SetUp, PublishNow, Stop, ToFolder, Elsewhere, ImportTheirs, ReplaceTheirs)}
