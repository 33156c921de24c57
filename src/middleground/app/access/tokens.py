"""Revocable tokens: sign-in and invitation links, players' private links and API tokens."""

import secrets
from datetime import timedelta
from typing import Literal

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from middleground.app.stored import now
from middleground.engine.model.player import PlayerId
from middleground.store.log import locked
from middleground.store.models import Token, TournamentRow

TokenKind = Literal["signin", "invite", "player", "api"]

PREFIX = "mg_"  # so that logs can recognise a token and leave it out
LIFETIMES: dict[TokenKind, timedelta] = {"signin": timedelta(hours=1), "invite": timedelta(days=7)}


def issue(
    kind: TokenKind,
    user: User | None = None,
    tournament: TournamentRow | None = None,
    player: PlayerId | None = None,
    every_command: bool = False,
) -> Token:
    Token.objects.filter(expires__lt=now()).delete()
    expires = now() + LIFETIMES[kind] if kind in LIFETIMES else None
    return Token.objects.create(
        kind=kind,
        every_command=every_command,
        nonce=secrets.token_hex(8),
        user=user,
        tournament=tournament,
        player=player,
        created=now(),
        expires=expires,
    )


def text_of(token: Token) -> str:
    # The scope is signed too, so that a change to the stored one ends the token, and can't widen it.
    purpose = "commands" if token.every_command else token.kind
    signature = salted_hmac(f"middleground.{purpose}", token.nonce, algorithm="sha256").hexdigest()
    return f"{PREFIX}{token.nonce}{signature[:32]}"


def live(kind: TokenKind) -> QuerySet[Token]:
    return Token.objects.filter(Q(expires=None) | Q(expires__gt=now()), kind=kind).order_by("pk")


def find(kind: TokenKind, text: str) -> Token | None:
    nonce = text.removeprefix(PREFIX)[:16]
    if not (nonce.isascii() and nonce.isalnum()):
        return None
    token = live(kind).filter(nonce=nonce).select_related("user", "tournament").first()
    return token if token and constant_time_compare(text_of(token), text) else None


def use_up(token: Token) -> bool:
    """Delete a token, and say whether it was still there. Of two who present it at once, only one gets True."""
    return bool(Token.objects.filter(pk=token.pk).delete()[0])


def player_tokens(row: TournamentRow) -> dict[PlayerId, Token]:
    return {token.player: token for token in live("player").filter(tournament=row) if token.player is not None}


def player_token(row: TournamentRow, player: PlayerId) -> Token:
    """A player's private link, made if they have none."""
    with locked(row.slug):
        return player_tokens(row).get(player) or issue("player", tournament=row, player=player)


def api_token(row: TournamentRow, user: User, every_command: bool = False) -> Token:
    """An organiser's token of this scope for a tournament, made if they have none."""
    with locked(row.slug):
        held = live("api").filter(tournament=row, user=user, every_command=every_command).first()
        return held or issue("api", user, row, every_command=every_command)


def revoke(kind: TokenKind, row: TournamentRow | None, **which: object) -> bool:
    """Delete the tokens that fit, and say whether there were any."""
    return bool(live(kind).filter(tournament=row, **which).delete()[0])
