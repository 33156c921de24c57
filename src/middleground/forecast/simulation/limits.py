"""How much the simulator may be asked to do."""

from middleground.engine.errors import BadInput
from middleground.engine.model.rules import MAX_PLAYERS

MAX_RUNS = 10_000_000
# Some rules never end. A run still going after this many rounds is decided by the count, and the result says so.
MAX_ROUNDS_AHEAD = 100
# Runs × players × rounds. The default number of runs fits under any rules.
MAX_WORK = 3_000_000_000


def check_runs(runs: int) -> None:
    if not 1 <= runs <= MAX_RUNS:
        raise BadInput(f"The number of runs must be from 1 to {MAX_RUNS:,}.")


def check_players(players: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise BadInput(f"The number of players must be from 2 to {MAX_PLAYERS}.")


def check_work(runs: int, work_per_run: int) -> None:
    if runs * work_per_run > MAX_WORK:
        raise BadInput(
            f"That is too much to simulate: the limit on runs × players × rounds is {MAX_WORK:,}, "
            f"which here allows {MAX_WORK // work_per_run:,} runs."
        )
