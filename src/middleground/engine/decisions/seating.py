"""Seating the ring (F2), or taking one over from a position (R17)."""

from dataclasses import replace

from middleground.engine.decisions import drawing, signup, teams
from middleground.engine.errors import AgainstRules, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, GoTo, Waive
from middleground.engine.model.events import Events, Order, Seated, SeedSource, SignedUp
from middleground.engine.model.player import Entrant, Member, Player, PlayerId, failing, shortfall
from middleground.engine.model.position import Position, seat_name
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_TITLE, clean, name_key, plural, quoted


def start(t: Tournament, seed: str, keep_order: bool = False) -> Events:
    """End sign-up and seat the ring, in an order drawn by `seed`, or with `keep_order` in sign-up order (F2)."""
    t.require("signup")
    entered = t.listed_as("entered")
    if len(entered) < 2:
        raise AgainstRules(
            f"A ring needs 2 players or more, and there is {plural(len(entered), 'player')}.", GoTo("signup")
        )
    ineligible = []
    for player in entered:
        ineligible += failing(t.rules, player)
    if ineligible:
        heading = "Not everyone meets the entry rule (F1). Remove these players, or waive the rule for them."
        lines = [heading, *(_why_not(t, member) for member in ineligible)]
        raise AgainstRules("\n".join(lines), Waive(ineligible[0].name, reason=BLANK))
    seed = _checked_seed(t, seed)
    names = {player.id: draw_name(t, player) for player in entered}
    seats = list(names) if keep_order else drawing.ring(seed, names.items()).order
    ring = dict.fromkeys(seats, t.rules.starting_territories)
    return (seat(t, seed, "kept" if keep_order else "drawn", 1, ring, ()),)


def _why_not(t: Tournament, member: Member) -> str:
    line = f"{member.name} {shortfall(t.rules, member.score, member.premium)}"
    if t.rules.min_score and (member.score is None or member.score >= t.rules.min_score):
        line += f"; entry takes that and a score of {t.rules.min_score}"
    return f"{line}."


def take_over(t: Tournament, position: Position, seed: str) -> Events:
    """Seat a tournament that has no sign-ups at a position reached elsewhere. `seed` makes its later draws (R17)."""
    t.require("signup")
    if t.players:
        raise WrongPhase("A position brings its own players, so it needs a tournament with no sign-ups.", GoTo("new"))
    position.check(t.rules)
    first_id = t.remembered.last_player + 1  # the others follow in seat order
    decision = Decision(t)
    _sign_up_ring(decision, position, first_id)
    ring = {first_id + place: land for place, (_, land) in enumerate(position.ring)}
    holders = tuple(sorted(first_id + position.seat_of(name) for name in position.holders))
    seated = seat(decision.t, seed, "position", position.round, ring, holders)
    names_in_draws = list(seated.names)
    for name, seated_as in position.seated_as:
        names_in_draws[position.seat_of(name)] = seat_name(t.rules, seated_as)
    decision.add(replace(seated, names=tuple(names_in_draws)))
    return decision.events


def _sign_up_ring(decision: Decision, position: Position, first_id: PlayerId) -> None:
    """Enter a position's players. They passed F1 with their first organiser (R13)."""
    rules = decision.t.rules
    members = {position.seat_of(name): names for name, names in position.members}
    known: dict[str, Player] = {}
    for place, (given, _) in enumerate(position.ring):
        entrant = Entrant(given, members=tuple(map(Entrant, members.get(place, ()))))
        name = teams.team_name(rules, entrant)
        people = [replace(signup.new_member(rules, each), passed=True) for each in teams.people(rules, entrant)]
        names = [*(each.name for each in people), name]
        teams.require_free(known, names)
        decision.add(SignedUp.of(first_id + place, name, "entered", tuple(people)))
        known |= dict.fromkeys(map(name_key, names), decision.t.players[first_id + place])


def seat(
    t: Tournament, seed: str, order: Order, round: int, ring: dict[PlayerId, int], holders: tuple[PlayerId, ...]
) -> Seated:
    names = tuple(draw_name(t, t.players[player]) for player in ring)
    return Seated(_checked_seed(t, seed), order, round, tuple(ring.items()), holders, names)


def with_seed_source(events: Events, source: SeedSource | None) -> Events:
    """The events of a seating, saying where its seed came from."""
    return tuple(replace(each, seed_source=source) if isinstance(each, Seated) else each for each in events)


def _checked_seed(t: Tournament, seed: str) -> str:
    seed = clean(seed, "seed", MAX_TITLE)
    if t.remembered.seed not in (None, seed):
        raise Conflict(f"The seed is already {quoted(t.seed, MAX_TITLE)}: undoing the start doesn't re-roll the draw.")
    return seed


def draw_name(t: Tournament, player: Player) -> str:
    """The name that every draw uses for a player. Once they have been seated it stays, whatever they are called."""
    return t.remembered.seated_as.get(player.id, player.name)
