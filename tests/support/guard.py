"""No test may contact the real site. A look-up or a connection beyond loopback is stopped before it begins."""

import os
import socket
import sys
from ipaddress import ip_address

import pytest

# Nothing listens on port 1, so a subprocess that was given no stand-in fails at once.
NOWHERE = "http://127.0.0.1:1/api.php"

_LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo")

attempts = []


class LeftLoopback(RuntimeError):
    pass


def is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return not host or host.lower() == "localhost"


def refuse_beyond_loopback(host):
    if not is_loopback(host):
        attempts.append(host)
        raise LeftLoopback(f"A test tried to reach {host}.")


def _audit(event, arguments):
    if event in _LOOK_UPS:
        refuse_beyond_loopback(arguments[0][0] if isinstance(arguments[0], tuple) else arguments[0])


def _guarded(name):
    # A socket looks up a name before it raises its audit event, so these have to be wrapped.
    send = getattr(socket.socket, name)

    def guarded(self, *arguments):
        if self.family in (socket.AF_INET, socket.AF_INET6) and isinstance(arguments[-1], tuple):
            refuse_beyond_loopback(arguments[-1][0])
        return send(self, *arguments)

    return guarded


def pytest_configure():
    os.environ.update(MIDDLEGROUND_SITE_URL=NOWHERE, no_proxy="*")  # a proxy on loopback could lead anywhere
    sys.addaudithook(_audit)
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _guarded(name))


@pytest.fixture(autouse=True)
def _stays_on_loopback():
    """Fails the test even if the code under test caught the error."""
    yield
    tried, attempts[:] = list(attempts), []
    if tried:
        pytest.fail(f"The test tried to reach {', '.join(map(str, tried))}.")
