"""Which scene a tournament makes, now or in one of its rounds."""

from collections.abc import Sequence
from itertools import chain
from math import ceil
from typing import assert_never

from middleground.engine.errors import NotFound
from middleground.engine.model.board import Board
from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import borders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.picture import captions
from middleground.present.picture.scene import Bombardment, Border, Island, Note, Scene, Seat, SeatState
from middleground.present.report import matches as m
from middleground.present.report.matches import MatchReport
from middleground.present.report.rounds import RoundReport, report_now, report_of, reports
from middleground.present.views.games import rounds_numbered
from middleground.present.views.teams import noun, verb

MOST_REPLAYED = 40  # rounds

_STATES = {"coming": "about to open", "open": "being played", "closed": "as it closed"}
_UNHELD = Island("The middle", "To be won")


def scene_of(t: Tournament, number: int | None) -> Scene:
    if number is not None:
        return _round(t, report_of(t, rounds_numbered(t, number)[0]))
    if t.phase == "signup":
        return _signup(t)
    if t.phase == "finished":
        return _finished(t)
    if t.board.verdict.outcome == "tiebreak":
        return _tiebreak(t)
    return _round(t, report_now(t))


def replay_scenes(t: Tournament) -> tuple[Scene, ...]:
    """The start, each round, and how it ended. A very long tournament shows its rounds in even steps."""
    rounds = [each for each in reports(t) if each.state != "coming" and not each.round.stage]
    if not rounds:
        raise NotFound("There is nothing to replay: no round has been opened yet.")
    board = rounds[0].round.opening
    seats = [_seat(t, board, player) for player in board.ring]
    scenes = [_scene(t, "The start", seats, _holders(t, board) or [_UNHELD])]
    step = ceil(len(rounds) / MOST_REPLAYED)
    first = (len(rounds) - 1) % step  # so that the steps end on the last round
    scenes += [_round(t, each) for each in rounds[first::step]]
    return (*scenes, _finished(t)) if t.phase == "finished" else tuple(scenes)


def _scene(
    t: Tournament, stage: str, seats: Sequence[Seat], islands: Sequence[Island], notes: Sequence[Note] = ()
) -> Scene:
    places = len(t.seats or seats)
    first_land = places * t.rules.starting_territories if t.seats else places
    return Scene(t.name, t.seed or "", places, first_land, stage, tuple(seats), tuple(islands), tuple(notes))


def _signup(t: Tournament) -> Scene:
    seats = [Seat(each.id, each.name, place, "entered") for place, each in enumerate(t.listed_as("entered"))]
    waiting = len(t.listed_as("waiting"))
    island = Island("Sign-ups", plural(len(seats), noun(t.rules)) if seats else "Nobody yet")
    stage = "Sign-ups · the seats are not drawn yet"
    if waiting:
        stage += f" · {waiting} waiting"
    return _scene(t, stage, seats, [island])


def _round(t: Tournament, report: RoundReport) -> Scene:
    closed, before, board = report.state == "closed", report.start, report.board
    sets = [_border(each) for each in report.matches_of("border")]
    pairs = [each.players for each in sets]
    fired = report.matches_of("bombardment")
    shots = [Bombardment(each.match.players[0], each.match.players[1], each.shot) for each in fired]
    if report.state == "coming":
        pairs = list(borders(t.rules, board.ring))
        shots = [Bombardment(by, at.player, "aimed") for by, at in board.targets.items() if at.player is not None]
    fighting = set(chain.from_iterable(pairs))
    seats = []
    for player, land in before.ring.items():
        seat = _seat(t, board, player)._replace(was=land if closed else None)
        if fighting and player not in fighting:  # R2: with `middle-only`, the ring closes around a landless holder
            seat = seat._replace(aside=True, note="no border" if seat.state == "holder" else seat.note)
        seats.append(seat)
    middles = report.matches_of("middle")
    islands = [_middle(t, report, each) for each in middles]
    notes = captions.targets(t, before, shots, closed)
    if closed:
        notes = captions.verdict(t, board) + notes
    else:
        islands = _holders(t, board) or islands or [_UNHELD]
        notes += captions.middle_games(t, middles)
    notes += captions.unplayed(t, report.matches) + captions.exits(t, before, before.ring)
    name = captions.round_name(t, report.round.number, report.round.final)
    stage = f"{name} · {_STATES[report.state]} · {sum(map(board.is_in, before.ring))} still in"
    return _scene(t, stage, seats, islands, notes)._replace(borders=tuple(sets), bombardments=tuple(shots))


def _tiebreak(t: Tournament) -> Scene:
    board = t.board
    shown = [player for player in t.seats if player in board.ring or player in board.verdict.finalists]
    report = report_now(t)
    islands = [_tiebreak_island(t, match) for match in report.matches]
    islands = islands or [Island("Tie-break", f"{len(board.contenders)} tied")]
    notes = captions.verdict(t, board) + captions.unplayed(t, report.matches) + captions.exits(t, board, shown)
    stage = f"Tie-break after round {t.round} · {_STATES[report.state]}"
    return _scene(t, stage, [_seat(t, board, player) for player in shown], islands, notes)


def _finished(t: Tournament) -> Scene:
    """A finished tournament, with everyone who was ever seated, to show how far they got."""
    seats = [_seat(t, t.board, player, dated=True) for player in t.seats]
    notes = captions.verdict(t, t.board)
    if t.winner is None:
        return _scene(t, "Abandoned", seats, [Island("Abandoned", "No champion")], notes)
    name = t.name_of(t.winner)
    return _scene(t, f"Finished · won by {name}", seats, [Island("Champion", name, player=t.winner)], notes)


def _seat(t: Tournament, board: Board, player: PlayerId, dated: bool = False) -> Seat:
    name, place, verdict = t.name_of(player), t.seats.index(player), board.verdict
    if not board.is_in(player):
        note = captions.leaving(t, board, player, dated)
        return Seat(player, name, place, "dropped" if board.has_withdrawn(player) else "out", note=note)
    land = board.ring.get(player, 0)
    state: SeatState = "holder" if player in board.holders else "alive"
    if player not in verdict.leaders:
        return Seat(player, name, place, state, land, "on the island" if state == "holder" and not land else "")
    if verdict.outcome == "winner":
        return Seat(player, name, place, "champion", land, "champion")
    return Seat(player, name, place, state, land, "tied")


def _border(report: MatchReport) -> Border:
    players, winner = report.match.players, report.winner
    figures = tuple(map(str, report.played))
    if report.unplayed and not any(report.played):
        figures = tuple("W" if player == winner else "–" for player in players)
    return Border(players, figures, None if winner is None else players.index(winner), bool(report.unplayed))


def _holders(t: Tournament, board: Board) -> list[Island]:
    return [Island("The middle", t.name_of(each), f"{verb(t.rules, 'hold')} it", each) for each in board.holders]


def _middle(t: Tournament, round: RoundReport, report: MatchReport) -> Island:
    match report.outcome:
        case m.Won(winner) | m.Forfeited(winner) if round.count and winner in round.count.holders:
            return Island("The middle", t.name_of(winner), "won it", winner)
        case m.Won() | m.Forfeited() | m.Void() | m.Level() | m.Unneeded():  # R8: a drop-out can't hold it
            return Island("The middle", "Nobody", "holds it")
        case m.BeingPlayed():
            return Island("The middle", "In play")
        case m.NotBegun() | m.NotCreated() | m.Awaited():
            return _UNHELD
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
