import subprocess
import sys

import pytest
from django.db import connection

import middleground as mg
from middleground.app import sync as service
from middleground.app.sync import accept, ignore, last_report, site_client, sync, sync_files
from middleground.conquerclub.api.errors import SiteError
from middleground.engine.audit import audit
from middleground.engine.decisions.creation import retitle
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def desk(database):
    return stored(Table.seated(4).open())


def play(site, desk, id, winner=None, **options):
    number = site.create_for(desk.load().t, id, **options)
    return site.finish(number, winner) if winner else number


def winner(desk, id):
    t = desk.load().t
    return t.games[id].winner and t.name_of(t.games[id].winner)


def test_a_sync_is_one_action_and_a_second_adds_none(site, any_database):
    desk = stored(Table.seated(4).open())
    play(site, desk, "R1-B1-1", "Bo")
    before = desk.load().position
    assert sync(desk).change.after.position == before + 1
    assert (sync(desk).change.events, desk.load().position, winner(desk, "R1-B1-1")) == ((), before + 1, "Bo")
    assert audit(desk.load().log) is None


def test_a_dry_run_stores_nothing(site, desk):
    play(site, desk, "R1-B1-1", "Bo")
    assert sync(desk, dry_run=True).change.after.t.games["R1-B1-1"].result
    assert (winner(desk, "R1-B1-1"), last_report(desk.load()).at) == (None, None)


def test_a_failure_on_a_later_page_records_nothing(site, desk):
    site.page_size = 1
    play(site, desk, "R1-B1-1", "Bo")
    play(site, desk, "R1-B1-2", "Bo")
    site.misbehave(None, "maintenance")
    with pytest.raises(SiteError, match="maintenance"):
        sync(desk)
    assert (desk.load().t.numbers, last_report(desk.load()).at) == ({}, None)


def test_the_site_is_asked_outside_any_transaction_and_a_result_typed_meanwhile_stands(site, desk):
    play(site, desk, "R1-M1", "Bo")

    def meanwhile(_):
        assert not connection.in_atomic_block
        desk.act("result", lambda t: mg.record(t, "R1-M1", "Ann"))

    (finding,) = sync(desk, site_client(progress=meanwhile)).report.findings
    assert (finding.kind, winner(desk, "R1-M1")) == ("disagreement", "Ann")


def test_the_name_on_the_site_can_differ_from_ours(site, desk):
    site.tournament = "The Ring - 2026"
    play(site, desk, "R1-M1", "Bo")
    assert "set --site-name" in sync(desk).report.notes[0]
    desk.act("set", lambda t: retitle(t, site_name="the ring - 2026"))
    assert (sync(desk).report.notes, winner(desk, "R1-M1")) == ((), "Bo")


def test_linked_games_outside_the_list_are_asked_for_by_number(site, desk):
    number = play(site, desk, "R1-M1", "Bo", tournament="Wintr Ring")
    desk.act("link", lambda t: mg.link(t, "R1-M1", number) + mg.link(t, "R1-B1-1", 404))
    assert [(each.kind, each.number) for each in sync(desk).report.findings] == [("missing", 404)]
    assert winner(desk, "R1-M1") == "Bo"


def test_a_player_renamed_after_the_first_sync_is_followed_without_a_check(site, desk):
    number = play(site, desk, "R1-B1-1")
    sync(desk)
    site.rename("Bo", "Bo the Bold")
    site.finish(number, "Bo the Bold")
    assert (sync(desk).report.findings, winner(desk, "R1-B1-1")) == ((), "Bo the Bold")
    assert audit(desk.load().log) is None


def test_a_failed_look_up_of_ids_doesnt_hold_up_results(site, desk):
    play(site, desk, "R1-B1-1", "Bo")
    site.misbehave(None, "help")
    sync(desk)
    assert winner(desk, "R1-B1-1") == "Bo"


def test_accepting_records_held_results_at_once_without_the_site(site, desk):
    numbers = [play(site, desk, id, "Bo", war_fog="N") for id in ("R1-B1-1", "R1-M1")]
    sync(desk)
    asked = len(site.requests)
    assert len(last_report(desk.load()).findings) == 2
    accept(desk, numbers)
    assert (winner(desk, "R1-B1-1"), winner(desk, "R1-M1"), last_report(desk.load()).findings) == ("Bo", "Bo", ())
    assert (len(site.requests), audit(desk.load().log), accept(desk, numbers).events) == (asked, None, ())


def test_a_game_with_no_place_cant_be_accepted_but_can_be_ignored(site, desk):
    faulty, extra = play(site, desk, "R1-M1", "Bo", war_fog="N"), play(site, desk, "R1-M1", "Cy")
    sync(desk)
    with pytest.raises(mg.Conflict, match="one too many") as refused:
        accept(desk, [faulty, extra])
    assert (refused.value.command, desk.load().t.accepted) == (f"ignore {extra}", set())
    ignore(desk, [faulty])
    assert last_report(desk.load()).stale


def test_accepting_a_disagreement_keeps_our_result_and_counts_the_game_once(site, desk):
    number = play(site, desk, "R1-B1-1", "Bo")
    desk.act("result", lambda t: mg.record(t, "R1-B1-1", "Ann"))
    sync(desk)
    accept(desk, [number])
    assert (sync(desk).report.findings, winner(desk, "R1-B1-1"), winner(desk, "R1-B1-2")) == ((), "Ann", None)


def test_an_older_file_takes_nothing_back(site, desk):
    number = play(site, desk, "R1-M1", war_fog="N")
    older = site.saved()
    site.finish(number, "Bo")
    sync(desk)
    sync_files(desk, [("older.xml", older)])
    accept(desk, [number])
    assert winner(desk, "R1-M1") == "Bo"


def test_clients_share_the_rate_limit(site, database, monkeypatch):
    monkeypatch.setattr(service, "RATE", (2, 60))
    site_client().players(["Ann"])
    site_client().players(["Ann"])
    with pytest.raises(SiteError, match="limits how often"):
        site_client(quick=True).players(["Ann"])
    monkeypatch.setattr(service, "RATE", (2, 0.5))
    site_client().players(["Ann"])
    assert len(site.requests) == 3


def test_a_quick_sync_doesnt_try_again(site, desk):
    site.misbehave("fault")
    with pytest.raises(SiteError, match="HTTP 500"):
        sync(desk, site_client(quick=True))
    assert len(site.requests) == 1


def test_the_last_report_needs_no_http_library(site, desk):
    play(site, desk, "R1-M1", war_fog="N")
    sync(desk)
    program = (
        "import sys; from middleground.cli.context import open_desk; desk = open_desk();"
        "from middleground.app.sync import last_report;"
        "print(last_report(desk.load()).findings[0].kind, 'httpx' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"settings", b"False"]
