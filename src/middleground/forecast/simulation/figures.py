"""What the simulator reports, in plain Python, so that showing a figure never loads NumPy.

Chances are fractions of 1. A margin is the half-width of a 95% interval, and covers sampling error only.
"""

from dataclasses import dataclass

from middleground.engine.model.player import PlayerId
from middleground.forecast.simulation.limits import MAX_ROUNDS_AHEAD

DEFAULT_RUNS = 100_000
DEFAULT_EXPONENT = 2.0
DEFAULT_SCORES = (1600, 2800)

TARGET_POLICY = "A holder who has not named a target picks one of the other players at random."

# A game's length in days is log-normal, with this median and this deviation of its logarithm.
USUAL_GAME_DAYS = 10
GAME_DAYS_SPREAD = 0.5
DAYS_TO_BEGIN = 2  # for each round: to create its games, and for everyone to join
DAYS_MODEL = (
    f"A round is taken to need {DAYS_TO_BEGIN} days to begin, and then to wait for its slowest game that matters. "
    f"A game usually takes {USUAL_GAME_DAYS} days, and nine in ten take from 4 to 23. "
    "That is a guess, which has not been fitted to real games."
)


def model_statement(weighted: bool, exponent: float = DEFAULT_EXPONENT, unscored: int = 0) -> str:
    """One sentence on how games are decided."""
    if not weighted:
        return "Every player is taken to be equally likely to win a game."
    power = {1.0: "", 2.0: " squared"}.get(exponent, f" to the power of {exponent:g}")
    unknown = " (the median score where it is unknown)" if unscored else ""
    return (
        f"A player's chance in a game is taken to be proportional to their score{power}{unknown}, "
        "a model that has not been fitted to real games."
    )


def cut_short_statement(share: float) -> str:
    """A sentence on the runs that reached the simulator's last round; empty if none did."""
    if not share:
        return ""
    some = f"{share:.1%}" if share >= 0.001 else "A few"
    return f"{some} of the runs were still going after {MAX_ROUNDS_AHEAD} rounds, and were decided there by the count."


@dataclass(frozen=True, slots=True)
class Chance:
    player: PlayerId
    win: float
    survive_round: float  # in a tie-break: comes through its stage. When finished: was still in at the end
    win_margin: float
    survive_margin: float


@dataclass(frozen=True, slots=True)
class Odds:
    runs: int
    weighted: bool
    exponent: float
    players: tuple[Chance, ...]  # everyone seated, in seat order
    unscored: int = 0  # seated players who were given the median score
    cut_short: float = 0.0

    @property
    def model(self) -> str:
        return model_statement(self.weighted, self.exponent, self.unscored)


@dataclass(frozen=True, slots=True)
class Option:
    """The holder's chance of the title if they bombard `target`."""

    target: PlayerId
    win: float
    margin: float
    behind: float  # the best option's chance less this one's
    behind_margin: float  # allows for the best having been picked from many
    runs: int = 0  # fewer than the advice's, if it was dropped early

    @property
    def within_noise(self) -> bool:
        """Whether this option can't be told from the best one. True of the best itself."""
        return self.behind <= self.behind_margin


@dataclass(frozen=True, slots=True)
class Advice:
    holder: PlayerId
    runs: int  # for each target that stayed in contention
    weighted: bool
    exponent: float
    options: tuple[Option, ...]  # best first
    unscored: int = 0
    cut_short: float = 0.0

    @property
    def model(self) -> str:
        return model_statement(self.weighted, self.exponent, self.unscored)


@dataclass(frozen=True, slots=True)
class Spread:
    """A whole number over all the runs. Nine runs in ten, or more, lie from `low` to `high`."""

    mean: float
    margin: float
    least: int
    low: int
    median: int
    high: int
    most: int


@dataclass(frozen=True, slots=True)
class RoundReached:
    round: int
    played: float  # the share of tournaments that get this far
    alive: float  # the mean number of players who start it, in those


@dataclass(frozen=True, slots=True)
class Forecast:
    """How long and how big a tournament would be, for equal players except in `best_player_wins`."""

    players: int
    runs: int
    rounds: Spread
    games: Spread  # every border game counted, tie-break games not
    games_at_once: Spread  # the most that any one player has in any one round
    days: Spread  # from the first round's opening to the champion, by `DAYS_MODEL`
    by_round: tuple[RoundReached, ...]
    tiebreak_rate: float
    tiebreak_margin: float
    best_player_wins: float  # with scores evenly spaced over `scores`
    best_player_margin: float
    scores: tuple[int, int]
    exponent: float
    cut_short: float

    @property
    def mean_rounds(self) -> float:
        return self.rounds.mean

    @property
    def mean_games(self) -> float:
        return self.games.mean

    @property
    def model(self) -> str:
        """The model behind `best_player_wins`."""
        return model_statement(self.exponent > 0, self.exponent)
