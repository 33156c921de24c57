"""Signing in, joining and one's own account. There is no default password and no open registration."""

import time
from math import ceil

from django.contrib import auth, messages
from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from middleground.app.access import accounts, tokens
from middleground.engine.errors import AgainstRules, BadInput, NotFound
from middleground.engine.text import name_key, plural
from middleground.store.rate_limits import reset_allowance, use_allowance
from middleground.web.addresses import hosted
from middleground.web.console_request import signed_in
from middleground.web.forms.accounts import Account, ChoosePassword, Enter, Join, SignIn
from middleground.web.forms.base import Form
from middleground.web.pages.submitting import form_page
from middleground.web.problems import Throttled

WINDOW = 15 * 60
# One address soon stops; a name is locked only by many, so that a stranger can't easily lock its owner out.
TRIES_FOR_NAME_AT_ADDRESS, TRIES_AT_ADDRESS, TRIES_FOR_NAME = 5, 30, 50


def sign_in(request: HttpRequest) -> HttpResponse:
    def check(form: SignIn) -> HttpResponse:
        user = _authenticate(request, form.given("name"), form.given("password"))
        if not user:
            raise BadInput("That name and password don't match.")
        if not user.is_active:
            raise AgainstRules("Your password is right, but your account is closed. Ask the owner to reopen it.")
        auth.login(request, user)
        onward = request.GET.get("next", "")
        return redirect(onward if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None) else "home")

    return form_page(request, SignIn, check)


def _authenticate(request: HttpRequest, name: str, password: str) -> User | None:
    """Give the account, open or closed, if this is its password. Each kind of wrong guess takes equally long."""
    known = accounts.find_account(name)
    # Guesses are counted against the stored password, so a new one starts with none.
    guessed = f"{name_key(name)} {known.password if known else ''}"
    name_at_address = f"{_at_address(request)} for {guessed}"
    rations = {
        name_at_address: TRIES_FOR_NAME_AT_ADDRESS,
        _at_address(request): TRIES_AT_ADDRESS,
        f"for {guessed}": TRIES_FOR_NAME,
    }
    for ration, most in rations.items():
        wait = use_allowance(ration, most, WINDOW)
        if wait:
            minutes = plural(ceil(wait / 60), "minute")
            raise Throttled(f"Too many attempts. Try again in {minutes}, or choose a new password by a sign-in link.")
    user = AllowAllUsersModelBackend().authenticate(request, known.username if known else name, password)
    if user:
        reset_allowance(name_at_address)
    return user


def _at_address(request: HttpRequest) -> str:
    return f"at {request.META.get('REMOTE_ADDR', '')}"


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


@require_http_methods(["GET", "POST"])
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Sign in by a link. It leads on to choosing a password, unless it is the one that the app opens as it starts."""
    found = tokens.find("signin", token)
    if found and hosted() and request.method == "GET":  # or a chat's preview of the link would use it up
        return render(request, "form.html", {"form": Enter()})
    if found and found.user and found.user.is_active and tokens.use_up(found):
        if request.user != found.user:  # signing in afresh would expire the forms in their other tabs
            auth.login(request, found.user)
        request.session["linked_at"] = time.time()
        reset_allowance(_at_address(request))
        return redirect("home" if "start" in request.GET else f"{reverse('account')}?password")
    if not request.user.is_authenticated:
        raise NotFound("This sign-in link has been used or has expired. Start Middleground again, or ask for another.")
    return redirect("home")


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = tokens.find("invite", token)
    if not invitation:
        raise NotFound("This invitation has been used or has expired. Ask for another.")

    def create(form: Join) -> HttpResponse:
        auth.login(request, accounts.join(invitation, form.given("name"), form.given("password")))
        return redirect("home")

    return form_page(request, Join, create)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    by_link = time.time() - request.session.get("linked_at", 0) < WINDOW or not user.has_usable_password()

    def change(form: Form) -> HttpResponse:
        if form.given("password") and not by_link and not _authenticate(request, user.username, form.given("current")):
            raise BadInput("To change your password, give the current one.")
        accounts.rename_account(user, form.given("name"))
        if form.given("password"):
            accounts.change_password(user, form.given("password"))
            auth.update_session_auth_hash(request, user)
        messages.success(request, "Your new password is set." if form.given("password") else "Saved.")
        return redirect("home")

    kind = ChoosePassword if by_link and "password" in request.GET else Account
    return form_page(request, kind, change, name=user.username)
