"""Random tournaments, with drop-outs, voids and remakes."""

from dataclasses import replace
from random import Random

from hypothesis import given
from hypothesis import strategies as st

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.history.log import replay
from middleground.engine.model.events import Recorded, Remade
from tests.support.play import Table, any_edition, entrants, seeded


@st.composite
def tournaments(draw, steps=None):
    table = Table(draw(any_edition))
    table.do(mg.sign_up, entrants(draw(st.integers(2, 16)), table.t.rules.team_size)).do(mg.start, "seed")
    return table.stumble_on(Random(draw(st.integers(0, 10**6))), 100_000 if steps is None else draw(steps))


@seeded(60)
@given(tournaments())
def test_with_a_round_limit_it_ends_and_places_everyone(table):
    t = table.t
    assert t.phase == "finished"
    assert t.round <= t.rules.round_limit
    firsts = [each for each in mg.standings(t) if each.place == 1]
    if t.winner is None:
        assert not any(each.status == "alive" for each in mg.standings(t))
    else:
        assert [(each.player, each.status) for each in firsts] == [(t.winner, "alive")]


@seeded(60)
@given(tournaments())
def test_the_ledger_adds_up(table):
    for round in table.t.rounds:
        lines = round.closing.ledger
        assert sum(line.won for line in lines) == sum(line.lost for line in lines)
        for line in lines:
            assert line.start == round.opening.ring[line.player]
            gains, losses = line.won + line.created, line.lost + line.destroyed + line.loss + line.vanished
            assert line.start + gains - losses == line.end == round.closing.after.ring.get(line.player, 0)
            assert min(line.created, line.destroyed, line.loss, line.vanished, line.end) >= 0


@seeded(40)
@given(tournaments())
def test_every_game_fits_the_site_and_seats_nobody_twice(table):
    t = table.t
    for game in t.games.values():
        seats = t.accounts_of(game)
        assert len(set(seats)) == len(seats) == len(game.players) * t.rules.team_size
        assert len(seats) * game.settings.seats_each <= 12
        assert [t.player(name).id for name in seats] == [
            each for each in game.players for _ in range(t.rules.team_size)
        ]
        if game.match.kind == "middle":
            assert game.map in t.rules.maps_for(len(game.match.players) * t.rules.team_size)
        else:
            pool, maps = t.rules.one_v_one_maps or ["Random"], [t.games[id].map for id in game.match.games]
            assert game.map in pool
            assert len(set(maps)) == min(len(maps), len(pool))


@seeded(40)
@given(tournaments(), st.randoms(use_true_random=False))
def test_the_order_of_results_makes_no_difference(table, chance):
    t, run = mg.Tournament(), []
    for action in table.log:
        if action.command in ("record", "void"):
            run.append(action.events)
            continue
        chance.shuffle(run)
        t = mg.apply(t, [event for events in run for event in events])
        run = []
        if action.command == "close_round":
            assert mg.close_round(t) == action.events
        t = mg.apply(t, action.events)
    assert t.board == table.t.board


@seeded(40)
@given(tournaments(st.integers(0, 300)), st.integers(0, 60))
def test_replaying_gives_the_same_state_and_undoing_gives_the_earlier_one(table, undos):
    assert replay(table.log) == table.t
    undos = min(undos, len(table.log) - 1)
    earlier = replay(table.log[: len(table.log) - undos])
    for _ in range(undos):
        table.undo()
    assert replace(table.t, remembered=earlier.remembered) == earlier
    assert audit(table.log) is None


def correct_at_random(table, chance):
    game = chance.choice([game for game in table.t.games.values() if game.result])
    winner = chance.choice([None, *table.t.names(player for player in game.players if player != game.winner)])
    if winner is None and game.result.how != "dropout" and (game.winner is None or chance.random() < 0.5):
        return table.do(mg.correct, game.id, None, "a mistake", clear=True)
    return table.do(mg.correct, game.id, winner, "a mistake")


