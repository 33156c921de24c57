"""Public pages and pictures are computed once for each revision of their tournament."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

import middleground
from middleground.app.odds import simulate_soon
from middleground.app.stored import load_row
from middleground.store import log as store

View = Callable[..., HttpResponse]


class AwaitingOdds(HttpResponse):
    """A page that lacks the odds so far."""


def public(view: View) -> View:
    """`view(stored, **parts of the address)` sees no request, so what it makes is the same for everybody."""

    @require_safe
    @wraps(view)
    def cached(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        row = store.find(slug)  # the one query
        etag = f'"{row.revision.hex}-{middleground.__version__}"'
        key = f"{view.__name__}:{slug}:{':'.join(map(str, parts.values()))}"[:200]
        kept, whole = cache.get(key, (None, None))
        if kept != etag:  # a tournament's readers take turns (see lanes.py), so only the first of a crowd computes
            whole = view(load_row(row).for_the_public(), **parts)
            cache.set(key, (etag, whole), timeout=None)
        if isinstance(whole, AwaitingOdds):
            # Begun any sooner, the odds would slow this page. Every visit asks, in case a simulation was killed.
            simulate_soon(slug)
        response: HttpResponse = get_conditional_response(request, etag) or whole
        response["ETag"], response["Cache-Control"] = etag, "no-cache"
        return response

    return cached
