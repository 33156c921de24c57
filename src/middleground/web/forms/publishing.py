"""The forms of the publishing page. Each is posted with its `name` as the field `do`."""

from typing import Any

from django import forms

from middleground.app.publishing import publisher
from middleground.app.publishing.notes import setup_of
from middleground.app.publishing.repository import read_address, read_repository, usual_address
from middleground.app.publishing.tokens import has_token
from middleground.engine.errors import BadInput
from middleground.web.forms.base import Form, folder_field
from middleground.web.static_site import render_site


class PublishingForm(Form):
    name = ""
    owners_only = True

    def __init__(self, slug: str, *data: Any) -> None:
        super().__init__(*data)
        self.auto_id = f"{self.name}-%s"
        self.slug = slug

    def perform(self) -> str:
        """Gives what to tell the organiser."""
        raise NotImplementedError

    def drop_secrets(self) -> None:
        """Before the form is shown again."""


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
    automatic = forms.BooleanField(label="Publish by itself when something has changed", required=False)

    def __init__(self, slug: str, *data: Any) -> None:
        super().__init__(slug, *data)
        setup = setup_of(slug)
        own_address = "" if setup.address == usual_address(setup.repository) else setup.address
        self.initial.update(
            repository=setup.repository, address=own_address, automatic=setup.automatic or not setup.repository
        )
        if has_token(setup.repository):
            self.fields["token"].help_text = "One is stored for this repository. Leave this empty to keep it."

    def perform(self) -> str:
        publisher.set_up(self.slug, render_site, **self.cleaned_data)
        return "Published. The host may take a minute or two to show it."

    def drop_secrets(self) -> None:
        """A token may have been typed in any field, so only what reads as an address is kept."""
        token = self.data.get("token", "").strip()
        kept = {"automatic": self.data.get("automatic", "")}
        for name, read in (("repository", lambda text: read_repository(text).url), ("address", read_address)):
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
            return "Published. The host may take a minute or two to show it."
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


FORMS = {form.name: form for form in (SetUp, PublishNow, Stop, ToFolder)}
