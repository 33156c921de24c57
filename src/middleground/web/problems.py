"""The pages, and the API's replies, that say why a request was refused."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from middleground.engine.errors import Conflict, NotFound, Refusal, WrongPhase
from middleground.engine.text import quoted
from middleground.store.errors import StoreError, explanation
from middleground.web.addresses import hosted
from middleground.web.logs import log


class Throttled(Refusal):
    """Too many requests of a rationed kind."""


def http_status(refusal: Refusal) -> int:
    match refusal:
        case NotFound():
            return 404
        case Conflict() | WrongPhase():
            return 409
        case Throttled():
            return 429
        case StoreError():
            return 503
    return 422


def problem(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(render_to_string("problem.html", {"title": title, "message": message}), status=status)


def refused(request: HttpRequest, error: Exception) -> HttpResponse:
    """Answer a refusal, or an error of the database."""
    refusal = error if isinstance(error, Refusal) else explanation(error)
    message = refusal.message
    if isinstance(refusal, StoreError):
        cause = refusal.__cause__ if refusal is error else error
        log.error(f"{message} ({cause})" if cause else message)
        if hosted():  # the cause is for whoever runs the server
            message = "The database can't be used just now, and nothing was changed. Try again later."
    title = "Not found" if isinstance(refusal, NotFound) else "That didn't work"
    return problem(request, http_status(refusal), title, message)


def how_to_set_the_address() -> str:
    return (
        "If you run it, set MIDDLEGROUND_URL to the address in the browser, such as https://ring.example.org, and "
        f"start it again. It is now {settings.MIDDLEGROUND_URL or 'not set'}."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    own = (f"{request.scheme}://{request.get_host()}", settings.MIDDLEGROUND_URL)
    origin = request.headers.get("Origin")
    if origin is None or origin in own:
        message = "The form has expired, or cookies are off. Go back, reload the page and try again."
    else:
        message = f"The form came from {quoted(origin, 100)}. {how_to_set_the_address()}"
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
