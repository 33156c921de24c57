"""However the organiser labels, lags and slips, a sync never records a wrong result."""

from collections import Counter
from random import Random

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions import results
from middleground.engine.model.progress import can_close, possible_targets
from tests.conquerclub.syncing import Pair
from tests.support.play import POOL, Table

STYLES = ("well", "badly", "never", "anyhow")
EDITIONS = {
    "doubles": {"team_size": 2, "middle_seats": 6},
    "quadruples": {"team_size": 4, "middle_seats": 12},
    "polymorphic": {"one_v_one": mg.GameSettings(game_type="polymorphic", armies=3)},
    "pool": {"one_v_one_maps": POOL},
    "pool of two": {"one_v_one_maps": POOL[:2]},
}


class Organiser(Pair):
    """Knows which match each site game was made for, and settles the findings by that."""

    meddles = False

    def __init__(self, seed, style, **edition):
        self.chance = chance = Random(seed)
        rules = {"games_per_border": chance.choice([1, 3, 3]), "round_limit": 4, "middle_seats": chance.choice([3, 12])}
        super().__init__(
            Table.seated(chance.choice([2, 3, 4, 6]), str(seed), starting_territories=3, **rules | edition)
        )
        self.style = style
        self.lazy = chance.random() < 0.5  # leaves a third game until it is needed
        self.sloppy = chance.choice([0, 0.1])
        self.syncs = chance.choice([0.05, 0.3])
        self.made_for = {}
        self.made_as = {}
        self.faulty = set()
        self.tally = Counter()

    def play(self):
        for _ in range(3000):
            if self.t.phase == "finished":
                return self.check()
            self.step()
        pytest.fail("The tournament is stuck.")

    def step(self):
        chance, t = self.chance, self.t
        running = [number for number in self.made_for if self.site.games[number].state == "A"]
        if not t.current:
            for game in t.games_of(t.rounds[-1]) if t.rounds else []:  # a third game, made though it doesn't matter
                if chance.random() < 0.1 and len(self.made(game.match)) < len(game.match.games):
                    self.make(game.match)
            self.table.open()
        elif (silent := mg.silent_holders(t)) and chance.random() < 0.3:
            target = chance.choice(possible_targets(t, silent[0]))
            self.table.do(mg.name_target, t.name_of(silent[0]), t.name_of(target))
        elif can_close(t):
            self.table.close()
        elif (lacking := self.lacking()) and chance.random() < 0.7:
            self.make(chance.choice(lacking))
        elif running and chance.random() > self.syncs:
            self.end(chance.choice(running))
        else:
            self.sync_and_settle()

    def made(self, match):
        return [number for number, each in self.made_for.items() if each.label == match.label]

    def lacking(self):
        found = []
        for match in dict.fromkeys(game.match for game in mg.needed_games(self.t)):
            made = [self.site.games[number] for number in self.made(match)]
            at_once = not self.lazy or len(made) <= len(match.games) // 2 or all(game.state == "F" for game in made)
            if len(made) < len(match.games) and at_once:
                found.append(match)
        return found

    def make(self, match):
        chance, label = self.chance, self.label(match)
        # R16 binds an organiser who doesn't say which of a pair's games is which.
        alike = [each for each in self.t.round_of(match).matches if each.kind != "middle" != match.kind]
        alike = [each for each in alike if set(each.players) == set(match.players)]
        earlier = alike[: alike.index(match)] if alike else []
        if any(len(self.made(each)) < len(each.games) for each in earlier):
            label = match.label
        fault = {"war_fog": "N"} if chance.random() < self.sloppy else {}
        number = self.make_one(match, label, **fault)
        self.faulty |= {number} if fault else set()

    def make_one(self, match, label, **options):
        """Any game of the match that is lacking. Only with a pool do they differ."""
        lacking = [id for id in match.games if id not in map(self.made_as.get, self.made(match))]
        id = self.chance.choice(lacking) if match.maps else lacking[0]
        number = self.create(id, label, **options)
        self.made_for[number], self.made_as[number] = match, id
        return number

    def winner_of(self, number):
        won = [member.name for member, state in self.site.games[number].seats if state == "Won"]
        return self.t.player(won[0]).name if won else None

    def wins(self, match):
        return Counter(filter(None, map(self.winner_of, self.made(match))))

    def on_its_map(self, number):
        games = [self.t.games[id] for id in self.made_for[number].games]
        return [game for game in games if game.map == self.t.games[self.made_as[number]].map]

    def label(self, match):
        style = self.chance.choice(STYLES[:3]) if self.style == "anyhow" else self.style
        if style != "badly":
            return match.label if style == "well" else ""
        names = " v ".join(self.t.names(match.players[:2]))
        return self.chance.choice(
            [
                match.label.lower().replace("-", " "),
                f"{match.label} - {names}",
                f"{match.label}7",
                f"Round {match.round}",
                names,
                "good luck!",
            ]
        )

    def end(self, number):
        winner = self.chance.choice(self.site.games[number].seats)[0].name
        self.site.finish(number, winner)
        if self.chance.random() < self.sloppy * 3 and not self.meddles:  # typed in, with no number
            own = self.on_its_map(number)
            free = [each for each in own if each.number == number] or [
                each for each in own if each.number is None and not each.result
            ]
            self.table.do(mg.record, free[0].id, winner)

    def sync_and_settle(self):
        findings = self.sync(audited=False)
        self.check_results()
        self.tally.update(finding.kind for finding in findings)
        for finding in findings[: self.chance.choice([0, 1, 99])]:
            if finding.kind == "settings" or (finding.kind == "disagreement" and self.meddles):
                self.table.do(results.accept, finding.number)
                continue
            assert finding.kind == "doubt", finding
            if self.made_for[finding.number].games[0] not in self.t.games:
                continue
            winner = self.winner_of(finding.number)
            free = [game for game in self.on_its_map(finding.number) if not game.number]
            typed = [game for game in free if game.result and self.t.name_of(game.winner) == winner]
            self.table.do(mg.link, (typed or [game for game in free if not game.result] or free)[0].id, finding.number)

    def check_results(self):
        for match in {game.match for game in self.t.games.values()}:
            games = [self.t.games[id] for id in match.games]
            assert not Counter(self.t.name_of(game.winner) for game in games if game.result) - self.wins(match), match
            for game in games:
                assert game.number is None or game in self.on_its_map(game.number), game
                if game.result and game.result.source == "site":
                    assert game.number not in self.faulty - self.t.accepted

    def check(self):
        self.check_results()
        assert audit(self.table.log) is None
        return self


