"""One line for each request, with no token in it."""

import logging
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from middleground.app.access.tokens import PREFIX

Handler = Callable[[HttpRequest], HttpResponse]

_TOKEN = re.compile(rf"{PREFIX}\w{{16,}}|(?<=/p/)[^/\s]+(?=/?(?:\s|$))")

log = logging.getLogger("middleground")


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("<token>", super().format(record))


def start_logging(requests: bool) -> None:
    """Log to standard error: every request or, without `requests`, only trouble."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO if requests else logging.WARNING)
    for repeating in ("django.request", "waitress.queue"):
        logging.getLogger(repeating).setLevel(logging.ERROR)


def log_requests(respond: Handler) -> Handler:
    def logged(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = respond(request)
        path = request.path[:200].encode("unicode_escape").decode()
        spent = 1000 * (time.perf_counter() - began)
        log.info(
            "%s %s %s %d %.0f ms", request.META.get("REMOTE_ADDR"), request.method, path, response.status_code, spent
        )
        return response

    return logged
