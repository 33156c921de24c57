"""Rate limits that hold across all the processes on one database."""

import time
from hashlib import sha256

from middleground.store.database import exclusively
from middleground.store.models import RateLimitUse

_LONGEST_WINDOW = 24 * 3600


def use_allowance(key: str, most: int, seconds: float) -> float:
    """Take a try under this key, which is allowed `most` tries in any `seconds`.

    Returns 0 if the try is allowed, or else the seconds until one will be.
    """
    key = _digest(key)
    with exclusively(key):
        now = time.time()
        uses = RateLimitUse.objects.filter(key=key)
        # A use in the future means that the clock was put back.
        uses.exclude(at__range=(now - seconds, now + seconds)).delete()
        taken = sorted(uses.values_list("at", flat=True))
        if len(taken) >= most:
            return max(taken[-most] + seconds - now, 0.001)
        RateLimitUse.objects.create(key=key, at=now)
    return 0


def reset_allowance(key: str) -> None:
    with exclusively("forgetting"):
        RateLimitUse.objects.filter(key=_digest(key)).delete()
        RateLimitUse.objects.filter(at__lt=time.time() - _LONGEST_WINDOW).delete()


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
