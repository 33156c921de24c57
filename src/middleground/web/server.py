"""The production server: waitress, on one address."""

import http.client
import json
import os
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from middleground.app.access.accounts import owner
from middleground.app.access.tokens import issue
from middleground.app.odds import SIMULATING
from middleground.app.publishing.publisher import publishing_job
from middleground.app.watching.watch import WATCHING
from middleground.app.worker import working
from middleground.engine.errors import BadInput
from middleground.store.database import connected
from middleground.web import DEFAULT_PORT
from middleground.web.addresses import hosted, link
from middleground.web.guards import LARGEST_BODY
from middleground.web.lanes import Lanes
from middleground.web.logs import log, start_logging
from middleground.web.pages.health import instance
from middleground.web.static_site import render_site

Started = Callable[[str, str | None], None]


def serve(host: str, port: int | None, started: Started) -> None:
    """Run the app until a stop signal, unless it is running already.

    `started` gets the address and, on the organiser's own computer, a link that signs them in.
    """
    local = _is_loopback(host) and not hosted()
    try:
        listener = _listen(host, DEFAULT_PORT if port is None else port)
    except OSError as error:
        tried = [port] if port else [DEFAULT_PORT, *_spare_port()]
        running = next((each for each in tried if local and _is_ours(host, each)), None)
        if running:
            address = _address(host, running)  # a second double click just opens the browser
            started(address, _starting_link(address))
            return
        if port is not None or not local:
            raise BadInput(f"Can't listen on {host}, port {port or DEFAULT_PORT}: {error.strerror}.") from None
        listener = _listen(host, 0)
        with suppress(OSError):
            connected().beside(".port").write_text(str(listener.getsockname()[1]))

    _run(listener, host, local, started)


def _run(listener: socket.socket, host: str, local: bool, started: Started) -> None:
    start_logging(requests=not local)
    settings.ALLOWED_HOSTS.append(_in_an_address(host))
    warnings.filterwarnings("ignore", "No directory at")  # WhiteNoise serves from the packages' own folders
    proxy = {
        "trusted_proxy": os.environ.get("MIDDLEGROUND_PROXY", "127.0.0.1"),
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
    # A thread that computes hands over after this long. A page needs dozens of turns, and the default is 5 ms.
    sys.setswitchinterval(0.001)
    lanes = Lanes()
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        _dispatcher=lanes,  # type: ignore[arg-type]
        connection_limit=400,
        max_request_body_size=LARGEST_BODY,
        max_request_header_size=32 * 1024,
        url_scheme=settings.MIDDLEGROUND_URL.partition(":")[0] or "http",
        ident="",
        **(proxy if hosted() else {}),  # type: ignore[arg-type]
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # as Ctrl+C does, it ends `run`
    address = _address(host, listener.getsockname()[1])
    started(address, _starting_link(address) if local else None)
    with working(SIMULATING, WATCHING, publishing_job(render_site)):
        server.run()
        listener.close()
        lanes.finish()
    log.info("Stopped.")


def _starting_link(address: str) -> str:
    """A link that signs the owner in and goes to the first page. On their own computer they need no password."""
    return link(address, issue("signin", owner())) + "?start"


def _spare_port() -> list[int]:
    """The port that was last taken because another program had ours, if there is one."""
    try:
        return [int(connected().beside(".port").read_text())]
    except (OSError, ValueError):
        return []


def _listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def _address(host: str, port: int) -> str:
    return f"http://{_in_an_address(host)}:{port}"


def _in_an_address(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_ours(host: str, port: int) -> bool:
    connection = http.client.HTTPConnection(host, port, timeout=5)
    try:
        connection.request("GET", "/health")
        return bool(json.loads(connection.getresponse().read(1000))["instance"] == instance())
    except (OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
        return False
    finally:
        connection.close()
