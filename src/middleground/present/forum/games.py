"""A round's games, a line for each set or single game."""

from middleground.engine.model.board import Round
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words
from middleground.present.forum import bbcode as bb
from middleground.present.forum.bbcode import Block
from middleground.present.forum.names import named
from middleground.present.views.games import MatchView, between_names, sections
from middleground.present.views.teams import IN_TABLE, short_name, verb


def games(t: Tournament, round: Round) -> list[Block]:
    """List a round's matches. Those that a drop-out left unplayed share one line, at the end."""
    blocks: list[Block] = []
    given_up: dict[PlayerId, list[str]] = {}
    for section in sections(t, round):
        lines: list[Block] = []
        for view in section.matches:
            winner = view.report.winner
            if winner is not None and view.report.left_by_dropout:
                kind = "the bombardment" if view.match.holder else "a set"
                given_up.setdefault(view.match.opponent(winner), []).append(f"{kind} to {t.name_of(winner)}")
            else:
                lines.append(_line(t, view))
        blocks += bb.titled(section.heading, lines)
    forfeits: list[Block] = [
        bb.text(f"{t.name_of(player)} left, and {verb(t.rules, 'forfeit')} {join_words(matches)}.")
        for player, matches in given_up.items()
    ]
    blocks += bb.titled("Not played", forfeits)
    return blocks[1:]  # without the blank line above the first heading


def _line(t: Tournament, view: MatchView) -> str:
    match, first = view.match, view.games[0]
    players = first.players
    if match.is_group and not first.result:
        players = tuple(player for player in players if not t.board.has_withdrawn(player)) or players
    line = f"{match.label}: {between_names(match).join(named(t, player) for player in players)}"
    in_set = len(view.games) > 1
    if match.kind == "middle" or (match.maps and not in_set):
        line += f" on {bb.text(first.map)}"
    if view.summary:
        line += f": {bb.bold(view.summary)}"
    links = []
    for game in view.games:
        words = [bb.text(game.map)] if match.maps and in_set else []
        if game.number:
            words.append(bb.game(game.number) + _mark(t, game, in_set))
        if words:
            links.append(" ".join(words))
    return f"{line} ({', '.join(links)})" if links else line


def _mark(t: Tournament, game: Game, in_set: bool) -> str:
    if not game.result or not in_set:
        return ""
    if game.winner is None:
        return " void"
    winner = bb.text(short_name(t.players[game.winner], IN_TABLE))
    return f" {winner}{'' if game.result.how == 'played' else ' by forfeit'}"
