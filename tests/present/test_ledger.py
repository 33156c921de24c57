from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

import middleground as mg
from middleground.present.views.explain import explain
from middleground.present.views.narrative import entries
from tests.support.play import Table, any_rules, names, seeded


@seeded(80)
@given(any_rules, st.integers(2, 8), st.integers(0, 10**6))
def test_a_players_movements_add_up_to_their_territories_and_every_action_has_words(rules, players, seed):
    table = Table(rules).do(mg.sign_up, [mg.Entrant(name) for name in names(players)]).do(mg.start, "s")
    chance = Random(seed)
    for _ in range(6):
        table.stumble_on(chance, chance.randrange(40))
        with suppress(mg.Refusal):
            table.do(
                mg.make_ruling,
                "why not",
                chance.choice(names(players)),
                chance.choice([-1, 1, 2]),
                chance.random() < 0.4,
            )
        t = table.t
        for standing in mg.standings(t):
            total = sum(each.change for chapter in explain(t, standing.player) for each in chapter.movements)
            leaving = standing.status == "withdrawn" and t.current and not t.current.stage
            assert total == (t.board.ring.get(standing.player, 0) if leaving else standing.territories)
    assert all(entry.lines for entry in entries(table.log))


def test_each_movement_names_its_games_and_its_rule():
    table = Table.at(2, {"Ann": 3, "Bo": 1, "Cy": 3}, ["Cy"]).do(mg.name_target, "Cy", "Bo").open()
    t = table.win("R2-M1", "Bo").finish_games("Ann", "Cy").close().t
    assert [(each.change, each.rule, len(each.games)) for each in explain(t, t.player("Bo").id)[1].movements] == [
        (-1, "F3", 3),
        (-1, "F3", 3),
        (0, "F4", 1),
        (0, "F5", 1),  # nothing was left to destroy
        (1, "F12", 0),
        (0, "F8", 0),
    ]


def test_a_ledger_counts_only_played_games_in_a_score():
    table = Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Cy"]).do(mg.name_target, "Cy", "Ann").open().win("R2-B3", "Cy")
    for game, winner in (("B1-1", "Ann"), ("B1-2", "Ann"), ("B3-2", "Ann"), ("B3-3", "Ann"), ("X1", "Cy")):
        table.do(mg.record, f"R2-{game}", winner, forfeit=True)
    assert [each.text for each in explain(table.t, table.t.player("Ann").id)[1].movements] == [
        "Beat Bo by forfeit",
        "Beat Cy, with 0–1 in play and 2 games forfeited",
        "Middle game: no result yet",
        "Bombarded by Cy: a hit (forfeit)",
    ]
