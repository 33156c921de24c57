"""An organiser at their tournament's console."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from middleground.engine.tournament import Tournament
from middleground.services.accounts import run_by
from middleground.services.actions import Desk, Record
from middleground.store.log import find
from middleground.store.models import TournamentRow


@dataclass
class Visit:
    request: HttpRequest
    user: User
    row: TournamentRow

    @property
    def desk(self) -> Desk:
        return Desk(self.row.slug, self.user.username)

    @cached_property
    def record(self) -> Record:
        return self.desk.load()

    def look_again(self) -> None:
        vars(self).pop("record", None)

    @property
    def t(self) -> Tournament:
        return self.record.t


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def organisers_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """`view` gets a `Visit` in place of the request and the slug."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        user = signed_in(request)
        row = run_by(user).filter(slug=slug).first()
        if not row:
            find(slug)
            raise PermissionDenied("Only this tournament's organisers can open its console.")
        return view(Visit(request, user, row), **parts)

    return checked
