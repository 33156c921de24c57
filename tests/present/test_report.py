"""Every output agrees with a round's report, and a closed round's account stays the same."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import middleground as mg
from middleground.present.forum.posts import Extras, write_post
from middleground.present.picture.scene_building import scene_of
from middleground.present.report import matches as m
from middleground.present.report.rounds import report_now, report_of, reports
from middleground.present.spreadsheet import SHEETS
from middleground.present.views.explain import explain
from middleground.present.views.status import status_data
from middleground.present.views.story import story
from tests.support.play import Table, any_rules, names, seeded


def post(t, kind, **extras):
    return re.sub(r"\[/?(b|player)\]", "", "\n".join(write_post(t, kind, Extras(**extras))))


def first_table(text):
    """{name: the figures beside it} from a post's standings, which is empty if nobody is left."""
    table = re.search(r"\nStandings\n\[code\](.*?)\[/code\]", text, re.DOTALL)
    rows = [line.split() for line in table[1].splitlines()[1:]] if table else []
    return {row[1]: row[2:] for row in rows}


def chapter_of(t, player, report):
    title = report.round.title.capitalize() + ":"
    return next(each for each in explain(t, player) if each.title.startswith(title))


def told_rounds(t):
    """The reports of the rounds proper that have opened."""
    return [each for each in reports(t) if each.count]


def post_of(t, report):
    return post(t, "results", round=report.round.number) if report.state == "closed" else post(t, "update")


def check_ledger(t, report):
    """The post, the picture, the spreadsheet and `explain` give each player the same land after a closed round."""
    number = report.round.number
    ends = {t.name_of(line.player): line.end for line in report.round.closing.ledger}
    assert {row[1]: row[-1] for row in SHEETS["ledger"](t).rows if row[0] == number} == ends
    assert {seat.name: seat.territories for seat in scene_of(t, number).seats} == ends
    in_post = {name: int(figures[0]) for name, figures in first_table(post_of(t, report)).items() if name in ends}
    assert in_post == {name: land for name, land in ends.items() if report.board.is_in(t.player(name).id)}
    for name, land in ends.items():
        assert f"ends with {land} " in chapter_of(t, t.player(name).id, report).title


def check_matches(t, report):
    """They agree on who won each set, and on what became of each bombardment."""
    scene, text = scene_of(t, report.round.number), post_of(t, report)
    for each, border in zip(report.matches_of("border"), scene.borders, strict=True):
        assert each.winner == (None if border.winner is None else border.players[border.winner])
        if each.winner is not None:
            beaten = f"Beat {t.name_of(each.match.opponent(each.winner))}"
            assert any(line.text.startswith(beaten) for line in chapter_of(t, each.winner, report).movements)
            name = t.name_of(each.winner)
            assert each.left_by_dropout or re.search(rf"{each.match.label}: .*: ({name} wins|won by {name})", text)
    for each, arrow in zip(report.matches_of("bombardment"), scene.bombardments, strict=True):
        assert arrow.outcome == each.shot
        if each.decided:
            holder, target = each.match.players
            said = [line.text for line in chapter_of(t, holder, report).movements]
            assert any(re.match(rf"Bombarded {t.name_of(target)}: (a )?{each.shot}", line) for line in said)
            assert each.left_by_dropout or re.search(rf"{each.match.label}: [^:]*: {each.shot}", text)


def check_lead(text):
    """A post's last word on the lead can be read off the standings below it."""
    above = text.split("\nStandings\n")[0]
    leads = list(re.finditer(r"(\w+) (leads|would lead) with (\d+) \w+( and the middle)?, (\d+) ahead of (\w+)", above))
    if not leads or re.search("share the lead|level on|tied at|wins", above[leads[-1].end() :]):
        return
    leader, tense, land, middle, margin, chaser = leads[-1].groups()
    table = first_table(text)

    def count(name):
        if tense == "would lead":
            return sum(map(int, table[name][1].split("+")))
        return int(table[name][0]) + ("middle" in table[name])

    assert count(leader) == int(land) + bool(middle)
    assert count(leader) - count(chaser) == int(margin)


def check_present(t):
    """The JSON and the first post show the same standings, and the same live count."""
    text = post(t, "first")
    check_lead(text)
    table = first_table(text)
    for player in status_data(t, "slug", "")["players"]:
        if player["status"] == "alive":
            assert table[player["name"]][0] == str(player["territories"])
            if report_now(t).live:
                assert table[player["name"]][1].split("+")[0] == str(player["projected"])


