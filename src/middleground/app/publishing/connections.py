"""Requests to a git host over HTTP, with whatever goes wrong put into words."""

import ssl
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from dulwich.client import default_user_agent_string
from urllib3 import exceptions

from middleground.app.publishing.repository import THIS_COMPUTER
from middleground.engine.errors import Refusal

SECONDS = 60

_REFUSALS = {
    401: "The host refused the token. It may be mistyped, or have expired: make a new one.",
    403: "The host doesn't let this token write to the repository. Give it that permission, or make a new one.",
    404: "There is no repository at that address, or the token isn't allowed to see it.",
}


class PushFailed(Refusal):
    """The host couldn't be reached, or wouldn't take the pages."""


class Connections:
    """What dulwich makes its requests through. It follows no redirect, so the token goes to no other place."""

    def __init__(self, url: str, has_token: bool) -> None:
        self.pool = _pool(url)
        self.headers = self.pool.headers
        self.has_token = has_token

    def request(self, method: str, url: str, **options: Any) -> urllib3.BaseHTTPResponse:
        response = self.pool.request(method, url, redirect=False, retries=False, **options)
        if response.status == 200:
            return response
        response.close()
        target = response.get_redirect_location()
        if target:
            parts = urlsplit(urljoin(url, target))
            place = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.removesuffix('/info/refs')}"
            raise PushFailed(
                f"The host points to {place} instead. If the repository has moved there, give that address."
            )
        if response.status in (401, 403) and not self.has_token:
            raise PushFailed("The host wants a token, and none was given for this repository.")
        raise PushFailed(_REFUSALS.get(response.status, f"The host answered with error {response.status}."))


def network_words(error: exceptions.HTTPError, url: str) -> str:
    host = urlsplit(url).hostname
    match error:
        case exceptions.ProxyError():
            return f"This computer's proxy can't be reached, or won't connect to {host}. Check the proxy setting."
        case exceptions.SSLError() if isinstance(error.args[0], ssl.SSLCertVerificationError):
            return (
                f"This computer doesn't trust the certificate of {host}, so nothing was sent. Check the computer's "
                "date, and whether the network wants you to sign in first."
            )
        case exceptions.SSLError():
            return f"No secure connection could be kept with {host}. Check the address, or try again later."
        case exceptions.NameResolutionError():
            return f"{host} can't be found. Check the address, and that this computer is online."
        case exceptions.NewConnectionError():  # before time-outs, of which urllib3 makes it a kind
            return f"{host} can't be reached. Check that this computer is online, or try again later."
        case exceptions.TimeoutError():
            return f"{host} timed out: it gave no answer for {SECONDS:g} seconds. Try again later."
    return f"The connection to {host} broke off. Try again later."


def _pool(url: str) -> urllib3.PoolManager:
    options: dict[str, Any] = {
        "headers": {"User-Agent": default_user_agent_string()},
        "timeout": SECONDS,
        "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    }
    try:
        proxy = _proxy_for(url)
        if proxy is None:
            return urllib3.PoolManager(**options)
        sign_in = urllib3.make_headers(proxy_basic_auth=unquote(proxy.auth)) if proxy.auth else None
        return urllib3.ProxyManager(proxy.url, proxy_headers=sign_in, **options)
    except ValueError:
        raise PushFailed(
            "This computer's proxy setting can't be used. It must be an http:// or https:// address."
        ) from None


def _proxy_for(url: str) -> urllib3.util.Url | None:
    """From the environment or the system's settings, as for sync."""
    parts = urlsplit(url)
    proxies = getproxies()
    address = proxies.get(parts.scheme) or proxies.get("all")
    if not address or proxy_bypass(parts.netloc):
        return None
    proxy = urllib3.util.parse_url(address if "://" in address else f"http://{address}")
    if parts.scheme == "http" and proxy.host not in THIS_COMPUTER:  # the token would leave the computer unencrypted
        return None
    return proxy
