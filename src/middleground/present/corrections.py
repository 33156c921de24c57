"""What follows from a correction."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from middleground.engine.history.suspension import set_aside
from middleground.engine.model.board import Board, Round, stage_title
from middleground.engine.model.commands import BLANK, Ruling
from middleground.engine.model.game import Game
from middleground.engine.model.places import Standing, standings
from middleground.engine.model.progress import needed_games, silent_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.report.rounds import reports
from middleground.present.sheet import Cell, Hint, Preview, Sheet
from middleground.present.views.games import versus
from middleground.present.views.ledger import correction_words, rulings
from middleground.present.views.rulings import intervention_words
from middleground.present.views.stage import stage, verdict_sentence


def correction_preview(before: Tournament, after: Tournament, ticked: Collection[str] = ()) -> Preview:
    """Show what a correction would change. `ticked` has the ids of the games that are ticked as created."""
    correction = after.corrections[-1]
    rows = list(_changes(before, after))
    went_back = after.moment < before.moment and after.current
    lines = [correction_words(after, correction)]
    if not rows and not went_back:
        lines.append("Nobody's territories change.")
    lines += _players(before, after)
    if went_back:
        lines.append(f"The tournament goes back to {went_back.title}.")
        if before.rounds[len(after.rounds) - 1].closing:
            lines.append("Its ledger, and all that followed, is open again until it is closed.")
    elif stage(after) != stage(before):
        lines.append(f"The tournament moves from '{stage(before)}' to '{stage(after)}'.")
    if before.winner is not None and before.winner != after.winner:
        lines.append(f"{before.name_of(before.winner)} is no longer the champion.")
    if after.board.verdict.leaders != before.board.verdict.leaders:
        lines += filter(None, [verdict_sentence(after, after.board.verdict)])
    lines += [*_games(before, after, ticked), *pending_lines(after), *_lapses(before, after)]
    sheet = Sheet(("After", "Player", "Was", "Becomes"), rows) if rows else None
    instead = None
    if loses_games(before, after):
        text = "Games would be set aside. Or let history stand: give or take territories, or return a player."
        instead = Hint(text, Ruling(BLANK, give=1, reason=correction.reason))
    return Preview(f"Correct {correction.game.id}", lines, "Make this correction", sheet, instead)


def loses_games(before: Tournament, after: Tournament) -> bool:
    """Whether a correction suspends games, which is when a ruling is worth offering instead."""
    return any(id not in after.games for id in before.games)


def _changes(before: Tournament, after: Tournament) -> Iterator[tuple[Cell, ...]]:
    for round, old, new in _boards(before, after):
        for was, now in zip(standings(before, old), standings(after, new), strict=True):
            if _holding(was) != _holding(now):
                yield f"round {round.number}", now.name, _holding(was), _holding(now)


class _Resettled(NamedTuple):
    round: Round
    old: Board
    new: Board


def _boards(before: Tournament, after: Tournament) -> Iterator[_Resettled]:
    """Give the board at the close of each round, before and after the correction, where it is closed in both."""
    for old, new in zip(reports(before), reports(after), strict=False):
        if old.ledger and new.ledger:
            yield _Resettled(new.round, old.board, new.board)


def _holding(standing: Standing) -> str:
    if standing.status != "alive":
        return "out"
    return f"{standing.territories}{' + the middle' if standing.holds_middle else ''}"


def _players(before: Tournament, after: Tournament) -> Iterator[str]:
    """Say who is in or out after the last round that is settled again, and whose middles have changed hands."""
    resettled = list(_boards(before, after))
    if resettled:
        round, old, new = resettled[-1]
        back = [player for player in after.seats if new.is_in(player) and not old.is_in(player)]
        if back:
            yield f"Still in after {round.title}: {join_words(after.names(back))}."
        out = [player for player in after.seats if old.is_in(player) and not new.is_in(player)]
        if out:
            yield f"Now out after {round.title}: {join_words(after.names(out))}."
    for round, old, new in resettled:
        if old.holders != new.holders:
            now = join_words(after.names(new.holders)) or "nobody"
            was = join_words(after.names(old.holders)) or "nobody"
            yield f"The middle of {round.title} is held by {now}, not {was}."


def _games(before: Tournament, after: Tournament, ticked: Collection[str]) -> Iterator[str]:
    aside = [game for game in set_aside(after) if game.id in before.games]
    waiting = [game for id, game in after.suspended.games.items() if id in before.games and game not in aside]
    was_needed = {game.id for game in needed_games(before)}
    missing = [game for game in needed_games(after) if game.id not in was_needed]
    if aside:
        yield f"Set aside, as they no longer count: {_matches(after, aside)}."
    if waiting:
        rounds = join_words(dict.fromkeys(before.round_of(game.match).title for game in waiting))
        yield (
            f"Kept for later: {plural(len(waiting), 'game')} of {rounds}. Each comes back, with its number and "
            "result, if it is called for when its round reopens; the rest are then set aside."
        )
    to_create = [game for game in missing if game.number is None and game.id not in ticked]
    if to_create:
        yield f"Now missing, and on the checklist: {_matches(after, to_create)}."
    created = [game for game in missing if game.number is not None or game.id in ticked]
    if created:
        yield f"Already on the site, and now waiting for a result: {_matches(after, created)}."
    were_silent = silent_holders(before)
    holders = [each for each in silent_holders(after) if each not in were_silent]
    if after.current and holders:
        yield f"Now missing: a target from {join_words(after.names(holders))}."
    if not loses_games(before, after):
        yield "Every later game stands."


def _matches(t: Tournament, games: Iterable[Game]) -> str:
    by_match: dict[str, list[Game]] = {}
    for game in games:
        by_match.setdefault(game.match.label, []).append(game)
    parts = []
    for of_match in by_match.values():
        ids = ", ".join(game.id for game in of_match)
        parts.append(f"{ids} ({versus(t, of_match[0])})")
    return "; ".join(parts)


def public_record(t: Tournament) -> list[str]:
    """Waivers, corrections and rulings, and what the corrections have put aside or off."""
    return [*rulings(t), *set_aside_lines(t)]


def set_aside_lines(t: Tournament) -> list[str]:
    games = [game for game in set_aside(t) if game.begun]
    aside = [f"Set aside by corrections: {_matches(t, games)}."] if games else []
    return aside + pending_lines(t)


def pending_lines(t: Tournament) -> list[str]:
    """List the drop-outs and rulings that a correction has put off, and when each will take effect again."""
    if t.phase == "finished":
        return []
    lines = []
    for each in t.suspended.interventions:
        when = "after" if each.moment.closed else "in"
        round = stage_title(each.moment.round, each.moment.stage)
        lines.append(f"Takes effect again {when} {round}: {intervention_words(t, each.event)}")
    return lines


def _lapses(before: Tournament, after: Tournament) -> list[str]:
    """List the drop-outs and rulings that applied before the correction, and now never will."""
    gone = after.suspended.lapsed
    if after.phase == "finished":
        gone += after.suspended.interventions
    applied = {each.number for each in before.interventions}
    return [f"No longer applies: {intervention_words(after, each.event)}" for each in gone if each.number in applied]
