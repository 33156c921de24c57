"""Tokens for git hosts. They lie in a private file beside the database, each under the repository it was given for."""

import os
import re

from middleground.app.publishing.notes import published_tournaments
from middleground.engine.errors import BadInput
from middleground.store.secret_files import SecretFile

VARIABLE = "MIDDLEGROUND_PUBLISH_TOKEN"
_TOKENS = SecretFile(".tokens", dict[str, str])  # by repository


def token_for(repository: str) -> str:
    """The repository's token, or else the environment's, which may be for another host. Empty if there is none."""
    return _TOKENS.read().get(repository) or checked(os.environ.get(VARIABLE, ""))


def checked(token: str) -> str:
    token = token.strip().strip('"')
    if not re.fullmatch(r"[!-~]{0,1000}", token):
        raise BadInput("That is not a token: one has no spaces or accents. Copy it again from the host.")
    return token


def has_token(repository: str) -> bool:
    return repository in _TOKENS.read()


def store_token(repository: str, token: str) -> None:
    with _TOKENS.changing() as tokens:
        tokens[repository] = token


def forget_unused_tokens() -> None:
    """Keep only those of repositories that some tournament is published to."""
    with _TOKENS.changing() as tokens:
        in_use = {each.setup.repository for each in published_tournaments()}
        for repository in tokens.keys() - in_use:
            del tokens[repository]
