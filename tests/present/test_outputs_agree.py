"""Eventful tournaments are played by chance, and every output must tell each round as its report does."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random
from uuid import uuid4

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import middleground as mg
from middleground.app.stored import StoredTournament
from middleground.engine.decisions.options import set_options
from middleground.engine.model.events import OptionsSet
from middleground.present.picture.captions import description
from middleground.present.picture.charts import territories_svg
from middleground.present.picture.scene_building import scene_of
from middleground.present.report.rounds import report_now, reports
from middleground.present.spreadsheet import SHEETS
from middleground.present.views.explain import explain
from middleground.present.views.status import status_data
from middleground.present.views.story import latest_stories, story
from tests.support import read_back as read
from tests.support.play import Table, any_edition, entrants, seeded
from tests.support.stored import stored


def post_of(t, report):
    return read.post(t, "results", round=report.round.number) if report.state == "closed" else read.post(t, "update")


def chapter_of(t, player, report):
    title = report.round.title.capitalize() + ":"
    return next(each for each in explain(t, player) if each.title.startswith(title))


def any_name(t, player):
    """A pattern for a player's whole name, or a team's short one."""
    return "(?:" + "|".join(re.escape(name) for name, id in read.ids_by_name(t).items() if id == player) + ")"


def check_standings(t, report, text, main):
    """A post and a page have the same table, which is the report's. Gives that table."""
    table, board = read.page_standings(main), report.board
    assert {player: line.land for player, line in table.items()} == {
        player: board.ring.get(player, 0) for player in t.seats if board.is_in(player)
    }
    in_post = read.post_standings(t, text)
    if in_post is None:
        assert len(set(table.values())) == 1
    elif board.verdict.leaders:  # a post's narrow table then marks the champion or the tie, and not the middle
        assert {player: line[:3] for player, line in in_post.items()} == {
            player: line[:3] for player, line in table.items()
        }
    else:
        assert in_post == table
    for player, departure in read.page_departures(main).items():
        assert re.search(rf"(?im)^(Place \d+, )?{departure}: .*{re.escape(t.name_of(player))}", text)
    return table


def check_lead(t, text, table):
    """The last word on the lead can be read off the standings below it."""
    ids = read.ids_by_name(t)
    name = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    lead = rf"({name}) (leads?|would lead) with (\d+) \w+( and the middle)?, (\d+) ahead of ({name})"
    above = re.split(r"\sStandings\s", text)[0]
    leads = list(re.finditer(lead, above))
    if not leads or re.search(r"share the lead|level on|tied at|\bwins? ", above[leads[-1].end() :]):
        return
    leader, tense, land, middle, margin, chaser = leads[-1].groups()

    def count(name):
        line = table[ids[name]]
        if tense == "would lead":
            return sum(map(int, line.live.split("+")))
        return line.land + line.middle

    assert count(leader) == int(land) + bool(middle)
    assert count(leader) - count(chaser) == int(margin)


def check_ledger(t, report, main):
    """Each player has the same territories after a closed round, wherever one looks."""
    number = report.round.number
    ends = {line.player: line.end for line in report.ledger}
    assert read.page_ledger(main) == ends
    assert {t.player(row[1]).id: row[-1] for row in SHEETS["ledger"](t).rows if row[0] == number} == ends
    assert {seat.player: seat.territories for seat in scene_of(t, number).seats} == ends
    for player, land in ends.items():
        assert f"ends with {land} " in chapter_of(t, player, report).title


def check_sets(t, report, text, fixtures):
    borders = scene_of(t, report.round.number).borders
    for each, border in zip(report.matches_of("border"), borders, strict=True):
        label, winner = each.match.label, each.winner
        assert winner == (None if border.winner is None else border.players[border.winner])
        marked = fixtures[label].find("p", class_="won")
        assert winner == (read.linked_player(marked) if marked else None)
        if each.any_played:
            assert tuple(map(read.words, fixtures[label].find_all("b", class_="score"))) == border.figures
        if winner is not None:
            beaten = f"Beat {t.name_of(each.match.opponent(winner))}"
            assert any(line.text.startswith(beaten) for line in chapter_of(t, winner, report).movements)
            name = any_name(t, winner)
            assert each.left_by_dropout or re.search(rf"{label}: .*: ({name} wins?|won by {name})", text)


