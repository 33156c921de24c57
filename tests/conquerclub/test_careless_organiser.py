"""However carelessly games are made, none counts for the wrong match. The stand-in knows what each was made for."""

from collections import Counter
from random import Random

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions import results
from middleground.engine.model.progress import can_close, possible_targets
from tests.conquerclub.syncing import Pair
from tests.support.play import POOL, Table

EDITIONS = {
    "lone players": {},
    "doubles": {"team_size": 2, "middle_seats": 6},
    "pool": {"one_v_one_maps": POOL},
}
HABITS = ("checklist", "one label", "no label")


class Season(Pair):
    """`slips` is how often a game is made twice, loses a player, or is made again without `remake`."""

    def __init__(self, seed, habit, slips, **edition):
        self.chance = chance = Random(f"{seed} {habit}")
        rules = {"games_per_border": chance.choice([1, 3, 3]), "round_limit": 4, "starting_territories": 3}
        super().__init__(Table.seated(chance.choice([2, 3, 4, 5]), str(seed), **rules | edition))
        self.habit, self.slips = habit, slips
        self.made_for = {}  # by site number: a game's id, or None for last season's
        self.spare = set()  # copies, and games that were given up
        self.unfilled = {}  # by site number: the account whose invitation has lapsed
        self.tally = Counter()
        if slips and chance.random() < 0.5:
            self.play_last_season()

    def play_last_season(self):
        ahead = mg.apply(self.t, mg.open_round(self.t))
        for id in ahead.games:
            number = self.site.create_for(ahead, id, self.chance.choice(["", "Round 1", "Round 2"]))
            self.made_for[self.site.finish(number, ahead.accounts_of(ahead.games[id])[0])] = None

    def play(self):
        for _ in range(1000):
            if self.t.phase == "finished":
                assert audit(self.table.log) is None
                return self
            self.step()
        pytest.fail("The tournament is stuck.")

    def step(self):
        chance, t = self.chance, self.t
        silent = mg.silent_holders(t)
        made = {self.made_for[number] for number in self.made_for.keys() - self.spare}
        undecided = dict.fromkeys(game.match for game in mg.needed_games(t))
        lacking = [t.games[id] for match in undecided for id in match.games if id not in made]
        running = [number for number in self.made_for if self.site.games[number].state == "A"]
        if not t.current:
            self.table.open()
        elif silent and chance.random() < 0.2:
            self.table.do(
                mg.name_target, t.name_of(silent[0]), t.name_of(chance.choice(possible_targets(t, silent[0])))
            )
        elif can_close(t):
            self.table.close()
        elif lacking and chance.random() < 0.8:
            self.make(chance.choice(lacking))
        elif self.unfilled and chance.random() < 0.3:
            self.fill(chance.choice(sorted(self.unfilled)))
        elif running and chance.random() < 0.7:
            number = chance.choice(running)
            self.site.finish(number, chance.choice(self.site.games[number].seats)[0].name)
        else:
            self.sync_and_answer()

    def make(self, game):
        label = {"checklist": None, "one label": f"Round {game.match.round}", "no label": ""}[self.habit]
        lapses = self.chance.random() < self.slips
        number = self.create(game.id, label, joined=not lapses)
        self.made_for[number] = game.id
        if lapses:
            *others, self.unfilled[number] = self.chance.sample(self.t.accounts_of(game), len(self.t.accounts_of(game)))
            self.site.join(number, *others)
            self.site.lapse(number, self.unfilled[number])
            self.tally["lapsed"] += 1
        if self.chance.random() < self.slips:
            copy = self.create(game.id, label)
            self.made_for[copy] = game.id
            self.spare.add(copy)
            self.tally["copies"] += 1

    def fill(self, number):
        """The player joins after all, or a stranger does, or the game is given up and will be made again."""
        account = self.unfilled.pop(number)
        way = self.chance.choice(["joins", "stranger", "given up"])
        self.tally[way] += 1
        if way != "given up":
            self.site.join(number, account if way == "joins" else "Stranger")
        if way != "joins":
            self.spare.add(number)

    def match_of(self, number):
        id = self.made_for[number]
        return self.t.games[id].match.label if id in self.t.games else None

    def sync_and_answer(self):
        findings = self.sync(audited=False)
        self.tally.update(f"asked: {finding.kind}" for finding in findings)
        for game in self.t.games.values():
            if game.result:
                assert self.match_of(game.number) == game.match.label, game
                assert "Stranger" not in [member.name for member, _ in self.site.games[game.number].seats], game
        if self.chance.random() < 0.6:  # otherwise the findings wait, perhaps into the next round
            while findings:
                self.answer(findings[0])
                findings = self.sync(audited=False)

    def answer(self, finding):
        """Truthfully. A game with a fault is given up, and made again."""
        number, match = finding.number, self.match_of(finding.number)
        choices = finding.question.choices if finding.question else ()
        right = [each for each in choices if each.match == match and (not each.replaces or each.replaces in self.spare)]
        if match and right and number not in self.spare:
            self.table.do(lambda _: self.answers.settle(right[:1]))
            return
        self.table.do(results.ignore, number)
        self.spare.add(number)


def results_from_the_site(seasons):
    return sum(game.result is not None for each in seasons for game in each.t.games.values())


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("habit", HABITS)
def test_no_game_counts_for_the_wrong_match(habit, edition):
    seasons = [Season(seed, habit, 0.12, **EDITIONS[edition]).play() for seed in range(5)]
    tally = sum((each.tally for each in seasons), Counter())
    assert results_from_the_site(seasons) > 40
    assert {"copies", "lapsed", "stranger", "given up", "asked: early"} <= set(tally)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_careful_organiser_is_asked_nothing_in_whatever_order_the_games_are_made(edition):
    seasons = [Season(seed, "checklist", 0, **EDITIONS[edition]).play() for seed in range(8)]
    assert results_from_the_site(seasons) > 100
    assert not sum((each.tally for each in seasons), Counter())
