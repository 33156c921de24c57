"""Applying events. Nothing here judges: an old log opens as the same tournament under any later rule fix."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from middleground.engine.history import entrants, format_1
from middleground.engine.history.suspension import intervene, lapse, resume_target, suspend_after
from middleground.engine.history.working_copy import WorkingCopy
from middleground.engine.model import events as e
from middleground.engine.model.board import Board, Closing, Exit, Round, Target
from middleground.engine.model.game import Game, Result, without
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Correction, Tournament


def apply(t: Tournament, events: Iterable[e.Event], undone: Iterable[e.Event] = ()) -> Tournament:
    """The tournament after `events`; `t` itself is unchanged.

    `undone` are events that were taken back. They change nothing, but their draws and ids are never used afresh.
    """
    copy = WorkingCopy(t)
    for event in events:
        _remember(copy, event)
        _apply(copy, event)
    for event in undone:
        _remember(copy, event)
    return copy.t


class Decision:
    """The events of a decision that takes several steps. `t` is the tournament after those added so far."""

    def __init__(self, t: Tournament, *events: e.Event) -> None:
        self.t = t
        self.events: e.Events = ()
        self.add(*events)

    def add(self, *events: e.Event) -> None:
        if events:
            self.t = apply(self.t, events)
            self.events += events


def _apply(copy: WorkingCopy, event: e.Event) -> None:
    match event:
        case e.Recorded():  # first, as most of a log is results and links
            _recorded(copy, event)
        case e.Linked():
            _linked(copy, event)
        case e.Created():
            copy.set(name=event.name, rules=event.rules)
        case e.RulesChanged():
            copy.set(rules=event.rules)
        case e.Retitled():
            copy.set(name=event.name, site_name=event.site_name)
        case e.Introduced():
            copy.set(intro=event.text)
        case e.Noted():
            notes = {**copy.t.round_notes, event.round: event.text}
            copy.set(round_notes={round: text for round, text in notes.items() if text})
        case e.SignedUp():
            entrants.signed_up(copy, event)
        case e.Checked():
            details = {key: getattr(event, key) for key in ("score", "premium", "site_id", "passed", "score_from_site")}
            copy.set_member(event.player, event.member, **details)
        case e.LookedUp():
            copy.set_member(event.player, event.member, unknown_to_site=not event.found)
        case e.Listed():
            entrants.listed(copy, event)
        case e.Renamed():
            entrants.renamed(copy, event)
        case e.Waived():
            copy.set_member(event.player, event.member, waiver=event.reason or None)
        case e.MemberReplaced():
            entrants.member_replaced(copy, event)
        case e.Seated():
            entrants.seated(copy, event)
        case e.Replaced():
            entrants.replaced(copy, event)
        case e.Opened():
            _opened(copy, event)
        case e.Targeted():
            _targeted(copy, event)
        case e.Unlinked():
            _unlinked(copy, event)
        case e.Remade():
            _remade(copy, event)
        case e.Swapped(first, second):
            result = copy.games[first].result
            copy.set_game(first, result=copy.games[second].result)
            copy.set_game(second, result=result)
        case e.Accepted():
            copy.set(accepted=copy.t.accepted | {event.number})
        case e.Excused(fault, number, taken_back):
            others = copy.t.excused - {(fault, number)}
            copy.set(excused=others if taken_back else others | {(fault, number)})
        case e.Overruled() | e.Invited() | e.Extended():
            pass  # these change no game: they are read from the log, with its times
        case e.Ignored():
            _ignored(copy, event)
        case e.Withdrew():
            intervene(copy, event)
            _leave(copy, event.player, Exit(copy.t.round, withdrew=True))
        case e.Closed():
            _closed(copy, event)
        case e.Decided():
            copy.set_board(verdict=event.verdict)
        case e.Corrected():
            _corrected(copy, event)
        case e.Ruled():
            _ruled(copy, event)
        case e.Lapsed():
            lapse(copy, {event.number})
        case e.OptionsSet() | e.Answered():
            pass  # no rule depends on them: the app reads them from the log
        case _:
            assert_never(event)


def _remember(copy: WorkingCopy, event: e.Event) -> None:
    match event:
        case e.Recorded() if event.result.source != "score":  # a score says nothing of any one game
            copy.remembered_results.add((event.game, event.result.winner, event.number))
        case e.SignedUp() if event.player > copy.t.remembered.last_player:
            copy.set(remembered=replace(copy.t.remembered, last_player=event.player))
        case e.Seated():
            copy.set(remembered=replace(copy.t.remembered, seed=event.seed))
            copy.seated_as.update(zip(dict(event.ring), event.names, strict=True))
        case e.Replaced():
            copy.seated_as[event.newcomer] = event.name
            copy.remembered_matches.update(event.matches)
        case e.Opened():
            copy.remembered_matches.update(event.matches)
        case e.Targeted() if event.match:
            copy.remembered_matches.add(event.match)
        case e.Unlinked():
            unlinked = {*copy.t.remembered.unlinked, (event.game, event.number)}
            copy.set(remembered=replace(copy.t.remembered, unlinked=unlinked))


def _opened(copy: WorkingCopy, event: e.Opened) -> None:
    copy.set(rounds=(*copy.t.rounds, Round(event.round, event.stage, event.final, copy.t.board, event.matches)))
    for match in event.matches:
        copy.add_games(match)
    format_1.lapse_due(copy)


def _targeted(copy: WorkingCopy, event: e.Targeted) -> None:
    target = Target(event.target, event.how)
    resume_target(copy, event.holder, target)
    copy.set_board(targets={**copy.t.board.targets, event.holder: target})
    current = copy.t.current
    if current:
        old = [each for each in current.matches if each.holder == event.holder]
        for match in old:
            copy.drop_games(match)
        new = [event.match] if event.match else []
        for match in new:
            copy.add_games(match)
        copy.set_round(matches=(*(each for each in current.matches if each not in old), *new))


def _linked(copy: WorkingCopy, event: e.Linked) -> None:
    old = copy.games[event.game]
    copy.games[old.id] = _game_with(old, event.number, event.site_map, old.result)
    copy.numbers[event.number] = event.game
    if event.number in copy.t.ignored:
        copy.set(ignored=copy.t.ignored - {event.number})


def _recorded(copy: WorkingCopy, event: e.Recorded) -> None:
    old = copy.games[event.game]
    copy.games[old.id] = _game_with(old, old.number, old.site_map, event.result)


def _game_with(old: Game, number: int | None, site_map: str | None, result: Result | None) -> Game:
    """Written out, since most of a log is results and links, and `replace` would double the time of a replay."""
    return Game(old.id, old.match, old.players, old.map, old.settings, number, site_map, result, old.former_members)


def _remade(copy: WorkingCopy, event: e.Remade) -> None:
    game = copy.games[event.game]
    if game.number is not None:
        copy.set(retired=copy.t.retired | {game.number})
    copy.unlink(game.id)
    copy.set_game(game.id, players=without(game.players, event.without))


def _ignored(copy: WorkingCopy, event: e.Ignored) -> None:
    copy.set(ignored=copy.t.ignored | {event.number})
    if event.number in copy.numbers:
        copy.unlink(copy.numbers[event.number])


def _unlinked(copy: WorkingCopy, event: e.Unlinked) -> None:
    copy.unlink(event.game)
    # Its faults were accepted for this game only.
    excused = frozenset((fault, number) for fault, number in copy.t.excused if number != event.number)
    copy.set(accepted=copy.t.accepted - {event.number}, excused=excused)
    suspended = copy.suspended_games.get(event.game)
    if suspended and suspended.result and suspended.result.source == "site":
        copy.suspended_games[event.game] = replace(suspended, result=None)


def _ruled(copy: WorkingCopy, event: e.Ruled) -> None:
    intervene(copy, event)
    board = copy.t.board
    if event.player is None:
        return
    if event.effect == "returns":
        copy.set_board(returning={**board.returning, event.player: event.territories})
        if not copy.t.current:
            _seat_returning(copy)
    elif event.effect == "out":
        _leave(copy, event.player, Exit(copy.t.round))
    else:
        copy.set_board(ring={**board.ring, event.player: board.ring[event.player] + event.territories})


def _closed(copy: WorkingCopy, event: e.Closed) -> None:
    before, settled = copy.t.board, event.settlement
    ring = dict(settled.ring)
    exits = {player: Exit(event.round) for player in before.ring if player not in ring} | dict(before.exits)
    after = Board(ring, settled.holders, {}, exits, before.returning, settled.verdict)
    copy.set(board=after)
    results = {game.id: game.result for game in copy.t.games_of(copy.t.rounds[-1]) if game.result}
    copy.set_round(closing=Closing(settled.ledger, before, after, results))
    _seat_returning(copy)
    format_1.lapse_due(copy)


def _corrected(copy: WorkingCopy, event: e.Corrected) -> None:
    game = copy.games[event.game]
    copy.set(corrections=(*copy.t.corrections, Correction(game, event.result, event.reason)))
    if event.by_format_1:
        format_1.suspend_after(copy, copy.t.round_of(game.match))
    else:
        suspend_after(copy, copy.t.round_of(game.match))
    copy.set_game(game.id, result=event.result)


def _leave(copy: WorkingCopy, player: PlayerId, exit: Exit) -> None:
    board = copy.t.board
    copy.set_board(exits={**board.exits, player: exit}, holders=tuple(each for each in board.holders if each != player))
    if not copy.t.current:
        copy.set_board(
            ring={each: land for each, land in board.ring.items() if each != player},
            targets={by: target for by, target in board.targets.items() if player not in (by, target.player)},
        )


def _seat_returning(copy: WorkingCopy) -> None:
    board = copy.t.board
    if board.returning:
        land = {**board.ring, **board.returning}
        copy.set_board(
            ring={player: land[player] for player in copy.t.seats if player in land},
            exits={player: exit for player, exit in board.exits.items() if player not in board.returning},
            returning={},
        )
