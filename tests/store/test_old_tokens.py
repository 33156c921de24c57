"""API tokens that earlier releases stored keep their text and their power."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils.crypto import salted_hmac

from middleground.app.access.accounts import owner
from middleground.app.stored import now
from middleground.store.database import connect, connected
from middleground.store.log import find
from middleground.store.models import Token
from tests.support.play import Table
from tests.support.stored import stored

NONCE = "0123456789abcdef"
BEFORE_SCOPES = ("middleground", "0004_one_note_of_ticks")


def old_token(kind):
    """Stores one in the tables as they were, opens the database again, and gives the token's text."""
    row, user = find(stored(Table.seated(3).open()).slug), owner()
    tables = MigrationExecutor(connection).migrate([BEFORE_SCOPES]).apps
    columns = {"kind": kind, "nonce": NONCE, "user_id": user.pk, "tournament_id": row.pk, "created": now()}
    tables.get_model("middleground", "Token").objects.create(**columns)
    connect(connected())
    return f"mg_{NONCE}{salted_hmac(f'middleground.{kind}', NONCE, algorithm='sha256').hexdigest()[:32]}"


def status(token, route):
    client = Client(headers={"host": "127.0.0.1", "authorization": f"Bearer {token}"})
    body = {"game": "R1-B1-1", "winner": "Ann"}
    return client.post(f"/api/v1/tournaments/winter-ring/{route}", body, content_type="application/json").status_code


@pytest.mark.parametrize(("kind", "for_a_command"), [("api", 403), ("commands", 200)])
def test_a_stored_token_can_do_what_it_could_and_no_more(any_database, kind, for_a_command):
    token = old_token(kind)
    assert (status(token, "results"), status(token, "commands/result")) == (200, for_a_command)


def test_widening_the_stored_scope_ends_the_token(database):
    token = old_token("api")
    Token.objects.update(every_command=True)
    assert status(token, "commands/result") == 401
