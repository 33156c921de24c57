"""What every request passes through, and the pages that say why one was refused."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from middleground.engine.errors import Conflict, NotFound, Refusal, WrongPhase
from middleground.engine.text import quoted
from middleground.files.text import MAX_FILE, MEGABYTE
from middleground.store.database import require_the_same_file
from middleground.store.errors import StoreError, explanation
from middleground.store.export import MAX_ARCHIVE
from middleground.web.addresses import hosted
from middleground.web.logs import Handler, log

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
LARGEST_BODY = MAX_ARCHIVE + MEGABYTE


class Throttled(Refusal):
    """Too many requests of a rationed kind."""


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
        message = (
            f"This server doesn't answer to the name {quoted(request.META.get('HTTP_HOST', ''))}. {_what_to_set()}"
        )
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
    """Django would decode a form by any codec that it names, and PostgreSQL can't look up a NUL."""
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


def _what_to_set() -> str:
    return (
        "If you run it, set MIDDLEGROUND_URL to the address in the browser, such as https://ring.example.org, and "
        f"start it again. It is now {settings.MIDDLEGROUND_URL or 'not set'}."
    )


def status_of(refusal: Refusal) -> int:
    statuses = {NotFound: 404, Conflict: 409, WrongPhase: 409, Throttled: 429, StoreError: 503}
    return next((status for kind, status in statuses.items() if isinstance(refusal, kind)), 422)


class Refusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal | DatabaseError) else None


def refused(request: HttpRequest, error: Exception) -> HttpResponse:
    refusal = error if isinstance(error, Refusal) else explanation(error)
    message = refusal.message
    if isinstance(refusal, StoreError):
        cause = refusal.__cause__ if refusal is error else error
        log.error(f"{message} ({cause})" if cause else message)
        if hosted():  # the cause is for whoever runs the server
            message = "The database can't be used just now, and nothing was changed. Try again later."
    return problem(
        request, status_of(refusal), "Not found" if isinstance(refusal, NotFound) else "That didn't work", message
    )


def problem(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(render_to_string("problem.html", {"title": title, "message": message}), status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    own = (f"{request.scheme}://{request.get_host()}", settings.MIDDLEGROUND_URL)
    origin = request.headers.get("Origin", own[0])
    if origin not in own:
        message = f"The form came from {quoted(origin, 100)}. {_what_to_set()}"
        return problem(request, 403, "Nothing was changed", message)
    message = "The form has expired, or cookies are off. Go back, reload the page and try again."
    return problem(request, 403, "Nothing was changed", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "Not found", "There is no page at this address.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "Not yours to change", str(exception) or "Your account may not do that.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 400, "That didn't work", "The request was malformed or too large. Nothing was changed.")


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(
        request, 500, "Something went wrong", "The details are in the server's log. No half-done change is kept."
    )
