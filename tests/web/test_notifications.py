"""The guided page for notifications, starting with the computer, and the calendar's button."""

import plistlib
import sys

import pytest
from apprise import Apprise

from middleground.app.watching.addresses import address_of
from middleground.store.location import Location
from middleground.store.log import find
from middleground.web import startup
from middleground.web.forms.notifications import Discord, Email, Phone
from tests.support.console import CONSOLE, said
from tests.support.inbox import SECRET
from tests.support.play import Table
from tests.support.stored import stored

pytestmark = pytest.mark.slow

PAGE = f"{CONSOLE}notifications/"


@pytest.fixture(autouse=True)
def saved(database, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    return stored(Table.seated(4).open())


def post(client, do, **form):
    return client.post(PAGE, {"do": do, **form}, follow=True)


def test_the_agenda_offers_it_until_it_is_set_up(organiser, inbox):
    assert PAGE in organiser.get(CONSOLE).text
    reply = post(organiser, "other", address=inbox.ntfy)
    assert [each["title"] for each in inbox.received] == ["Winter Ring: a test"]
    assert SECRET not in reply.text
    assert PAGE not in organiser.get(CONSOLE).text


def test_an_address_that_fails_its_test_replaces_nothing_and_is_not_shown(organiser, inbox, saved):
    post(organiser, "other", address=inbox.webhook)
    inbox.status = 403
    reply = post(organiser, "other", address=inbox.ntfy)
    assert "error 403" in reply.text
    assert SECRET not in reply.text
    assert address_of(saved.slug).secret == inbox.webhook


def test_today_shows_a_failure_until_something_gets_through(organiser, inbox):
    post(organiser, "other", address=inbox.webhook)
    inbox.status = 500
    post(organiser, "test")
    assert "error 500" in said(organiser.get(CONSOLE))
    inbox.status = 200
    post(organiser, "test")
    assert "error 500" not in said(organiser.get(CONSOLE))


def test_turning_it_off_forgets_the_address(organiser, inbox, saved):
    post(organiser, "other", address=inbox.webhook)
    post(organiser, "off")
    assert address_of(saved.slug) is None


@pytest.mark.parametrize("do", ["other", "test", "off", "startup"])
def test_only_the_owner_changes_anything(visitor, rival, inbox, saved, do):
    find(saved.slug).organisers.add(rival)
    assert post(visitor(rival), do, address=inbox.webhook).status_code == 403
    assert inbox.requests == 0


def as_apprise_reads(way, **typed):
    """Nothing is sent."""
    form = way(typed)
    assert form.is_valid()
    return Apprise.instantiate(form.apprise_address())


def test_each_guided_way_makes_the_address_that_was_meant():
    assert as_apprise_reads(Phone, topic=" brass-kettle-moon ").topics == ["brass-kettle-moon"]
    assert as_apprise_reads(Discord, address="https://discord.com/api/webhooks/1234/ab-C_d").webhook_token == "ab-C_d"
    mail = as_apprise_reads(Email, email="ann+ring@example.org", password="p w+&%41/@#", server="mail.example.org")
    assert (mail.user, mail.password, mail.smtp_host) == ("ann+ring@example.org", "p w+&%41/@#", "mail.example.org")


def test_a_topic_that_anyone_could_guess_is_refused():
    assert not Phone({"topic": "ring"}).is_valid()


def test_the_page_starts_it_with_the_computer_and_stops_that(organiser, tmp_path):
    assert "Stop starting it" in post(organiser, "startup").text
    (file,) = (tmp_path / "home").rglob("Middleground*")
    assert b"--no-browser" in file.read_bytes()
    assert "Start it with the computer" in post(organiser, "no-startup").text
    assert not file.exists()


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_stopping_leaves_another_databases_start_alone(tmp_path, platform):
    ours, other = Location(tmp_path / "ours.sqlite3"), Location(tmp_path / "other.sqlite3")
    files = [startup.start_with_computer(each, platform=platform) for each in (ours, other)]
    startup.stop_starting_with_computer(ours, platform=platform)
    assert [file.exists() for file in files] == [False, True]


def test_an_odd_path_stays_one_argument_at_the_start(tmp_path):
    location = Location(tmp_path / "100% <a> & b.sqlite3")
    agent = plistlib.loads(startup.start_with_computer(location, platform="darwin").read_bytes())
    assert agent["ProgramArguments"][0] == sys.executable
    assert str(location.path) in agent["ProgramArguments"]
    assert '100%% <a> & b.sqlite3" ' in startup.start_with_computer(location, platform="win32").read_text()


def test_the_calendar_is_a_download(organiser):
    reply = organiser.get(f"{CONSOLE}agenda.ics")
    assert reply["Content-Type"].startswith("text/calendar")
    assert b"SUMMARY:Winter Ring: Create " in reply.content
