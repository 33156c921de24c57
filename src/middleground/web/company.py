"""Whether the owner has the app to themselves. If so, pages put accounts, tokens and hosting to one side."""

from collections.abc import Callable
from functools import cache

from django.contrib.auth.models import User
from django.http import HttpRequest

from middleground.web.addresses import hosted


def alone() -> bool:
    """Nobody else can reach the app, and nobody else has an account."""
    return not hosted() and not User.objects.filter(is_superuser=False).exists()


def for_templates(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """The function itself, so that only a page which asks reads the database."""
    return {"alone": cache(alone)}
