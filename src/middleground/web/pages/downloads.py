"""What only a tournament's organisers can download."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from middleground.app.agenda.calendar import calendar_of
from middleground.app.tournaments.exports import export
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.pages.public import download


@require_safe
@organisers_only
def whole_export(console: ConsoleRequest) -> HttpResponse:
    """Unlike the public export, it has the words that were taken back."""
    return download(export(console.stored), "application/json", f"{console.row.slug}.json")


@require_safe
@organisers_only
def calendar(console: ConsoleRequest) -> HttpResponse:
    return download(calendar_of(console.stored), "text/calendar; charset=utf-8", f"{console.row.slug}.ics")
