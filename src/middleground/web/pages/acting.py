"""The one view through which the console changes anything: a form, perhaps a preview, then the action.

1. A GET shows the form. One with no visible field is a link straight to its preview.
2. A POST of a form that has a preview keeps its values in the session, and redirects to `?preview=KEY`.
3. A POST that is `confirmed`, or that needs no preview, is performed. The browser goes back to its page with a message.
"""

import secrets
from contextlib import suppress
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from middleground.app.commands import require_same_preview
from middleground.app.stored import ChangedSincePreview
from middleground.engine.errors import Refusal, Suggestion
from middleground.present.sheet import Preview
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms.base import ConsoleForm, form_values
from middleground.web.forms.catalogue import FORMS
from middleground.web.pages.console import PAGES, console_page
from middleground.web.problems import http_status

KEPT_PREVIEWS = 4
LONGEST_MESSAGE = 500  # it travels in a cookie


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def act(console: ConsoleRequest, name: str) -> HttpResponse:
    if name not in FORMS:
        raise Http404
    request, posted = console.request, console.request.method == "POST"
    if posted:
        form = FORMS[name](console, request.POST, request.FILES)
    elif "preview" in request.GET:
        kept = request.session.get("previews", {}).get(request.GET["preview"])
        if kept is None:
            messages.error(request, "That preview is no longer kept, and nothing was changed by it. Ask for it again.")
            return redirect(FORMS[name].page, console.row.slug)
        form = FORMS[name](console, QueryDict(kept))
    else:
        form = FORMS[name](console, initial=request.GET.dict())
        if form.visible_fields():
            return _form_page(form)
        form = FORMS[name](console, request.GET)  # a link to a preview
    return _preview_or_perform(form, posted)


def _preview_or_perform(form: ConsoleForm, posted: bool) -> HttpResponse:
    request = form.console.request
    if not form.is_valid():
        return _refused(form, None)
    confirmed = posted and request.POST.get("confirmed") and form.given("position")
    try:
        preview = None if confirmed else form.preview()
        if preview:
            return _go_to_preview(form, preview) if posted else _preview_page(form, preview)
        if confirmed and request.POST.get("fingerprint"):
            require_same_preview(request.POST["fingerprint"], form.preview())
        said = " ".join(form.perform()) if posted else ""
    except Refusal as refusal:
        return _refused(form, refusal)
    if said:
        undoable = form.executed and form.executed.events
        messages.success(request, _shortened(said), "undoable" if undoable else "")
    return _go_back(form)


def _refused(form: ConsoleForm, refusal: Refusal | None) -> HttpResponse:
    """Say what is wrong: in the form or the preview, with what was typed, or for a mere button on its page.

    With no `refusal`, it is the form's own fields that are invalid.
    """
    request = form.console.request
    status = http_status(refusal) if refusal else 422
    form.console.look_again()
    suggestion = refusal.suggestion if refusal else None
    if not form.visible_fields():
        messages.error(request, _shortened(refusal.message if refusal else "That request was incomplete."))
        return _go_back(form, suggestion)
    if isinstance(refusal, ChangedSincePreview):
        form.catch_up()
    if refusal and (request.POST.get("confirmed") or "preview" in request.GET):
        with suppress(Refusal):
            preview = form.preview()
            if preview:
                messages.error(request, refusal.message)
                return _preview_page(form, preview, status)
    if refusal:
        form.add_error(None, refusal.message)
    return _form_page(form, status, suggestion)


def _form_page(form: ConsoleForm, status: int = 200, suggestion: Suggestion | None = None) -> HttpResponse:
    return console_page(form.console, "form", {"form": form, "back": _back(form), "suggestion": suggestion}, status)


def _go_to_preview(form: ConsoleForm, preview: Preview) -> HttpResponse:
    """Redirect to a preview. It has an address of its own, so that Back and Reload never send a form again."""
    request, key = form.console.request, secrets.token_hex(4)
    values = urlencode(form_values(form.cleaned_data | {"position": preview.position}))
    previews = {**request.session.get("previews", {}), key: values}
    request.session["previews"] = dict(list(previews.items())[-KEPT_PREVIEWS:])
    address = f"{request.path}?preview={key}&back={_back(form)}"
    return HttpResponse(headers={"HX-Redirect": address}) if request.headers.get("HX-Request") else redirect(address)


def _preview_page(form: ConsoleForm, preview: Preview, status: int = 200) -> HttpResponse:
    values = form.cleaned_data | {"position": preview.position, "fingerprint": preview.fingerprint}
    context = {"form": form, "preview": preview, "values": values, "back": _back(form)}
    return console_page(form.console, "preview", context, status)


def _back(form: ConsoleForm) -> str:
    request = form.console.request
    asked = request.POST.get("back") or request.GET.get("back", "")
    return asked if asked in PAGES else form.page


def _go_back(form: ConsoleForm, suggestion: Suggestion | None = None) -> HttpResponse:
    """Go back to the form's page. A suggestion can't travel with a redirect, so with one the page is shown at once."""
    console, page = form.console, _back(form)
    if form.leaves:
        return redirect("home")
    if suggestion or console.request.headers.get("HX-Request"):
        return console_page(console, page, PAGES[page](console) | {"suggestion": suggestion})
    anchor = form.anchor() if form.executed else ""
    return redirect(reverse(page, args=[form.slug]) + (f"#{anchor}" if anchor else ""))


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}… The rest is under History."
