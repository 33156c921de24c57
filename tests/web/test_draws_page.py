"""The public page of draws, checked as a suspicious player would: from its text alone, with hashlib."""

from hashlib import sha256
from random import Random

import pytest
from bs4 import BeautifulSoup

import middleground as mg
from middleground.engine.decisions.details import rename
from middleground.engine.decisions.own_words import introduce
from middleground.engine.model import commands as c
from middleground.engine.model.rules import MapList
from tests.support.play import POOL, Table, entrants, names
from tests.support.stored import stored

HOME = "/t/winter-ring/"


def drawn_table(players, seed="winter", **rules):
    table = Table(mg.Rules(**rules))
    return table.do(mg.sign_up, entrants(players, table.t.rules.team_size, 1700, True)).do(mg.start, seed)


def get(visitor, path):
    return BeautifulSoup(visitor().get(HOME + path).text, "html.parser")


def page_of(visitor, table):
    stored(table).run(c.SetOptions(odds=False))
    return get(visitor, "draws/")


def checked(page):
    """{anchor: [(name, result)]}, having hashed every text and found each draw in the order of those hashes."""
    seed, draws = page.select_one("#seed").text, {}
    for draw in page.select(".draw"):
        texts = [each.text for each in draw.select("code")]
        hashes = [sha256(text.encode()).hexdigest() for text in texts]
        assert hashes == [each.text for each in draw.select("samp")]
        assert hashes == sorted(hashes)
        assert all(text.startswith(f"{seed}|") for text in texts)
        assert draw["id"] not in draws
        draws[draw["id"]] = [
            (row.b.text, "".join(chip.text for chip in row.select(".chip"))) for row in draw.select("li")
        ]
    return draws


def order(rows):
    return [name for name, _ in rows]


def agrees_with_play(draws, t):
    """Every game's players and maps follow from the order of the hashes."""
    for round in t.rounds:
        middles = round.matches_of("middle")
        if middles:
            seats = [player for match in middles for player in match.players]
            assert order(draws[f"R{round.number}-groups"]) == t.names(seats)
        for match in round.matches:
            if match.kind == "middle" or match.maps:
                maps = list(match.maps or [match.map])
                assert (order(draws[f"{match.label}-map"]) * 5)[: len(maps)] == maps
        board = round.closing.before if round.closing else t.board
        for holder, target in board.targets.items():
            if target.how == "drawn":
                assert draws[f"R{round.number}-target-{holder}"][0] == (t.name_of(target.player), "the target")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [{"middle_seats": 5}, {"one_v_one_maps": POOL}, {"team_size": 2}])
@pytest.mark.parametrize("luck", [1, 2])
def test_every_hash_holds_and_gives_what_was_played_after_mishaps_and_corrections(visitor, rules, luck):
    table, chance = drawn_table(13, games_per_border=1, **rules), Random(luck)
    for _ in range(3):
        table.stumble_on(chance, 45, mishaps=0.05, rulings=0.01)
        game = chance.choice([each for each in table.t.games.values() if each.result and len(each.players) > 1])
        loser = next(player for player in game.players if player != game.winner)
        table.do(mg.correct, game.id, table.t.name_of(loser), "a slip")
    draws = checked(page_of(visitor, table.stumble_on(chance)))
    assert order(draws["ring"]) == table.t.names(table.t.seats)
    agrees_with_play(draws, table.t)


def test_a_renamed_player_has_the_new_name_beside_the_old_text(visitor):
    page = page_of(visitor, drawn_table(4).do(rename, "Ann", "<i>Zed").open())
    row = next(row for row in page.select("#R1-groups li") if row.b.text == "<i>Zed")
    assert row.code.text == "winter|middle|1|Ann"
    assert "<i>Zed was seated as Ann" in page.select_one("#R1-groups").text


@pytest.mark.parametrize(("opened", "in_the_groups"), [(True, "Ann"), (False, "Zed")])
def test_a_replaced_player_is_in_the_draws_made_before_the_replacement(visitor, opened, in_the_groups):
    table = drawn_table(4).open() if opened else drawn_table(4)
    table.do(mg.replace_player, "Ann", mg.Entrant("Zed", 1700, True))
    page = page_of(visitor, table if opened else table.open())
    draws = checked(page)
    assert set(order(draws["ring"])) == set(names(4))
    assert (in_the_groups, table.t.current.matches_of("middle")[0].label) in draws["R1-groups"]
    assert ("Zed took the place of Ann" in page.select_one("#R1-groups").text) == opened


