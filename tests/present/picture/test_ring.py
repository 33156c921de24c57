import subprocess
import sys
from itertools import takewhile

import pytest

import middleground as mg
from middleground.present.picture import ring_svg
from tests.present.picture.reading import Picture
from tests.support.play import Table, long_teams, names


def drawn(table, round=None, **options):
    return Picture(ring_svg(table.t, round, **options))


def nearest(picture, point, among):
    return min(among, key=lambda name: abs(picture.find(name).at - point))


def two_holders(first, second):
    table = Table.at(3, dict.fromkeys(names(14), 4), ["Ann", "Gus"])
    return table.do(mg.name_target, "Ann", first).do(mg.name_target, "Gus", second)


@pytest.mark.parametrize(("count", "centre"), [(0, "Nobody yet"), (1, "1 player"), (7, "7 players")])
def test_sign_ups_show_the_entrants_so_far_and_no_territories(count, centre):
    table = Table()
    if count:
        table.do(mg.sign_up, [mg.Entrant(name, 1700, True) for name in names(count)])
    picture = drawn(table)
    assert {"Winter Ring", centre, *names(count)} <= set(picture.lines)
    assert picture.lands() == []


def scores(picture):
    """Each figure on a border, and whose land it stands on."""
    owners = dict(zip((land.colour for land in picture.lands()), ["Ann", "Bo"], strict=False))
    figures = [each for each in picture.texts if each.text in "012W–" and picture.land_at(each.at)]
    return [(owners[picture.land_at(each.at).colour], each.text, each.bold) for each in figures]


def test_each_player_has_their_count():
    picture = drawn(Table.at(2, {"Ann": 13, "Bo": 0, "Cy": 1000, "Di": 20}, ["Bo"]))
    assert {"13", "0", "1000", "20", "on the island"} <= set(picture.lines)


def test_two_players_have_two_borders_and_each_score_is_on_its_players_side():
    table = Table.at(2, {"Ann": 7, "Bo": 8}).open().win("R2-B1", "Ann", "Bo", "Ann").win("R2-B2", "Bo")
    picture = drawn(table)
    assert scores(picture) == [("Ann", "2", True), ("Bo", "1", False), ("Bo", "1", False), ("Ann", "0", False)]
    assert "Sets: Ann 2–1 Bo; Bo 1–0 Ann." in picture.description


def test_a_named_target_is_an_arrow_before_the_round_opens():
    picture = drawn(two_holders("Ed", "Kit"))
    assert [nearest(picture, line[-1], names(14)) for line, _ in picture.arrows()] == ["Ed", "Kit"]
    assert "Ann aims at Ed · Gus aims at Kit" in picture.words
    assert picture.lines.count("holds it") == 2


def test_named_hit_and_missed_differ_by_more_than_colour():
    table = two_holders("Ed", "Kit").open()
    named = drawn(table).arrows()[0][1]
    picture = drawn(table.win("R3-X1", "Ann").win("R3-X2", "Kit"))
    assert len({named, *(dash for _, dash in picture.arrows())}) == 3
    assert {"hit", "miss", "Ann hit Ed · Gus missed Kit"} <= set(picture.lines)


def test_a_hit_and_a_miss_on_one_player_are_marked_apart():
    (first, _), (second, _) = drawn(two_holders("Di", "Di").open().win("R3-X1", "Ann").win("R3-X2", "Di")).arrows()
    assert abs(first[-1] - second[-1]) > 18


@pytest.mark.parametrize("target", names(14)[1:])
def test_a_shot_leaves_its_holders_island_and_goes_round_the_other(target):
    picture = drawn(two_holders(target, "Ed"))
    own, other = picture.lands()[-2:]
    line = picture.arrows()[0][0]
    assert own.holds(line[0])
    assert not any(other.holds(point) for point in line)


def test_a_crowd_of_bombardments_is_listed_and_not_tangled():
    everyone = names(72)
    table = Table.at(2, dict.fromkeys(everyone, 4), everyone[:6])
    for holder in everyone[:6]:
        table.do(mg.name_target, holder, "Pia")
    picture = drawn(table)
    assert picture.arrows() == []
    assert picture.words.count("aims at Pia") == 6


def test_a_silent_holder_and_a_waived_bombardment_are_told():
    table = Table.at(3, dict.fromkeys(names(14), 4), ["Ann", "Gus"]).do(mg.waive_bombardment, "Gus")
    assert "Gus's bombardment was waived · Ann has yet to name a target" in drawn(table).words


def test_a_past_round_is_drawn_as_it_closed_whatever_came_after():
    table = Table.at(3, {"Ann": 4, "Bo": 1, "Cy": 4, "Di": 5}).open().finish_games("Ann", "Cy", "Di").close()
    then = ring_svg(table.t, 3)
    assert ring_svg(table.do(mg.withdraw, "Di").play_out().t, 3) == then
    picture = Picture(then)
    assert "Ann, 5 territories, holds the middle; Bo, out; Cy, 5 territories; Di, 2 territories." in picture.description
    assert {"Round 3 of 8 · as it closed · 3 still in", "out · was 1", "won it"} <= set(picture.lines)


