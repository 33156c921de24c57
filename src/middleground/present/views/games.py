"""Games and matches in words, and the checklist for creating them on the site."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from middleground.conquerclub.matching.labels import site_label
from middleground.engine.errors import NotFound
from middleground.engine.model.board import Round
from middleground.engine.model.game import Game, Match, MatchKind, Result
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import allows_score, needed_games
from middleground.engine.model.rules import GameSettings
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.report.matches import MatchReport
from middleground.present.report.rounds import report_of
from middleground.present.sheet import Preview, Sheet
from middleground.present.site.states import GameState, GameStates, is_created
from middleground.present.views.outcomes import manner, outcome_words, summary
from middleground.present.views.teams import duel, noun

if TYPE_CHECKING:  # it brings in all of matching, and every command loads this module
    from middleground.conquerclub.matching.numbering import Numbering

_HEADINGS: dict[MatchKind, str] = {
    "border": "Borders",
    "middle": "The middle",
    "bombardment": "Bombardments",
    "tiebreak": "Tie-break",
}
_SCORE_KEYS = "qwerty"


@dataclass(frozen=True, slots=True)
class Ending:
    """A score that a set can still end with."""

    winner: str
    figures: str
    key: str  # that enters it on the Results page


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match's report, with the words and the choices that pages and posts show beside it."""

    report: MatchReport
    needed: Sequence[Game]
    players: Sequence[str]
    versus: str
    outcome: str
    summary: str  # the outcome, but empty before its first result
    endings: Sequence[Ending]  # for a set of three or five that isn't decided

    @property
    def match(self) -> Match:
        return self.report.match

    @property
    def games(self) -> Sequence[Game]:
        return self.report.games

    @property
    def begun(self) -> bool:
        return any(game.begun for game in self.games)

    @property
    def maps_differ(self) -> bool:
        return len({game.map for game in self.games}) > 1

    @property
    def to_seat(self) -> Game:
        """The game whose seats to show: one that is still to be made, as a member may have been replaced (R20)."""
        return next((game for game in self.games if not game.begun), self.games[-1])

    @property
    def unnumbered(self) -> bool:
        return any(game.number is None for game in self.needed)


@dataclass(frozen=True, slots=True)
class Section:
    kind: MatchKind
    heading: str
    matches: Sequence[MatchView]


def rounds_numbered(t: Tournament, number: int | None) -> list[Round]:
    """A round and any tie-break after it; with no number, the round or tie-break stage last opened."""
    if number is None:
        return list(t.rounds[-1:])
    found = [each for each in t.rounds if each.number == number]
    if found:
        return found
    played = f"Rounds {t.first_round} to {t.round} are on record." if t.rounds else "No round has been opened."
    raise NotFound(f"There is no round {number}. {played}")


def sections(
    t: Tournament, round: Round, player: PlayerId | None = None, states: GameStates | None = None
) -> list[Section]:
    """Group a round's matches, or one player's, by kind. With `states`, outcomes say what the site last showed."""
    report = report_of(t, round, states)
    matches = report.matches if player is None else report.matches_with(player)
    needed = {game.id for game in needed_games(t)}
    found = []
    for kind, heading in _HEADINGS.items():
        views = [_match_view(t, each, needed) for each in matches if each.match.kind == kind]
        if views:
            found.append(Section(kind, heading, views))
    return found


def _match_view(t: Tournament, report: MatchReport, needed: set[str]) -> MatchView:
    open_games = [game for game in report.games if game.id in needed]
    return MatchView(
        report,
        needed=open_games,
        players=t.names(report.games[0].players),
        versus=versus(t, report.games[0]),
        outcome=outcome_words(t, report),
        summary=summary(t, report),
        endings=_endings(t, report.match) if open_games else [],
    )


def _endings(t: Tournament, match: Match) -> list[Ending]:
    """List the scores that a set can still end with, from the first player's widest win to the second's.

    A score keeps its key when others are ruled out, so that the organiser's fingers can learn them.
    """
    wins = len(match.games) // 2 + 1
    if wins == 1 or 2 * wins > len(_SCORE_KEYS):
        return []
    first, second = match.players
    every = [(first, lost) for lost in range(wins)] + [(second, lost) for lost in reversed(range(wins))]
    return [
        Ending(t.name_of(player), f"{wins}–{lost}", key)
        for (player, lost), key in zip(every, _SCORE_KEYS, strict=False)
        if allows_score(t, match, player, wins, lost)
    ]


class HeldUp(NamedTuple):
    game: Game
    dropouts: str  # their names


def games_with_dropouts(t: Tournament, begun: Collection[int] = ()) -> list[HeldUp]:
    """List the open games that seat a drop-out, and so can't begin until they are remade (R14).

    `begun` has the site numbers of games that are known to have begun.
    """
    found = []
    for game in needed_games(t):
        gone = [player for player in game.players if t.board.has_withdrawn(player)]
        if gone and game.number not in begun:
            found.append(HeldUp(game, join_words(t.names(gone))))
    return found