def check_bombardments(t, report, text, fixtures):
    arrows = scene_of(t, report.round.number).bombardments
    for each, arrow in zip(report.matches_of("bombardment"), arrows, strict=True):
        assert arrow.outcome == each.shot
        if each.decided:
            holder, target = each.match.players
            assert read.words(fixtures[each.match.label].b).lower().startswith(each.shot)
            said = [line.text for line in chapter_of(t, holder, report).movements]
            assert any(re.match(rf"Bombarded {t.name_of(target)}: (a )?{each.shot}", line) for line in said)
            assert each.left_by_dropout or re.search(rf"{each.match.label}: [^:]*: {each.shot}", text)


def check_middles(t, report, text, fixtures):
    for each in report.matches_of("middle"):
        if each.winner is not None:
            won = f"won by {t.name_of(each.winner)}"
            assert read.words(fixtures[each.match.label].b).lower().startswith(won.lower())
            assert re.search(rf"{each.match.label}: [^:]*: {won}", text)
            assert any(won in line.text for line in chapter_of(t, each.winner, report).movements)
    if report.state == "closed":
        islands = scene_of(t, report.round.number).islands
        assert {island.player for island in islands} - {None} == set(report.count.holders)


def check_round(saved, report):
    """A round's post, its page and its picture, and `explain` and the spreadsheet on it."""
    t = saved.t
    text, main = post_of(t, report), read.page(saved, "tournament", round=report.round.number)
    table = check_standings(t, report, text, main)
    check_lead(t, text, table)
    check_lead(t, read.words(main), table)
    fixtures = read.page_fixtures(main)
    check_sets(t, report, text, fixtures)
    check_bombardments(t, report, text, fixtures)
    check_middles(t, report, text, fixtures)
    for sentence in story(t, report).events:
        assert sentence in text
        assert sentence in read.words(main)
    if report.state == "closed":
        check_ledger(t, report, main)


def check_present(saved, player):
    """The first post, the front page, the map, the chart, the JSON, the spreadsheet and one player's page."""
    t = saved.t
    text, main = read.post(t, "first"), read.page(saved, "tournament")
    table = check_standings(t, report_now(t), text, main)
    check_lead(t, text, table)
    check_lead(t, read.words(main), table)
    for told in latest_stories(t):
        for sentence in told.events:
            assert sentence in text
            assert sentence in read.words(main)
    check_data(t, table)
    check_pictures(t, table, read.page_departures(main))
    check_player(saved, player, table.get(player))


def check_data(t, table):
    in_json = {t.player(each["name"]).id: each for each in status_data(t, "slug", "")["players"]}
    in_sheet = {t.player(row[1]).id: row for row in SHEETS["standings"](t).rows}
    assert {player for player, each in in_json.items() if each["status"] == "alive"} == set(table)
    for player, line in table.items():
        each = in_json[player]
        assert (each["place"], each["territories"], each["holds_middle"]) == (line.place, line.land, line.middle)
        assert not line.live or line.live.split("+")[0] == str(each["projected"])
        place, _, _, land, middle, *_ = in_sheet[player]
        assert (place, land, middle == "yes") == (line.place, line.land, line.middle)


def check_pictures(t, table, departures):
    scene, chart = scene_of(t, None), read.description(territories_svg(t))
    assert {seat.player: seat.territories for seat in scene.seats if not seat.gone} == {
        player: line.land for player, line in table.items()
    }
    for player, line in table.items():
        assert f"{t.name_of(player)}: {line.land}{' + middle' if line.middle else ''}" in chart
    seats = {seat.player: seat for seat in scene.seats}
    for player, departure in departures.items():
        assert f"{t.name_of(player)}: {departure}" in chart
        if player in seats:
            assert departure.startswith(seats[player].note)
        else:
            when = departure.partition("out ")[2]
            assert re.search(rf"{re.escape(t.name_of(player))}[^·.:]* {when}", description(scene))


