"""Whole addresses, for links that leave the browser."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from middleground.app.access.tokens import text_of
from middleground.store.models import Token

_PAGES = {"signin": "enter", "invite": "join", "player": "private"}


def hosted() -> bool:
    return bool(settings.MIDDLEGROUND_URL)


def origin(request: HttpRequest) -> str:
    return settings.MIDDLEGROUND_URL or f"{request.scheme}://{request.get_host()}"


def link(origin: str, token: Token) -> str:
    return origin + reverse(_PAGES[token.kind], args=[text_of(token)])
