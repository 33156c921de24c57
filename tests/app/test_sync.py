import subprocess
import sys

import pytest
from django.db import connection

import middleground as mg
from middleground.app.site import sync as service
from middleground.app.site.last_sync import last_report
from middleground.app.site.sync import site_client, sync, sync_files
from middleground.conquerclub.api.errors import SiteError
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def saved(database):
    return stored(Table.seated(4).open())


def play(site, saved, id, winner=None, **options):
    number = site.create_for(saved.load().t, id, **options)
    return site.finish(number, winner) if winner else number


def winner(saved, id):
    t = saved.load().t
    return t.games[id].winner and t.name_of(t.games[id].winner)


def test_a_sync_is_one_action_and_a_second_adds_none(site, any_database):
    saved = stored(Table.seated(4).open())
    play(site, saved, "R1-B1-1", "Bo")
    before = saved.load().position
    assert sync(saved.slug, "organiser").outcome.after.position == before + 1
    assert (sync(saved.slug, "organiser").outcome.events, saved.load().position, winner(saved, "R1-B1-1")) == (
        (),
        before + 1,
        "Bo",
    )
    assert audit(saved.load().log) is None


def test_a_dry_run_stores_nothing(site, saved):
    play(site, saved, "R1-B1-1", "Bo")
    assert sync(saved.slug, "organiser", dry_run=True).outcome.after.t.games["R1-B1-1"].result
    assert (winner(saved, "R1-B1-1"), last_report(saved.load()).at) == (None, None)


def test_a_failure_on_a_later_page_records_nothing(site, saved):
    site.page_size = 1
    play(site, saved, "R1-B1-1", "Bo")
    play(site, saved, "R1-B1-2", "Bo")
    site.misbehave(None, "maintenance")
    with pytest.raises(SiteError, match="maintenance"):
        sync(saved.slug, "organiser")
    assert (saved.load().t.numbers, last_report(saved.load()).at) == ({}, None)


def test_the_site_is_asked_outside_any_transaction_and_a_result_typed_meanwhile_stands(site, saved):
    play(site, saved, "R1-M1", "Bo")

    def meanwhile(_):
        assert not connection.in_atomic_block
        saved.run(c.RecordResult("R1-M1", "Ann"))

    (finding,) = sync(saved.slug, "organiser", site_client(progress=meanwhile)).report.findings
    assert (finding.kind, winner(saved, "R1-M1")) == ("disagreement", "Ann")


def test_the_name_on_the_site_can_differ_from_ours(site, saved):
    site.tournament = "The Ring - 2026"
    play(site, saved, "R1-M1", "Bo")
    assert sync(saved.slug, "organiser").report.notes[0].suggestion == c.SetOptions(site_name=c.BLANK)
    saved.run(c.SetOptions(site_name="the ring - 2026"))
    assert (sync(saved.slug, "organiser").report.notes, winner(saved, "R1-M1")) == ((), "Bo")


def test_linked_games_outside_the_list_are_asked_for_by_number(site, saved):
    number = play(site, saved, "R1-M1", "Bo", tournament="Wintr Ring")
    saved.run(c.Link("R1-M1", number))
    saved.run(c.Link("R1-B1-1", 404))
    findings = sync(saved.slug, "organiser").report.findings
    assert [(each.kind, each.number) for each in findings] == [("missing", 404), ("tournament", number)]
    assert winner(saved, "R1-M1") is None
    saved.run(c.Accept((number,)))
    assert winner(saved, "R1-M1") == "Bo"


def test_a_player_renamed_after_the_first_sync_is_followed_without_a_check(site, saved):
    number = play(site, saved, "R1-B1-1")
    sync(saved.slug, "organiser")
    site.rename("Bo", "Bo the Bold")
    site.finish(number, "Bo the Bold")
    assert (sync(saved.slug, "organiser").report.findings, winner(saved, "R1-B1-1")) == ((), "Bo the Bold")
    assert audit(saved.load().log) is None


def test_a_failed_look_up_of_ids_doesnt_hold_up_results(site, saved):
    play(site, saved, "R1-B1-1", "Bo")
    site.misbehave(None, "help")
    sync(saved.slug, "organiser")
    assert winner(saved, "R1-B1-1") == "Bo"


def test_accepting_records_held_results_at_once_without_the_site(site, saved):
    numbers = [play(site, saved, id, "Bo", war_fog="N") for id in ("R1-B1-1", "R1-M1")]
    sync(saved.slug, "organiser")
    asked = len(site.requests)
    assert len(last_report(saved.load()).findings) == 2
    saved.run(c.Accept(tuple(numbers)))
    assert (winner(saved, "R1-B1-1"), winner(saved, "R1-M1"), last_report(saved.load()).findings) == ("Bo", "Bo", ())
    assert (len(site.requests), audit(saved.load().log), saved.run(c.Accept(tuple(numbers))).events) == (
        asked,
        None,
        (),
    )


def test_a_game_with_no_place_cant_be_accepted_but_can_be_ignored(site, saved):
    faulty, extra = play(site, saved, "R1-M1", "Bo", war_fog="N"), play(site, saved, "R1-M1", "Cy")
    sync(saved.slug, "organiser")
    with pytest.raises(mg.Conflict, match="one too many") as refused:
        saved.run(c.Accept((faulty, extra)))
    assert (refused.value.suggestion, saved.load().t.accepted) == (c.Ignore((extra,)), set())
    saved.run(c.Ignore((faulty,)))
    assert last_report(saved.load()).stale


def test_accepting_a_disagreement_keeps_our_result_and_counts_the_game_once(site, saved):
    number = play(site, saved, "R1-B1-1", "Bo")
    saved.run(c.RecordResult("R1-B1-1", "Ann"))
    sync(saved.slug, "organiser")
    saved.run(c.Accept((number,)))
    assert (sync(saved.slug, "organiser").report.findings, winner(saved, "R1-B1-1"), winner(saved, "R1-B1-2")) == (
        (),
        "Ann",
        None,
    )


def test_an_older_file_takes_nothing_back(site, saved):
    number = play(site, saved, "R1-M1", war_fog="N")
    older = site.saved()
    site.finish(number, "Bo")
    sync(saved.slug, "organiser")
    sync_files(saved.slug, "organiser", [("older.xml", older)])
    saved.run(c.Accept((number,)))
    assert winner(saved, "R1-M1") == "Bo"


def test_clients_share_the_rate_limit(site, database, monkeypatch):
    monkeypatch.setattr(service, "RATE", (2, 60))
    site_client().players(["Ann"])
    site_client().players(["Ann"])
    with pytest.raises(SiteError, match="limits how often"):
        site_client(quick=True).players(["Ann"])
    monkeypatch.setattr(service, "RATE", (2, 0.5))
    site_client().players(["Ann"])
    assert len(site.requests) == 3


def test_a_quick_sync_doesnt_try_again(site, saved):
    site.misbehave("fault")
    with pytest.raises(SiteError, match="HTTP 500"):
        sync(saved.slug, "organiser", site_client(quick=True))
    assert len(site.requests) == 1


@pytest.mark.slow
def test_the_last_report_needs_no_http_library(site, saved):
    play(site, saved, "R1-M1", war_fog="N")
    sync(saved.slug, "organiser")
    program = (
        "import sys; from middleground.cli.context import load; stored = load();"
        "from middleground.app.site.last_sync import last_report;"
        "print(last_report(stored).findings[0].kind, 'httpx' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"settings", b"False"]
