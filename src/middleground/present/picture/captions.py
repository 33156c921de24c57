"""The ring in words: the notes under the picture, and the description for those who can't see it."""

from collections.abc import Collection, Sequence
from typing import assert_never

from middleground.engine.model.board import Board
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.picture.scene import Bombardment, Note, Scene, Seat
from middleground.present.report.matches import MatchReport
from middleground.present.views.games import versus
from middleground.present.views.outcomes import outcome_words
from middleground.present.views.stage import final_count, verdict_sentence, when_left
from middleground.present.views.teams import in_short, verb

_COUNTS_SHOWN = 4


def round_name(t: Tournament, number: int, final: bool = False) -> str:
    if t.rules.round_limit:
        return f"Round {number} of {t.rules.round_limit}"
    return f"Round {number}, the last" if final else f"Round {number}"


def leaving(t: Tournament, board: Board, player: PlayerId, dated: bool = True) -> str:
    """Say how a player left, and perhaps when: `dropped out after round 2`."""
    exit = board.exits[player]
    how = "dropped out" if exit.withdrew else "out"
    return f"{how} {when_left(t, player, exit.round)}" if dated else how


def targets(t: Tournament, board: Board, bombardments: Sequence[Bombardment], closed: bool = False) -> list[Note]:
    said = [f"{t.name_of(each.holder)} {_did(t, each, closed)} {t.name_of(each.target)}" for each in bombardments]
    for holder in board.holders:
        if holder in board.targets and board.targets[holder].player is None:
            said.append(f"{t.name_of(holder)}'s bombardment was waived")
    silent = [holder for holder in board.holders if holder not in board.targets]
    if silent:
        has = "have" if len(t.members(silent)) > 1 else "has"
        lack = "named no target" if closed else f"{has} yet to name a target"
        said.append(f"{join_words(t.names(silent))} {lack}")
    return [Note("Targets", in_short(t, " · ".join(said)))] if said else []


def _did(t: Tournament, bombardment: Bombardment, closed: bool) -> str:
    match bombardment.outcome:
        case "aimed":
            return "aimed at" if closed else f"{verb(t.rules, 'aim')} at"
        case "hit":
            return "hit"
        case "miss":
            return "missed"
        case "void":
            return "had a void game against"
        case _:
            assert_never(bombardment.outcome)


def middle_games(t: Tournament, matches: Sequence[MatchReport]) -> list[Note]:
    """A note on the middle games being played, once one of them has been won."""
    winners = [each.winner for each in matches if each.winner is not None and t.board.is_in(each.winner)]
    if not winners:
        return []
    open = sum(not each.decided for each in matches)
    rest = f" · {plural(open, 'game')} still being played" if open else ""
    return [Note("Middle", f"{join_words(t.names(winners))} won this round's middle{rest}")]


def unplayed(t: Tournament, matches: Sequence[MatchReport]) -> list[Note]:
    """A note on every match that has a forfeit or a void."""
    said = [
        f"{each.match.label if each.match.is_group else versus(t, each.games[0])}: {outcome_words(t, each)}"
        for each in matches
        if each.unplayed
    ]
    return [Note("Unplayed", in_short(t, " · ".join(said)))] if said else []


def exits(t: Tournament, board: Board, shown: Collection[PlayerId]) -> list[Note]:
    """Notes on the players who no longer have a seat, the latest first."""
    gone = [player for player in board.exits if player not in shown]
    gone.sort(key=lambda player: -board.exits[player].round)
    notes = []
    for topic, withdrew in (("Out", False), ("Dropped", True)):
        by_time: dict[str, list[str]] = {}
        for player in gone:
            exit = board.exits[player]
            if exit.withdrew == withdrew:
                by_time.setdefault(when_left(t, player, exit.round), []).append(t.name_of(player))
        if by_time:
            notes.append(Note(topic, " · ".join(f"{join_words(names)} {when}" for when, names in by_time.items())))
    return notes


def verdict(t: Tournament, board: Board) -> list[Note]:
    counts = [f"{t.name_of(player)}: {count}" for player, count in final_count(t, board)]
    if len(counts) > _COUNTS_SHOWN + 1:
        counts[_COUNTS_SHOWN:] = [f"{len(counts) - _COUNTS_SHOWN} more"]
    notes = [Note("Result", verdict_sentence(t, board.verdict)), Note("Count", " · ".join(counts))]
    return [note for note in notes if note.text]


def description(scene: Scene) -> str:
    names = {seat.player: seat.name for seat in scene.seats}
    sets = (
        f"{names[each.players[0]]} {'–'.join(each.figures)} {names[each.players[1]]}"
        for each in scene.borders
        if not each.unplayed
    )
    notes = [Note("Clockwise", "; ".join(map(_described, scene.seats))), Note("Sets", "; ".join(sets)), *scene.notes]
    sentences = [f"{note.topic}: {note.text.removesuffix('.')}." for note in notes if note.text]
    return " ".join([f"{scene.stage}.", *sentences])


def _described(seat: Seat) -> str:
    land = plural(seat.territories, "territory") if seat.state in ("alive", "holder", "champion") else ""
    return ", ".join(filter(None, (seat.name, land, "holds the middle" if seat.state == "holder" else "", seat.note)))
