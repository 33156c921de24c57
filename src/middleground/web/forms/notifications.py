"""The ways to be notified that the guided page offers. Each form makes an Apprise address of what is typed."""

import re
from typing import Any
from urllib.parse import quote, urlencode

from django import forms

from middleground.web.forms.base import Form


def _secret(label: str) -> forms.CharField:
    """A field that can be read as it is typed, and is never sent back to the browser."""
    widget = forms.PasswordInput({"type": "text", "autocomplete": "off", "spellcheck": "false"})
    return forms.CharField(label=label, widget=widget)


class Way(Form):
    """One way to be notified. It is posted with its `name` as the field `do`."""

    name = ""

    def __init__(self, *data: Any) -> None:
        super().__init__(*data)
        self.auto_id = f"{self.name}-%s"

    def apprise_address(self) -> str:
        return str(self.given("address"))


class Phone(Way):
    name, title = "phone", "On your phone"

    topic = _secret("The topic’s name")

    def clean_topic(self) -> str:
        if not re.fullmatch(r"[A-Za-z0-9_-]{12,64}", self.given("topic")):
            raise forms.ValidationError("Use 12 to 64 letters, digits and hyphens, with no spaces or accents.")
        return str(self.given("topic"))

    def apprise_address(self) -> str:
        return f"ntfys://ntfy.sh/{self.given('topic')}?mode=cloud"


class Discord(Way):
    name, title = "discord", "In Discord"

    address = _secret("The webhook’s URL")

    def clean_address(self) -> str:
        if "/api/webhooks/" not in self.given("address"):
            raise forms.ValidationError("That is not a webhook’s URL. One begins https://discord.com/api/webhooks/")
        return str(self.given("address"))


class Email(Way):
    name, title = "email", "By e-mail"

    email = forms.EmailField(label="Your e-mail address")
    password = forms.CharField(label="The app password", widget=forms.PasswordInput({"autocomplete": "off"}))
    server = forms.CharField(
        label="Outgoing (SMTP) server", required=False, help_text="Leave it empty for Gmail, Yahoo or Fastmail."
    )

    def apprise_address(self) -> str:
        email = self.given("email")
        password = quote(self.given("password"))  # Apprise unquotes it twice
        values = {"user": email, "pass": password, "from": email, "to": email}
        if self.given("server"):
            values["smtp"] = self.given("server")
        return f"mailtos://{email.rpartition('@')[2]}?{urlencode(values, quote_via=quote)}"


class Other(Way):
    name, title = "other", "Some other way"

    address = _secret("An Apprise address")


WAYS: dict[str, type[Way]] = {way.name: way for way in (Phone, Discord, Email, Other)}
