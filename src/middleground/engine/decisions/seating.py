"""Seating the ring (F2), taking one over (R17), and giving a seat to a newcomer (R15)."""

from dataclasses import replace

from middleground.engine.decisions import pairing
from middleground.engine.decisions.dropouts import forfeit_for_dropouts
from middleground.engine.decisions.signup import enrol
from middleground.engine.errors import AgainstRules, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, GoTo, Waive, Withdraw
from middleground.engine.model.draws import draw
from middleground.engine.model.events import Events, Order, Replaced, Seated, SignedUp
from middleground.engine.model.game import Match
from middleground.engine.model.player import Entrant, Player, PlayerId, eligibility, shortfall
from middleground.engine.model.position import Position
from middleground.engine.model.progress import can_replace_players
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_TITLE, clean, clean_name, plural, quoted


def start(t: Tournament, seed: str, keep_order: bool = False) -> Events:
    """End sign-up and seat the ring, in an order drawn by `seed`, or with `keep_order` in sign-up order (F2)."""
    t.require("signup")
    entered = t.listed_as("entered")
    if len(entered) < 2:
        raise AgainstRules(
            f"A ring needs 2 players or more, and there is {plural(len(entered), 'player')}.", GoTo("signup")
        )
    if failing := [player for player in entered if eligibility(t.rules, player) == "fails"]:
        heading = "Not everyone meets the entry rule (F1). Remove these players, or waive the rule for them."
        raise AgainstRules(
            "\n".join([heading, *(_why_not(t, player) for player in failing)]), Waive(failing[0].name, reason=BLANK)
        )
    seed = _checked_seed(t, seed)
    if not keep_order:
        entered = draw(seed, "seat", 0, ((player, _draw_name(t, player)) for player in entered))
    ring = {player.id: t.rules.starting_territories for player in entered}
    return (seat(t, seed, "kept" if keep_order else "drawn", 1, ring, ()),)


def _why_not(t: Tournament, player: Player) -> str:
    line = f"{player.name} {shortfall(t.rules, player.score, player.premium)}"
    if t.rules.min_score and (player.score is None or player.score >= t.rules.min_score):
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
    names = (clean_name(name) for name, _ in position.ring)
    # R13: they passed F1 with their first organiser.
    entries = (SignedUp(id, name, "entered", None, None, passed=True) for id, name in zip(ring, names, strict=True))
    decision = Decision(t, *entries)
    holders = tuple(sorted(first + position.seat_of(name) for name in position.holders))
    decision.add(seat(decision.t, seed, "position", position.round, ring, holders))
    return decision.events


def seat(
    t: Tournament, seed: str, order: Order, round: int, ring: dict[PlayerId, int], holders: tuple[PlayerId, ...]
) -> Seated:
    names = tuple(_draw_name(t, t.players[player]) for player in ring)
    return Seated(_checked_seed(t, seed), order, round, tuple(ring.items()), holders, names)


def replace_player(t: Tournament, name: str, entrant: Entrant, waiver: str | None = None) -> Events:
    """Give a newcomer the seat of a player who has played no game of round 1 (R15). `waiver` excuses them from F1."""
    player = t.player(name)
    _check_replaceable(t, player)
    known = t.now_called(entrant.name)
    if known and known.listing == "entered":
        raise Conflict(f"{known.name} is already entered, so can't be the newcomer.")
    decision = Decision(t)
    newcomer = enrol(decision, entrant, waiver)
    matches = _matches_for(decision.t, player.id, newcomer.id)
    decision.add(Replaced(player.id, newcomer.id, _draw_name(t, newcomer), matches))
    forfeit_for_dropouts(decision)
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
    """New ids, since an id is never used again for other players. R14: but a game begun without the player stands."""
    own = [match for match in t.current.matches if player in match.players] if t.current else []
    new = [replace(each, players=tuple(newcomer if seat == player else seat for seat in each.players)) for each in own]
    borders = [(each.players, each.map) for each in new if not each.is_group]
    matches = pairing.label(t, "border", borders, round=1)
    for middle in (each for each in new if each.is_group):
        game = t.games[middle.label]
        stands = game.begun and player in game.absent and (not game.result or game.winner is not None)
        matches += [middle] if stands else pairing.label(t, "middle", [(middle.players, middle.map)], round=1)
    return tuple(matches)


def _checked_seed(t: Tournament, seed: str) -> str:
    seed = clean(seed, "seed", MAX_TITLE)
    if t.remembered.seed not in (None, seed):
        raise Conflict(f"The seed is already {quoted(t.seed, MAX_TITLE)}: undoing the start doesn't re-roll the draw.")
    return seed


def _draw_name(t: Tournament, player: Player) -> str:
    return t.remembered.seated_as.get(player.id, player.name)
