"""Recording a set by its score, which doesn't say who won which game."""

from collections.abc import Mapping

from middleground.engine.decisions import results
from middleground.engine.errors import AgainstRules, BadInput, Conflict, NotFound
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Events, Swapped
from middleground.engine.model.game import Game, Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import allows_score, score
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural, quoted


def record_score(
    t: Tournament, player: str, won: int, lost: int, against: str | None = None, match: str | None = None
) -> Events:
    """Bring a set up to a score, which includes the results already in. The same score again changes nothing."""
    if min(won, lost) < 0:
        raise BadInput("A score counts games won, so it can't be negative.")
    own = t.player(player).id
    sets = _sets(t, own, against, match)
    fitting = [each for each in sets if allows_score(t, each, own, won, lost)]
    if len(fitting) > 1:
        which = join_words((f"{each.label} against {t.name_of(each.opponent(own))}" for each in fitting), "or")
        raise BadInput(f"{t.name_of(own)} {won}–{lost} could be {which}. Add the opponent's name, or the set's id.")
    if not fitting:
        raise Conflict(" ".join(_why_not(t, each, own, won, lost) for each in sets))
    (found,) = fitting
    return _bring_up_to(t, found, {own: won, found.opponent(own): lost})


def _bring_up_to(t: Tournament, match: Match, wins: Mapping[PlayerId, int]) -> Events:
    """Give a set's open games to its players, until each has this many wins."""
    so_far = dict(zip(match.players, score(t, match).wins, strict=True))
    winners = []
    # The loser's wins come first, as they must have if the games were played in turn.
    for player in sorted(wins, key=lambda player: (wins[player], player)):
        winners += [player] * (wins[player] - so_far[player])
    open = [id for id in match.games if not t.games[id].result]
    open.sort(key=lambda id: t.games[id].number is None)  # a game with no number may never have been made
    events: Events = ()
    for id, winner in zip(open, winners, strict=False):
        events += results.record(t, id, t.name_of(winner), source="score")
    return events


def swap(t: Tournament, first: str, second: str) -> Events:
    """Exchange the results of two games of a set, once the site shows which game was whose. The score stays."""
    games = t.game(first), t.game(second)
    if games[0].match != games[1].match or not all(map(can_swap, games)):
        raise AgainstRules("Results can change places only within a set that was entered as a score.")
    return (Swapped(games[0].id, games[1].id),)


def can_swap(game: Game) -> bool:
    return not game.result or game.result.source == "score"


def _sets(t: Tournament, player: PlayerId, against: str | None, label: str | None) -> list[Match]:
    """The player's sets that may be meant: the one named, or those of the round last opened."""
    if not t.rounds:
        t.require("playing")
    matches = t.rounds[-1].matches
    if label is not None:
        matches = tuple(game.match for game in t.games_labelled(label)[:1])
        if not matches:
            raise NotFound(f"There is no set {quoted(label)}.", GoTo("games"))
    sets = [each for each in matches if each.is_set and player in each.players]
    if against is not None:
        opponent = t.player(against)
        sets = [each for each in sets if each.opponent(player) == opponent.id]
    if not sets:
        versus = "" if against is None else f" against {opponent.name}"
        where = f"in {t.rounds[-1].title}" if label is None else f"called {matches[0].label}"
        raise NotFound(f"{t.name_of(player)} has no set{versus} {where}.", GoTo("games"))
    return sets


def _why_not(t: Tournament, match: Match, player: PlayerId, won: int, lost: int) -> str:
    if won + lost > len(match.games):
        return f"{match.label} has {plural(len(match.games), 'game')}, too few for {won}–{lost}."
    state, opponent = score(t, match), match.opponent(player)
    wins = dict(zip(match.players, state.wins, strict=True))
    stands = f"{t.name_of(player)} {wins[player]}–{wins[opponent]} {t.name_of(opponent)}"
    return f"{match.label} stands at {stands} with {plural(state.open, 'game')} open, so it can't be {won}–{lost}."
