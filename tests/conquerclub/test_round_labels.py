"""With one label a round, every game is matched exactly, and the organiser is asked nothing."""

from collections import Counter

import pytest

import middleground as mg
from middleground.conquerclub.matching.labels import site_label
from middleground.engine.decisions.scores import record_score
from middleground.engine.model.events import Swapped
from tests.conquerclub.syncing import Pair
from tests.conquerclub.test_random_organiser import EDITIONS, Meddler, Organiser
from tests.support.play import Table


class Follower(Organiser):
    """Types the checklist's labels, or in the style "mixed" sometimes a match's id, and makes games in any order."""

    def __init__(self, seed, style, **edition):
        super().__init__(seed, style, **edition)
        self.sloppy = 0
        self.labels = {}

    def make(self, match):
        label = match.label if self.style == "mixed" and self.chance.random() < 0.4 else None
        is_late = bool(self.t.round_of(match).closing)
        lacking = [game.match for game in self.t.games.values() if game.number is None]
        if is_late and any(each.round > match.round and set(each.players) == set(match.players) for each in lacking):
            return  # it would look like their next game, made with the old label, and that is a doubt
        self.make_one(match, label)
        if is_late:
            self.tally["late"] += 1
            self.sync_and_settle()

    def lacking(self):
        """A third game that no longer matters is made after the close, if at all. A correction can make it matter."""
        return [match for match in super().lacking() if self.meddles or max(self.wins(match).values(), default=0) < 2]

    def step(self):
        super().step()
        for match in self.t.current.matches if self.t.current else ():
            assert self.labels.setdefault(match.label, site_label(self.t, match)) == site_label(self.t, match)

    def sync_and_settle(self):
        super().sync_and_settle()
        called_for = {number for number, match in self.made_for.items() if match.games[0] in self.t.games}
        assert self.meddles or called_for <= set(self.t.numbers)

    def seen(self):
        matches = {game.match for game in self.t.games.values()}
        aims = {(match.round, match.players) for match in matches if match.holder}
        return Counter(
            mutual=any((round, players[::-1]) in aims for round, players in aims),
            two_left=any(" border " in label for label in self.labels.values()),
            tiebreak=any(match.stage for match in matches),
            late=self.tally["late"] > 0,
            remade=bool(self.t.retired),
            set_aside=self.tally["set aside"] > 0,
        )


class MeddlingFollower(Follower, Meddler):
    pass


class Scorer(Follower):
    """Also types in sets' scores as they stand on the site, before or after their games have numbers."""

    def end(self, number):
        super().end(number)
        match = self.made_for[number]
        if match.is_set and self.chance.random() < 0.5:
            won = self.wins(match)
            first, second = self.t.names(match.players)
            self.table.do(record_score, first, won[first], won[second], match=match.label)

    def sync_and_settle(self):
        self.tally.update(finding.kind for finding in self.sync(audited=False))
        self.tally["swaps"] += sum(isinstance(event, Swapped) for event in self.last.events)
        self.check_results()
        for game in self.t.games.values():
            assert not game.number or self.winner_of(game.number) == (game.winner and self.t.name_of(game.winner)), game


@pytest.mark.parametrize("style", ["round", "mixed"])
def test_whole_tournaments_sync_exactly_with_no_finding(style):
    played = [Follower(seed, style).play() for seed in range(16)]
    assert {kind for each in played for kind in +each.tally} == {"late"}
    assert {"two_left", "tiebreak", "late"} <= set(sum((each.seen() for each in played), Counter()))


def test_and_so_they_do_through_corrections_remakes_forfeits_and_dropouts():
    played = [MeddlingFollower(seed, style).play() for seed in range(12) for style in ("round", "mixed")]
    assert not any(each.tally["doubt"] for each in played)
    assert {"mutual", "remade", "set_aside"} <= set(sum((each.seen() for each in played), Counter()))


def test_a_score_never_disagrees_with_the_site_that_it_was_read_from_nor_is_counted_twice():
    played = [Scorer(seed, "round").play() for seed in range(16)]
    assert {kind for each in played for kind in +each.tally} == {"late", "swaps"}


@pytest.mark.parametrize("edition", EDITIONS)
def test_nor_is_there_any_finding_with_teams_polymorphic_games_or_a_pool_of_maps(edition):
    played = [kind(seed, "round", **EDITIONS[edition]).play() for seed in range(3) for kind in (Follower, Scorer)]
    assert {kind for each in played for kind in +each.tally} <= {"late", "swaps"}


def labels(pair):
    return {match.label: site_label(pair.t, match) for match in pair.t.current.matches}


def test_only_what_players_and_settings_cannot_tell_apart_has_another_label():
    assert set(labels(Pair.playing(16)).values()) == {"Round 1"}
    pair = Pair.playing(2)
    pair.next_round()
    assert labels(pair) == {
        "R2-B1": "Round 2 border 1",
        "R2-B2": "Round 2 border 2",
        "R2-M1": "Round 2",
        "R2-X1": "Round 2 bombardment 1",
    }
    holding = Pair(Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy"], 4), ["Ann"]).open())
    assert list(labels(holding).values()) == ["Round 2 border 1", "Round 2", "Round 2 border 3", "Round 2"]
    alike = Pair(Table.seated(3, middle=mg.PRESETS["classic"].one_v_one).open())
    assert labels(alike)["R1-M1"] == "Round 1 middle 1"


def test_a_lapsed_seat_or_an_outsider_is_placed_when_the_players_other_set_is_complete():
    pair = Pair.playing()
    lapsed, *others = pair.create_set("R1-B1")
    pair.site.lapse(lapsed, "Bo")
    assert pair.kinds() == [("doubt", lapsed)]
    taken = pair.create("R1-B2-1", names=["Cy", "Stranger"])
    for match in ("R1-B3", "R1-B4"):
        pair.create_set(match)
    assert pair.kinds() == [("outsider", taken)]
    assert (pair.numbers("R1-B1"), pair.numbers("R1-B2")) == ([*others, lapsed], [taken, None, None])


def test_a_fourth_game_never_takes_the_place_of_the_second_sets_own():
    pair = Pair.playing(2)
    *first, fourth = pair.create_set("R1-B1", winners=[None] * 4)
    second = pair.create_set("R1-B2")
    assert pair.kinds() == [("extra", fourth)]
    assert (pair.numbers("R1-B1"), pair.numbers("R1-B2")) == (first, second)


def test_last_rounds_label_left_in_the_form_is_quoted_and_not_counted():
    pair = Pair.playing()
    pair.create_set("R1-B1", winners=["Ann", "Ann"])
    pair.sync()
    pair.next_round()
    slips = pair.create_set("R2-B1", "ROUND 1", ["Bo"] * 3)
    findings = pair.sync()
    assert [finding.number for finding in findings] == slips
    assert all("labelled 'ROUND 1'" in finding.message for finding in findings)
    assert (pair.winners("R1-B1"), pair.winners("R2-B1")) == (["Ann", "Ann", None], [None] * 3)


def test_a_page_of_the_list_is_enough_but_another_tournaments_round_is_not_ours():
    pair = Pair.playing()
    own = pair.create("R1-B1-1")
    other = pair.create("R1-B2-1", "Juniors - Round 1")
    assert pair.kinds(partial=True) == [("doubt", other)]
    assert set(pair.t.numbers) == {own}