def test_a_target_is_drawn_among_those_who_were_in_at_the_time(visitor):
    table = Table.at(2, dict.fromkeys(names(6), 4), ["Ann"]).do(mg.withdraw, "Flo").do(mg.draw_target, "Ann")
    target = table.t.name_of(table.t.board.targets[1].player)
    table.do(mg.withdraw, next(name for name in names(5)[1:] if name != target))
    rows = checked(page_of(visitor, table))["R2-target-1"]
    assert (rows[0], set(order(rows))) == ((target, "the target"), {"Bo", "Cy", "Di", "Ed"})


def test_a_target_that_a_correction_kept_shows_the_draw_that_gave_it(visitor):
    lowest = min(names(6)[1:], key=lambda name: sha256(f"test|target-Ann|3|{name}".encode()).hexdigest())
    others = [name for name in names(6) if name != lowest]
    table = Table.at(2, dict.fromkeys(others, 9) | {lowest: 2}, games_per_border=1).open()
    table.finish_games(*others).close().do(mg.draw_target, "Ann")
    lost = [game for game in table.t.games.values() if game.match.is_set and lowest in table.t.names(game.players)]
    table.do(mg.correct, lost[0].id, lowest, "a slip")
    page = page_of(visitor, table)
    assert lowest in table.land()
    assert lowest not in order(checked(page)["R3-target-1"])
    assert "before a correction" in page.select_one("#R3-target-1").text


def test_a_middle_game_that_a_correction_kept_says_why_its_map_is_not_the_lowest(visitor):
    by_hash = sorted(names(7), key=lambda name: sha256(f"test|middle|3|{name}".encode()).hexdigest())
    weak, strong = by_hash[:2], by_hash[2:]
    ring = {strong[0]: 9, weak[0]: 2, strong[1]: 9, weak[1]: 2} | dict.fromkeys(strong, 9)
    table = Table.at(2, ring, games_per_border=1, middle_seats=3, middle_maps=(MapList(2, 3, POOL),)).open()
    played = table.finish_games(*strong).close().open().t.games["R3-M2"].map
    for game, winner in (("R2-B1-1", weak[0]), ("R2-B3-1", weak[1])):  # both return, so group 2 becomes group 3
        table.do(mg.correct, game, winner, "a slip")
    draw = page_of(visitor, table).select_one("#R3-M2-map")
    assert draw.code.text.startswith("test|map-3|3|")
    assert f"keeps its map, {played}." in draw.text


def heats():
    table = Table.at(8, dict.fromkeys(names(14), 5), games_per_border=1).open()
    for game in list(table.t.games):
        table.do(mg.void, game, "nobody joined")
    return table.close().open()


def test_heats_are_filled_in_the_order_of_their_hashes(visitor):
    table = heats()
    played = [(name, label) for label, group in table.matches().items() for name in group]
    assert checked(page_of(visitor, table))["R8-heats-1"] == played


def with_a_drawn_target():
    table = drawn_table(5, one_v_one_maps=POOL).open().finish_games().close()
    return table.do(mg.draw_target, table.t.name_of(table.t.board.holders[0])).open()


@pytest.mark.parametrize("make", [heats, with_a_drawn_target])
def test_each_draw_is_linked_from_what_it_drew_and_no_link_is_dead(visitor, make):
    table = make()
    anchors = set(checked(page_of(visitor, table)))
    linked = set()
    for path in ("", f"round/{table.t.first_round}/", "players/1/"):
        linked |= {link["href"].partition("#")[2] for link in get(visitor, path).select('a[href*="draws/#"]')}
    assert linked == anchors


def test_nothing_to_come_or_taken_back_is_shown(visitor):
    table = Table().do(mg.sign_up, entrants(4)).do(rename, "Ann", "Rude").undo().do(introduce, "Rude").undo()
    table.do(mg.start, "winter").open().finish_games().close()
    page = page_of(visitor, table.do(mg.draw_target, table.t.name_of(table.t.board.holders[0])).undo().open().undo())
    assert list(checked(page)) == ["ring", "R1-groups", "R1-M1-map"]
    assert "Rude" not in page.text


def test_before_the_seating_there_is_no_seed_to_show(visitor):
    assert "Nothing is drawn until" in page_of(visitor, Table()).text


def test_an_old_seed_with_brackets_is_shown_exactly(visitor):
    page = page_of(visitor, drawn_table(4, seed="[b] <i> :P"))
    assert (page.select_one("#seed").text, len(checked(page)["ring"])) == ("[b] <i> :P", 4)
