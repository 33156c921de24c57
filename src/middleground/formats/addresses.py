"""Web addresses that are fit for a forum post."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from middleground.engine.errors import BadInput
from middleground.engine.text import quoted

MAX_ADDRESS = 500

_PLAIN = re.compile(r"https?://[A-Za-z0-9._~:/?#@!$&()*+,;=%-]+")
_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def public_address(text: str) -> str:
    text = text.strip()
    if len(text) > MAX_ADDRESS or not _PLAIN.fullmatch(text):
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
