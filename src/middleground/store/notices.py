"""Trouble that stopped nothing, such as a backup that failed. It waits here until the organiser is next told."""

import threading

_waiting: dict[str, list[str]] = {}
_lock = threading.Lock()


def leave_notice(slug: str, text: str) -> None:
    """Keep a notice for the organiser, unless the same one is already waiting.

    It is kept in memory, since a full disk may be the trouble. One lost at a restart is left again if its cause lasts.
    """
    with _lock:
        if text not in _waiting.setdefault(slug, []):
            _waiting[slug].append(text)


def take_notices(slug: str | None = None) -> list[str]:
    """Remove and return the notices that wait for one tournament, or for all."""
    with _lock:
        taken: list[str] = []
        for each in [slug] if slug else list(_waiting):
            taken += _waiting.pop(each, [])
        return taken
