"""Who sits in a site game, and which side won it. A lone player is a team of one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from middleground.conquerclub.api.records import SiteGame
from middleground.engine.model.game import Game
from middleground.engine.model.player import Member, PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key

Accounts = Mapping[str, Member]  # by the key of a name, present or once played under. A team's own name is no account


@dataclass(frozen=True, slots=True)
class Seating:
    sides: int  # how many players the site game has room for
    players: frozenset[PlayerId]
    strangers: tuple[str, ...]  # the names that are of none of those players


def known_accounts(t: Tournament) -> Accounts:
    """Our members by the key of each name, present or former. Of two with one name, the one still listed counts."""
    former, present = {}, {}
    for player in sorted(t.players.values(), key=lambda player: player.is_listed):
        for member in player.all_members:
            present[name_key(member.name)] = member
            for name in member.played_as:
                former[name_key(name)] = member
    return former | present


def members_in(known: Accounts, site: SiteGame) -> dict[str, Member]:
    """Our members in a site game, by the name that it shows."""
    members = {}
    for name in site.names:
        member = known.get(name_key(name))
        if member:
            members[name] = member
    return members


def seating(t: Tournament, known: Accounts, site: SiteGame) -> Seating:
    """Which players a site game is between, whatever seats their members have."""
    members = members_in(known, site)
    counts = Counter(member.player for member in members.values()).most_common()
    one_of_each = len(counts) == site.size  # a team game that was made for lone players
    sides = site.size if one_of_each else ceil(site.size / t.rules.team_size)
    # With more teams than sides, those with the fewest members seated are in someone else's seats.
    too_few = counts[sides][1] if len(counts) > sides else 0
    players = frozenset(player for player, count in counts if count > too_few)
    strangers = tuple(name for name in site.names if name not in members or members[name].player not in players)
    return Seating(sides, players, strangers)


def winning_player(t: Tournament, known: Accounts, site: SiteGame) -> PlayerId | None:
    """The one player whose members won. None if there is no result, or the winners were not all on one side."""
    members, winners = members_in(known, site), site.winners
    players = {members[name].player for name in winners if name in members}
    side = {*winners, *(name for name, member in members.items() if member.player in players)}
    return players.pop() if len(players) == 1 and len(side) <= t.rules.team_size else None


def rightful_members(t: Tournament, known: Accounts, game: Game, site: SiteGame) -> list[Member]:
    """Who belongs in a game's seats (R20). If the newcomer has a replaced member's seat, the game had not begun."""
    seated = {member.id for member in members_in(known, site).values()}
    rightful = []
    for player, side in t.sides(game).items():
        for kept, present in zip(side, t.players[player].members, strict=True):
            newcomer_sits = present.id in seated and kept.id not in seated
            rightful.append(present if newcomer_sits else kept)
    return rightful


def replaced_members(t: Tournament, known: Accounts, site: SiteGame) -> list[str]:
    return [name for name, each in members_in(known, site).items() if each in t.players[each.player].former_members]


def teams_are_mixed(t: Tournament, known: Accounts, site: SiteGame) -> bool:
    """Whether team-mates are on different sides, or opponents on one. The site's sides are runs of seats (R19)."""
    names = [seat.name for seat in site.seats]
    places = {(each.player, names.index(name) // t.rules.team_size) for name, each in members_in(known, site).items()}
    players = {player for player, _ in places}
    sides = {side for _, side in places}
    return len(places) > len(players) or len(places) > len(sides)
