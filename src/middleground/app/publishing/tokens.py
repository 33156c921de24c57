"""Tokens for git hosts. They lie in a private file beside the database, each under the repository it was given for."""

import os
import re
from pathlib import Path

import msgspec

from middleground.engine.errors import BadInput
from middleground.files.saving import save
from middleground.store.database import connected
from middleground.store.errors import explained

VARIABLE = "MIDDLEGROUND_PUBLISH_TOKEN"


def token_for(repository: str) -> str:
    """The one in the environment, or else the one stored for this very repository. Empty if there is none."""
    return checked(os.environ.get(VARIABLE, "")) or _stored().get(repository, "")


def checked(token: str) -> str:
    if not re.fullmatch(r"[!-~]{0,1000}", token := token.strip()):
        raise BadInput("That is not a token: one has no spaces or accents. Copy it again from the host.")
    return token


def has_token(repository: str) -> bool:
    return repository in _stored()


def store_token(repository: str, token: str) -> None:
    save(_path(), msgspec.json.encode(_stored() | {repository: token}), private=True)


def forget_tokens(but_for: set[str]) -> None:
    stored = _stored()
    if stored.keys() - but_for:
        kept = {repository: token for repository, token in stored.items() if repository in but_for}
        save(_path(), msgspec.json.encode(kept), private=True)


def _path() -> Path:
    return connected().beside(".tokens")


def _stored() -> dict[str, str]:
    with explained():
        try:
            return msgspec.json.decode(_path().read_bytes(), type=dict[str, str])
        except (FileNotFoundError, msgspec.DecodeError):  # a token can be given again
            return {}
