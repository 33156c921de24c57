"""Seating the ring (F2), taking one over (R17), and giving a seat to a newcomer (R15, R20)."""

from collections.abc import Collection
from dataclasses import replace

from middleground.engine.decisions import drawing, pairing, signup, teams
from middleground.engine.decisions.dropouts import forfeit_for_dropouts
from middleground.engine.errors import AgainstRules, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, GoTo, Waive, Withdraw
from middleground.engine.model.events import Events, MemberReplaced, Order, Replaced, Seated, SeedSource, SignedUp
from middleground.engine.model.game import Match
from middleground.engine.model.player import Entrant, Member, Player, PlayerId, failing, shortfall
from middleground.engine.model.position import Position, seat_name
from middleground.engine.model.progress import can_replace_players
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_TITLE, clean, clean_reason, name_key, plural, quoted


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
    names = {player.id: _draw_name(t, player) for player in entered}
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
    first = t.remembered.last_player + 1
    ring = {first + seat: land for seat, (_, land) in enumerate(position.ring)}
    members = {position.seat_of(name): names for name, names in position.members}
    decision, known = Decision(t), dict[str, Player]()
    for place, (id, (given, _)) in enumerate(zip(ring, position.ring, strict=True)):
        entrant = Entrant(given, members=tuple(map(Entrant, members.get(place, ()))))
        name = teams.team_name(t.rules, entrant)
        # R13: they passed F1 with their first organiser.
        people = [replace(signup.new_member(t.rules, each), passed=True) for each in teams.people(t.rules, entrant)]
        names = [*(each.name for each in people), name]
        teams.require_free(known, names)
        decision.add(SignedUp.of(id, name, "entered", tuple(people)))
        known |= dict.fromkeys(map(name_key, names), decision.t.players[id])
    holders = tuple(sorted(first + position.seat_of(name) for name in position.holders))
    seated = seat(decision.t, seed, "position", position.round, ring, holders)
    earlier = {position.seat_of(name): seat_name(t.rules, was) for name, was in position.seated_as}
    decision.add(replace(seated, names=tuple(earlier.get(place, name) for place, name in enumerate(seated.names))))
    return decision.events


def seat(
    t: Tournament, seed: str, order: Order, round: int, ring: dict[PlayerId, int], holders: tuple[PlayerId, ...]
) -> Seated:
    names = tuple(_draw_name(t, t.players[player]) for player in ring)
    return Seated(_checked_seed(t, seed), order, round, tuple(ring.items()), holders, names)


def with_seed_source(events: Events, source: SeedSource | None) -> Events:
    """The events of a seating, saying where its seed came from."""
    return tuple(replace(each, seed_source=source) if isinstance(each, Seated) else each for each in events)


def replace_player(t: Tournament, name: str, entrant: Entrant, waiver: str | None = None) -> Events:
    """Give a newcomer the seat of a player who has played no game of round 1 (R15). `waiver` excuses them from F1."""
    player = t.player(name)
    _check_replaceable(t, player)
    known = signup.already_listed(t, entrant)
    if known and known.listing == "entered":
        raise Conflict(f"{known.name} is already entered, so can't be the newcomer.")
    decision = Decision(t)
    newcomer = signup.enrol(decision, entrant, waiver)
    matches = _matches_for(decision.t, player.id, newcomer.id)
    decision.add(Replaced(player.id, newcomer.id, _draw_name(t, newcomer), matches))
    forfeit_for_dropouts(decision)
    return decision.events


def replace_member(
    t: Tournament, name: str, entrant: Entrant, waiver: str | None = None, not_begun: Collection[str] = ()
) -> Events:
    """Give a member's place in a team to a newcomer, for the games not yet begun (R20).

    A game has begun if it has a result or a site number. `not_begun` are the ids of any that are still waiting there.
    """
    old = t.member(name)
    team = t.players[old.player]
    if len(team.members) == 1:
        raise AgainstRules(f"{team.name} plays alone, so there is no team to join (R20).")
    if old not in team.members:
        raise Conflict(f"{old.name} has already been replaced in {team.name}.")
    if not team.is_listed or t.phase == "finished":
        raise AgainstRules(f"{team.name} has no games to come, so its members stay as they were.")
    new = signup.new_member(t.rules, entrant)
    other = t.now_called(new.name)
    if other and other.id == team.id:
        back = next((each for each in team.former_members if name_key(each.name) == name_key(new.name)), None)
        if not back:
            raise Conflict(f"{new.name} is already in {team.name}, or is its name.")
        number = back.number
    elif other and (other.is_listed or other.id in t.remembered.seated_as):
        raise AgainstRules(f"{new.name} has been in {other.name}, so can't join another team (R20).")
    else:
        number = 1 + max(each.number for each in team.all_members)
    seat = (team.id, team.members.index(old))
    begun = [
        game.id
        for game in (*t.games.values(), *t.suspended.games.values())
        if team.id in game.players
        and (game.result or (game.begun and game.id not in not_begun))
        and not any((player, place) == seat for player, _, place in game.former_members)
    ]
    reason = clean_reason(waiver) if waiver else None
    decision = Decision(t, MemberReplaced(team.id, old.number, number, new, reason, tuple(sorted(begun))))
    signup.require_eligible(t.rules, [decision.t.players[team.id].member(number)])
    teams.require_unique_name(decision.t, team.id)
    signup.admit_if_mended(decision, team.id)
    return decision.events


def _check_replaceable(t: Tournament, player: Player) -> None:
    if player.listing != "entered" or (t.seats and not t.board.is_in(player.id)):
        raise AgainstRules(f"{player.name} has no seat to give up.")
    if not can_replace_players(t):
        raise AgainstRules(
            "A player can be replaced only in round 1 (R15). Later they drop out.", Withdraw(player.name)
        )
    for game in t.games.values():
        if player.id in game.players and game.result:
            unplayed = game.result.how in ("void", "dropout") or (
                game.result.how == "forfeit" and game.winner != player.id and not game.match.is_group
            )
            if not unplayed:
                raise AgainstRules(f"{game.id} has a result, so it is too late to replace {player.name} (R15).")


def _matches_for(t: Tournament, player: PlayerId, newcomer: PlayerId) -> tuple[Match, ...]:
    """The player's matches of round 1, with the newcomer in their seat.

    They get new labels, since one is never used again for other players. Only a middle that began without the player
    keeps its label (R14).
    """
    own = [match for match in t.current.matches if player in match.players] if t.current else []
    new = [replace(each, players=tuple(newcomer if seat == player else seat for seat in each.players)) for each in own]
    borders = [pairing.Meeting(each.players) for each in new if not each.is_group]
    matches = pairing.label(t, "border", borders, round=1)
    for middle in (each for each in new if each.is_group):
        game = t.games[middle.label]
        stands = game.begun and player in game.absent and (not game.result or game.winner is not None)
        matches += (
            [middle] if stands else pairing.label(t, "middle", [pairing.Meeting(middle.players, middle.map)], round=1)
        )
    return tuple(matches)


def _checked_seed(t: Tournament, seed: str) -> str:
    seed = clean(seed, "seed", MAX_TITLE)
    if t.remembered.seed not in (None, seed):
        raise Conflict(f"The seed is already {quoted(t.seed, MAX_TITLE)}: undoing the start doesn't re-roll the draw.")
    return seed


def _draw_name(t: Tournament, player: Player) -> str:
    return t.remembered.seated_as.get(player.id, player.name)
