"""A player who leaves (R8, R9)."""

from middleground.engine.decisions.bombardment import name_only_targets
from middleground.engine.decisions.tiebreak import after_dropout
from middleground.engine.errors import AgainstRules
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Remove
from middleground.engine.model.events import Decided, Events, Recorded, Withdrew
from middleground.engine.model.game import Result
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import of_survivors


def drop_out(t: Tournament, name: str) -> Events:
    """One drop-out, with its forfeits or the verdict that it brings."""
    player = t.player(name)
    if t.phase == "signup":
        raise AgainstRules("The ring has not been seated, so there is nothing to drop out of.", Remove(player.name))
    t.require("ready", "playing")
    if t.board.has_withdrawn(player.id):
        raise AgainstRules(f"{player.name} has already dropped out.")
    if not t.board.is_in(player.id):
        raise AgainstRules(f"{player.name} is not in the ring, so can't drop out.")
    decision = Decision(t, Withdrew(player.id))
    board = decision.t.board
    if t.current:
        forfeit_for_dropouts(decision)
        name_only_targets(decision)
        return decision.events
    tied = board.verdict.outcome == "tiebreak"
    verdict = after_dropout(board) if tied else of_survivors(board.ring, board.holders, False, "dropouts")
    if verdict != board.verdict:
        decision.add(Decided(verdict))
    return decision.events


def forfeit_for_dropouts(decision: Decision) -> None:
    """R8: every open 1v1 game of a drop-out goes to the opponent. Of two drop-outs, the first to leave loses."""
    t = decision.t
    if not t.current:
        return
    order = [player for player, exit in t.board.exits.items() if exit.withdrew]
    forfeits = []
    for game in t.games_of(t.current):
        gone = [player for player in order if player in game.players]
        if gone and not game.result and not game.match.is_group:
            forfeits.append(Recorded(game.id, Result(game.match.opponent(gone[0]), "dropout"), game.number))
    decision.add(*forfeits)
