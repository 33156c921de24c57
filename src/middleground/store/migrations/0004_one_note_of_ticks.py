import json
from contextlib import suppress

from django.db import migrations

from middleground.store.damage import UNREADABLE


def join_ticks(apps, schema_editor):  # type: ignore[no-untyped-def]
    """Give each tick its time, which was in a note of its own."""
    notes = apps.get_model("middleground", "Note").objects
    for note in notes.filter(key="ticks"):
        with suppress(*UNREADABLE):  # one damaged note must not keep the other tournaments shut
            timed = notes.filter(key="ticked-at", tournament_id=note.tournament_id).first()
            times = json.loads(timed.value) if timed else {}
            positions = json.loads(note.value)
            note.value = json.dumps({id: {"position": positions[id], "at": times.get(id)} for id in positions})
            note.save()
    notes.filter(key="ticked-at").delete()


class Migration(migrations.Migration):
    dependencies = [("middleground", "0003_checksums")]

    operations = [migrations.RunPython(join_ticks)]
