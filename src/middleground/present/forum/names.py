"""Players and teams in a post. Only an account has a profile to link to."""

from middleground.engine.model.player import PlayerId, joined
from middleground.engine.model.tournament import Tournament
from middleground.present.forum import bbcode as bb


def named(t: Tournament, player: PlayerId) -> str:
    return bb.text(t.name_of(player)) if t.players[player].has_own_name else _accounts(t, player)


def with_members(t: Tournament, player: PlayerId) -> str:
    """For the lists in which people look for their own name."""
    return f"{named(t, player)} ({_accounts(t, player)})" if t.players[player].has_own_name else named(t, player)


def _accounts(t: Tournament, player: PlayerId) -> str:
    return joined(map(bb.player, t.accounts([player])))
