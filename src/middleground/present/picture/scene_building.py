"""Which scene a tournament makes, now or in one of its rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import assert_never

from middleground.engine.errors import NotFound
from middleground.engine.model.board import Board, Round
from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import borders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.picture import captions
from middleground.present.picture.scene import Bombardment, Border, Island, Scene, Seat, SeatState
from middleground.present.report import matches as m
from middleground.present.report.matches import MatchReport
from middleground.present.report.rounds import RoundReport, report_now, report_of
from middleground.present.views.teams import noun, verb

MOST_REPLAYED = 40  # rounds


def scene_of(t: Tournament, number: int | None) -> Scene:
    if number is not None:
        return _round(t, _find_round(t, number))
    if t.phase == "signup":
        return _signup(t)
    if t.phase == "finished":
        return _finished(t)
    if t.board.verdict.outcome == "tiebreak":
        return _tiebreak(t)
    return _round(t, t.current) if t.current else _ready(t)


def replay_scenes(t: Tournament) -> tuple[Scene, ...]:
    """The start, each round, and how it ended. A very long tournament shows its rounds in even steps."""
    rounds = [each for each in t.rounds if not each.stage]
    if not rounds:
        raise NotFound("There is nothing to replay: no round has been opened yet.")
    board = rounds[0].opening
    seats = [_seat(t, board, player) for player in board.ring]
    scenes = [_scene(t, "The start", seats, _holders(t, board) or [Island("The middle", "To be won")])]
    scenes += [_round(t, each) for each in rounds[:: -ceil(len(rounds) / MOST_REPLAYED)][::-1]]
    return (*scenes, _finished(t)) if t.phase == "finished" else tuple(scenes)


def _scene(
    t: Tournament,
    stage: str,
    seats: Sequence[Seat],
    islands: Sequence[Island],
    notes: Sequence[tuple[str, str]] = (),
    sets: Sequence[Border] = (),
    bombardments: Sequence[Bombardment] = (),
) -> Scene:
    places = len(t.seats or seats)
    first_land = places * t.rules.starting_territories if t.seats else places
    shown = tuple(seats), tuple(islands), tuple(notes), tuple(sets), tuple(bombardments)
    return Scene(t.name, t.seed or "", places, first_land, stage, *shown)


def _find_round(t: Tournament, number: int) -> Round:
    for each in t.rounds:
        if (each.number, each.stage) == (number, 0):
            return each
    if not t.rounds:
        raise NotFound(f"There is no round {number} to draw: no round has been opened yet.")
    known = f"round {t.round}" if t.round == t.first_round else f"rounds {t.first_round} to {t.round}"
    raise NotFound(f"There is no round {number} to draw, only {known}.")


def _signup(t: Tournament) -> Scene:
    seats = [Seat(each.id, each.name, place, "entered") for place, each in enumerate(t.listed_as("entered"))]
    waiting = len(t.listed_as("waiting"))
    island = Island("Sign-ups", plural(len(seats), noun(t.rules)) if seats else "Nobody yet")
    stage = "Sign-ups · the seats are not drawn yet"
    if waiting:
        stage += f" · {waiting} waiting"
    return _scene(t, stage, seats, [island])


def _ready(t: Tournament) -> Scene:
    board = t.board
    fighting = {player for pair in borders(t.rules, board.ring) for player in pair}
    named = [
        Bombardment(by, target.player, "named") for by, target in board.targets.items() if target.player is not None
    ]
    return _scene(
        t,
        f"{captions.round_name(t, t.round + 1)} · about to open · {len(board.ring)} still in",
        _set_aside((_seat(t, board, player) for player in board.ring), fighting),
        _holders(t, board) or [Island("The middle", "To be won")],
        bombardments=named,
        notes=captions.targets(t, board, named) + captions.exits(t, board, board.ring),
    )


def _round(t: Tournament, round: Round) -> Scene:
    report = report_of(t, round)
    closing, before, board = report.state == "closed", report.start, report.board
    sets = [_border(each) for each in report.matches_of("border")]
    bombardments = [_bombardment(each) for each in report.matches_of("bombardment")]
    middles = report.matches_of("middle")
    seats = [_seat(t, board, player) for player in before.ring]
    notes = captions.targets(t, before, bombardments, closed=closing)
    if closing:
        seats = [replace(seat, was=before.ring[seat.player]) for seat in seats]
        islands = [_middle(t, report, each) for each in middles]
        notes = captions.verdict(t, board) + notes
    else:
        islands = _holders(t, board) or [_middle(t, report, each) for each in middles]
        notes += captions.middle_games(t, middles)
    name = captions.round_name(t, round.number, round.final)
    return _scene(
        t,
        f"{name} · {'as it closed' if closing else 'being played'} · {sum(map(board.is_in, before.ring))} still in",
        _set_aside(seats, {player for each in sets for player in each.players}),
        islands,
        notes + captions.unplayed(t, report.matches) + captions.exits(t, before, before.ring),
        sets,
        bombardments,
    )


def _tiebreak(t: Tournament) -> Scene:
    board = t.board
    shown = [player for player in t.seats if player in board.ring or player in board.verdict.finalists]
    matches = report_now(t).matches
    islands = [_tiebreak_island(t, match) for match in matches]
    return _scene(
        t,
        f"Tie-break after round {t.round} · {'being played' if matches else 'about to open'}",
        [_seat(t, board, player) for player in shown],
        islands or [Island("Tie-break", f"{len(board.contenders)} tied")],
        notes=captions.verdict(t, board) + captions.unplayed(t, matches) + captions.exits(t, board, shown),
    )


def _finished(t: Tournament) -> Scene:
    """A finished tournament, with everyone who was ever seated, to show how far they got."""
    seats = [_seat(t, t.board, player, dated=True) for player in t.seats]
    notes = captions.verdict(t, t.board)
    if t.winner is None:
        return _scene(t, "Abandoned", seats, [Island("Abandoned", "No champion")], notes=notes)
    name = t.name_of(t.winner)
    return _scene(t, f"Finished · won by {name}", seats, [Island("Champion", name, player=t.winner)], notes=notes)


def _seat(t: Tournament, board: Board, player: PlayerId, dated: bool = False) -> Seat:
    name, place, verdict = t.name_of(player), t.seats.index(player), board.verdict
    if not board.is_in(player):
        exit = board.exits[player]
        return Seat(player, name, place, "dropped" if exit.withdrew else "out", note=captions.leaving(exit, dated))
    land = board.ring.get(player, 0)
    state: SeatState = "holder" if player in board.holders else "alive"
    if player not in verdict.leaders:
        return Seat(player, name, place, state, land, "on the island" if state == "holder" and not land else "")
    if verdict.outcome == "winner":
        return Seat(player, name, place, "champion", land, "champion")
    return Seat(player, name, place, state, land, "tied")


def _set_aside(seats: Iterable[Seat], fighting: set[PlayerId]) -> list[Seat]:
    """R2: with `middle-only`, the ring closes around a player who starts the round with no territory."""
    return [
        replace(seat, aside=True, note="no border" if seat.state == "holder" else seat.note)
        if fighting and seat.player not in fighting
        else seat
        for seat in seats
    ]


def _border(report: MatchReport) -> Border:
    players, winner = report.match.players, report.winner
    figures = tuple(map(str, report.played))
    if report.unplayed and not any(report.played):
        figures = tuple("W" if player == winner else "–" for player in players)
    return Border(players, figures, None if winner is None else players.index(winner), bool(report.unplayed))


def _bombardment(report: MatchReport) -> Bombardment:
    holder, target = report.match.players
    shot = report.shot
    return Bombardment(holder, target, "named" if shot == "aimed" else shot)


def _holders(t: Tournament, board: Board) -> list[Island]:
    return [Island("The middle", t.name_of(each), f"{verb(t.rules, 'hold')} it", each) for each in board.holders]


def _middle(t: Tournament, round: RoundReport, report: MatchReport) -> Island:
    match report.outcome:
        case m.Won(winner) | m.Forfeited(winner):
            if round.count and winner in round.count.holders:
                return Island("The middle", t.name_of(winner), "won it", winner)
            return Island("The middle", "Nobody", "holds it")  # R8: a drop-out won it
        case m.Void() | m.Level() | m.Unneeded():
            return Island("The middle", "Nobody", "holds it")
        case m.BeingPlayed():
            return Island("The middle", "In play")
        case m.NotBegun() | m.NotCreated() | m.Awaited():
            return Island("The middle", "To be won")
        case _:
            assert_never(report.outcome)


def _tiebreak_island(t: Tournament, report: MatchReport) -> Island:
    group = report.match.is_group
    figures = "" if group or report.unplayed else f"{max(report.played)}–{min(report.played)}"
    caption = f"Tie-break {figures}".strip()
    match report.outcome:
        case m.Won(winner) | m.Forfeited(winner):
            return Island(caption, t.name_of(winner), "won the game" if group else "won it", winner)
        case m.BeingPlayed(leader):
            if leader is None:
                return Island("Tie-break", figures or "Level")
            return Island(caption, t.name_of(leader), verb(t.rules, "lead"), leader)
        case m.Void():
            return Island("Tie-break", "Void")
        case m.Level():
            return Island("Tie-break", "Level")
        case m.Unneeded():
            return Island("Tie-break", "Not needed")
        case m.NotBegun() | m.NotCreated() | m.Awaited():
            return Island("Tie-break", figures or plural(len(report.match.players), noun(t.rules)))
        case _:
            assert_never(report.outcome)