@pytest.mark.parametrize("style", STYLES)
def test_no_wrong_result_is_ever_recorded(style):
    played = [Organiser(seed, style).play() for seed in range(20)]
    from_site = sum(bool(g.result and g.result.source == "site") for each in played for g in each.t.games.values())
    assert from_site > 200
    if style == "well":
        assert not any(each.tally["doubt"] for each in played)


@pytest.mark.parametrize("edition", EDITIONS)
def test_nor_with_teams_polymorphic_games_or_a_pool_of_maps(edition):
    played = [Organiser(seed, STYLES[seed % 4], **EDITIONS[edition]).play() for seed in range(8)]
    assert sum(bool(g.result and g.result.source == "site") for each in played for g in each.t.games.values()) > 80


class Meddler(Organiser):
    """Also corrects, forfeits, remakes and lets players drop out, so that rounds go back and games are set aside."""

    meddles = True

    def step(self):
        chance, t = self.chance, self.t
        roll, needed = chance.random(), mg.needed_games(t)
        played = [game for game in t.games.values() if game.result and game.number]
        if roll < 0.01 and played and len(t.corrections) < 3:
            game = chance.choice(played)
            others = [player for player in game.players if player != game.winner]
            self.table.do(mg.correct, game.id, t.name_of(chance.choice(others)), "a ruling")
            self.tally["set aside"] += len(self.t.suspended.games)
        elif roll < 0.02 and (linked := [game for game in needed if game.number]):
            game = chance.choice(linked)
            self.table.do(mg.remake, game.id, "a slip")
            del self.made_for[game.number]
        elif roll < 0.03 and (linked := [game for game in needed if game.number and not game.match.is_group]):
            self.table.do(mg.record, linked[0].id, t.name_of(linked[0].players[0]), forfeit=True)
        elif roll < 0.033 and len(t.board.contenders) > 2:
            self.table.do(mg.withdraw, t.name_of(chance.choice(t.board.contenders)))
        else:
            super().step()

    def check_results(self):
        for game in self.t.games.values():
            assert game.number is None or self.made_for[game.number].label == game.match.label, game


def test_nor_is_a_game_given_to_the_wrong_match_after_corrections_and_remakes():
    played = [Meddler(seed, style).play() for seed in range(12) for style in STYLES]
    assert sum(each.tally["set aside"] > 0 for each in played) > 3
