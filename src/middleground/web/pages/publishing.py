"""The guided page on which the owner sets publishing up, and any organiser sees how it goes."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from middleground.app.publishing.choices import replace_preview
from middleground.app.publishing.histories import AnotherHistory, Parting
from middleground.app.publishing.notes import setup_of, status_of
from middleground.app.publishing.publisher import is_behind
from middleground.app.publishing.repository import usual_address
from middleground.engine.errors import Refusal
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms.publishing import FORMS, Elsewhere, PublishingForm, ReplaceTheirs, SetUp, ToFolder
from middleground.web.pages.console import console_page
from middleground.web.problems import http_status


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def publishing(console: ConsoleRequest) -> HttpResponse:
    request, slug = console.request, console.row.slug
    if request.method != "POST":
        return _page(console)
    kind = FORMS.get(request.POST.get("do", ""))
    if not kind:
        raise Http404
    if kind.owners_only and not console.user.is_superuser:
        raise PermissionDenied("Only the owner of this Middleground sets publishing up.")
    form, status = kind(console, request.POST), 422
    if form.is_valid():
        try:
            if isinstance(form, ReplaceTheirs) and not form.given("confirmed"):
                return _another_history(console, form.parting(), form.local_folder(), replacing=True)
            messages.success(request, form.perform())
            return redirect("publishing", form.slug)
        except AnotherHistory as refusal:
            return _another_history(console, refusal.parting, form.local_folder())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = http_status(refusal)
    if not isinstance(form, SetUp | ToFolder):  # the page has no form of that kind to show them in
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
        return redirect("publishing", slug)
    form.drop_secrets()
    return _page(console, form, status)


def _another_history(
    console: ConsoleRequest, parting: Parting, folder: str | None, replacing: bool = False
) -> HttpResponse:
    """Where the two records part, with the choices; or, with `replacing`, the preview of that choice."""
    context = {
        "tab": "settings",
        "parting": parting,
        "folder": folder or "",
        "elsewhere": ToFolder(console) if folder else Elsewhere(console),
        "preview": replace_preview(parting) if replacing else None,
    }
    return console_page(console, "another_history", context, 200 if replacing else 409)


def _page(console: ConsoleRequest, refused: PublishingForm | None = None, status: int = 200) -> HttpResponse:
    slug = console.row.slug
    setup = setup_of(slug)
    context = {
        "tab": "settings",
        "setup": setup,
        "page": setup.page(slug),
        "status": status_of(slug),
        "behind": is_behind(console.row),
        "github": setup.repository.removesuffix(".git") if usual_address(setup.repository) else "",
        "set_up": refused if isinstance(refused, SetUp) else SetUp(console),
        "to_folder": refused if isinstance(refused, ToFolder) else ToFolder(console),
    }
    return console_page(console, "publishing", context, status)
