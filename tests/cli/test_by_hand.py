"""Numbers and scores by hand, and what a later sync makes of them."""

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.present.site.cards import cards, creation_order
from middleground.present.site.states import LastSync, game_states
from tests.support.play import Table
from tests.support.stored import stored


def create_round(site, t):
    return {game.id: site.create_for(t, game.id) for game in creation_order(t)}


def numbers(saved):
    return {id: game.number for id, game in saved.load().t.games.items() if game.number}


def winners(saved, match):
    t = saved.load().t
    return [game.winner and t.name_of(game.winner) for game in t.games.values() if game.match.label == match]


@pytest.mark.parametrize("players", [16, ["Ann", "Bo"], ["Fog", "Luxembourg", "14000002", "Bo 4.5"]])
def test_the_finders_text_numbers_a_round_made_in_any_order(cli, site, players):
    saved = stored(Table.seated(players).open())
    t = saved.load().t
    made = {id: site.create_for(t, id) for match in reversed(t.current.matches) for id in match.games}
    site.create(["Ann", "Bo"], "Round 1", tournament="Summer Ring")
    shown = cli("numbers", "-", stdin=site.finder_text(), code=1)
    assert ("no part of this tournament: 1 game" in shown.out, numbers(saved)) == (True, {})
    cli("numbers", "-", "--yes", stdin=site.finder_text())
    assert numbers(saved) == made
    assert cli("sync", "--json").json["findings"] == []


def test_the_finder_leaves_a_set_with_too_many_games_alone(cli, site):
    saved = stored(Table.seated(3).open())
    made = create_round(site, saved.load().t)
    site.create_for(saved.load().t, "R1-B1-1")
    assert "one of too many for R1-B1" in cli("numbers", "-", "--yes", stdin=site.finder_text()).out
    assert numbers(saved) == {id: number for id, number in made.items() if "B1" not in id}


def test_bare_numbers_go_in_the_order_of_creation_and_may_come_in_parts(cli, site):
    saved = stored(Table.seated(16).open())
    made = create_round(site, saved.load().t)
    assert "51 new numbers for 50 games" in cli("numbers", "14000001-51", "--yes", code=1).err
    cli("numbers", "14000004,", "14000001-14000003", "--yes")
    cli("numbers", "14000001–14000050", "--yes")
    assert numbers(saved) == made


def test_results_already_in_do_not_shift_bare_numbers(cli, site):
    saved = stored(Table.seated(3).open())
    made = create_round(site, saved.load().t)
    cli("score", "Ann", "2-0", "Bo")
    assert "isn't clear which were made" in cli("numbers", "14000001-09", "--yes", code=1).err
    cli("numbers", "14000001-10", "--yes")
    assert numbers(saved) == made


def test_a_game_that_had_no_card_for_seating_a_drop_out_does_not_take_the_next_games_number(cli, site):
    table = Table.seated(16).open()
    saved = stored(table.do(mg.withdraw, table.matches()["R1-M1"][0]))
    t = saved.load().t
    deck = cards(t, game_states(t, (), {}, LastSync()))
    made = {card.id: site.create_for(t, card.id) for card in deck}
    assert ("R1-M1" in made, "R1-M2" in made) == (False, True)
    assert "R1-M1 seats a drop-out" in cli("numbers", *map(str, made.values()), "--yes", code=1).err
    cli("numbers", "-", "--yes", stdin=site.finder_text())
    assert numbers(saved) == made


