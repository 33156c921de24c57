"""The guided page on which the owner sets notifications up, and any organiser sees how they go."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from middleground.app.watching import notifying
from middleground.app.watching.addresses import address_of
from middleground.engine.errors import Refusal
from middleground.store.database import connected
from middleground.web.addresses import hosted
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms.notifications import WAYS, Way
from middleground.web.pages.console import console_page
from middleground.web.startup import start_with_computer, starts_with_computer, stop_starting_with_computer


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def notifications(console: ConsoleRequest) -> HttpResponse:
    request = console.request
    if request.method != "POST":
        return _page(console)
    if not console.user.is_superuser:
        raise PermissionDenied("Only the owner of this Middleground sets notifications up.")
    what = request.POST.get("do", "")
    if what in WAYS:
        return _set_up(console, WAYS[what](request.POST))
    try:
        messages.success(request, _do(console, what))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("notifications", console.row.slug)


def _set_up(console: ConsoleRequest, form: Way) -> HttpResponse:
    if form.is_valid():
        try:
            messages.success(console.request, notifying.try_and_turn_on(console.stored, form.apprise_address()))
            return redirect("notifications", console.row.slug)
        except Refusal as refusal:
            form.add_error(None, f"{refusal.message} Nothing was changed.")
    return _page(console, form)


def _do(console: ConsoleRequest, what: str) -> str:
    match what:
        case "test":
            return notifying.send_test(console.stored)
        case "off":
            notifying.turn_off(console.row.slug)
            return "Notifications are off, and the address is forgotten."
        case "startup" if _is_own_computer():
            start_with_computer(connected())
            return "Middleground will start whenever you sign in to this computer."
        case "no-startup" if _is_own_computer():
            stop_starting_with_computer(connected())
            return "Middleground no longer starts with the computer."
    raise Http404


def _page(console: ConsoleRequest, refused: Way | None = None) -> HttpResponse:
    address = address_of(console.row.slug)
    open_way = "" if address else "phone"
    context = {
        "tab": "settings",
        "service": address.service if address else "",
        "status": notifying.status_of(console.row.slug),
        "ways": [refused if isinstance(refused, way) else way() for way in WAYS.values()],
        "open_way": refused.name if refused else open_way,
        "own_computer": _is_own_computer(),
        "starts": starts_with_computer(connected()),
    }
    return console_page(console, "notifications", context, 422 if refused else 200)


def _is_own_computer() -> bool:
    return not hosted() and connected().path is not None
