"""Watching, against stand-ins for the site and for a notification service, with a clock that is moved by hand."""

import logging
import os
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine

import middleground as mg
from middleground.app.stored import load, now
from middleground.app.watching.sending import read_address, send
from middleground.app.watching.watch import look
from middleground.present.agenda.announcing import Notification
from tests.support.commands import start_forked
from tests.support.inbox import SECRET

pytestmark = pytest.mark.slow

SLUG = "winter-ring"


@pytest.fixture
def wait():
    with time_machine.travel(now(), tick=True) as clock:
        yield lambda **span: clock.shift(timedelta(**span))


def begin(cli, names="Ann\nBo\nCy\nDi"):
    cli("new", "Winter Ring", "--rules", "single")
    cli("signup", "-", "--yes", stdin=names)
    cli("start", "--seed", "snow", "--yes")
    cli("open")


def create(site, joined=True):
    t = load(SLUG).t
    games = mg.needed_games(t)
    return {site.create_for(t, game.id, joined=joined): t.name_of(game.players[0]) for game in games}


@pytest.fixture
def games(cli, site, inbox, wait):
    """A round under way, of which the organiser has heard all there is to hear. Gives a player of each game."""
    begin(cli)
    games = create(site)
    cli("sync")
    cli("set", "--notify", inbox.webhook)
    cli("watch", "--once")
    inbox.received.clear()
    site.requests.clear()
    return games


def finish(site, games):
    for number, winner in games.items():
        site.finish(number, winner)


def results():
    return sum(game.result is not None for game in load(SLUG).t.games.values())


def test_the_last_result_calls_the_organiser_once_and_closes_nothing(games, site, inbox, wait):
    finish(site, games)
    for _ in range(3):
        wait(hours=1)
        look(SLUG)
    (message,) = inbox.messages
    assert message.startswith("Close round 1.")
    assert load(SLUG).t.phase == "playing"


def test_the_site_is_left_alone_within_the_hour(games, site, wait):
    wait(minutes=58)
    look(SLUG)
    assert site.requests == []


def test_no_sync_is_tried_between_rounds(games, cli, site, wait):
    finish(site, games)
    cli("sync")
    cli("close", "--yes")
    wait(hours=2)
    assert look(SLUG).sync is None


def test_what_the_organisers_own_click_brings_up_waits_until_they_leave_it(games, cli, site, inbox, wait):
    finish(site, games)
    cli("sync")
    cli("close", "--yes")
    wait(minutes=10)
    look(SLUG)
    assert inbox.messages == []
    wait(minutes=21)
    look(SLUG)
    assert "Open round 2." in inbox.messages[0]


def test_the_first_sync_is_held_and_announced_once(cli, site, inbox, wait):
    begin(cli)
    finish(site, create(site))
    cli("set", "--notify", inbox.webhook)
    cli("watch", "--once")
    wait(hours=1)
    cli("watch", "--once")
    assert results() == 0
    assert ["The site has been read" in message for message in inbox.messages] == [True]


def test_a_sync_that_would_reverse_an_undo_waits_and_then_asks(games, cli, inbox, wait):
    wait(hours=2)
    cli("undo", "--yes")  # of the sync that gave the games their numbers
    assert look(SLUG).sync is None
    wait(hours=1)
    look(SLUG)
    assert not load(SLUG).t.numbers
    assert "The site has been read" in inbox.messages[0]


def test_an_undo_of_something_else_stops_no_sync(games, cli, site, wait):
    cli("set", "--no-odds")
    cli("undo", "--yes")
    finish(site, games)
    wait(hours=1)
    look(SLUG)
    assert results() == len(games)


@pytest.mark.parametrize("joins", [False, True])
def test_an_invitation_that_lapses_is_told_in_minutes_after_a_look_at_the_site(cli, site, inbox, wait, joins):
    begin(cli)
    games = create(site, joined=False)
    cli("sync")
    cli("set", "--notify", inbox.webhook)
    wait(hours=23, minutes=50)
    look(SLUG)
    inbox.received.clear()
    for number in games if joins else ():
        site.join(number, *(member.name for member, _ in site.games[number].seats))
    wait(minutes=12)
    look(SLUG)
    assert ["invite Bo again" in message for message in inbox.messages] == ([] if joins else [True])


def test_a_failure_blocks_nothing_and_is_tried_again_later(games, site, inbox, wait):
    finish(site, games)
    inbox.status = 500
    wait(hours=1)
    assert "500" in look(SLUG).failure
    assert results() == len(games)
    inbox.status = 200
    wait(minutes=1)
    assert not look(SLUG).told
    wait(minutes=15)
    assert look(SLUG).told


def test_a_site_that_is_down_stops_no_notification(cli, site, inbox):
    begin(cli)
    cli("set", "--notify", inbox.ntfy)
    site.misbehave(*[lambda handler, _: handler.send(b"", 404)] * 5)
    assert "The sync failed" in cli("watch", "--once", code=1).err
    assert inbox.messages[0].startswith("Create ")


def test_nothing_is_sent_once_it_is_turned_off(games, cli, site, inbox):
    cli("set", "--notify", "")
    finish(site, games)
    cli("watch", "--once")
    assert (results(), inbox.messages) == (len(games), [])


def test_a_new_tournament_doesnt_inherit_a_deleted_ones_address(games, cli):
    cli("delete", "--yes")
    cli("new", "Winter Ring")
    assert "secret" not in cli("set").out


@pytest.mark.parametrize(("format", "markup"), [("text", "@everyone"), ("html", "<b>"), ("markdown", "[a](b)")])
def test_a_name_stays_text(inbox, format, markup):
    send(read_address(f"{inbox.webhook}?format={format}"), Notification("Ring", f"Invite {markup} again."))
    assert "Invite" in inbox.messages[0]
    assert markup not in inbox.messages[0]


@pytest.fixture
def log_file(tmp_path, caplog):
    """Takes all that the server's own log could."""
    caplog.set_level(logging.DEBUG)
    handler = logging.FileHandler(tmp_path / "server.log", encoding="utf-8")
    logging.getLogger().addHandler(handler)
    yield
    logging.getLogger().removeHandler(handler)
    handler.close()


@pytest.mark.parametrize("service", ["webhook", "ntfy"])
def test_the_address_is_only_in_its_private_file(cli, site, inbox, database, log_file, service):
    begin(cli)
    inbox.status = 403
    ran = [
        cli("set", "--notify", f"https://127.0.0.1/{SECRET}", code=1),
        cli("set", "--notify", getattr(inbox, service)),
        cli("watch", "--once", code=1),
        cli("test-notification", code=1),
        cli("agenda"),
        cli("export", "-o", "export.json"),
    ]
    assert inbox.requests == 2
    assert SECRET not in str(ran)
    holders = [
        path for path in Path(database).parent.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()
    ]
    assert [path.suffix for path in holders] == [".notify"]
    assert os.name == "nt" or holders[0].stat().st_mode & 0o077 == 0


def test_watch_runs_until_it_is_stopped(cli, site, inbox):
    begin(cli)
    cli("set", "--notify", inbox.webhook)
    process = start_forked("watch")
    try:
        assert b"Synced" in process.stdout.readline()
    finally:
        process.terminate()
        process.communicate(timeout=60)
    assert os.name == "nt" or process.returncode == 0
