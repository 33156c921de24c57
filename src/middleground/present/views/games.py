"""Games and matches in words, and the checklist for creating them on the site."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from middleground.conquerclub.matching.labels import site_label
from middleground.engine.errors import NotFound
from middleground.engine.model.board import Round
from middleground.engine.model.game import Game, Match, MatchKind, Result
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import Score, allows_score, needed_games, score
from middleground.engine.model.rules import GameSettings
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.sheet import Preview, Sheet
from middleground.present.site.states import GameStates, is_created
from middleground.present.views.teams import IN_SENTENCE, duel, noun, short_name, verb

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
    """A match, with its games as they stand."""

    match: Match
    games: Sequence[Game]
    needed: Sequence[Game]
    score: Score
    played: Sequence[int]  # each player's wins, less forfeits
    players: Sequence[str]
    versus: str
    summary: str  # empty before its first result
    endings: Sequence[Ending]  # for a set of three or five that isn't decided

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
    if found := [each for each in t.rounds if each.number == number]:
        return found
    played = f"Rounds {t.first_round} to {t.round} are on record." if t.rounds else "No round has been opened."
    raise NotFound(f"There is no round {number}. {played}")


def sections(t: Tournament, round: Round, player: PlayerId | None = None) -> list[Section]:
    """All of a round's matches, or one player's."""
    needed = {game.id for game in needed_games(t)}
    return [
        Section(kind, heading, [_match_view(t, match, needed) for match in matches])
        for kind, heading in _HEADINGS.items()
        if (matches := [match for match in round.matches_of(kind) if player in (None, *match.players)])
    ]


def _match_view(t: Tournament, match: Match, needed: set[str]) -> MatchView:
    games = [t.games[id] for id in match.games]
    open_games = [game for game in games if game.id in needed]
    players = t.names(games[0].players)
    words = versus(t, games[0]), match_summary(t, match)
    endings = _endings(t, match) if open_games else []
    return MatchView(match, games, open_games, score(t, match), played_wins(t, match), players, *words, endings)


def _endings(t: Tournament, match: Match) -> list[Ending]:
    """From the first player's widest win to the second's. Each keeps its key when others are ruled out."""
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


def games_with_dropouts(t: Tournament, begun: Collection[int] = ()) -> list[tuple[Game, str]]:
    """Open games of several players that can't begin until they are remade, each with whom it waits for."""
    gone = [(game, t.names(filter(t.board.has_withdrawn, game.players))) for game in needed_games(t)]
    return [(game, join_words(names)) for game, names in gone if names and game.number not in begun]


def sides_of(t: Tournament, game: Game) -> list[list[str]]:
    """The accounts to invite to a game, team by team. Nobody is to invite a drop-out."""
    staying = (side for player, side in t.sides(game).items() if not t.board.has_withdrawn(player))
    return [[member.name for member in side] for side in staying]


def versus(t: Tournament, game: Game) -> str:
    return between_names(game.match).join(t.names(game.players)) or "nobody"


def between_names(match: Match) -> str:
    if match.is_group:
        return ", "
    return " bombards " if match.holder else " v "


def match_summary(t: Tournament, match: Match) -> str:
    state = score(t, match)
    if state.open == len(match.games):
        return ""
    if len(match.games) > 1:
        if all(t.games[id].result and t.games[id].winner is None for id in match.games):
            return "void"
        leader = match.players[state.wins.index(max(state.wins))]
        if state.wins[0] != state.wins[1]:
            name, does = short_name(t.players[leader], IN_SENTENCE), verb(t.rules, "win" if state.decided else "lead")
            return f"{name} {does}{set_score(t, match, leader)}"
        moves = ", nothing moves" if state.decided and not match.stage else ""
        return f"level{set_score(t, match, leader, ' at ')}{moves}"
    words = result_words(t, t.games[match.games[0]].result)
    if match.holder:
        return f"{'hit' if state.winner == match.holder else 'miss'}: {words}"
    return words


def played_wins(t: Tournament, match: Match) -> tuple[int, ...]:
    """Each player's wins on the board. These are the only figures that are shown as a score."""
    winners = [result.winner for result in _results(t, match) if result.how == "played"]
    return tuple(winners.count(player) for player in match.players)


def has_unplayed(t: Tournament, match: Match) -> bool:
    """Whether any of its results is a forfeit or a void."""
    return any(result.how != "played" for result in _results(t, match))