def test_a_score_finds_its_set_and_includes_the_results_already_in(cli):
    saved = stored(Table.seated(4).open().do(mg.record, "R1-B1-2", "Bo", forfeit=True))
    assert "R1-B1 against Bo or R1-B4 against Di" in cli("score", "ann 2–1", code=1).err
    assert "stands at Ann 0–1 Bo" in cli("score", "Ann 3-0 Bo", code=1).err
    assert "too few for 3–1" in cli("score", "Ann 3-1 Bo", code=1).err
    assert "no set against Cy" in cli("score", "Ann 2-1 Cy", code=1).err
    cli("score", "Bo 1-2 Ann")
    position = saved.load().position
    cli("score", "r1-b1 Ann 2:1")
    assert (winners(saved, "R1-B1"), saved.load().position) == (["Ann", "Bo", "Ann"], position)
    cli("results", "-", stdin="Round 1\nAnn 2—0\nCy beat Bo 2-1\nR1-M1,Di\n")
    assert [winners(saved, f"R1-{each}") for each in ("B4", "B2", "M1")] == [
        ["Ann", "Ann", None], ["Bo", "Cy", "Cy"], ["Di"]
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("score", "on_site", "ours", "findings"),
    [
        ("2-1", ["Ann", "Ann", "Bo"], ["Ann", "Ann", "Bo"], []),
        ("2-0", [None, "Ann", "Ann"], [None, "Ann", "Ann"], []),
        ("2-0", ["Bo", "Ann", "Ann"], ["Bo", "Ann", "Ann"], []),
        ("2-0", [None, None, "Ann"], [None, "Ann", "Ann"], []),
        ("2-1", ["Ann", "Bo", "Bo"], ["Ann", "Bo", "Ann"], ["disagreement"]),
    ],
)
def test_a_sync_moves_a_scores_wins_to_their_games(cli, site, score, on_site, ours, findings):
    saved = stored(Table.seated(3).open())
    made = create_round(site, saved.load().t)
    cli("numbers", "14000001-10", "--yes")
    cli("score", "Ann", score, "Bo")
    for game, winner in enumerate(on_site, 1):
        if winner:
            site.finish(made[f"R1-B1-{game}"], winner)
    assert [each["kind"] for each in cli("sync", "--json").json["findings"]] == findings
    assert (winners(saved, "R1-B1"), audit(saved.load().log)) == (ours, None)


def test_a_score_asks_before_it_counts_a_game_that_is_held_back(cli, site):
    saved = stored(Table.seated(3).open())
    for id, fog in (("R1-B1-1", "Y"), ("R1-B1-2", "N")):
        site.create_for(saved.load().t, id, war_fog=fog)
    cli("sync")
    assert "wrong settings" in cli("score", "Ann 2-0 Bo", code=1).out
    cli("score", "Ann 2-0 Bo", "--yes")
    assert winners(saved, "R1-B1") == ["Ann", "Ann", None]


@pytest.mark.parametrize(
    "line",
    [
        "[player]Ann[/player] 2-1 [player]Bo[/player]",
        "[b][player]Ann[/player][/b] 2-1 [player]Bo[/player] well played",
        "[player]Ann[/player] beat [player]Bo[/player] 2-1 (a close one)",
        "Ann 2-1 Bo (won over many days)",
        "Ann 2-1 Bo - a close one",
        "Ann 2-1 Bo, a close one",
        "Ann beat Bo 2-1, a close one",
        "Bo 1-2 Ann (she won it late)",
        "R1-B1 Ann 2-1 (a close one)",
        "R1-B1-1,[player]Bo[/player]\nR1-B1-2,Ann (on round 20)\nR1-B1-3,[player]Ann[/player] at last",
    ],
)
def test_tags_and_a_remark_are_no_part_of_a_name(cli, tmp_path, line):
    saved = stored(Table.seated(4).open())
    (tmp_path / "results.txt").write_text(line, encoding="utf-8")
    cli("results", "results.txt")
    t = saved.load().t
    assert t.names(t.games[f"R1-B1-{at}"].winner for at in (1, 2, 3)) == ["Bo", "Ann", "Ann"]


def test_a_name_that_looks_like_another_with_a_remark_is_its_own(cli):
    saved = stored(Table.seated(["Ann", "Bo", "Cy", "Bo (UK)"]).open())
    cli("score", "Ann 2-0 Bo (UK) - quickly", "--yes")
    assert {game.match.label for game in saved.load().t.games.values() if game.result} == {"R1-B4"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Ann 2-0 Bo (forfeit)", "wasn't played"), ("Ann 2-0 Bo Jr", "no player"), ("Ann 2-0 (v Bo)", "names a player")],
)
def test_words_after_a_name_that_could_change_the_result_are_refused(cli, tmp_path, line, cause):
    stored(Table.seated(4).open())
    (tmp_path / "results.txt").write_text(line, encoding="utf-8")
    ran = cli("results", "results.txt", code=None)
    assert ran.code != 0
    assert cause in ran.err
