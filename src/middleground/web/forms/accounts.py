"""Forms for signing in and for an account."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from middleground.web.forms.base import Form


def _password(label: str, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=200, widget=widget, **options)


def _name(help_text: str = "") -> forms.CharField:
    return forms.CharField(max_length=150, help_text=help_text, widget=forms.TextInput({"autocomplete": "username"}))


class SignIn(Form):
    title, button = "Sign in", "Sign in"
    intro = (
        "For organisers. Forgotten your password? Ask this server's owner for a sign-in link, which lets you choose a "
        "new one. If you are the owner, start Middleground again on your own computer and it opens signed in; on a "
        "hosted server, run “middleground signin”."
    )

    name = _name()
    password = _password("Password", "current-password")


class Enter(Form):
    title, button = "Sign in by this link", "Sign in"
    intro = "It works once. Next, you can choose a new password."


class Join(Form):
    title, button = "You are invited to organise", "Create my account"

    name = _name("The log shows it beside what you do. Your name on the site is a good choice.")
    password = _password("Password", "new-password", validators=[validate_password], help_text="10 characters or more.")


class ChoosePassword(Form):
    title, button = "Choose a password", "Set my password"
    intro = "You are signed in. The link won't work again, so choose a password for next time. It replaces any old one."

    name = _name("You sign in with it, and the log shows it beside what you do.")
    password = _password(
        "New password", "new-password", validators=[validate_password], help_text="10 characters or more."
    )


class Account(Form):
    title = "Your name and password"

    name = _name("The log shows it beside what you do.")
    password = _password(
        "New password", "new-password", validators=[validate_password], required=False, help_text="Empty keeps it."
    )
    current = _password(
        "Current password", "current-password", required=False, help_text="Not needed just after signing in by a link."
    )
