"""The log, and side tables for what is not a fact of a tournament."""

from uuid import uuid4

from django.conf import settings
from django.db import models


class TournamentRow(models.Model):
    slug = models.SlugField(max_length=60, unique=True)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="tournaments")
    practice = models.BooleanField(default=False)
    # Changes with anything that a public page shows. Random, so that a restored backup repeats none.
    revision = models.UUIDField(default=uuid4)
    # A summary of the log, so that listing tournaments replays none.
    name = models.TextField()
    position = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=10)
    stage = models.TextField()
    players = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "middleground_tournament"


class ActionRow(models.Model):
    tournament = models.ForeignKey(TournamentRow, models.CASCADE, related_name="actions", db_index=False)
    position = models.PositiveIntegerField()
    at = models.DateTimeField()
    by = models.TextField()
    command = models.TextField()
    undoes = models.PositiveIntegerField(null=True)
    version = models.PositiveIntegerField()
    events = models.TextField()
    checksum = models.BigIntegerField()

    class Meta:
        db_table = "middleground_action"
        constraints = [models.UniqueConstraint(fields=["tournament", "position"], name="one_action_a_position")]


class Note(models.Model):
    tournament = models.ForeignKey(TournamentRow, models.CASCADE, db_index=False)
    key = models.CharField(max_length=40)
    value = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="one_note_a_key")]


class Token(models.Model):
    """A token is its nonce, signed with the secret key. So a copy of the database holds none."""

    kind = models.CharField(max_length=10)
    every_command = models.BooleanField(default=False)  # an API token's scope: without it, results and targets alone
    nonce = models.CharField(max_length=40, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    tournament = models.ForeignKey(TournamentRow, models.CASCADE, null=True)
    player = models.PositiveIntegerField(null=True)
    created = models.DateTimeField()
    expires = models.DateTimeField(null=True)


class RateLimitUse(models.Model):
    """One use of something rate-limited: a request to the site, or an attempt to sign in."""

    key = models.CharField(max_length=80, db_index=True)
    at = models.FloatField()


class ClaimRow(models.Model):
    """Some process is doing the work that `key` names. The claim lapses at `until`, unless that process renews it."""

    key = models.CharField(max_length=100, unique=True)
    until = models.FloatField()

    class Meta:
        db_table = "middleground_claim"
