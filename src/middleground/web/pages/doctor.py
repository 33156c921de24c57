"""The page that tries Conquer Club, for a tournament or before there is one."""

from base64 import b64encode
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from middleground.app.site.doctor import examine
from middleground.app.site.sync import site_client
from middleground.app.stored import StoredTournament
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.pages.console import console_page


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def alone(request: HttpRequest) -> HttpResponse:
    return render(request, "console/doctor.html", {"frame": "base.html", **_examined(request, None)})


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_only
def for_tournament(console: ConsoleRequest) -> HttpResponse:
    return console_page(console, "doctor", {"frame": "console/base.html", **_examined(console.request, console.stored)})


def _examined(request: HttpRequest, stored: StoredTournament | None) -> dict[str, Any]:
    """Try the site, if the button was pressed.

    The zip travels in the page, so it holds exactly the replies that were judged.
    """
    if request.method != "POST":
        return {}
    examination = examine(site_client(), stored)
    return {"examination": examination, "zip": b64encode(examination.zipped()).decode()}
