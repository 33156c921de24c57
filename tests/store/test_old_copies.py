"""What earlier releases kept about copied posts still counts."""

import json

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from middleground.app.agenda.tasks import tasks_of
from middleground.app.publishing.notes import posted_pictures
from middleground.app.stored import now
from middleground.engine.model import commands as c
from middleground.store.database import connect, connected
from middleground.store.log import find
from tests.support.play import Table
from tests.support.stored import stored

OPENED = len(Table.seated(4).open().log)


def upgraded(notes):
    """An open round with a result, stored with these notes as they were, and opened again."""
    saved = stored(Table.seated(4).open().win("R1-B1", "Ann"))
    row = find(saved.slug)
    tables = MigrationExecutor(connection).migrate([("middleground", "0006_claims")]).apps
    for key, value in ({"posted": {"at": now().isoformat(), "position": OPENED}} | notes).items():
        tables.get_model("middleground", "Note").objects.create(tournament_id=row.pk, key=key, value=json.dumps(value))
    connect(connected())
    return saved


def due(saved):
    return [task.posts for task in tasks_of(saved.load()) if task.kind == "paste" and task.now]


def test_what_was_copied_is_not_due_until_there_is_news(database):
    saved = upgraded({"copied": {"title": OPENED, "first": OPENED, "pairings": OPENED}})
    assert due(saved) == []
    saved.run(c.Withdraw("Di"))
    assert due(saved) == [("first", "update")]


def test_format_1s_last_post_stands_for_the_whole_thread(database):
    assert due(upgraded({})) == []


def test_the_pictures_that_posts_link_are_kept(database):
    assert posted_pictures(upgraded({"publishing-pictures": [2, OPENED]}).slug) == (2, OPENED)


def test_a_damaged_note_only_offers_the_posts_again(database):
    assert due(upgraded({"copied": [1]})) == [("title", "first", "pairings")]