def meeting(t, game):
    """What makes a game the same one in another run of the tournament."""
    match = game.match
    players = match.players if match.kind == "bombardment" else frozenset(match.players)
    twins = [
        each for each in t.round_of(match).matches if (each.kind, set(each.players)) == (match.kind, set(match.players))
    ]
    return (
        match.round,
        match.stage,
        match.kind,
        players,
        match.kind == "border" and twins.index(match),
        len(match.games),
        match.games.index(game.id),
    )


def played_again(before, after):
    """From the start with no correction: `before`'s games, drop-outs and targets, and the one new result."""
    corrected = after.corrections[-1]
    old = {meeting(before, game): game for game in before.games.values()}
    table = Table(before.rules).do(mg.sign_up, entrants(len(before.players), before.rules.team_size))
    table.do(mg.start, "seed")

    def drop_outs():
        for each in before.interventions:
            t = table.t
            no_tiebreak = not t.current and t.board.verdict.outcome == "continue" and each.moment.round == t.round
            if (each.moment <= t.moment or no_tiebreak) and t.phase != "finished" and t.board.is_in(each.event.player):
                table.do(mg.withdraw, t.name_of(each.event.player))

    def results():
        for game in table.t.games_of(table.t.current):
            was = old.get(meeting(table.t, game))
            if not was:
                continue
            if was.absent:
                table.do(lambda _, event: (event,), Remade(game.id, "as before", was.absent))
            result = corrected.result if was.id == corrected.game.id else was.result
            if result and result.how != "dropout":
                table.do(lambda _, event: (event,), Recorded(game.id, result, None))

    drop_outs()
    while table.t.moment < after.moment:
        if table.t.current:
            table.close()
            drop_outs()
            aim_as_before(table, before)
        else:
            table.open()
            results()
            drop_outs()
    return table.t


def places(t):
    """The standings without names, which change with a team's members."""
    return [replace(each, name="") for each in mg.standings(t)]


def aim_as_before(table, before):
    boards = {
        each.number: each.closing.before if each.closing else before.board for each in before.rounds if not each.stage
    }
    board = boards.get(
        table.t.round + 1, before.board if not before.current and table.t.round == before.round else None
    )
    for holder in mg.silent_holders(table.t):
        if board and (target := board.targets.get(holder)):
            if target.player is None:
                table.do(mg.waive_bombardment, table.t.name_of(holder))
            elif table.t.board.is_in(target.player):
                table.do(mg.name_target, *table.t.names([holder, target.player]))


@seeded(200)
@given(tournaments(st.integers(20, 400)), st.integers(0, 10**6))
def test_a_correction_equals_playing_from_the_start_with_the_right_result(table, seed):
    before = table.t
    if not any(game.result for game in before.games.values()):
        return
    after = correct_at_random(table, Random(seed)).t
    kept = [(game, before.games[id]) for id, game in after.games.items() if id in before.games]
    if any(was.absent and len(game.match.players) < len(was.match.players) for game, was in kept):
        return  # a remade game that now has fewer drawn players: see the example in test_correction
    fresh = played_again(before, after)
    assert (fresh.moment, places(fresh), fresh.board.verdict) == (after.moment, places(after), after.board.verdict)
    assert [each.closing and each.closing.ledger for each in fresh.rounds] == [
        each.closing and each.closing.ledger for each in after.rounds
    ]
    assert {meeting(fresh, game): game.winner for game in fresh.games.values()} == {
        meeting(after, game): game.winner for game in after.games.values()
    }
    old = {meeting(before, game): game for game in before.games.values()}
    for game in after.games.values():
        if was := old.get(meeting(after, game)):
            assert (game.id, game.number) == (was.id, was.number)
        else:
            assert game.id not in before.games
    assert set(before.games) <= set(after.games) | set(after.suspended.games)


@seeded(40)
@given(tournaments(st.integers(20, 200)), st.integers(0, 10**6))
def test_corrections_upon_corrections_still_end_with_a_log_that_holds(table, seed):
    chance = Random(seed)
    for _ in range(4):
        if any(game.result for game in table.t.games.values()):
            correct_at_random(table, chance)
        if chance.random() < 0.3:
            table.undo()
        table.stumble_on(chance, 30)
    table.stumble_on(chance)
    assert table.t.phase == "finished"
    assert replay(table.log) == table.t
    assert audit(table.log) is None