def check_player(saved, player, line):
    """A player's page has their line of the standings, and its ledger adds up to it. No `line`: they have left."""
    t, main = saved.t, read.page(saved, "player", player=player)
    total = sum(int(read.words(item.b) or 0) for item in main.select(".movements li"))
    chips = [read.words(chip) for chip in main.select(".player .row .chip")]
    if line:
        assert (chips[0], chips[1].split()[0]) == (f"Place {line.place}", str(line.land))
        assert total == line.land
    elif not t.current or player not in t.board.ring:  # a drop-out's territories go when the round closes (R8)
        assert total == 0
    for neighbour in main.select(".neighbours > span"):
        other = read.linked_player(neighbour)
        assert read.words(neighbour).endswith(f"with {t.board.ring[other]}" if t.board.is_in(other) else "dropped out)")


def account(t, report):
    """What is said of a closed round, other than the scores, which a spare game may yet add to."""
    scene = scene_of(t, report.round.number)
    notes = [note for note in scene.notes if note.topic != "Unplayed"]
    return (
        story(t, report).sentences,
        [each.outcome for each in report.matches],
        report.count,
        post_of(t, report).split("\n\n")[:3],
        scene._replace(borders=[each.winner for each in scene.borders], notes=notes),
        [[each.change for each in chapter_of(t, player, report).movements] for player in report.count.ledger],
    )


def something_between_rounds(table, chance):
    name = table.t.name_of(chance.choice(table.t.seats))
    with suppress(mg.Refusal):
        if chance.random() < 0.3:
            table.do(mg.withdraw, name)
        else:
            table.do(mg.make_ruling, "late", name, chance.choice([-2, -1, 1, 2]), returns=chance.random() < 0.3)


def perhaps_correct(table, chance):
    """Gives the round of the game that was corrected, or None."""
    played = [game for game in table.t.games.values() if game.winner is not None]
    if played and chance.random() < 0.3:
        game = chance.choice(played)
        with suppress(mg.Refusal):
            table.do(mg.correct, game.id, table.t.name_of(chance.choice(game.players)), "the wrong game")
            return game.match.round
    return None


@settings(seeded(12), phases=[Phase.generate])  # shrinking would play thousands of tournaments
@given(rules=any_edition, players=st.integers(3, 7), seed=st.integers(0, 10**6))
def test_every_output_agrees_and_a_closed_round_stays_as_it_was_until_a_correction(database, rules, players, seed):
    rules = replace(rules, starting_territories=rules.starting_territories + 2)  # so that most last some rounds
    table = Table(rules).do(mg.sign_up, entrants(players, rules.team_size)).do(mg.start, "s")
    slug = stored(table.do(lambda _: set_options(OptionsSet(odds=False))), slug=uuid4().hex).slug
    chance, accounts, names = Random(seed), {}, []

    def check():
        t = table.t
        saved = StoredTournament(slug, False, table.log, t)
        check_present(saved, chance.choice(t.seats))
        if names != t.names(t.seats):  # a team was renamed with a member, and is so in every round
            names[:] = t.names(t.seats)
            accounts.clear()
        for report in reports(t):
            number = report.round.number
            if report.count and number not in accounts:
                check_round(saved, report)
            if report.count and report.state == "closed":
                told = account(t, report)
                assert accounts.setdefault(number, told) == told

    for _ in range(3):
        table.stumble_on(chance, chance.randrange(5, 25), mishaps=0.06, rulings=0.03)
        check()
        while table.t.current:
            table.stumble_on(chance, 1, mishaps=0.06)
        check()
        something_between_rounds(table, chance)
        check()
        corrected = perhaps_correct(table, chance)
        if corrected:
            accounts = {number: told for number, told in accounts.items() if number < corrected}
