import json
from typing import Any

from django.db import migrations

from middleground.store.damage import UNREADABLE

OLD_KEYS = ("copied", "posted", "publishing-pictures")
SPOTS = {"title": "title", "first": "first", "pairings": "reply", "update": "reply", "final": "reply"}


def join_copies(apps, schema_editor):  # type: ignore[no-untyped-def]
    """Make one list from three notes: the last copy of each kind of post, the last of any, and those with pictures."""
    notes = apps.get_model("middleground", "Note").objects
    for id in set(notes.filter(key__in=OLD_KEYS).values_list("tournament_id", flat=True)):
        old = notes.filter(tournament_id=id, key__in=OLD_KEYS)
        try:
            copies = _copies({note.key: json.loads(note.value) for note in old})
        except (*UNREADABLE, AttributeError, KeyError, TypeError):
            continue  # one damaged note must not keep the other tournaments shut: its posts are offered again
        notes.update_or_create(tournament_id=id, key="copies", defaults={"value": json.dumps(copies)})
    notes.filter(key__in=OLD_KEYS).delete()


def _copies(old: dict[str, Any]) -> list[dict[str, Any]]:
    # Only the last copy's time was kept. Without one only the title was copied, and its time is never read.
    posted = old.get("posted", {"at": "2000-01-01T00:00:00Z"})
    copied = old.get("copied")
    if copied is None:  # format 1 didn't keep which post it was, so take the thread as up to date then
        copied = dict.fromkeys(("title", "first", "update"), posted["position"])
    copies = []
    for position in old.get("publishing-pictures", []):
        copies.append({"spot": "aside", "kind": "", "position": position, "at": posted["at"], "pictured": True})
    for kind, position in sorted(copied.items(), key=lambda each: each[1]):
        copies.append({"spot": SPOTS.get(kind, "aside"), "kind": kind, "position": position, "at": posted["at"]})
    return copies


class Migration(migrations.Migration):
    dependencies = [("middleground", "0006_claims")]

    operations = [migrations.RunPython(join_copies, migrations.RunPython.noop)]
