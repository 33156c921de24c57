"""Trouble that stopped nothing, such as a backup that failed. It waits here until the organiser is next told."""

import threading

_waiting: dict[str, list[str]] = {}
_lock = threading.Lock()


def leave_notice(slug: str, text: str) -> None:
    """It is kept in memory, since a full disk may be the trouble. Each is left again for as long as its cause lasts."""
    with _lock:
        if text not in _waiting.setdefault(slug, []):
            _waiting[slug].append(text)


def take_notices(slug: str | None = None) -> list[str]:
    """Those of one tournament, or of all. Each is given once."""
    with _lock:
        taken: list[str] = []
        for each in [slug] if slug else list(_waiting):
            taken += _waiting.pop(each, [])
        return taken
