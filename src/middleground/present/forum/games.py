"""A round's games, a line for each set or single game."""

from collections import Counter

from middleground.engine.model.board import Round
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.forum import bbcode as bb
from middleground.present.forum.bbcode import Block
from middleground.present.views.games import MatchView, between_names, sections


def games(t: Tournament, round: Round) -> list[Block]:
    """What a drop-out left unplayed is said once, in place of a line for each of their matches."""
    blocks: list[Block] = []
    given_up: dict[PlayerId, list[str]] = {}
    for section in sections(t, round):
        lines: list[Block] = []
        for view in section.matches:
            winner = view.score.winner
            if winner is not None and all(game.result and game.result.how == "dropout" for game in view.games):
                kind = "the bombardment" if view.match.holder else "a set"
                given_up.setdefault(view.match.opponent(winner), []).append(f"{kind} to {t.name_of(winner)}")
            else:
                lines.append(_line(t, view))
        blocks += bb.titled(section.heading, lines)
    forfeits: list[Block] = [
        bb.text(f"{t.name_of(player)} left, and forfeits {join_words(matches)}.")
        for player, matches in given_up.items()
    ]
    return [*blocks, *bb.titled("Not played", forfeits)][1:]


def _line(t: Tournament, view: MatchView) -> str:
    match, first = view.match, view.games[0]
    players = first.players
    if match.is_group and not first.result:
        players = tuple(player for player in players if not t.board.has_withdrawn(player))
    line = f"{match.label}: {between_names(match).join(map(bb.player, t.names(players)))}"
    if match.is_group and not match.stage:
        line += f" on {bb.text(first.map)}"
    if outcome := _outcome(t, view):
        line += f": {bb.bold(outcome)}"
    links = [bb.game(game.number) + _mark(t, game, len(view.games) > 1) for game in view.games if game.number]
    return f"{line} ({', '.join(links)})" if links else line


def _mark(t: Tournament, game: Game, in_set: bool) -> str:
    if not game.result or not in_set:
        return ""
    if game.winner is None:
        return " void"
    return f" {bb.text(t.name_of(game.winner))}{'' if game.result.how == 'played' else ' by forfeit'}"


def _outcome(t: Tournament, view: MatchView) -> str:
    """Figures count only the games that were played."""
    results = [game.result for game in view.games if game.result]
    played = Counter(result.winner for result in results if result.how == "played")
    voids = sum(result.winner is None for result in results)
    forfeits = len(results) - voids - played.total()
    if len(view.games) == 1 or not (voids or forfeits):
        return view.summary
    wins, decided = view.score.wins, view.score.decided
    if voids == len(view.games):
        return "void"
    if wins[0] == wins[1]:
        standing = "level, nothing moves" if decided and not view.match.stage else "level"
    else:
        standing = f"{t.name_of(view.match.players[wins.index(max(wins))])} {'wins' if decided else 'leads'}"
        if not played and not voids:
            return f"{standing} by forfeit"
    ahead_first = view.match.players if wins[0] >= wins[1] else view.match.players[::-1]
    details = [
        f"{'–'.join(str(played[player]) for player in ahead_first)} in play" if played else "",
        f"{plural(forfeits, 'game')} forfeited" if forfeits else "",
        f"{plural(voids, 'game')} void" if voids else "",
    ]
    return f"{standing}, with {join_words(filter(None, details))}"
