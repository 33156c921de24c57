"""A round from each player's side: one line each, so that nobody has to search the post for their games."""

from collections.abc import Sequence

from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import alphabetical, join_words
from middleground.forecast.exact.needs import needs
from middleground.present.forum import bbcode as bb
from middleground.present.forum.bbcode import Block
from middleground.present.forum.names import with_members
from middleground.present.report.matches import MatchReport
from middleground.present.report.rounds import RoundReport
from middleground.present.views.teams import in_short, noun


def round_lines(t: Tournament, report: RoundReport) -> list[Block]:
    """Give each player's neighbours, middle game, bombardments and need, in the order of their names."""
    lines: list[Block] = []
    for need in sorted(needs(t), key=lambda each: alphabetical(t.name_of(each.player))):
        if not report.board.is_in(need.player):
            continue
        games = "; ".join(_games(t, report, need.player))
        needed = need.text.removeprefix("is ")
        needed = needed[0].upper() + needed[1:]
        words = f"{games}. {needed}." if games else f"{needed}."
        lines.append(f"[b]{with_members(t, need.player)}[/b]: {bb.text(in_short(t, words))}")
    return bb.titled(f"Each {noun(t.rules)}'s {'tie-break' if report.round.stage else 'round'}", lines)


def _games(t: Tournament, report: RoundReport, player: PlayerId) -> list[str]:
    own = report.matches_with(player)
    parts = _borders(t, report, [each for each in own if each.match.kind == "border"], player)
    for each in own:
        match, game = each.match, each.games[0]
        if match.kind == "border":
            continue
        if match.is_group:
            what = f"{'game' if match.stage else 'middle'} {match.label}"
            parts.append(f"{what} on {game.map}" if player in game.players else f"left out of {what}")
        elif match.holder is None:
            parts.append(f"a set against {_name(t, report, match.opponent(player))}")
        else:
            verb = "bombarding" if match.holder == player else "bombarded by"
            parts.append(f"{verb} {_name(t, report, match.opponent(player))}")
    if player in report.board.holders and player not in report.board.targets and not report.round.stage:
        parts.append("a target to name")
    return parts


def _borders(t: Tournament, report: RoundReport, sets: Sequence[MatchReport], player: PlayerId) -> list[str]:
    neighbours = [_name(t, report, each.match.opponent(player)) for each in sets]
    if not neighbours:
        return []
    if len(neighbours) > len(set(neighbours)):
        return [f"both borders with {neighbours[0]}"]
    return [f"borders with {join_words(neighbours)}"]


def _name(t: Tournament, report: RoundReport, player: PlayerId) -> str:
    return f"{t.name_of(player)} (dropped out)" if report.board.has_withdrawn(player) else t.name_of(player)
