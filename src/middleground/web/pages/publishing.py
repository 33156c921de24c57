"""The guided page on which the owner sets publishing up, and any organiser sees how it goes."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from middleground.app.publishing.notes import setup_of, status_of
from middleground.app.publishing.publisher import is_behind
from middleground.app.publishing.repository import usual_address
from middleground.engine.errors import Refusal
from middleground.web import guards
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms.publishing import FORMS, PublishingForm, SetUp, ToFolder
from middleground.web.pages.console import console_page


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def publishing(console: ConsoleRequest) -> HttpResponse:
    request, slug = console.request, console.row.slug
    if request.method != "POST":
        return _page(console)
    if not (kind := FORMS.get(request.POST.get("do", ""))):
        raise Http404
    if kind.owners_only and not console.user.is_superuser:
        raise PermissionDenied("Only the owner of this Middleground sets publishing up.")
    form, status = kind(slug, request.POST), 422
    if form.is_valid():
        try:
            messages.success(request, form.perform())
            return redirect("publishing", slug)
        except Refusal as refusal:
            if not form.fields:
                messages.error(request, refusal.message)
                return redirect("publishing", slug)
            form.add_error(None, refusal.message)
            status = guards.status_of(refusal)
    form.drop_secrets()
    return _page(console, form, status)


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
        "set_up": refused if isinstance(refused, SetUp) else SetUp(slug),
        "to_folder": refused if isinstance(refused, ToFolder) else ToFolder(slug),
    }
    return console_page(console, "publishing", context, status)