def set_score(t: Tournament, match: Match, player: PlayerId, before: str = " ") -> str:
    """To follow a verb, as `player` counts it: the figures, after `before`, or else words for forfeits and voids."""
    played, results = played_wins(t, match), _results(t, match)
    figures = "–".join(map(str, played if player == match.players[0] else played[::-1]))
    if not has_unplayed(t, match):
        return before + figures
    voids = sum(result.winner is None for result in results)
    forfeits = len(results) - voids - sum(played)
    if forfeits == max(score(t, match).wins) == len(results):
        return " by forfeit"
    details = [
        f"{figures} in play" if any(played) else "",
        f"{plural(forfeits, 'game')} forfeited" if forfeits else "",
        f"{plural(voids, 'game')} void" if voids else "",
    ]
    return f", with {join_words(filter(None, details))}"


def _results(t: Tournament, match: Match) -> list[Result]:
    return [result for id in match.games if (result := t.games[id].result)]


def result_words(t: Tournament, result: Result | None) -> str:
    if not result:
        return "no result"
    return "void" if result.winner is None else f"won by {t.name_of(result.winner)}{manner(result)}"


def manner(result: Result) -> str:
    return {"forfeit": " (forfeit)", "dropout": " (opponent dropped out)", "walkover": " (the only player left)"}.get(
        result.how, ""
    )


def settings_words(settings: GameSettings) -> list[tuple[str, str]]:
    """In the order and the words of the site's form."""
    return [
        ("Game type", settings.game_type.title()),
        *([("Armies each", str(settings.armies))] if settings.game_type == "polymorphic" else []),
        ("Initial troops", settings.initial_troops.title()),
        ("Play order", settings.play_order.title()),
        ("Spoils", "No Spoils" if settings.spoils == "none" else settings.spoils.title()),
        ("Reinforcements", settings.reinforcements.title()),
        ("Fog", "Yes" if settings.fog else "No"),
        ("Trench", "Yes" if settings.trench else "No"),
        ("Round limit", str(settings.round_limit or "None")),
        ("Time for a turn", f"{settings.turn_hours} hours"),
    ]


def settings_lines(t: Tournament) -> list[tuple[str, str]]:
    """For the 1v1 games and the middle games, with what they share stated once."""
    usual, middle = settings_words(t.rules.settings_for()), settings_words(t.rules.settings_for(middle=True))
    differs = [f"{key}: {value}" for key, value in middle if (key, value) not in usual]
    lines = [
        (f"{duel(t.rules)} and tie-break games", "; ".join(f"{key}: {value}" for key, value in usual)),
        ("Middle games", f"the same, but with {join_words(differs)}" if differs else "the same"),
    ]
    if t.rules.one_v_one.game_type == "polymorphic":
        lines.append(("Tie-breaks of three or more", "as 1v1 games, but with Game type: Standard"))
    return lines


def numbers_preview(after: Tournament, numbering: "Numbering") -> Preview:
    rows = []
    for match in dict.fromkeys(after.games[id].match for id in numbering.numbers):
        ids = [id for id in match.games if id in numbering.numbers]
        numbers = ", ".join(str(numbering.numbers[id]) for id in ids)
        who = plural(len(match.players), noun(after.rules)) if match.is_group else versus(after, after.games[ids[0]])
        rows.append((match.label if len(ids) == len(match.games) else ", ".join(ids), who, numbers))
    lines = list(numbering.notes)
    if lacking := [game.id for game in needed_games(after) if game.number is None]:
        lines.append(f"Still with no number: {join_words(lacking, most=6)}.")
    title = f"Number {plural(len(numbering.numbers), 'game')}"
    return Preview(title, lines, title, Sheet(("Games", "Players", "Site numbers"), rows) if rows else None)


def games_data(t: Tournament, rounds: Sequence[Round], states: GameStates) -> list[dict[str, Any]]:
    """The JSON of `games`, and of the API."""
    needed = {game.id for game in needed_games(t)}
    labels = {match.label: site_label(t, match) for round in rounds for match in round.matches}
    return [
        {
            "id": game.id,
            "round": round.number,
            "kind": game.match.kind,
            "match": game.match.label,
            "players": t.names(game.players),
            "map": game.map,
            "settings": _settings_data(game.settings),
            "number": game.number,
            "winner": None if game.winner is None else t.name_of(game.winner),
            "needed": game.id in needed,
            "result": game.result and game.result.how,
            "site_map": game.site_map,
            "label": labels[game.match.label],
            "seats": t.accounts_of(game),
            "created": is_created(game, states[game.id]),
            "state": states[game.id],
        }
        for round in rounds
        for game in t.games_of(round)
    ]


def _settings_data(settings: GameSettings) -> dict[str, Any]:
    data = asdict(settings)
    if settings.game_type != "polymorphic":
        del data["armies"]
    return data
