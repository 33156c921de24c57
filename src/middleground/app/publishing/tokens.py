"""Tokens for git hosts. They lie in a private file beside the database, each under the repository it was given for."""

import os
import re
from pathlib import Path

import msgspec

from middleground.app.publishing.notes import published_tournaments
from middleground.engine.errors import BadInput
from middleground.files.saving import save
from middleground.store.database import connected, exclusively
from middleground.store.errors import explained

VARIABLE = "MIDDLEGROUND_PUBLISH_TOKEN"


def token_for(repository: str) -> str:
    """Empty if there is none. The repository's own comes first, since the environment's may be for another host."""
    return _stored().get(repository) or checked(os.environ.get(VARIABLE, ""))


def checked(token: str) -> str:
    token = token.strip().strip('"')
    if not re.fullmatch(r"[!-~]{0,1000}", token):
        raise BadInput("That is not a token: one has no spaces or accents. Copy it again from the host.")
    return token


def has_token(repository: str) -> bool:
    return repository in _stored()


def store_token(repository: str, token: str) -> None:
    with exclusively("publishing tokens"):
        save(_path(), msgspec.json.encode(_stored() | {repository: token}), private=True)


def forget_unused_tokens() -> None:
    """Keep only those of repositories that some tournament is published to."""
    with exclusively("publishing tokens"):
        stored, in_use = _stored(), {setup.repository for _, setup in published_tournaments()}
        if stored.keys() - in_use:
            kept = {repository: token for repository, token in stored.items() if repository in in_use}
            save(_path(), msgspec.json.encode(kept), private=True)


def _path() -> Path:
    return connected().beside(".tokens")


def _stored() -> dict[str, str]:
    with explained():
        try:
            return msgspec.json.decode(_path().read_bytes(), type=dict[str, str])
        except (FileNotFoundError, msgspec.DecodeError):  # a token can be given again
            return {}
