import pytest

import middleground as mg
from middleground.app.site.check import check
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.matching.players import entrants
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


def signed_up(*names):
    return stored(Table().do(mg.sign_up, map(mg.Entrant, names)))


def verdicts(saved):
    return {entry.name: entry.verdict for entry in check(saved.slug, "organiser").entries}


def test_one_request_checks_everyone_and_removes_nobody(site, database):
    site.add_player("Brass Kettle", 1600)
    site.add_player("Low", 1599)
    site.add_player("Free", membership="F")
    site.add_player("Old", membership=None)
    saved = signed_up("brass kettle", "Low", "Free", "Old", "Nobody")
    expected = {"Brass Kettle": "passed", "Low": "fails", "Free": "fails", "Old": "unchecked", "Nobody": "unknown"}
    assert (verdicts(saved), len(site.requests)) == (expected, 1)
    record = saved.load()
    assert [player.site_id for player in entrants(record.t)] == [4711, 4712, 4713, 4714, None]
    assert [player.name for player in entrants(record.t) if player.unknown_to_site] == ["Nobody"]
    assert (audit(record.log), check(saved.slug, "organiser").outcome.events) == (None, ())


def test_whoever_has_passed_stays_eligible_under_a_new_name(site, database):
    member, saved = site.add_player("Ann"), signed_up("Ann")
    check(saved.slug, "organiser")
    member.score = 900
    site.rename("Ann", "Queen Ann")
    (entry,) = check(saved.slug, "organiser").entries
    assert (entry.name, entry.was, entry.score, entry.verdict) == ("Queen Ann", "Ann", 900, "passed")


def test_one_player_may_take_the_name_that_another_gave_up(site, database):
    site.add_player("Ann")
    site.add_player("Bo")
    saved = signed_up("Ann", "Bo")
    check(saved.slug, "organiser")
    site.rename("Bo", "Cy")
    site.rename("Ann", "Bo")
    assert [(entry.was, entry.name) for entry in check(saved.slug, "organiser").entries] == [
        ("Ann", "Bo"),
        ("Bo", "Cy"),
    ]


def test_a_misspelling_that_was_someone_elses_name_stays_put_right(site, database):
    site.add_player("Bob")
    bobby, saved = site.add_player("Bobby"), signed_up("Bob")
    check(saved.slug, "organiser")
    saved.run(c.Rename("Bob", "Bobby"))
    assert [(entry.name, entry.site_id) for entry in check(saved.slug, "organiser").entries] == [("Bobby", bobby.id)]


def test_a_player_entered_under_both_names_is_flagged(site, database):
    site.add_player("Ann")
    saved = signed_up("Ann", "Queen Ann")
    check(saved.slug, "organiser")
    site.rename("Ann", "Queen Ann")
    assert "another entrant has that name" in check(saved.slug, "organiser").entries[0].note


def test_a_site_error_is_not_taken_for_unknown_players(site, database):
    site.misbehave("help")
    with pytest.raises(SiteError, match="help document"):
        check(signed_up("Ann").slug, "organiser")
