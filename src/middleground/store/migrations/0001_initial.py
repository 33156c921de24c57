import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=80)),
                ("at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="TournamentRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("practice", models.BooleanField(default=False)),
                ("revision", models.UUIDField(default=uuid.uuid4)),
                ("name", models.TextField()),
                ("position", models.PositiveIntegerField(default=0)),
                ("phase", models.CharField(max_length=10)),
                ("stage", models.TextField()),
                ("players", models.PositiveIntegerField(default=0)),
                ("changed", models.DateTimeField(db_index=True)),
                ("organisers", models.ManyToManyField(related_name="tournaments", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "db_table": "middleground_tournament",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=10)),
                ("nonce", models.CharField(max_length=40, unique=True)),
                ("player", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField()),
                ("expires", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="middleground.tournamentrow"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40)),
                ("value", models.TextField()),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="middleground.tournamentrow"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tournament", "key"), name="one_note_a_key")],
            },
        ),
        migrations.CreateModel(
            name="ActionRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("by", models.TextField()),
                ("command", models.TextField()),
                ("undoes", models.PositiveIntegerField(null=True)),
                ("version", models.PositiveIntegerField()),
                ("events", models.TextField()),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="middleground.tournamentrow",
                    ),
                ),
            ],
            options={
                "db_table": "middleground_action",
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "position"), name="one_action_a_position")
                ],
            },
        ),
    ]
