"""Applying events. Nothing here judges: an old log opens as the same tournament under any later rule fix."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from middleground.engine import events as e
from middleground.engine.board import Board, Closing, Exit, Round, Target
from middleground.engine.draft import Draft
from middleground.engine.game import Game
from middleground.engine.player import Player, PlayerId
from middleground.engine.shelf import lapse_due, shelve_after, unshelve
from middleground.engine.tournament import Correction, Intervention, Tournament


def apply(t: Tournament, events: Iterable[e.Event], undone: Iterable[e.Event] = ()) -> Tournament:
    """The tournament after `events`. Of `undone` ones only a memory is kept."""
    draft = Draft(t)
    for event in events:
        _remember(draft, event)
        _APPLY[type(event)](draft, event)
    for event in undone:
        _remember(draft, event)
    return draft.t


class Plan:
    """A decision of several steps, each of which sees the ones before it."""

    def __init__(self, t: Tournament, *events: e.Event) -> None:
        self.t = t
        self.events: e.Events = ()
        self.add(*events)

    def add(self, *events: e.Event) -> None:
        if events:
            self.t = apply(self.t, events)
            self.events += events


def _remember(d: Draft, event: e.Event) -> None:
    match event:
        case e.Recorded():
            d.past_results.add((event.game, event.result.winner, event.number))
        case e.SignedUp() if event.player > d.t.past.last_player:
            d.set(past=replace(d.t.past, last_player=event.player))
        case e.Seated():
            d.set(past=replace(d.t.past, seed=event.seed))
            d.seated_as.update(zip(dict(event.ring), event.names, strict=True))
        case e.Replaced():
            d.seated_as[event.newcomer] = event.name
            d.past_matches.update(event.matches)
        case e.Opened():
            d.past_matches.update(event.matches)
        case e.Targeted() if event.match:
            d.past_matches.add(event.match)


def _signed_up(d: Draft, event: e.SignedUp) -> None:
    d.players[event.player] = Player(event.player, event.name, event.listing, event.score, event.premium, event.passed)


def _checked(d: Draft, event: e.Checked) -> None:
    d.set_player(event.player, score=event.score, premium=event.premium, site_id=event.site_id, passed=event.passed)


def _renamed(d: Draft, event: e.Renamed) -> None:
    player = d.players[event.player]
    d.set_player(player.id, name=event.name, former_names=(*player.former_names, player.name))


def _seated(d: Draft, event: e.Seated) -> None:
    board = Board(dict(event.ring), event.holders)
    d.set(opening=board, order=event.order, first_round=event.round, board=board)


def _replaced(d: Draft, event: e.Replaced) -> None:
    def swap(player: PlayerId) -> PlayerId:
        return {event.player: event.newcomer, event.newcomer: event.player}.get(player, player)

    def reseat(board: Board) -> Board:
        # The newcomer begins afresh, whatever a ruling had given or taken.
        ring = {swap(player): land for player, land in board.ring.items()}
        return replace(board, ring=ring and ring | {event.newcomer: land_at_start})

    land_at_start = d.t.opening.ring.get(event.player, 0)
    d.set_player(event.player, listing="replaced")
    d.set_player(event.newcomer, listing="entered")
    in_order = {swap(player): d.players[swap(player)] for player in d.players}
    d.players.clear()
    d.players.update(in_order)
    d.set(opening=reseat(d.t.opening), board=reseat(d.t.board))
    if current := d.t.current:
        new = dict(zip((each for each in current.matches if event.player in each.players), event.matches, strict=True))
        for old, match in new.items():
            absent = d.games[old.games[0]].absent
            if match.label == old.label:  # it began without the player, and goes on without the newcomer
                d.set_game(match.games[0], match=match, absent=tuple(map(swap, absent)))
            else:
                d.drop_games(old)
                d.add_games(match)
                d.set_game(match.games[0], absent=tuple(player for player in absent if player != event.player))
        d.set_round(opening=reseat(current.opening), matches=tuple(new.get(each, each) for each in current.matches))


def _opened(d: Draft, event: e.Opened) -> None:
    d.set(rounds=(*d.t.rounds, Round(event.round, event.stage, event.final, d.t.board, event.matches)))
    for match in event.matches:
        d.add_games(match)
    lapse_due(d)


def _targeted(d: Draft, event: e.Targeted) -> None:
    d.set_board(targets={**d.t.board.targets, event.holder: Target(event.target, event.how)})
    if current := d.t.current:
        old = [each for each in current.matches if each.kind == "bombardment" and each.players[0] == event.holder]
        for match in old:
            d.drop_games(match)
        new = [event.match] if event.match else []
        for match in new:
            d.add_games(match)
        d.set_round(matches=(*(each for each in current.matches if each not in old), *new))


def _linked(d: Draft, event: e.Linked) -> None:
    old = d.games[event.game]
    d.games[old.id] = Game(old.id, old.match, old.map, old.absent, event.number, event.site_map, old.result)
    d.numbers[event.number] = event.game
    if event.number in d.t.ignored:
        d.set(ignored=d.t.ignored - {event.number})


def _recorded(d: Draft, event: e.Recorded) -> None:
    # Most of a log is results and links, and `replace` would double the time of a replay.
    old = d.games[event.game]
    d.games[old.id] = Game(old.id, old.match, old.map, old.absent, old.number, old.site_map, event.result)


def _remade(d: Draft, event: e.Remade) -> None:
    game = d.games[event.game]
    if game.number is not None:
        d.set(retired=d.t.retired | {game.number})
    d.unlink(game.id)
    d.set_game(game.id, absent=game.absent + event.without)


def _ignored(d: Draft, event: e.Ignored) -> None:
    d.set(ignored=d.t.ignored | {event.number})
    if (id := d.numbers.get(event.number)) in d.games:
        d.unlink(id)
    elif id in d.shelved:
        d.shelved[id] = replace(d.shelved[id], number=None, site_map=None)
        del d.numbers[event.number]


def _withdrew(d: Draft, event: e.Withdrew) -> None:
    _intervene(d, event)
    _leave(d, event.player, Exit(d.t.round, withdrew=True))


def _ruled(d: Draft, event: e.Ruled) -> None:
    _intervene(d, event)
    board = d.t.board
    if event.player is None:
        return
    if event.effect == "returns":
        d.set_board(returning={**board.returning, event.player: event.territories})
        if not d.t.current:
            _seat_returning(d)
    elif event.effect == "out":
        _leave(d, event.player, Exit(d.t.round))
    else:
        d.set_board(ring={**board.ring, event.player: board.ring[event.player] + event.territories})


def _closed(d: Draft, event: e.Closed) -> None:
    before, settled = d.t.board, event.settlement
    ring = dict(settled.ring)
    exits = {player: Exit(event.round) for player in before.ring if player not in ring} | dict(before.exits)
    after = Board(ring, settled.holders, {}, exits, before.returning, settled.verdict)
    d.set(board=after)
    d.set_round(closing=Closing(settled.ledger, before, after))
    _seat_returning(d)
    lapse_due(d)


def _corrected(d: Draft, event: e.Corrected) -> None:
    game = d.games[event.game]
    d.set(corrections=(*d.t.corrections, Correction(game, event.result, event.reason)))
    shelve_after(d, d.t.round_of(game.match))
    d.set_game(game.id, result=event.result)


def _intervene(d: Draft, event: e.Withdrew | e.Ruled) -> None:
    unshelve(d, event)
    d.set(interventions=(*d.t.interventions, Intervention(d.t.moment, event)))


def _leave(d: Draft, player: PlayerId, exit: Exit) -> None:
    board = d.t.board
    d.set_board(exits={**board.exits, player: exit}, holders=tuple(each for each in board.holders if each != player))
    if not d.t.current:
        d.set_board(
            ring={each: land for each, land in board.ring.items() if each != player},
            targets={by: target for by, target in board.targets.items() if player not in (by, target.player)},
        )


def _seat_returning(d: Draft) -> None:
    board = d.t.board
    if board.returning:
        land = {**board.ring, **board.returning}
        d.set_board(
            ring={player: land[player] for player in d.t.seats if player in land},
            exits={player: exit for player, exit in board.exits.items() if player not in board.returning},
            returning={},
        )


_APPLY: Mapping[type, Callable[[Draft, Any], None]] = {
    e.Created: lambda d, event: d.set(name=event.name, rules=event.rules),
    e.RulesChanged: lambda d, event: d.set(rules=event.rules),
    e.Retitled: lambda d, event: d.set(name=event.name, site_name=event.site_name),
    e.SignedUp: _signed_up,
    e.Checked: _checked,
    e.Listed: lambda d, event: d.set_player(event.player, listing=event.listing),
    e.Renamed: _renamed,
    e.Waived: lambda d, event: d.set_player(event.player, waiver=event.reason),
    e.Seated: _seated,
    e.Replaced: _replaced,
    e.Opened: _opened,
    e.Targeted: _targeted,
    e.Linked: _linked,
    e.Recorded: _recorded,
    e.Remade: _remade,
    e.Accepted: lambda d, event: d.set(accepted=d.t.accepted | {event.number}),
    e.Ignored: _ignored,
    e.Withdrew: _withdrew,
    e.Closed: _closed,
    e.Decided: lambda d, event: d.set_board(verdict=event.verdict),
    e.Corrected: _corrected,
    e.Ruled: _ruled,
}
