"""Commands whose names may mean a team or one of its members."""

from dataclasses import replace

from middleground.app.site.last_sync import SNAPSHOT
from middleground.app.stored import StoredTournament
from middleground.engine.decisions import admission, details, teams
from middleground.engine.decisions.replacement import replace_member, replace_player
from middleground.engine.errors import Conflict
from middleground.engine.history.apply import Decision
from middleground.engine.model import commands as c
from middleground.engine.model.events import Events
from middleground.engine.model.player import AND, Entrant, Member
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key, tidy
from middleground.readers.positions import read_team


def entrant_of(t: Tournament, command: c.Add | c.Replace, name: str, reserve: bool = False) -> Entrant:
    """The entrant that a command names. In a team, each member gets the command's score and membership."""
    names: tuple[str, ...] = ()
    for given in command.member:
        names += tuple(tidy(given).split(AND))
    if t.rules.team_size > 1 and not names:
        name, names = read_team(name)
    members = tuple(Entrant(member, command.score, command.premium) for member in names)
    return Entrant(name, command.score, command.premium, reserve, members=members)


def edit(t: Tournament, command: c.Edit) -> Events:
    """Change a name, details and a waiver. The name goes first, so that the details are the new account's."""
    player = t.player(command.player)
    was = player.member_called(command.player)
    decision = Decision(t)
    name = command.player
    if command.new_name is not None:
        decision.add(*details.rename(t, name, command.new_name))
        renamed = decision.t.players[player.id]
        name = renamed.member(was.number).name if was else renamed.name
    if was:
        decision.add(*details.after_rename(decision.t, was))
    if (command.score, command.premium) != (None, None):
        decision.add(*details.edit(decision.t, name, command.score, command.premium))
    if command.waiver is not None:
        decision.add(*_change_waiver(decision.t, name, command.waiver))
    admission.admit_if_mended(decision, player.id)
    return decision.events


def _change_waiver(t: Tournament, name: str, reason: str) -> Events:
    """Give or reword a waiver. An empty reason withdraws it."""
    member = t.player(name).member_called(name)
    if not tidy(reason):
        return details.withdraw_waiver(t, t.member(name))
    if member and member.waiver == tidy(reason):
        return ()
    return details.waive(t, name, reason)


def replacement(stored: StoredTournament, command: c.Replace) -> Events:
    """A whole team or a lone player takes a seat (R15). One account takes a member's place (R20)."""
    t, new = stored.t, entrant_of(stored.t, command, command.new)
    _refuse_the_same_team(t, command, new)
    listed = t.now_called(new.name)
    new_is_team = len(teams.people(t.rules, new)) > 1 or (listed and not listed.member_called(new.name))
    old_is_team = not t.player(command.old).member_called(command.old)
    if t.rules.team_size == 1 or new_is_team or (listed and old_is_team):
        return replace_player(t, command.old, new, command.waiver)
    return replace_member(t, command.old, new, command.waiver, _not_joined(stored, t.member(command.old)))


def _refuse_the_same_team(t: Tournament, command: c.Replace, new: Entrant) -> None:
    """Refuse `Ann & Zed` as a new team for `Ann & Bo` (R15), and suggest what is meant: Zed for Bo (R20)."""
    team = t.player(command.old)
    change = teams.one_change(team, [each.name for each in teams.people(t.rules, new)])
    if change:
        instead = replace(command, old=change.old, new=change.new, member=())
        raise Conflict(f"That is {team.name} with one new member. Name only who leaves and who comes (R20).", instead)


def _not_joined(stored: StoredTournament, member: Member) -> list[str]:
    """The games that the last sync saw waiting on the site without this member."""
    snapshot = SNAPSHOT.get(stored.slug)
    if snapshot is None:
        return []
    ids = []
    for site in snapshot.games:
        if site.state == "waiting" and site.number in stored.t.numbers:
            joined = {name_key(seat.name) for seat in site.seats if seat.state != "reserved"}
            if name_key(member.name) not in joined:
                ids.append(stored.t.numbers[site.number])
    return ids
