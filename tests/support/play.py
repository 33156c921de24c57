"""Tournaments for tests: a log in memory, moved on by name or by chance."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import middleground as mg
from middleground.engine.decisions.practice import play_games
from middleground.engine.decisions.replacement import replace_member
from middleground.engine.history.log import Action, last_undoable, replay
from middleground.engine.model.progress import can_close, possible_targets

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Max", "Ned", "Oz", "Pia"]
BEGAN = datetime(2026, 1, 5, 12, tzinfo=UTC)


def names(count):
    return [NAMES[each] if each < len(NAMES) else f"Player {each + 1}" for each in range(count)]


def entrants(count, team_size=1, *details):
    """Lone players, or teams called by their members: Ann & Bo, Cy & Di and so on."""
    people = [mg.Entrant(name, *details) for name in names(count * team_size)]
    return [mg.Entrant.team(people[first : first + team_size]) for first in range(0, len(people), team_size)]


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


any_rules = st.builds(
    mg.Rules,
    starting_territories=st.integers(1, 5),
    games_per_border=st.sampled_from([1, 3, 5]),
    attrition=st.integers(0, 2),
    round_limit=st.integers(1, 6),
    middle_seats=st.sampled_from([3, 5, 12]),
    middle_spares_attrition=st.booleans(),
    landless_holder=st.sampled_from(["stays", "middle-only"]),
)
POOL = ("Classic", "Luxembourg", "Doodle Earth", "Feudal War")
# Half of them have lone players, and the rest teams or polymorphic games. Any may have a pool of maps.
any_edition = st.builds(
    lambda rules, kind, maps: replace(rules, one_v_one_maps=POOL[:maps], **kind),
    any_rules,
    st.sampled_from(
        [
            *[{}] * 4,
            {"one_v_one": mg.GameSettings(game_type="polymorphic", armies=3)},
            {"team_size": 2, "middle_seats": 7},
            {"team_size": 3, "middle_seats": 12},
            {"team_size": 4, "middle_seats": 12},
        ]
    ),
    st.sampled_from([0, 2, 4]),
)


class Table:
    """`t` is the tournament now and `log` its actions, an hour apart."""

    def __init__(self, rules=None, name="Winter Ring"):
        self.t = mg.Tournament()
        self.log = []
        self.do(lambda _: mg.create(name, rules or mg.Rules()))

    @classmethod
    def seated(cls, players, seed="test", **rules):
        """In the order given: a number of players, or their names."""
        table = cls(mg.Rules(**rules))
        if isinstance(players, int):
            table.do(mg.sign_up, entrants(players, table.t.rules.team_size, 1700, True))
        else:
            table.do(mg.sign_up, [mg.Entrant(name, 1700, True) for name in players])
        return table.do(mg.start, seed, keep_order=True)

    @classmethod
    def at(cls, round, ring, holders=(), **rules):
        """Taken over before `round`, with `ring` as {name: territories}."""
        return cls(mg.Rules(**rules)).do(mg.take_over, mg.Position(round, tuple(ring.items()), tuple(holders)), "test")

    def do(self, decide, *args, **options):
        events = decide(self.t, *args, **options)
        if events:
            self.t = mg.apply(self.t, events)
            self._append(decide.__name__, events=events)
        return self

    def undo(self):
        self._append("undo", undoes=last_undoable(self.log).position)
        self.t = replay(self.log)
        return self

    def _append(self, command, **fields):
        at = BEGAN + timedelta(hours=len(self.log))
        self.log.append(Action(len(self.log) + 1, at, "organiser", command, **fields))

    def open(self, **options):
        return self.do(mg.open_round, **options)

    def close(self):
        return self.do(mg.close_round)

    def win(self, label, *winners):
        """Give the games of a match to these players in turn; None is a void."""
        games = [game for game in self.t.games.values() if game.match.label == label and not game.result]
        for game, winner in zip(games[: len(winners)], winners, strict=True):
            self.do(mg.void, game.id, "nobody joined") if winner is None else self.do(mg.record, game.id, winner)
        return self

    def finish_games(self, *ranking):
        """Every needed game goes to whoever comes first in `ranking`, or else to its first player."""
        while games := mg.needed_games(self.t):
            players = self.t.names(games[0].players)
            self.do(mg.record, games[0].id, next((name for name in ranking if name in players), players[0]))
        return self

    def play_out(self, seed=1, rounds=None):
        """By chance, with no mishaps: to the end, or until `rounds` have closed."""
        chance = Random(seed)
        while self.t.phase != "finished" and (rounds is None or self.t.moment < (rounds, 0, True)):
            if not self.t.current:
                self.open()
            self.do(play_games, chance).close()
        return self

    def stumble_on(self, chance, steps=100_000, mishaps=0.03, rulings=0):
        """Random steps with drop-outs, voids, forfeits, remakes and late results, to the end or for `steps`.

        Teams also have members replaced.

        `rulings` is the chance of a ruling at each step. With any, they are frequent once there is a verdict.
        """
        for _ in range(steps):
            if rulings and chance.random() < (0.5 if self.t.board.verdict.leaders else rulings):
                self._rule(chance)
            elif self.t.phase == "finished":
                break
            else:
                self._step(chance, mishaps)
        return self

    def _rule(self, chance):
        """Few reasons, so that rulings look alike; and drop-outs, so that some fall in a tie-break."""
        name, reason = self.t.name_of(chance.choice(self.t.seats)), chance.choice(["late", "a mistake"])
        with suppress(mg.Refusal):
            match chance.choice(["give", "take", "take", "return", "return", "words", "drop out"]):
                case "give":
                    self.do(mg.make_ruling, reason, name, chance.randint(1, 2))
                case "take":
                    self.do(mg.make_ruling, reason, name, -chance.randint(1, 3))
                case "return":
                    self.do(mg.make_ruling, reason, name, chance.randint(1, 2), returns=True)
                case "words":
                    self.do(mg.make_ruling, reason)
                case "drop out":
                    self.do(mg.withdraw, name)

    def _step(self, chance, mishaps):
        t = self.t
        needed, silent = mg.needed_games(t), mg.silent_holders(t)
        if t.rules.team_size > 1 and chance.random() < mishaps:
            self.do(replace_member, chance.choice(t.accounts(t.seats)), mg.Entrant(f"Stand-in {len(self.log)}"))
        elif chance.random() < mishaps / 2 and t.board.contenders:
            self.do(mg.withdraw, t.name_of(chance.choice(t.board.contenders)))
        elif silent and chance.random() < 0.3:
            holder = t.name_of(silent[0])
            target = t.name_of(chance.choice(possible_targets(t, silent[0])))
            self.do(
                *chance.choice(
                    [(mg.name_target, holder, target)] * 4 + [(mg.draw_target, holder), (mg.waive_bombardment, holder)]
                )
            )
        elif not t.current:
            self.open()
        elif can_close(t):
            spare = [game for game in t.games.values() if not game.result]
            self._end_game(chance, chance.choice(spare), 0) if spare and chance.random() < 0.5 else self.close()
        elif needed:
            self._end_game(chance, chance.choice(needed), mishaps)

    def _end_game(self, chance, game, mishaps):
        name = self.t.name_of(chance.choice(game.players))
        if chance.random() < mishaps * 2:
            self.do(mg.void, game.id, "nobody joined")
        elif chance.random() < mishaps * 4:
            with suppress(mg.AgainstRules):
                self.do(mg.remake, game.id, "a no-show", [name])
        else:
            number = 1000 + len(self.log) if game.number is None and chance.random() < 0.5 else None
            self.do(mg.record, game.id, name, forfeit=chance.random() < mishaps, number=number)

    def land(self):
        return {each.name: each.territories for each in mg.standings(self.t) if each.status == "alive"}

    def places(self):
        return {each.name: each.place for each in mg.standings(self.t)}

    def matches(self, kind=None):
        """{label: names} for the round being played."""
        return {
            each.label: self.t.names(each.players) for each in self.t.rounds[-1].matches if kind in (None, each.kind)
        }

    def winner(self):
        return None if self.t.winner is None else self.t.name_of(self.t.winner)

    def tied(self):
        return self.t.names(self.t.board.verdict.leaders)


def long_teams(count, size, **rules):
    """Seated teams whose members have long names. The third has a name of its own, Foxes."""
    stems = ["Baron von Pretzel", "Marmalade_Fox", "ladyofthelake", "OneMoreTurn"]
    people = [mg.Entrant(f"{stems[each % 4]}{each}", 1700, True) for each in range(count * size)]
    teams = [mg.Entrant.team(people[each * size :][:size], "Foxes" if each == 2 else "") for each in range(count)]
    return Table(mg.Rules(team_size=size, **rules)).do(mg.sign_up, teams).do(mg.start, "test", keep_order=True)
