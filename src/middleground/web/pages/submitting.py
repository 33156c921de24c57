"""A page that is one form, outside the console."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from middleground.engine.errors import Refusal
from middleground.web.forms.base import Form
from middleground.web.problems import http_status

F = TypeVar("F", bound=Form)


def form_page(request: HttpRequest, kind: type[F], done: Callable[[F], HttpResponse], **initial: Any) -> HttpResponse:
    """Show a form, or give a valid one to `done`. After a mistake it keeps what was typed, and says what is wrong."""
    if request.method != "POST":
        return render(request, "form.html", {"form": kind(initial=initial)})
    form, status = kind(request.POST, request.FILES), 422
    if form.is_valid():
        try:
            return done(form)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = http_status(refusal)
    return render(request, "form.html", {"form": form}, status=status)
