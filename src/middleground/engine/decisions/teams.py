"""Who is in which team (R18). A lone player is a team of one."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from middleground.engine.errors import AgainstRules, Conflict
from middleground.engine.model.player import AND, Entrant, Member, Player, PlayerId, joined
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_name, name_key, plural, quoted, tidy


class MemberDetails(NamedTuple):
    member: Member
    given: Entrant  # what an entrant says of them


class NameChange(NamedTuple):
    old: str
    new: str


def people(rules: Rules, entrant: Entrant) -> tuple[Entrant, ...]:
    """An entrant's members. Where teams play, the name `Ann & Bo` gives them, each with the entrant's details."""
    if entrant.members or rules.team_size == 1:
        return entrant.members or (entrant,)
    return tuple(Entrant(name, entrant.score, entrant.premium) for name in tidy(entrant.name).split(AND))


def team_name(rules: Rules, entrant: Entrant) -> str:
    """What a new team is called. It must have the right number of members, none of them twice."""
    names = [clean_name(each.name) for each in people(rules, entrant)]
    _require_size(rules, entrant.name or joined(names), len(names))
    if len(set(map(name_key, names))) < len(names):
        raise AgainstRules(f"{joined(names)} has the same member twice.")
    return called(entrant.name, names)


def called(name: str, members: list[str]) -> str:
    """What a team is called: `name` if that is a name of its own, or else its members' names joined.

    A name is not its own if it is empty or a member's. A lone player is always called by their account.
    """
    if len(members) == 1 or name_key(name) in map(name_key, ["", joined(members), *members]):
        return joined(members)
    return clean_name(name)


def known_team(t: Tournament, entrant: Entrant, known: Mapping[str, Player]) -> Player | None:
    """The player that an entrant already is, among those `known` by name. None is a new team that is fit to be listed.

    One of the wrong size, or with a name or a member that another team has, is refused.
    """
    key = name_key(entrant.name)
    named = known.get(key)
    if named and not entrant.members and key in map(name_key, (named.name, *named.former_names)):
        return named
    name, members = team_name(t.rules, entrant), [each.name for each in people(t.rules, entrant)]
    if any(name_key(member) in known for member in members):
        for player in sorted(t.players.values(), key=lambda player: not player.is_listed):
            if len(player.members) == len(members) and all(map(player.member_called, members)):
                return player
    require_free(known, [*members, name])
    return None


def details_for(rules: Rules, player: Player, entrant: Entrant) -> list[MemberDetails]:
    """The members that an entrant names, each with what it says of them."""
    details = []
    for given in people(rules, entrant):
        member = player.member_called(given.name)
        if member:
            details.append(MemberDetails(member, given))
    return details


def one_change(team: Player, names: list[str]) -> NameChange | None:
    """The old name and the new, if `names` are the members of a team of several with just one of them changed."""
    old = [each.name for each in team.members if name_key(each.name) not in map(name_key, names)]
    new = [name for name in names if team.member_called(name) not in team.members]
    return NameChange(old[0], new[0]) if len(team.members) > len(old) == len(new) == 1 else None


def require_free(known: Mapping[str, Player], names: Iterable[str], own: PlayerId | None = None) -> None:
    """Refuse a name that belongs to a listed team other than `own`, or to one of its members."""
    for name in names:
        other = known.get(name_key(name))
        if other and other.is_listed and other.id != own:
            if other.member_called(name) and len(other.members) > 1:
                raise Conflict(f"{tidy(name)} already belongs to {other.name}, and nobody is in two teams (R18).")
            raise Conflict(f"There is already a player called {other.name}.")


def require_listable(t: Tournament, player: Player) -> None:
    """Refuse to bring back a team whose size no longer fits, or whose name or member another has since taken."""
    if not player.is_listed:
        _require_size(t.rules, player.name, len(player.members))
        require_free(t.by_present_name(), reversed(player.names), player.id)


def require_unique_name(t: Tournament, player: PlayerId) -> None:
    """A team that is called by its members changes its name with theirs, and must not get another team's."""
    key = name_key(t.name_of(player))
    namesakes = [each for each in t.players.values() if each.is_listed and name_key(each.name) == key]
    if len(namesakes) > 1:
        raise Conflict(f"There is already a player called {t.name_of(player)}.")


def _require_size(rules: Rules, name: str, size: int) -> None:
    if size == rules.team_size:
        return
    if rules.team_size == 1:
        raise AgainstRules(f"{quoted(name)} is a team of {size}, and this tournament is for lone players.")
    example = joined(["Ann", "Bo", "Cy", "Di"][: rules.team_size])
    raise AgainstRules(
        f"{quoted(name)} has {plural(size, 'member')}, and a team has {rules.team_size}, as in: {example}."
    )
