"""Replaying a log: `python -m benchmarks.replay`."""

import time
from functools import partial

from benchmarks.common import forget_logs, in_turns, played, scratch_database, show


def cold(saved):
    forget_logs()
    saved.load()


def main() -> None:
    with scratch_database():
        from tests.support.stored import stored

        logs = [stored(played(players), slug=f"of-{players}") for players in (24, 240)]
        cases = {
            f"{len(saved.load().t.seats)} players, {saved.load().position:,} actions": partial(cold, saved)
            for saved in logs
        }
        show(
            "Reading, decoding and replaying a finished log, in processor time", in_turns(cases, 30, time.process_time)
        )


if __name__ == "__main__":
    main()
