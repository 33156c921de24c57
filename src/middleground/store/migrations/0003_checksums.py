from contextlib import suppress

from django.db import migrations, models

from middleground.store.damage import UNREADABLE, checksum


def add_checksums(apps, schema_editor):  # type: ignore[no-untyped-def]
    for tournament in apps.get_model("middleground", "TournamentRow").objects.all():
        # A log that is already unreadable gets no checksums. So it is refused, and the others still open.
        with suppress(*UNREADABLE), schema_editor.connection.cursor() as cursor:
            cursor.execute(
                'SELECT id, position, at, "by", command, undoes, version, events FROM middleground_action '
                "WHERE tournament_id = %s",
                [tournament.pk],
            )
            sums = [(checksum(tournament.slug, *columns), id) for id, *columns in cursor.fetchall()]
            cursor.executemany("UPDATE middleground_action SET checksum = %s WHERE id = %s", sums)


class Migration(migrations.Migration):
    dependencies = [("middleground", "0002_rate_limit_use")]

    operations = [
        migrations.AddField("ActionRow", "checksum", models.BigIntegerField(default=0), preserve_default=False),
        migrations.RunPython(add_checksums),
    ]
