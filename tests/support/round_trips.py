"""Correcting a game and correcting it back, in eventful random tournaments."""

from random import Random

import middleground as mg
from middleground.engine.model.progress import can_close
from tests.support.play import Table


def eventful(chance, **edition):
    """A tournament part of the way through, or finished, with drop-outs, rulings and every kind of result."""
    table = Table.seated(
        chance.randint(2, 7),
        starting_territories=chance.randint(1, 4),
        games_per_border=chance.choice([1, 1, 3]),
        attrition=chance.choice([0, 1, 1, 2]),
        round_limit=chance.randint(1, 4),
        middle_seats=max(chance.choice([3, 12]), 3 * edition.get("team_size", 1)),
        middle_spares_attrition=chance.random() < 0.3,
        landless_holder=chance.choice(["stays", "middle-only"]),
        **edition,
    )
    return table.stumble_on(chance, chance.randint(15, 120), mishaps=0.05, rulings=0.08)


def facts(t):
    """All that a correction could disturb. A corrected result has a reason, so results are compared by winner."""
    return {
        "moment": t.moment,
        "board": t.board,
        "standings": mg.standings(t),
        "rounds": [(each.final, set(each.matches), each.closing) for each in t.rounds],
        "games": {id: (game.players, game.number, bool(game.result), game.winner) for id, game in t.games.items()},
        "seats and maps": {id: (t.accounts_of(game), game.map) for id, game in t.games.items()},
        "interventions": [
            (each.moment, each.event.player, getattr(each.event, "territories", None)) for each in t.interventions
        ],
    }


def give(table, id, winner):
    """Make `winner` the game's winner; None is a void."""
    game, name = table.t.games[id], winner and table.t.name_of(winner)
    if not game.result:
        return table.do(mg.record, id, name) if name else table.do(mg.void, id, "as it was")
    return table if game.winner == winner else table.do(mg.correct, id, name, "a mistake")


def play_on(table, moment):
    """Close and open rounds, deciding nothing new, as far as `moment`."""
    while table.t.moment < moment and (table.t.phase == "ready" or can_close(table.t)):
        table.close() if table.t.current else table.open()
    return table


def correct_any(table, chance):
    """Give some game another result, or none, and return the game as it was."""
    moment = table.t.moment
    game = chance.choice([game for game in table.t.games.values() if game.result and game.players])
    if game.result.how != "dropout" and chance.random() < 0.1:
        table.do(mg.correct, game.id, None, "a mistake", clear=True)
        if len(table.t.board.contenders) < 2:  # R9 allows a close without the game, but that would be a new decision
            return game
    else:
        give(table, game.id, chance.choice([each for each in (None, *game.players) if each != game.winner]))
    if chance.random() < 0.5:
        play_on(table, moment)
    return game


def round_trip(seed, **edition):
    """The table, and which facts differ: after a correction that keeps a winner, and after one made and put back."""
    chance = Random(seed)
    table = eventful(chance, **edition)
    if seed % 3 == 0 and any(game.winner for game in table.t.games.values()):  # on top of an earlier correction
        correct_any(table, chance)
        table.stumble_on(chance, chance.randint(0, 40), rulings=0.08)
    won = [game for game in table.t.games.values() if game.winner]
    if not won:
        return table, [], []
    before, game = table.t, chance.choice(won)
    table.do(mg.correct, game.id, before.name_of(game.winner), "how it was won", forfeit=game.result.how != "forfeit")
    kept = differences(before, table.t)
    before, game = table.t, correct_any(table, chance)
    play_on(give(table, game.id, game.winner), before.moment)
    return table, kept, differences(before, table.t)


def differences(before, after):
    now = facts(after)
    return [name for name, was in facts(before).items() if was != now[name]]


def first_round(players, borders, middle, **rules):
    table = Table.seated(players, games_per_border=1, **rules).open()
    for number, winner in enumerate(borders, 1):
        table.win(f"R1-B{number}", winner)
    return table.win("R1-M1", middle).close()


def ruled_out():
    return first_round(4, ["Ann", "Bo", "Cy", "Di"], "Di").do(mg.make_ruling, "cheated", "Bo", -3)


def withdrawn_and_returned():
    table = first_round(4, ["Ann", "Bo", "Cy", "Di"], "Di", starting_territories=2)
    return table.do(mg.withdraw, "Bo").do(mg.make_ruling, "came back", "Bo", 1, returns=True)


def named_target():
    table = first_round(3, ["Ann", "Cy", "Ann"], "Bo", starting_territories=2)
    return table.do(mg.name_target, "Bo", "Cy").play_out()


def tie_by_ruling():
    table = first_round(3, ["Ann", "Bo", "Cy"], "Ann", round_limit=1).do(mg.make_ruling, "late", "Ann", -1)
    return table.open().do(mg.withdraw, "Cy").finish_games("Bo").close()
