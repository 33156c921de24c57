"""The owner's page: organisers, invitations, backups and stopping the app."""

import signal
import threading

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from middleground.app.access import accounts, tokens
from middleground.engine.errors import BadInput, Refusal
from middleground.store.backup import back_up
from middleground.store.database import connected
from middleground.web.addresses import hosted, link, origin
from middleground.web.console_request import signed_in
from middleground.web.problems import problem
from middleground.web.shortcut import make_shortcut


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def server(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise PermissionDenied("This page is the owner's.")
    if request.method == "POST":
        return _posted(request)
    sign_ins = {each.user_id: link(origin(request), each) for each in tokens.live("signin")}
    context = {
        "people": [(user, sign_ins.get(user.pk)) for user in User.objects.order_by("pk")],
        "invitations": [(each, link(origin(request), each)) for each in tokens.live("invite")],
        "hosted": hosted(),
        "database": connected().path,
    }
    return render(request, "server.html", context)


def _posted(request: HttpRequest) -> HttpResponse:
    what, name, confirmed = request.POST.get("do", ""), request.POST.get("name", ""), request.POST.get("confirmed")
    if what == "stop" and not hosted():
        threading.Timer(0.5, signal.raise_signal, [signal.SIGTERM]).start()  # once this page has gone out
        return problem(request, 200, "Middleground has stopped", "Everything is saved. You can close this tab.")
    try:
        if what == "close" and not confirmed:
            return _ask_before_closing(request, accounts.open_account(name))
        if what == "reopen" and not confirmed:
            return _ask_before_reopening(request, accounts.account(name))
        messages.success(request, _do_for_owner(what, name))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("server")


def _ask_before_closing(request: HttpRequest, user: User) -> HttpResponse:
    tournaments = [(row.name, len(tokens.player_tokens(row))) for row in accounts.run_by(user)]
    return render(request, "close_account.html", {"person": user, "tournaments": tournaments})


def _ask_before_reopening(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "reopen_account.html", {"person": user, "tournaments": user.tournaments.order_by("name")})


def _do_for_owner(what: str, name: str) -> str:
    match what:
        case "invite":
            tokens.issue("invite")
            return "Made an invitation. It works once, for a week."
        case "uninvite" if name.isalnum():
            invitation = tokens.live("invite").filter(nonce=name).first()
            if invitation:
                tokens.use_up(invitation)
                return "The invitation no longer works."
        case "link":
            tokens.issue("signin", accounts.open_account(name))
            return "Made a sign-in link. It works once, for an hour, and lets them choose a new password."
        case "unlink":
            tokens.revoke("signin", None, user=accounts.account(name))
            return "The sign-in link no longer works."
        case "close":
            accounts.set_active(accounts.account(name), False)
            return "The account is closed."
        case "reopen":
            accounts.set_active(accounts.account(name), True)
            return "The account is open. They can sign in again, and make new tokens and players' links."
        case "backup":
            return f"Backed up to {back_up(connected())}"
        case "shortcut" if not hosted():
            return f"Made {make_shortcut(connected())}. Double-click it to start Middleground."
    raise BadInput("Nothing was changed.")
