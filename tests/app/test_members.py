"""Teams as the organiser types them, a replacement after a sync, and the next edition."""

import pytest

import middleground as mg
from middleground.app.site.sync import sync
from middleground.app.stored import load
from middleground.app.tournaments.editions import next_edition
from middleground.app.tournaments.preferences import preferences
from middleground.engine.audit import audit
from middleground.engine.decisions.own_words import introduce, note
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def pairs(database):
    return stored(Table.seated(3, team_size=2).open())


@pytest.mark.parametrize(
    "command",
    [
        c.Add("Foxes (Cy & Di)"),
        c.Add(" Foxes(Cy  & Di) "),
        c.Add("Foxes: Cy & Di"),
        c.Add("Foxes", member=("Cy & Di",)),
    ],
)
def test_a_teams_name_is_not_taken_for_part_of_a_members(database, command):
    saved = stored(Table(mg.PRESETS["doubles"]))
    saved.run(command)
    t = saved.load().t
    assert (t.names(t.players), t.accounts(t.players)) == (["Foxes"], ["Cy", "Di"])


@pytest.mark.parametrize("kind", [c.Rename, c.Replace])
def test_a_team_typed_again_with_one_change_leads_to_that_member(pairs, kind):
    with pytest.raises(mg.Refusal) as refused:
        pairs.run(kind("Ann & Bo", "Ann & Zed"))
    assert refused.value.suggestion == kind("Bo", "Zed")
    pairs.run(refused.value.suggestion)
    assert pairs.load().t.accounts([1]) == ["Ann", "Zed"]


def test_a_game_that_the_last_sync_saw_waiting_for_the_old_member_has_not_begun(site, pairs):
    t = pairs.load().t
    seats = ["Ann", "Bo", "Cy", "Di"]
    for id, joined in [("R1-B1-1", seats), ("R1-B1-2", ["Ann", "Bo"]), ("R1-B1-3", ["Ann", "Cy", "Di"])]:
        number = site.create_for(t, id, names=seats, joined=False)
        site.join(number, *joined)
        pairs.run(c.Link(id, number))
    sync(pairs.slug, "organiser")
    pairs.run(c.Link("R1-B3-1", 77))  # the sync has not seen it
    pairs.run(c.Replace("Bo", "Zed"))
    after = pairs.load()
    games = [after.t.game(id) for id in ("R1-B1-1", "R1-B1-2", "R1-B1-3", "R1-B3-1", "R1-B3-2")]
    assert [game.number is not None for game in games] == [True, True, True, True, False]
    assert [after.t.sides(game)[1][1].name for game in games] == ["Bo", "Bo", "Zed", "Bo", "Zed"]
    assert audit(after.log) is None


def test_the_next_edition_has_all_the_organisers_words_and_keeps_odds_out_of_posts(database):
    last = stored(Table.seated(2).do(introduce, "Welcome").do(note, "The last round!", 8))
    last.run(c.SetOptions(odds=True, post_odds=True))
    new = load(next_edition("Spring Ring", last.slug, "organiser"))
    assert (new.t.intro, new.t.round_notes, audit(new.log)) == ("Welcome", {8: "The last round!"}, None)
    assert (preferences(new).odds, preferences(new).post_odds) == (True, False)
