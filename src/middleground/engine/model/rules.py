"""The settings of a tournament, their limits and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from middleground.engine.errors import BadInput, BadRules
from middleground.engine.text import MAX_NAME, clean, name_key

SITE_SEATS = 12
MAX_PLAYERS = 256
MAX_TERRITORIES = 1000
MAX_ROUND = 1000
MAX_TEAM = 4

GameType = Literal["standard", "polymorphic", "doubles", "triples", "quadruples"]
TEAM_GAMES: Mapping[int, GameType] = {1: "standard", 2: "doubles", 3: "triples", 4: "quadruples"}


@dataclass(frozen=True, slots=True)
class GameSettings:
    """The options that a game is created with on the site."""

    game_type: GameType = "standard"
    initial_troops: Literal["automatic", "manual"] = "automatic"
    play_order: Literal["sequential", "freestyle"] = "sequential"
    spoils: Literal["none", "escalating", "flat rate", "nuclear", "zombie"] = "none"
    reinforcements: Literal["chained", "adjacent", "unlimited", "parachute", "none"] = "chained"
    fog: bool = True
    trench: bool = False
    round_limit: int = 20
    turn_hours: Literal[24] = 24
    armies: int = 2  # for each player, if it is polymorphic

    @property
    def seats_each(self) -> int:
        """How many seats the site shows for one account: it lists a name once for each army."""
        return self.armies if self.game_type == "polymorphic" else 1


@dataclass(frozen=True, slots=True)
class MapList:
    """The maps for middle games of `fewest` to `most` players."""

    fewest: int
    most: int
    maps: tuple[str, ...]


_LARGE_MAPS = (
    "USA 2.1",
    "Eurasia",
    "4 Star Meats",
    "Fractured China",
    "Charleston",
    "Fractured America",
    "First Nations Americas",
    "WWII Europe",
)
_RANGES = {
    "starting_territories": (1, MAX_TERRITORIES),
    "games_per_border": (1, 15),
    "attrition": (0, MAX_TERRITORIES),
    "round_limit": (0, MAX_ROUND),
    "middle_seats": (3, SITE_SEATS),
    "max_players": (2, MAX_PLAYERS),
    "join_hours": (1, 8760),
    "target_hours": (1, 8760),
    "min_score": (0, 100_000),
    "team_size": (1, MAX_TEAM),
}
_CHOICES = {"landless_holder": ("stays", "middle-only"), "silent_holder": ("draw", "waive")}


@dataclass(frozen=True, slots=True)
class Rules:
    """The settings of a tournament; the defaults are the published rules. Unplayable ones raise `BadRules`."""

    starting_territories: int = 4
    games_per_border: int = 3
    attrition: int = 1
    round_limit: int = 8
    middle_seats: int = SITE_SEATS
    middle_spares_attrition: bool = False
    landless_holder: Literal["stays", "middle-only"] = "stays"
    max_players: int = MAX_PLAYERS
    join_hours: int = 48
    target_hours: int = 48
    silent_holder: Literal["draw", "waive"] = "draw"
    min_score: int = 1600
    premium_required: bool = True
    one_v_one_map: str = "Random"
    one_v_one: GameSettings = GameSettings()
    middle: GameSettings = GameSettings(play_order="freestyle")
    middle_maps: tuple[MapList, ...] = (
        MapList(7, 12, _LARGE_MAPS),
        MapList(4, 6, ("Eurasia Mini", "Dust Bowl")),
        MapList(2, 3, ("Duck And Cover", "Doodle Earth")),
    )
    team_size: int = 1
    one_v_one_maps: tuple[str, ...] = ()  # a pool to draw from, in place of `one_v_one_map` (R21)

    def __post_init__(self) -> None:
        for key, (low, high) in _RANGES.items():
            _check_range(key, getattr(self, key), low, high)
        for key, choices in _CHOICES.items():
            if getattr(self, key) not in choices:
                raise BadRules(f"{key} must be {' or '.join(map(repr, choices))}.")
        if self.games_per_border % 2 == 0:
            raise BadRules(f"games_per_border must be odd, so that a set has a winner, not {self.games_per_border}.")
        _check_range("one_v_one.round_limit", self.one_v_one.round_limit, 0, MAX_ROUND)
        _check_range("middle.round_limit", self.middle.round_limit, 0, MAX_ROUND)
        _check_maps("one_v_one_map", (self.one_v_one_map,))
        if self.one_v_one_maps:
            _check_maps("one_v_one_maps", self.one_v_one_maps)
        self._check_game_types()
        for each in self.middle_maps:
            _check_range("middle_maps.fewest", each.fewest, 2, SITE_SEATS)
            _check_range("middle_maps.most", each.most, each.fewest, SITE_SEATS)
            _check_maps("middle_maps", each.maps)
        for size in range(2, self.middle_seats + 1):
            lists = sum(each.fewest <= size <= each.most for each in self.middle_maps)
            if lists != 1:
                raise BadRules(f"middle_maps must have one list for games of {size} players, and it has {lists}.")

    def _check_game_types(self) -> None:
        if self.middle.game_type != "standard":
            raise BadRules('middle.game_type must be "standard" (R22). For team games, set team_size.')
        if self.one_v_one.game_type not in ("standard", "polymorphic"):
            raise BadRules('one_v_one.game_type must be "standard" or "polymorphic". For team games, set team_size.')
        _check_range("one_v_one.armies", self.one_v_one.armies, 2, 4)
        for key, settings in (("one_v_one", self.one_v_one), ("middle", self.middle)):
            if settings.game_type != "polymorphic" and settings.armies != GameSettings().armies:
                raise BadRules(f"{key}.armies counts only in polymorphic games, and these are standard.")
        if self.team_size > 1 and self.one_v_one.game_type == "polymorphic":
            raise BadRules("Polymorphic games can't be combined with teams (R22).")
        if self.group_size < 3:
            raise BadRules(f"middle_seats must be {3 * self.team_size} or more, to seat three teams (R19).")

    @property
    def group_size(self) -> int:
        """The most players in one middle game, a team counting as one (R4, R19)."""
        return self.middle_seats // self.team_size

    @property
    def heat_size(self) -> int:
        """The most players in one tie-break game. R11 gives lone players all the site's seats, and R19 rules teams."""
        return SITE_SEATS if self.team_size == 1 else self.group_size

    def maps_for(self, players: int) -> tuple[str, ...]:
        """The maps for a middle game of this many seats."""
        return next(each.maps for each in self.middle_maps if each.fewest <= players <= each.most)

    def settings_for(self, middle: bool = False, group: bool = False) -> GameSettings:
        """The settings of a 1v1 game, a `middle` game, or a tie-break of a `group`, with their game type (R19, R22)."""
        settings = self.middle if middle else self.one_v_one
        if settings.game_type == TEAM_GAMES[self.team_size] or (settings.game_type == "polymorphic" and not group):
            return settings
        return replace(settings, game_type=TEAM_GAMES[self.team_size], armies=GameSettings().armies)


def _check_range(key: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise BadRules(f"{key} must be from {low} to {high}, not {value}.")


def _check_maps(key: str, maps: tuple[str, ...]) -> None:
    if not 1 <= len({name_key(title) for title in maps}) == len(maps) <= 300:
        raise BadRules(f"Each list in {key} needs 1 to 300 maps, none of them twice.")
    try:
        for title in maps:
            clean(title, "map name", MAX_NAME)
    except BadInput as error:
        raise BadRules(f"{key}: {error}") from None


# Rules by name, from editions that were really run. "classic" is the published format.
PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "single": Rules(games_per_border=1),
    "last-standing": Rules(games_per_border=1, middle_spares_attrition=True, round_limit=0),
    "doubles": Rules(games_per_border=1, team_size=2),
    "polymorphic": Rules(games_per_border=1, one_v_one=GameSettings(game_type="polymorphic")),
}
