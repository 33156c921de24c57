"""For a monitor or a load balancer."""

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

import middleground


def instance() -> str:
    """A name that is the same for every process with this secret key, and says nothing about the key."""
    return salted_hmac("middleground.instance", "", algorithm="sha256").hexdigest()[:12]


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM middleground_tournament LIMIT 1")
    except Error:
        return JsonResponse({"status": "the database doesn't answer"}, status=503)
    return JsonResponse({"status": "ok", "version": middleground.__version__, "instance": instance()})
