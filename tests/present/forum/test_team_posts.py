import re
from datetime import timedelta
from hashlib import sha256
from random import Random

import pytest

import middleground as mg
from middleground.app.thread.posts import compose
from middleground.present.forum.markup import as_html
from middleground.present.forum.posts import Extras, title, write_post
from middleground.present.views.clock import date_and_zone
from tests.present.forum.test_posts import TAG, every_post, post, tags
from tests.support.play import POOL, Table, long_teams
from tests.support.stored import stored


@pytest.mark.parametrize(("teams", "size"), [(4, 4), (8, 2)])
def test_only_accounts_are_linked_every_member_is_listed_and_nothing_is_1v1(teams, size):
    table, chance = long_teams(teams, size, games_per_border=1, round_limit=3), Random(size)
    for kind in ("signups", "opening"):
        assert set(re.findall(r"\[player\](.*?)\[", post(table, kind))) == set(table.t.accounts(table.t.seats))
    while table.t.phase != "finished":
        t = table.stumble_on(chance, 15, mishaps=0.1).t
        for text in every_post(t):
            tags(text)
            assert not TAG.search(as_html(text))
            assert set(re.findall(r"\[player\](.*?)\[", text)) <= set(t.accounts(t.seats))
            assert ("1v1" in text, "co.." in text) == (False, False)


def test_a_tables_figures_stay_near_a_quadruples_name():
    table = long_teams(4, 4).do(mg.make_ruling, "A head start", "Foxes", 1).open()  # level teams get no table
    box = re.search(r"(?s)\[code\](.*?)\[/code\]", post(table, "pairings"))[1]
    assert max(map(len, box.splitlines())) < 40


@pytest.mark.parametrize(
    ("size", "holds", "maps", "middle"),
    [(2, "6 teams", "of 2 to 3 teams: Eurasia Mini", "Green wins the middle"),
     (4, "3 teams", "of 2 to 3 teams: USA", "a middle each")],
)  # fmt: skip
def test_the_rules_and_their_example_say_how_many_teams_fit_a_middle(size, holds, maps, middle):
    text = post(Table(mg.Rules(team_size=size)), "opening")
    for part in (f"holds {holds}", maps, middle, f"one {size}v{size} game", "Red (5) ↔ Blue (1)"):
        assert part in text
    assert "Duck And Cover" not in text


def test_the_rules_say_how_many_armies():
    rules = mg.Rules(one_v_one=mg.GameSettings(game_type="polymorphic", armies=3))
    assert "you play 3 armies" in post(Table(rules), "opening")
    assert "armies" not in post(Table(), "opening")


def test_a_pools_draw_can_be_checked_from_the_post_and_each_game_shows_its_map():
    table = Table.seated(3, one_v_one_maps=POOL).open()
    stem = re.search(r"the text is (.*\|)Classic", post(table, "opening"))[1]
    first, second, third, _ = sorted(POOL, key=lambda title: sha256((stem + title).encode()).hexdigest())
    table.do(mg.record, "R1-B1-2", "Bo", number=1441)
    assert (
        re.search(r"R1-B1: .*\((.*)\)", post(table, "update"))[1] == f"{first}, {second} [game]1441[/game] Bo, {third}"
    )
    t = table.finish_games().close().do(mg.draw_target, table.t.name_of(table.t.board.holders[0])).open().t
    assert re.search(rf"R2-X1: .* on {t.game('R2-X1').map}", write_post(t, "pairings", Extras())[0])


def test_a_target_is_due_by_a_date(database):
    table = Table.seated(4, target_hours=30).play_out(rounds=1)
    due = table.log[-1].at + timedelta(hours=30)
    assert f"name your target by {date_and_zone(due)}." in compose(stored(table.open()).load(), "pairings")[0]


def test_a_thread_title_has_room_for_a_champion_quadruple():
    t = long_teams(3, 4).do(mg.withdraw, "Foxes").do(mg.withdraw, "Baron von Pretzel4").t
    assert title(t) == "Winter Ring (Winner: Baron von Pretzel0 & co.)"
