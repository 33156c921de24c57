"""A first round of six players, played by the engine, to show a newcomer how the counting goes."""

from middleground.engine.decisions import creation, results, rounds, seating, signup
from middleground.engine.history.apply import Decision
from middleground.engine.model.player import Entrant
from middleground.engine.model.rules import Rules
from middleground.engine.model.settlement import LedgerLine
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
_WINNERS = ("Ann", "Cy", "Di", "Ed", "Flo", "Ann", "Di")  # of each border in turn, and of the middle


def example(rules: Rules) -> Tournament:
    """Counted as these rules count, with its round closed."""
    counting = Rules(
        starting_territories=rules.starting_territories,
        games_per_border=rules.games_per_border,
        attrition=rules.attrition,
        round_limit=0,
        middle_spares_attrition=rules.middle_spares_attrition,
    )
    play = Decision(Tournament(), *creation.create("An example", counting))
    play.add(*signup.sign_up(play.t, [Entrant(name) for name in PLAYERS]))
    play.add(*seating.start(play.t, "example", keep_order=True))
    play.add(*rounds.open_round(play.t))
    for match, winner in zip(play.t.rounds[0].matches, _WINNERS, strict=True):
        for game in match.games[: len(match.games) // 2 + 1]:
            play.add(*results.record(play.t, game, winner))
    play.add(*rounds.close_round(play.t))
    return play.t


def example_points(rules: Rules) -> list[str]:
    t = example(rules)
    closing = t.rounds[0].closing
    assert closing
    by_sum: dict[str, list[str]] = {}
    for line in closing.ledger:
        by_sum.setdefault(_sum(line), []).append(t.name_of(line.player))
    ring = [f"{t.name_of(player)} ({land})" for player, land in t.board.ring.items()]
    return [
        f"They start with {plural(rules.starting_territories, 'territory')} each: {' ↔ '.join(PLAYERS)} ↔ back to Ann.",
        "Ann beats both neighbours, Bo and Flo. Bo also loses to Cy. The other four each win one border and lose one, "
        "and Di wins the middle.",
        *(f"{join_words(names)}: {words}." for words, names in by_sum.items()),
        f"The ring is then {' ↔ '.join(ring)}. Next round Di may bombard any of the others."
        if ring[1:]
        else "Only Di is left, and wins.",
    ]


def _sum(line: LedgerLine) -> str:
    changes = [
        ("+", line.won, "won"),
        ("−", line.lost, "lost"),
        ("+", line.created, "created"),
        ("−", line.loss, "at the round's end"),
    ]
    terms = " ".join(f"{sign} {amount} {words}" for sign, amount, words in changes if amount)
    return f"{line.start} {terms} = {line.end}"
