"""Giving a player another chance, or more time (R23). The log's own times say when."""

from collections.abc import Sequence

from middleground.engine.errors import AgainstRules, BadInput, WrongPhase
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Events, Extended, Invited
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.tournament import Tournament

MAX_HOURS = 21 * 24  # a thread that waits for longer than three weeks can be taken over


def invite_again(t: Tournament, name: str, games: Sequence[str]) -> Events:
    """Record a second invitation to these games. A member's name means that member, and a team's all of them."""
    t.require("playing")
    player = t.player(name)
    if not games:
        raise WrongPhase(f"No game is known to be waiting for {player.name} to join.", GoTo("sync"))
    member = player.member_called(name) if len(player.members) > 1 else None
    return (Invited(player.id, _own_games(t, player.id, games), member.number if member else None),)


def extend(t: Tournament, name: str, hours: int, games: Sequence[str]) -> Events:
    """Give a player more time to join these games, and to name a target if one is awaited."""
    t.require("ready", "playing")
    player = t.player(name)
    if not 1 <= hours <= MAX_HOURS:
        raise BadInput(f"More time is from 1 to {MAX_HOURS} hours.")
    target = player.id in choosing_holders(t)
    if not games and not target:
        raise WrongPhase(f"{player.name} has no game to join and no target to name.", GoTo("status"))
    return (Extended(player.id, hours, _own_games(t, player.id, games), target),)


def _own_games(t: Tournament, player: PlayerId, ids: Sequence[str]) -> tuple[str, ...]:
    games = [t.game(id) for id in ids]
    for game in games:
        if player not in game.players:
            raise AgainstRules(f"{t.name_of(player)} is not in {game.id}.")
    return tuple(game.id for game in games)