def test_the_round_being_played_is_drawn_as_it_stands():
    table = Table.seated(5).open().win("R1-B1", "Bo").win("R1-M1", "Cy")
    assert ring_svg(table.t, 1) == ring_svg(table.t)
    assert "Cy won this round's middle" in drawn(table).lines


def test_those_who_have_left_are_listed_with_how_and_when():
    table = Table.at(3, {"Ann": 4, "Bo": 1, "Cy": 4, "Di": 5}).open().finish_games("Ann", "Cy", "Di").close()
    picture = drawn(table.open().do(mg.withdraw, "Di"))
    assert "Di, dropped out." in picture.description
    assert picture.row("Out") == ["Bo in round 3"]
    assert drawn(Table.seated(4).do(mg.withdraw, "Cy")).row("Dropped") == ["Cy before round 1"]


def test_a_seat_that_fights_no_border_says_so():
    table = Table.at(2, {"Ann": 3, "Bo": 0, "Cy": 3, "Di": 3}, ["Bo"], landless_holder="middle-only")
    assert "Bo, 0 territories, holds the middle, no border" in drawn(table).description
    picture = drawn(table.open())
    assert "no border" in picture.lines
    assert "Sets: Ann 0–0 Cy; Cy 0–0 Di; Di 0–0 Ann." in picture.description


def test_a_tie_break_shows_its_score_and_then_the_champion():
    table = Table.at(8, {"Ann": 3, "Bo": 3}).open()
    table.win("R8-B1", "Ann", "Ann").win("R8-B2", "Bo", "Bo").win("R8-M1", None).close()
    assert "2 tied" in drawn(table).lines
    assert "Tie-break 1–0 Bo leads" in drawn(table.open().win("R8-T1", "Bo")).words
    assert "Champion Bo" in drawn(table.win("R8-T1", "Bo").close()).words
    assert "The middle Nobody" in drawn(table, 8).words


def test_an_abandoned_tournament_has_no_champion():
    picture = drawn(Table.seated(2).open().do(mg.withdraw, "Ann").do(mg.withdraw, "Bo").close())
    assert "Abandoned No champion" in picture.words
    assert picture.lines.count("dropped out in round 1") == 2


@pytest.mark.parametrize("round", [-1, 0, 2, 5])
def test_a_round_that_does_not_exist_is_refused_with_those_that_do(round):
    table = Table.at(3, dict.fromkeys(names(6), 9)).play_out(rounds=4)
    with pytest.raises(mg.NotFound, match=f"no round {round}. Rounds 3 to 4 are"):
        ring_svg(table.t, round)


def test_no_round_can_be_drawn_before_one_is_opened():
    with pytest.raises(mg.NotFound, match="No round has been opened"):
        ring_svg(Table.seated(3).t, 1)


@pytest.mark.slow
def test_another_process_draws_the_same_bytes_without_heavy_libraries(pytestconfig):
    script = (
        "import sys; from middleground.present.picture import ring_svg;"
        "assert not {'django', 'numpy', 'resvg_py'} & set(sys.modules);"
        "from tests.support.play import Table;"
        "sys.stdout.buffer.write(ring_svg(Table.seated(16).play_out(rounds=3).t, 3).encode())"
    )
    other = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, cwd=pytestconfig.rootpath)
    assert other.stdout == ring_svg(Table.seated(16).play_out(rounds=3).t, 3).encode()


def test_a_middle_winner_who_drops_out_is_not_named_as_its_winner():
    table = Table.seated(5).open().win("R1-M1", "Cy").do(mg.withdraw, "Cy")
    assert "won this round's middle" not in drawn(table).description


def test_a_forfeit_or_a_void_is_not_drawn_as_a_played_score():
    table = Table.at(2, {"Ann": 7, "Bo": 8}).open().win("R2-B2", "Bo", None)
    for game in ("R2-B1-1", "R2-B1-2", "R2-B2-3"):
        table.do(mg.record, game, "Ann", forfeit=True)
    picture = drawn(table)
    assert [each[:2] for each in scores(picture)] == [("Ann", "W"), ("Bo", "–"), ("Bo", "1"), ("Ann", "0")]
    assert "Ann v Bo: Ann wins by forfeit" in picture.description
    assert "Sets:" not in picture.description


@pytest.mark.parametrize(("teams", "size"), [(4, 2), (16, 2), (8, 4), (16, 4)])
def test_every_member_of_a_team_is_on_its_seat_whole(teams, size):
    t = long_teams(teams, size).play_out(rounds=1).open().t
    for compact in (False, True):
        assert Picture(ring_svg(t, compact=compact)).faults() == []
    seats = " ".join(takewhile(lambda line: line != "Targets", Picture(ring_svg(t)).lines))
    assert {name for name in t.accounts(t.seats) if name not in seats} <= set(t.accounts([t.player("Foxes").id]))
