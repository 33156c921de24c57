"""Applying the events that say who takes part, and where they sit."""

from dataclasses import replace
from itertools import takewhile

from middleground.engine.history import format_1
from middleground.engine.history.working_copy import WorkingCopy
from middleground.engine.model import events as e
from middleground.engine.model.board import Board
from middleground.engine.model.game import KeptSeat, without
from middleground.engine.model.player import Member, Player, PlayerId
from middleground.engine.text import name_key


def signed_up(copy: WorkingCopy, event: e.SignedUp) -> None:
    members = tuple(_member(event.player, number, each) for number, each in enumerate(event.people))
    copy.players[event.player] = Player(event.player, event.name, event.listing, members)
    listed(copy, event)


def _member(player: PlayerId, number: int, new: e.NewMember) -> Member:
    from_site = new.site_id is not None and new.score is not None
    member = Member(player, number, new.name, new.score, new.premium, new.passed)
    return replace(member, site_id=new.site_id, score_from_site=from_site)


def renamed(copy: WorkingCopy, event: e.Renamed) -> None:
    if event.member is None:
        copy.set_name(event.player, event.name)
        return
    old = copy.players[event.player].member(event.member)
    former_names = (*old.former_names, old.name)
    copy.set_member(event.player, old.number, name=event.name, former_names=former_names, unknown_to_site=False)
    if event.player in copy.t.seats:
        # Going back to a name says that those in between were somebody else's.
        played_as = takewhile(lambda name: name_key(name) != name_key(event.name), (*old.played_as, old.name))
        copy.set_member(event.player, old.number, played_as=tuple(played_as))


def member_replaced(copy: WorkingCopy, event: e.MemberReplaced) -> None:
    team = copy.players[event.player]
    old = team.member(event.member)
    new = replace(_member(team.id, event.number, event.newcomer), waiver=event.waiver)
    former = tuple(each for each in team.former_members if each.number != new.number)
    members = tuple(new if each.number == old.number else each for each in team.members)
    copy.set_members(team.id, members, (*former, old) if copy.t.seats else ())
    kept = KeptSeat(team.id, old.number, seat=team.members.index(old))
    for id in event.begun:
        games = copy.games_with(id)
        games[id] = replace(games[id], former_members=(*games[id].former_members, kept))


def seated(copy: WorkingCopy, event: e.Seated) -> None:
    board = Board(dict(event.ring), event.holders)
    copy.set(opening=board, order=event.order, first_round=event.round, board=board)
    for player, name in zip(board.ring, event.names, strict=True):
        if event.order == "position" and name != copy.players[player].name:  # renamed under the first organiser
            copy.set_player(player, former_names=(name,))
            if len(copy.players[player].members) == 1:
                copy.set_member(player, 0, former_names=(name,), played_as=(name,))


def listed(copy: WorkingCopy, event: e.SignedUp | e.Listed) -> None:
    copy.set_player(event.player, listing=event.listing, reserve=event.reserve)
    format_1.mark_reserve(copy, event)


def replaced(copy: WorkingCopy, event: e.Replaced) -> None:
    def swap(player: PlayerId) -> PlayerId:
        if player == event.player:
            return event.newcomer
        return event.player if player == event.newcomer else player

    def reseat(board: Board) -> Board:
        # The newcomer begins afresh, whatever a ruling had given or taken.
        ring = {swap(player): land for player, land in board.ring.items()}
        if ring:  # empty during sign-up
            ring[event.newcomer] = land_at_start
        return replace(board, ring=ring)

    land_at_start = copy.t.opening.ring.get(event.player, 0)
    copy.set_player(event.player, listing="replaced")
    copy.set_player(event.newcomer, listing="entered", reserve=False)
    in_order = {swap(player): copy.players[swap(player)] for player in copy.players}
    copy.players.clear()
    copy.players.update(in_order)
    copy.set(opening=reseat(copy.t.opening), board=reseat(copy.t.board))
    current = copy.t.current
    if current:
        own = [each for each in current.matches if event.player in each.players]
        new = dict(zip(own, event.matches, strict=True))
        for old, match in new.items():
            absent = copy.games[old.games[0]].absent
            if match.label == old.label:  # it began without the player, and goes on without the newcomer
                copy.set_game(match.games[0], match=match, players=without(match.players, set(map(swap, absent))))
            else:
                copy.drop_games(old)
                copy.add_games(match)
                copy.set_game(match.games[0], players=without(match.players, absent))
        copy.set_round(opening=reseat(current.opening), matches=tuple(new.get(each, each) for each in current.matches))
