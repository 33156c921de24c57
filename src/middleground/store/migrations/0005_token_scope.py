from django.db import migrations, models


def give_scopes(apps, schema_editor):  # type: ignore[no-untyped-def]
    apps.get_model("middleground", "Token").objects.filter(kind="commands").update(kind="api", every_command=True)


class Migration(migrations.Migration):
    dependencies = [("middleground", "0004_one_note_of_ticks")]

    operations = [
        migrations.AddField("Token", "every_command", models.BooleanField(default=False)),
        migrations.RunPython(give_scopes, migrations.RunPython.noop),
    ]
