"""How far each game has got on the site. It is worked out here alone, and every page and command only words it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from middleground.conquerclub.api.records import State as SiteState
from middleground.engine.history.log import Action
from middleground.engine.model.game import Game
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.present.site.checklist import Tick, Ticks, standing_ticks

GameState = Literal[
    "uncreated",  # no tick and no number
    "ticked",  # and no sync has looked for it since
    "missing",  # ticked or numbered, and a later sync didn't find it
    "numbered",  # by hand, and no sync has shown that number
    "questioned",  # a finding concerns it
    "waiting",  # seen on the site, waiting for its players
    "playing",  # seen on the site, begun
    "finished",  # it has a result, here or on the site
    "unneeded",  # it has no result, and no longer matters
]
GameStates = Mapping[str, GameState]  # by game id

# Each reads on its own, and after a count.
STATE_WORDS: Mapping[GameState, str] = {
    "uncreated": "to create",
    "missing": "not found on the site",
    "questioned": "with something to settle",
    "ticked": "ticked but not checked",
    "numbered": "numbered but not checked",
    "waiting": "waiting for players",
    "playing": "being played",
    "finished": "finished",
    "unneeded": "no longer needed",
}
AMISS: Collection[GameState] = ("missing", "questioned")
CONFIRMED: Collection[GameState] = ("waiting", "playing", "finished")

_FROM_THE_SITE: Mapping[SiteState, GameState] = {"waiting": "waiting", "active": "playing", "finished": "finished"}


@dataclass(frozen=True, slots=True)
class LastSync:
    """What the last sync showed, as far as it bears on a game's state."""

    at: datetime | None = None  # None if there has been none
    shown: Mapping[int, SiteState] = field(default_factory=dict)  # by site number
    unknown_numbers: Collection[int] = ()  # asked for, and the site has no such game
    absent: Collection[str] = ()  # the ids of unnumbered games that nothing on the site could be
    questioned: Collection[str] = ()  # the ids of games that a finding concerns

    def missed(self, game: Game, tick: Tick) -> bool:
        """Whether it came after the tick, and still didn't find the game."""
        if self.at is None or game.id not in self.absent:
            return False
        return tick.at is None or tick.at <= self.at


def game_states(t: Tournament, log: Sequence[Action], ticks: Ticks, last: LastSync) -> dict[str, GameState]:
    """The state of every game of the tournament, by id."""
    needed = {game.id for game in needed_games(t)}
    ticked = standing_ticks(t, log, ticks)
    return {id: _state(game, id in needed, ticked.get(id), last) for id, game in t.games.items()}


def _state(game: Game, needed: bool, tick: Tick | None, last: LastSync) -> GameState:
    if game.result:
        return "finished"
    if not needed:
        return "unneeded"
    if game.number in last.unknown_numbers:
        return "missing"
    if game.id in last.questioned:
        return "questioned"
    if game.number is not None:
        shown = last.shown.get(game.number)
        return _FROM_THE_SITE[shown] if shown else "numbered"
    if tick is None:
        return "uncreated"
    return "missing" if last.missed(game, tick) else "ticked"


def is_created(game: Game, state: GameState) -> bool:
    """Whether the game is on the site, as far as anyone knows. A forfeited or needless one may never have been."""
    if state in ("finished", "unneeded"):
        return game.number is not None or (game.result is not None and game.result.how == "played")
    return state not in ("uncreated", "missing")


def round_tally(t: Tournament, states: GameStates) -> str:
    """The open round's games, counted by state: "3 to create, 9 being played". Empty if no round is open."""
    if not t.current:
        return ""
    counts = Counter(states[game.id] for game in t.games_of(t.current))
    return ", ".join(f"{counts[state]} {words}" for state, words in STATE_WORDS.items() if counts[state])
