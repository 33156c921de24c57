"""The organiser lets history stand and puts things right from here on, with a public reason."""

from dataclasses import replace

from middleground.engine.errors import AgainstRules, BadInput, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Decided, Events, Ruled
from middleground.engine.model.player import Player
from middleground.engine.model.rules import MAX_TERRITORIES
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import of_survivors
from middleground.engine.text import clean_reason, plural


def rule(t: Tournament, reason: str, player: str | None = None, territories: int = 0, returns: bool = False) -> Events:
    """One ruling, with the verdict that it brings."""
    t.require("ready", "playing", "finished")
    reason = clean_reason(reason)
    if player is None:
        if territories or returns:
            raise BadInput("Name the player whom the ruling is about.")
        return (Ruled(reason, None, 0, "none"),)
    found = t.player(player)
    if not 1 <= (territories if returns else abs(territories)) <= MAX_TERRITORIES:
        raise BadInput(f"A ruling gives, takes or returns a player with 1 to {MAX_TERRITORIES} territories.")
    if found.id not in t.seats:
        raise AgainstRules(f"{found.name} has never had a seat.")
    decision = Decision(t, _return(t, found, territories, reason) if returns else _give(t, found, territories, reason))
    _judge_again(decision)
    return decision.events


def _judge_again(decision: Decision) -> None:
    """A ruling can end the tournament, revive it, or change its final count."""
    t, board = decision.t, decision.t.board
    if t.current and not t.current.stage:
        return
    ring = {player: land for player, land in board.ring.items() if not board.has_withdrawn(player)}
    verdict = of_survivors(ring, board.holders, bool(t.rounds) and t.rounds[-1].final, "survival")
    if board.verdict.finalists and set(board.contenders) <= set(verdict.leaders) <= set(board.verdict.finalists):
        verdict = replace(board.verdict, counts=verdict.counts)  # the tie-break has settled it, or will
    elif t.current:
        raise AgainstRules("That would change who is in the tie-break. Close it first, or undo its opening.")
    if verdict != board.verdict:
        decision.add(Decided(verdict))


def _give(t: Tournament, player: Player, territories: int, reason: str) -> Ruled:
    if player.id not in t.board.ring or t.board.has_withdrawn(player.id):
        raise AgainstRules(f"{player.name} is out. A ruling can return them to their seat.")
    land = t.board.ring[player.id]
    if land + territories < 0:
        raise AgainstRules(f"{player.name} has only {plural(land, 'territory')}.")
    # R1: nobody is out mid-round. F8: nor is a holder.
    out = land + territories == 0 and not t.current and player.id not in t.board.holders
    return Ruled(reason, player.id, territories, "out" if out else "none")


def _return(t: Tournament, player: Player, territories: int, reason: str) -> Ruled:
    if (player.id in t.board.ring and not t.board.has_withdrawn(player.id)) or player.id in t.board.returning:
        raise AgainstRules(f"{player.name} already has a seat in the next round.")
    if not t.board.ring or (t.rounds and (t.rounds[-1].final or t.rounds[-1].stage)):
        raise WrongPhase(f"There is no next round for {player.name} to return in.")
    return Ruled(reason, player.id, territories, "returns")
