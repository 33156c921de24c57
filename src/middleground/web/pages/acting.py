"""The one view through which the console changes anything: a form, perhaps a preview, then the action."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from middleground.app.actions import Change, Moved
from middleground.engine.errors import Refusal
from middleground.present.corrections import loses_games
from middleground.present.sheet import Preview
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms import (
    access,  # noqa: F401 - they fill ACTIONS
    corrections,  # noqa: F401 - they fill ACTIONS
    players,  # noqa: F401 - they fill ACTIONS
    rounds,  # noqa: F401 - they fill ACTIONS
    settings,  # noqa: F401 - they fill ACTIONS
    site,  # noqa: F401 - they fill ACTIONS
)
from middleground.web.forms.action import ACTIONS, Action
from middleground.web.guards import status_of
from middleground.web.pages.console import PAGES, console_page

LONGEST_MESSAGE = 500  # it travels in a cookie


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def act(console: ConsoleRequest, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    request, posted = console.request, console.request.method == "POST"
    form = (
        ACTIONS[name](console, request.POST, request.FILES)
        if posted
        else ACTIONS[name](console, initial=request.GET.dict())
    )
    if not posted and form.visible_fields():
        return _form_page(form)
    if not posted:  # a link to a preview
        form = ACTIONS[name](console, request.GET)
    if not form.is_valid():
        return _refused(form, None)
    try:
        if not (posted and request.POST.get("confirmed") and form.given("position")) and (shown := form.preview()):
            return _preview_page(form, *shown)
        said = " ".join(form.perform()) if posted else ""
    except Refusal as refusal:
        return _refused(form, refusal)
    if said:
        messages.success(request, _shortened(said), "undoable" * form.acted)
    return _go_back(form)


def _refused(form: Action, refusal: Refusal | None) -> HttpResponse:
    """What was typed stays in its form or preview. A button has neither, so its page says what is wrong."""
    request, status = form.console.request, status_of(refusal) if refusal else 422
    form.console.look_again()
    if not form.visible_fields():
        messages.error(request, _shortened(refusal.message if refusal else "That request was incomplete."))
        return _go_back(form)
    if isinstance(refusal, Moved):
        form.catch_up()
    if refusal and request.POST.get("confirmed"):
        with suppress(Refusal):
            if shown := form.preview():
                messages.error(request, refusal.message)
                return _preview_page(form, *shown, status=status)
    if refusal:
        form.add_error(None, refusal.message)
    return _form_page(form, status)


def _form_page(form: Action, status: int = 200) -> HttpResponse:
    return console_page(form.console, "form", {"form": form, "back": _back(form)}, status)


def _preview_page(form: Action, preview: Preview, planned: Change | None, status: int = 200) -> HttpResponse:
    console = form.console
    position = planned.before.position if planned else console.stored.position
    values = {key: value for key, value in form.cleaned_data.items() if value not in (None, "", False)}
    context = {
        "form": form,
        "preview": preview,
        "values": values | {"position": position},
        "back": _back(form),
        "offer_ruling": planned and loses_games(planned.before.t, planned.after.t),
    }
    return console_page(console, "preview", context, status)


def _back(form: Action) -> str:
    request = form.console.request
    asked = request.POST.get("back") or request.GET.get("back", "")
    return asked if asked in PAGES else form.page


def _go_back(form: Action) -> HttpResponse:
    console, page = form.console, _back(form)
    if form.leaves:
        return redirect("home")
    if console.request.headers.get("HX-Request"):
        return console_page(console, page, PAGES[page](console))
    return redirect(page, console.row.slug)


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}… The rest is under History."
