"""The ring in words: the notes under the picture, and the description for those who can't see it."""

from collections.abc import Collection, Sequence

from middleground.engine.model.board import Board, Exit
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.picture.scene import Bombardment, Scene, Seat
from middleground.present.report.matches import MatchReport
from middleground.present.views.games import versus
from middleground.present.views.outcomes import outcome_words
from middleground.present.views.stage import final_count, verdict_sentence
from middleground.present.views.teams import in_short, verb

Notes = list[tuple[str, str]]

_COUNTS_SHOWN = 4


def round_name(t: Tournament, number: int, final: bool = False) -> str:
    if t.rules.round_limit:
        return f"Round {number} of {t.rules.round_limit}"
    return f"Round {number}, the last" if final else f"Round {number}"


def leaving(exit: Exit, dated: bool = True) -> str:
    how = "dropped out" if exit.withdrew else "out"
    return f"{how} {_when(exit)}" if dated else how


def targets(t: Tournament, board: Board, bombardments: Sequence[Bombardment], closed: bool = False) -> Notes:
    verbs = {"aimed": "aimed at" if closed else f"{verb(t.rules, 'aim')} at", "hit": "hit", "miss": "missed"}
    verbs["void"] = "had a void game against"
    said = [f"{t.name_of(each.holder)} {verbs[each.outcome]} {t.name_of(each.target)}" for each in bombardments]
    for holder in board.holders:
        if holder in board.targets and board.targets[holder].player is None:
            said.append(f"{t.name_of(holder)}'s bombardment was waived")
    silent = [holder for holder in board.holders if holder not in board.targets]
    if silent:
        has = "have" if len(t.members(silent)) > 1 else "has"
        said.append(f"{join_words(t.names(silent))} {'named no target' if closed else f'{has} yet to name a target'}")
    return [("Targets", in_short(t, " · ".join(said)))] if said else []


def middle_games(t: Tournament, matches: Sequence[MatchReport]) -> Notes:
    """A note on the middle games being played, once one of them has been won."""
    winners = [each.winner for each in matches if each.winner is not None and t.board.is_in(each.winner)]
    if not winners:
        return []
    open = sum(not each.decided for each in matches)
    rest = f" · {plural(open, 'game')} still being played" if open else ""
    return [("Middle", f"{join_words(t.names(winners))} won this round's middle{rest}")]


def unplayed(t: Tournament, matches: Sequence[MatchReport]) -> Notes:
    """A note on every match that has a forfeit or a void."""
    said = [
        f"{each.match.label if each.match.is_group else versus(t, each.games[0])}: {outcome_words(t, each)}"
        for each in matches
        if each.unplayed
    ]
    return [("Unplayed", in_short(t, " · ".join(said)))] if said else []


def exits(t: Tournament, board: Board, shown: Collection[PlayerId]) -> Notes:
    """Notes on the players who no longer have a seat, the latest first."""
    groups: dict[Exit, list[str]] = {}
    for player, exit in sorted(board.exits.items(), key=lambda each: -each[1].round):
        if player not in shown:
            groups.setdefault(exit, []).append(t.name_of(player))
    notes = []
    for topic, withdrew in (("Out", False), ("Dropped", True)):
        said = [f"{join_words(names)} {_when(exit)}" for exit, names in groups.items() if exit.withdrew == withdrew]
        if said:
            notes.append((topic, " · ".join(said)))
    return notes


def verdict(t: Tournament, board: Board) -> Notes:
    counts = [f"{t.name_of(player)}: {count}" for player, count in final_count(t, board)]
    if len(counts) > _COUNTS_SHOWN + 1:
        counts[_COUNTS_SHOWN:] = [f"{len(counts) - _COUNTS_SHOWN} more"]
    notes = [("Result", verdict_sentence(t, board.verdict)), ("Count", " · ".join(counts))]
    return [(topic, text) for topic, text in notes if text]


def description(scene: Scene) -> str:
    names = {seat.player: seat.name for seat in scene.seats}
    sets = (
        f"{names[each.players[0]]} {'–'.join(each.figures)} {names[each.players[1]]}"
        for each in scene.borders
        if not each.unplayed
    )
    topics = [("Clockwise", "; ".join(map(_described, scene.seats))), ("Sets", "; ".join(sets)), *scene.notes]
    return " ".join([f"{scene.stage}.", *(f"{topic}: {text.removesuffix('.')}." for topic, text in topics if text)])


def _described(seat: Seat) -> str:
    land = plural(seat.territories, "territory") if seat.state in ("alive", "holder", "champion") else ""
    return ", ".join(filter(None, (seat.name, land, "holds the middle" if seat.state == "holder" else "", seat.note)))


def _when(exit: Exit) -> str:
    return f"in round {exit.round}" if exit.round else "before round 1"