def sides_of(t: Tournament, game: Game) -> list[list[str]]:
    """The accounts to invite to a game, team by team. Nobody is to invite a drop-out."""
    sides = []
    for player, members in t.sides(game).items():
        if not t.board.has_withdrawn(player):
            sides.append([member.name for member in members])
    return sides


def versus(t: Tournament, game: Game) -> str:
    return between_names(game.match).join(t.names(game.players)) or "nobody"


def between_names(match: Match) -> str:
    if match.is_group:
        return ", "
    return " bombards " if match.holder else " v "


def result_words(t: Tournament, result: Result | None) -> str:
    if not result:
        return "no result"
    return "void" if result.winner is None else f"won by {t.name_of(result.winner)}{manner(result.how)}"


class Setting(NamedTuple):
    name: str
    value: str


def settings_words(settings: GameSettings) -> list[Setting]:
    """List a game's settings in the order and the words of the site's form."""
    words = [Setting("Game type", settings.game_type.title())]
    if settings.game_type == "polymorphic":
        words.append(Setting("Armies each", str(settings.armies)))
    return [
        *words,
        Setting("Initial troops", settings.initial_troops.title()),
        Setting("Play order", settings.play_order.title()),
        Setting("Spoils", "No Spoils" if settings.spoils == "none" else settings.spoils.title()),
        Setting("Reinforcements", settings.reinforcements.title()),
        Setting("Fog", "Yes" if settings.fog else "No"),
        Setting("Trench", "Yes" if settings.trench else "No"),
        Setting("Round limit", str(settings.round_limit or "None")),
        Setting("Time for a turn", f"{settings.turn_hours} hours"),
    ]


def settings_lines(t: Tournament) -> list[Setting]:
    """Give the settings of the 1v1 games, and then how the other kinds of game differ."""
    usual = settings_words(t.rules.settings_for())
    middle = settings_words(t.rules.settings_for(middle=True))
    differs = [f"{each.name}: {each.value}" for each in middle if each not in usual]
    lines = [
        Setting(f"{duel(t.rules)} and tie-break games", "; ".join(f"{each.name}: {each.value}" for each in usual)),
        Setting("Middle games", f"the same, but with {join_words(differs)}" if differs else "the same"),
    ]
    if t.rules.one_v_one.game_type == "polymorphic":
        lines.append(Setting("Tie-breaks of three or more", "as 1v1 games, but with Game type: Standard"))
    return lines


def numbers_preview(after: Tournament, numbering: "Numbering") -> Preview:
    rows = []
    for match in dict.fromkeys(after.games[id].match for id in numbering.numbers):
        ids = [id for id in match.games if id in numbering.numbers]
        numbers = ", ".join(str(numbering.numbers[id]) for id in ids)
        who = plural(len(match.players), noun(after.rules)) if match.is_group else versus(after, after.games[ids[0]])
        rows.append((match.label if len(ids) == len(match.games) else ", ".join(ids), who, numbers))
    lines = list(numbering.notes)
    lacking = [game.id for game in needed_games(after) if game.number is None]
    if lacking:
        lines.append(f"Still with no number: {join_words(lacking, most=6)}.")
    title = f"Number {plural(len(numbering.numbers), 'game')}"
    return Preview(title, lines, title, Sheet(("Games", "Players", "Site numbers"), rows) if rows else None)


def games_data(t: Tournament, rounds: Sequence[Round], states: GameStates) -> list[dict[str, Any]]:
    """The JSON of `games`, and of the API."""
    needed = {game.id for game in needed_games(t)}
    data = []
    for round in rounds:
        for report in report_of(t, round).matches:
            label = site_label(t, report.match)
            for game in report.games:
                data.append(_game_data(t, game, label, game.id in needed, states[game.id]))
    return data


def _game_data(t: Tournament, game: Game, label: str, needed: bool, state: GameState) -> dict[str, Any]:
    return {
        "id": game.id,
        "round": game.match.round,
        "kind": game.match.kind,
        "match": game.match.label,
        "players": t.names(game.players),
        "map": game.map,
        "settings": _settings_data(game.settings),
        "number": game.number,
        "winner": None if game.winner is None else t.name_of(game.winner),
        "needed": needed,
        "result": game.result.how if game.result else None,
        "site_map": game.site_map,
        "label": label,
        "seats": t.accounts_of(game),
        "created": is_created(game, state),
        "state": state,
    }


def _settings_data(settings: GameSettings) -> dict[str, Any]:
    data = asdict(settings)
    if settings.game_type != "polymorphic":
        del data["armies"]
    return data
