"""The games to create on the site, one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from middleground.conquerclub.matching.labels import site_label
from middleground.conquerclub.matching.snapshot import site_name
from middleground.engine.model.game import CREATION_ORDER, Game
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.present.site.states import STATE_WORDS, GameState, GameStates
from middleground.present.views.games import Setting, games_with_dropouts, settings_words, sides_of


@dataclass(frozen=True, slots=True)
class Card:
    """All that the site's form asks about one game."""

    id: str
    match: str
    kind: str  # in words
    title: str
    values: Sequence[Setting]  # in the order of the form
    names: Sequence[str]  # the accounts to invite, in seat order
    sides: Sequence[Sequence[str]]  # the same, team by team
    number: int | None
    state: GameState

    @property
    def state_words(self) -> str:
        return STATE_WORDS[self.state]


class _Form(NamedTuple):
    """What makes the organiser change the site's form from one game to the next. It sorts in order of creation."""

    kind: int
    fewer_seats: int  # the seats, negated, so that larger games come first
    map: str


def cards(t: Tournament, states: GameStates) -> list[Card]:
    """One for each needed game, in the order of creation. A game that seats a drop-out has none until it is remade."""
    to_remake = {each.game.id for each in games_with_dropouts(t)}
    return [_card(t, game, states[game.id]) for game in _in_order(t, needed_games(t)) if game.id not in to_remake]


def _card(t: Tournament, game: Game, state: GameState) -> Card:
    match, names = game.match, t.accounts_of(game)
    kind = {"middle": "Middle game", "tiebreak": "Tie-break"}.get(match.kind, match.kind.title())
    title = kind
    if len(match.games) > 1:
        title += f", game {match.games.index(game.id) + 1} of {len(match.games)}"
    values = [
        Setting("Tournament", site_name(t)),
        Setting("Label", site_label(t, match)),
        Setting("Players", str(len(names))),
        Setting("Map", game.map),
        *settings_words(game.settings),
    ]
    return Card(game.id, match.label, kind, title, values, names, sides_of(t, game), game.number, state)


def creation_order(t: Tournament) -> list[Game]:
    """The needed games with no site number, in the order that changes the site's form least."""
    return [game for game in _in_order(t, needed_games(t)) if game.number is None]


def _in_order(t: Tournament, games: list[Game]) -> list[Game]:
    """Sort games so that those with the same seats and map come together. A set stays whole and in order (R16)."""
    maps: dict[object, str] = {}

    def form(game: Game) -> _Form:
        match, first = game.match, t.games[game.match.games[0]]
        # Two sets of the same players stay in order (R16), whichever maps they drew.
        map = maps.setdefault((match.kind, frozenset(match.players)), first.map)
        return _Form(CREATION_ORDER.index(match.kind), -len(first.players), map)

    return sorted(games, key=form)
