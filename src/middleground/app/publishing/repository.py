"""A repository's address as people type it, and the address at which its pages appear.

No message here repeats what was typed, since that may hold a token.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from middleground.app.publishing.addresses import MAX_ADDRESS, public_address
from middleground.engine.errors import BadInput

_ON_GITHUB = re.compile(r"https://(?:www\.)?github\.com/([\w-]+)/([\w.-]+?)(?:\.git)?(?:/.*)?", re.ASCII)
THIS_COMPUTER = ("127.0.0.1", "::1", "localhost")
_EXAMPLE = "such as https://github.com/ann/ring"


@dataclass(frozen=True, slots=True)
class Repository:
    url: str  # with no name or token in it
    user: str = field(default="", repr=False)  # typed before the @; alone, it may be a token
    password: str = field(default="", repr=False)


def read_repository(text: str) -> Repository:
    text = text.strip()
    if text.startswith("github.com/"):
        text = f"https://{text}"
    try:
        parts = urlsplit(text)
        _ = parts.port  # reading it checks it
    except ValueError:
        raise BadInput(f"That is not a repository's address, {_EXAMPLE}.") from None
    if len(text) > MAX_ADDRESS:  # not quoted, as it may hold a token
        raise BadInput(f"The repository's address is too long: the limit is {MAX_ADDRESS} characters.")
    if parts.scheme == "file" and not parts.netloc and text.isprintable():
        return Repository(text)
    if parts.scheme not in ("https", "http") or not parts.hostname:
        raise BadInput(f"Give the repository's https:// address, {_EXAMPLE}. An SSH address won't do.")
    url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}{parts.path.rstrip('/')}"
    if parts.query or parts.fragment or not re.fullmatch(r"[\w.~:/%+\[\]-]+", url, re.ASCII):
        raise BadInput(f"A repository's address has no spaces and no ? or # part. Give one {_EXAMPLE}.")
    if parts.scheme == "http" and parts.hostname not in THIS_COMPUTER:
        raise BadInput("Over http:// the token could be read on its way. Give the https:// address.")
    found = _ON_GITHUB.fullmatch(url)  # any page of the repository will do
    if found:
        url = f"https://github.com/{found[1]}/{found[2]}.git"
    return Repository(url, unquote(parts.username or ""), unquote(parts.password or ""))


def usual_address(url: str) -> str:
    """Where GitHub serves a repository's pages. Empty for any other host."""
    found = _ON_GITHUB.fullmatch(url)
    if not found:
        return ""
    host = f"{found[1].lower()}.github.io"
    return f"https://{host}/" if found[2].lower() == host else f"https://{host}/{found[2]}/"


def read_folder(text: str) -> str:
    """The name of a tournament's folder on the branch."""
    name = text.strip().strip("/")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", name):
        raise BadInput("The folder in the repository is named with up to 50 small letters, digits and hyphens.")
    return name


def read_address(text: str) -> str:
    """The address at which a host serves the root of the branch."""
    try:
        address = public_address(text)
    except (BadInput, ValueError):
        address = ""
    if not address or set(address) & set("@?#"):
        raise BadInput(
            "The pages' address must be a public one that begins https://, such as https://ring.example.org/."
        )
    return address.rstrip("/") + "/"
