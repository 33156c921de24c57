"""The one view through which the console changes anything: a form, perhaps a preview, then the action."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from middleground.engine.errors import Refusal
from middleground.services.actions import Change, Moved
from middleground.views.consequences import loses_games
from middleground.views.sheet import Preview
from middleground.web.forms import mending, players, rounds, settings, site  # noqa: F401 - they fill ACTIONS
from middleground.web.forms.action import ACTIONS, Action
from middleground.web.guards import status_of
from middleground.web.pages.console import PAGES, console_page
from middleground.web.visit import Visit, organisers_only

LONGEST_MESSAGE = 500  # it travels in a cookie


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def act(visit: Visit, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    request, posted = visit.request, visit.request.method == "POST"
    form = (
        ACTIONS[name](visit, request.POST, request.FILES)
        if posted
        else ACTIONS[name](visit, initial=request.GET.dict())
    )
    if not posted and form.visible_fields():
        return _form_page(form)
    if not posted:  # a link to a preview
        form = ACTIONS[name](visit, request.GET)
    if not form.is_valid():
        return _refused(form, None)
    try:
        if not (posted and request.POST.get("confirmed") and form.given("position")) and (shown := form.preview()):
            return _preview_page(form, *shown)
        said = " ".join(form.perform()) if posted else ""
    except Refusal as refusal:
        return _refused(form, refusal)
    if said:
        messages.success(request, _shortened(said), "undoable" * (form.acted and name != "undo"))
    return _go_back(form)


def _refused(form: Action, refusal: Refusal | None) -> HttpResponse:
    """What was typed stays in its form. A button has none, so its page says what is wrong."""
    form.visit.__dict__.pop("record", None)  # it may be from before the log moved
    if refusal and isinstance(form, players.Signup) and form.given("read") and not isinstance(refusal, Moved):
        messages.error(form.visit.request, refusal.message)
        return _preview_page(form, *form.preview(), status=status_of(refusal))
    if form.visible_fields() and not isinstance(refusal, Moved):
        if refusal:
            form.add_error(None, refusal.message)
        return _form_page(form, status_of(refusal) if refusal else 422)
    messages.error(form.visit.request, _shortened(refusal.message if refusal else "That request was incomplete."))
    return _go_back(form)


def _form_page(form: Action, status: int = 200) -> HttpResponse:
    return console_page(form.visit, "form", {"form": form, "back": _back(form)}, status)


def _preview_page(form: Action, preview: Preview, planned: Change | None, status: int = 200) -> HttpResponse:
    visit = form.visit
    position = planned.before.position if planned else visit.record.position
    values = {key: value for key, value in form.cleaned_data.items() if value not in (None, "", False)}
    context = {
        "form": form,
        "preview": preview,
        "values": values | {"position": position},
        "back": _back(form),
        "offer_ruling": form.name == "correct" and planned and loses_games(planned.before.t, planned.after.t),
    }
    return console_page(visit, "preview", context, status)


def _back(form: Action) -> str:
    request = form.visit.request
    asked = request.POST.get("back") or request.GET.get("back", "")
    return asked if asked in PAGES else form.page


def _go_back(form: Action) -> HttpResponse:
    visit, page = form.visit, _back(form)
    if form.leaves:
        return redirect("home")
    if visit.request.headers.get("HX-Request"):
        return console_page(visit, page, PAGES[page](visit))
    return redirect(page, visit.row.slug)


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}… The rest is under History."
