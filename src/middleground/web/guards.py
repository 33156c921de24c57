"""The middleware that every request passes through: checks before the view, and headers and refusals after it."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from middleground.engine.errors import Refusal
from middleground.engine.text import quoted
from middleground.files.text import MAX_FILE, MEGABYTE
from middleground.store.database import require_the_same_file
from middleground.store.errors import StoreError
from middleground.store.export import MAX_ARCHIVE
from middleground.web.logs import Handler, log
from middleground.web.problems import bad_request, how_to_set_the_address, problem, refused

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
LARGEST_BODY = MAX_ARCHIVE + MEGABYTE


def guard(respond: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        response = _wrong_host(request) or _too_large(request) or _malformed(request)
        response = response or _another_database(request) or respond(request)
        if request.headers.get("HX-Request") and response.get("Location", "").startswith(reverse("sign-in")):
            response = HttpResponse(headers={"HX-Refresh": "true"})  # the whole page asks, and comes back here
        response["Content-Security-Policy"] = POLICY
        response.setdefault("Cache-Control", "no-store")
        return response

    return guarded


def _wrong_host(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        name = quoted(request.META.get("HTTP_HOST", ""))
        message = f"This server doesn't answer to the name {name}. {how_to_set_the_address()}"
        log.warning(message)
        return HttpResponse(message, "text/plain; charset=utf-8", 400, headers={"X-Content-Type-Options": "nosniff"})
    return None


def _too_large(request: HttpRequest) -> HttpResponse | None:
    if request.path == "/import/":
        limit = LARGEST_BODY
    elif "/console/do/" in request.path or request.path == "/take-over/":
        limit = MAX_FILE + MEGABYTE
    else:
        limit = MEGABYTE
    length = str(request.META.get("CONTENT_LENGTH") or "")
    if length.isdecimal() and int(length) > limit:
        stated = max(limit // MEGABYTE - 1, 1)  # the rest is for the form around a file
        return problem(request, 413, "Too large", f"That is more than this page takes: the limit is {stated} MB.")
    return None


def _malformed(request: HttpRequest) -> HttpResponse | None:
    """Refuse a charset other than UTF-8, or a NUL in a cookie.

    Django would decode a form by any codec that it names, and PostgreSQL can't look up a NUL.
    """
    odd_charset = (request.content_params or {}).get("charset", "utf-8").lower() not in ("utf-8", "utf8")
    if odd_charset or any("\0" in value for value in request.COOKIES.values()):
        return bad_request(request, ValueError())
    return None


def _another_database(request: HttpRequest) -> HttpResponse | None:
    if request.path.startswith(str(settings.STATIC_URL)):  # the page that says so needs its style
        return None
    try:
        require_the_same_file()
    except StoreError as refusal:
        return refused(request, refusal)
    return None


class Refusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal | DatabaseError) else None
