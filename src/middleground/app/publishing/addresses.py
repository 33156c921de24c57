"""Web addresses that other people can open."""

import os
import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from middleground.engine.decisions.options import PLAIN_ADDRESS
from middleground.engine.errors import BadInput
from middleground.engine.text import quoted

MAX_ADDRESS = 500

_ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}
_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def hosted_url() -> str:
    """MIDDLEGROUND_URL as a browser would give it for an origin; empty if the app is not hosted."""
    text = os.environ.get("MIDDLEGROUND_URL", "").strip()
    if not text:
        return ""
    found = _ORIGIN.fullmatch(text.lower())
    if not found or int(found["port"] or 0) > 65535:
        raise BadInput(f"MIDDLEGROUND_URL is {quoted(text, 100)}. Set it like https://ring.example.org, with no path.")
    scheme, host, port = found.groups()
    if port in (None, _USUAL_PORTS[scheme]):
        return f"{scheme}://{host}"
    return f"{scheme}://{host}:{port}"


def public_address(text: str) -> str:
    text = text.strip()
    if len(text) > MAX_ADDRESS:
        raise BadInput(f"The address {quoted(text)} is too long: the limit is {MAX_ADDRESS} characters.")
    if not PLAIN_ADDRESS.fullmatch(text):
        raise BadInput(f"{quoted(text)} is not a web address. It begins with https:// and has no spaces or brackets.")
    if is_local(text):
        raise BadInput(f"Other people can't open {quoted(text)}. Upload the picture to an image host first.")
    return text


def is_local(address: str) -> bool:
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS) or host.replace(".", "").isdigit()
