"""Rations that hold across all the processes on one database."""

import time
from hashlib import sha256

from middleground.store.database import exclusively
from middleground.store.models import Turn

_LONGEST_WINDOW = 24 * 3600


def try_turn(key: str, most: int, seconds: float) -> float:
    """Take one of `most` turns in any `seconds` and give 0; or else give how long until one is free."""
    key = _digest(key)
    with exclusively(key):
        now = time.time()
        turns = Turn.objects.filter(key=key)
        # A turn in the future means that the clock was put back.
        turns.exclude(at__range=(now - seconds, now + seconds)).delete()
        taken = sorted(turns.values_list("at", flat=True))
        if len(taken) >= most:
            return max(taken[-most] + seconds - now, 0.001)
        Turn.objects.create(key=key, at=now)
    return 0


def wait_for_turn(key: str, most: int, seconds: float) -> None:
    while wait := try_turn(key, most, seconds):
        time.sleep(wait)


def forget_turns(key: str) -> None:
    with exclusively("forgetting"):
        Turn.objects.filter(key=_digest(key)).delete()
        Turn.objects.filter(at__lt=time.time() - _LONGEST_WINDOW).delete()


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
