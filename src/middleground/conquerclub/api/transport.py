"""One request to the site, within limits of time and size."""

import ssl
import time
import zlib
from concurrent.futures import Future
from functools import cache
from threading import Thread

import httpx

from middleground import __version__
from middleground.conquerclub.api.errors import Interrupted, SiteError
from middleground.conquerclub.api.markup import MAX_REPLY, TOO_LARGE

_HEADERS = {"User-Agent": f"Middleground/{__version__}", "Accept-Encoding": "gzip"}


def fetch(url: str, seconds: float) -> tuple[httpx.Response, bytes]:
    """httpx limits each pause but not the whole, so a reply that drips is awaited from another thread."""
    outcome: Future[tuple[httpx.Response, bytes]] = Future()
    deadline = time.monotonic() + seconds

    def work(http: httpx.Client) -> None:
        try:
            with http.stream("GET", url) as response:
                outcome.set_result((response, _body(response, deadline)))
        except Exception as error:
            if not outcome.done():
                outcome.set_exception(error)

    try:
        with httpx.Client(headers=_HEADERS, timeout=seconds, verify=_trust()) as http:
            Thread(target=work, args=(http,), daemon=True).start()
            return outcome.result(seconds)
    except (TimeoutError, httpx.TimeoutException):
        raise Interrupted(f"The site timed out: it gave no whole reply in {seconds:g} seconds.") from None
    except (httpx.RemoteProtocolError, httpx.ReadError):
        raise Interrupted("The reply was cut short: the connection broke.") from None
    except httpx.HTTPError as error:
        cause = str(error).rpartition("] ")[2]  # without the system's error number
        raise Interrupted(f"The site can't be reached ({cause}). Nothing was changed. Try again later.") from None
    except (httpx.InvalidURL, ValueError, ImportError, OSError) as error:
        raise SiteError(f"The site's address, or this computer's proxy setting, can't be used ({error}).") from None


def _body(response: httpx.Response, deadline: float) -> bytes:
    body = bytearray()
    if (length := response.headers.get("Content-Length", "")).isdecimal() and int(length[:20]) > MAX_REPLY:
        raise SiteError(TOO_LARGE)
    for chunk in response.iter_raw():
        body += chunk
        if len(body) > MAX_REPLY:
            raise SiteError(TOO_LARGE)
        if time.monotonic() > deadline:
            raise TimeoutError
    packed = response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    return _unpack(bytes(body)) if packed else bytes(body)


def _unpack(data: bytes) -> bytes:
    # Not left to httpx, which would unpack a whole chunk before its size could be checked.
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        body = unpacker.decompress(data, MAX_REPLY + 1)
    except zlib.error:
        raise Interrupted("The reply is damaged: it can't be unpacked.") from None
    if len(body) > MAX_REPLY:
        raise SiteError(TOO_LARGE)
    if not unpacker.eof:
        raise Interrupted("The reply was cut short.")
    return body


@cache
def _trust() -> ssl.SSLContext:
    # Loading the certificates takes longer than most requests.
    return httpx.create_ssl_context()
