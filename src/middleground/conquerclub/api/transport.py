"""One request to the site, within limits of time and size."""

import socket
import ssl
from concurrent.futures import Future
from threading import Thread
from typing import NamedTuple

import httpx
import truststore

from middleground import __version__
from middleground.conquerclub.api.errors import Interrupted, SiteError
from middleground.conquerclub.api.markup import check_size

_HEADERS = {"User-Agent": f"Middleground/{__version__}", "Accept-Encoding": "gzip"}
_CAUSES = {
    httpx.ProxyError: "this computer's proxy refused the connection",
    ssl.SSLCertVerificationError: "its certificate is not trusted. Check this computer's date and its antivirus",
    ssl.SSLError: "no secure connection could be made",
    socket.gaierror: "its name was not found. Check that this computer is online",
    ConnectionRefusedError: "it refused the connection",
}


class Download(NamedTuple):
    response: httpx.Response
    body: bytes


def fetch(url: str, seconds: float) -> Download:
    """The response to a GET and its body, which must have arrived whole within `seconds`."""
    outcome: Future[Download] = Future()

    def download(http: httpx.Client) -> None:
        try:
            with http.stream("GET", url) as response:
                body = _body(response)
            outcome.set_result(Download(response, body))
        except Exception as error:
            outcome.set_exception(error)

    try:
        certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with httpx.Client(headers=_HEADERS, timeout=seconds, verify=certificates) as http:
            # httpx limits each pause but not the whole, so a reply that drips is awaited from another thread.
            Thread(target=download, args=(http,), daemon=True).start()
            return outcome.result(seconds)
    except (TimeoutError, httpx.TimeoutException):
        raise Interrupted(f"The site timed out: it gave no whole reply in {seconds:g} seconds.") from None
    except (httpx.RemoteProtocolError, httpx.ReadError):
        raise Interrupted("The reply was cut short: the connection broke.") from None
    except httpx.DecodingError:
        raise Interrupted("The reply is damaged: it can't be unpacked.") from None
    except httpx.HTTPError as error:
        raise Interrupted(f"The site can't be reached: {_why(error)}. Nothing was changed. Try again later.") from error
    except (httpx.InvalidURL, ValueError, ImportError, OSError) as error:
        raise SiteError("The site's address, or this computer's proxy setting, can't be used.") from error


def _why(error: BaseException | None) -> str:
    """What kept us from the site, from the system's own error that lies under httpx's."""
    while error:
        for kind, words in _CAUSES.items():
            if isinstance(error, kind):
                return words
        error = error.__cause__ or error.__context__
    return "no connection could be made"


def _body(response: httpx.Response) -> bytes:
    # httpx unpacks a chunk before its size can be checked, and one packed twice could fill the memory.
    if "," in response.headers.get("Content-Encoding", ""):
        raise SiteError("The reply is packed more than once, so it wasn't read.")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        check_size(body)
    return bytes(body)
