"""An organiser at their tournament's console."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from middleground.app.access.accounts import run_by
from middleground.app.stored import StoredTournament, load
from middleground.engine.model.tournament import Tournament
from middleground.store.log import find
from middleground.store.models import TournamentRow


@dataclass
class ConsoleRequest:
    request: HttpRequest
    user: User
    row: TournamentRow

    @cached_property
    def stored(self) -> StoredTournament:
        return load(self.row.slug)

    @property
    def by(self) -> str:
        return self.user.username

    def look_again(self) -> None:
        vars(self).pop("stored", None)

    @property
    def t(self) -> Tournament:
        return self.stored.t


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def organisers_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """`view` gets a `ConsoleRequest` in place of the request and the slug."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        user = signed_in(request)
        row = run_by(user).filter(slug=slug).first()
        if not row:
            find(slug)
            raise PermissionDenied("Only this tournament's organisers can open its console.")
        return view(ConsoleRequest(request, user, row), **parts)

    return checked
