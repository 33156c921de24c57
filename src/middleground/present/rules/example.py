"""A first round of six players, played by the engine, to show a newcomer how the counting goes."""

from middleground.engine.decisions import creation, results, rounds, seating, signup
from middleground.engine.history.apply import Decision
from middleground.engine.model.player import Entrant
from middleground.engine.model.rules import Rules
from middleground.engine.model.settlement import LedgerLine
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural

_PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
_TEAMS = ("Red", "Blue", "Gold", "Green", "Grey", "Pink")
_BORDER_WINNERS = (0, 2, 3, 4, 5, 0)  # by seat, for each border in turn
_MIDDLE_WINNERS = (3, 4, 2, 5, 0, 1)  # each middle goes to the first of these seats that plays in it


def example(rules: Rules) -> Tournament:
    """Play the example's round to its close. Of `rules` it takes only what bears on the groups and the counting."""
    counting = Rules(
        starting_territories=rules.starting_territories,
        games_per_border=rules.games_per_border,
        attrition=rules.attrition,
        round_limit=0,
        team_size=rules.team_size,
        middle_seats=rules.middle_seats,
        middle_spares_attrition=rules.middle_spares_attrition,
    )
    play = Decision(Tournament(), *creation.create("An example", counting))
    play.add(*signup.sign_up(play.t, _entrants(rules.team_size)))
    play.add(*seating.start(play.t, "example", keep_order=True))
    play.add(*rounds.open_round(play.t))
    round, seats = play.t.rounds[0], play.t.seats
    for match, seat in zip(round.matches_of("border"), _BORDER_WINNERS, strict=True):
        for game in match.games[: len(match.games) // 2 + 1]:
            play.add(*results.record(play.t, game, play.t.name_of(seats[seat])))
    for match in round.matches_of("middle"):
        winner = next(seats[seat] for seat in _MIDDLE_WINNERS if seats[seat] in match.players)
        play.add(*results.record(play.t, match.games[0], play.t.name_of(winner)))
    play.add(*rounds.close_round(play.t))
    return play.t


def _entrants(size: int) -> list[Entrant]:
    if size == 1:
        return [Entrant(name) for name in _PLAYERS]
    teams = []
    for name in _TEAMS:
        members = [Entrant(f"{name} {each + 1}") for each in range(size)]
        teams.append(Entrant.team(members, name))
    return teams


def example_points(rules: Rules) -> list[str]:
    t = example(rules)
    closing = t.rounds[0].closing
    assert closing
    by_sum: dict[str, list[str]] = {}
    for line in closing.ledger:
        by_sum.setdefault(_sum(line), []).append(t.name_of(line.player))
    ring = [f"{t.name_of(player)} ({land})" for player, land in t.board.ring.items()]
    names, holders = t.names(t.seats), t.names(t.board.holders)
    land = plural(rules.starting_territories, "territory")
    first, second, third, *_, last = names
    middle = "win a middle each, as six make two groups" if len(holders) > 1 else "wins the middle"
    if len(ring) > 1:
        ending = f"The ring is then {' ↔ '.join(ring)}. Next round {join_words(holders)} may bombard any of the others."
    else:
        ending = f"Only {holders[0]} is left, and wins."
    return [
        f"They start with {land} each: {' ↔ '.join(names)} ↔ back to {first}.",
        f"{first} beats both neighbours, {second} and {last}. {second} also loses to {third}. The other four each win "
        f"one border and lose one, and {join_words(holders)} {middle}.",
        *(f"{join_words(alike)}: {words}." for words, alike in by_sum.items()),
        ending,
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