def account(t, report):
    """What is said of a closed round, other than the scores, which a spare game may yet add to."""
    scene = scene_of(t, report.round.number)
    return (
        story(t, report).sentences,
        [each.outcome for each in report.matches],
        report.count,
        post_of(t, report).split("\n\n")[:3],
        scene._replace(borders=[each.winner for each in scene.borders], notes=()),
        [[each.change for each in chapter_of(t, player, report).movements] for player in report.count.ledger],
    )


def something_between_rounds(table, chance):
    name = table.t.name_of(chance.choice(table.t.seats))
    with suppress(mg.Refusal):
        if chance.random() < 0.3:
            table.do(mg.withdraw, name)
        else:
            table.do(mg.make_ruling, "late", name, chance.choice([-2, -1, 1, 2]), returns=chance.random() < 0.3)


@settings(seeded(20), phases=[Phase.generate])  # shrinking would play thousands of tournaments
@given(any_rules, st.integers(3, 7), st.integers(0, 10**6))
def test_every_output_agrees_and_a_closed_round_stays_as_it_was_until_a_correction(rules, players, seed):
    rules = replace(rules, starting_territories=rules.starting_territories + 2)  # so that most last some rounds
    table = Table(rules).do(mg.sign_up, [mg.Entrant(name) for name in names(players)]).do(mg.start, "s")
    chance, accounts = Random(seed), {}

    def check():
        t = table.t
        check_present(t)
        for report in told_rounds(t):
            if report.state == "closed":
                told = account(t, report)
                assert accounts.setdefault(report.round.number, told) == told
                check_ledger(t, report)
            check_matches(t, report)
            check_lead(post_of(t, report))

    for _ in range(3):
        table.stumble_on(chance, chance.randrange(5, 25), mishaps=0.06, rulings=0.03)
        check()
        while table.t.current:
            table.stumble_on(chance, 1, mishaps=0.06)
        check()
        something_between_rounds(table, chance)
        check()
        played = [game for game in table.t.games.values() if game.winner is not None]
        if played and chance.random() < 0.3:
            game = chance.choice(played)
            with suppress(mg.Refusal):
                table.do(mg.correct, game.id, table.t.name_of(chance.choice(game.players)), "the wrong game")
                accounts = {number: told for number, told in accounts.items() if number < game.match.round}


def test_a_void_bombardment_is_void_everywhere():
    t = Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Cy"]).do(mg.name_target, "Cy", "Ann").open().win("R2-X1", None).t
    assert scene_of(t, None).bombardments[0].outcome == "void"
    assert "R2-X1: Cy bombards Ann: void" in post(t, "update")
    assert "Cy's bombardment of Ann was void." in post(t, "update")


def test_a_drop_out_between_rounds_belongs_to_the_next_round():
    table = Table.seated(4).open().finish_games("Ann").close().do(mg.withdraw, "Ann").open()
    first, second = reports(table.t)
    assert (first.before, first.during) == ([], [])
    assert [(table.t.name_of(each.player), each.vanished) for each in second.before] == [("Ann", 5)]
    assert [each.title for each in explain(table.t, table.t.player("Ann").id)] == [
        "Start",
        "Round 1: ends with 5 territories",
        "After round 1",
    ]


def test_a_middle_that_is_won_is_not_drawn_like_one_with_no_result():
    table = Table.seated(4).open()
    assert scene_of(table.t, None).islands[0].player is None
    assert scene_of(table.win("R1-M1", "Bo").t, None).islands[0].text == "Bo"


def test_a_result_after_drop_outs_have_closed_the_round_counts_for_nothing():
    table = Table.seated(3).open().do(mg.withdraw, "Bo").do(mg.withdraw, "Cy").close().win("R1-M1", "Ann")
    assert reports(table.t)[0].matches_of("middle")[0].outcome == m.Unneeded()


@pytest.mark.parametrize(
    ("state", "outcome"),
    [
        ("uncreated", m.NotCreated()),
        ("ticked", m.Awaited()),
        ("waiting", m.NotBegun()),
        ("playing", m.BeingPlayed(None)),
    ],
)
def test_a_match_with_no_result_is_as_the_site_last_showed_it(state, outcome):
    t = Table.seated(4).open().t
    assert report_of(t, t.current, {"R1-M1": state}).matches_of("middle")[0].outcome == outcome
