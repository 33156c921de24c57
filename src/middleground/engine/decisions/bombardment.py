"""Naming a target (F5, R5)."""

from middleground.engine.decisions import drawing, pairing
from middleground.engine.errors import AgainstRules, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.board import Target
from middleground.engine.model.commands import Close
from middleground.engine.model.events import Events, Targeted
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import possible_targets, silent_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words


def name_target(t: Tournament, holder: str, target: str) -> Events:
    """Aim a holder's bombardment at another player. It can change until its game has a number or a result (R5)."""
    by, aimed = _holder(t, holder), t.player(target)
    if aimed.id == by:
        raise AgainstRules(f"{aimed.name} holds the middle and can't be their own target (R5).")
    if not t.board.is_in(aimed.id):
        raise AgainstRules(f"{aimed.name} is not in the ring, so can't be a target (R5).")
    return aim(t, by, Target(aimed.id, "named"))


def draw_target(t: Tournament, holder: str) -> Events:
    """Aim a holder's bombardment at a player drawn by the seed, as for a holder who never answers (R5)."""
    by = _holder(t, holder)
    drawn = drawing.target(t, bombarding_round(t), by).order
    if not drawn:
        raise AgainstRules("Nobody is left to bombard.", Close())
    return aim(t, by, Target(drawn[0], "drawn"))


def waive_bombardment(t: Tournament, holder: str) -> Events:
    """Let a holder's bombardment go unplayed, so that the round can close without it (R5)."""
    return aim(t, _holder(t, holder), Target(None, "waived"))


def name_only_targets(decision: Decision) -> None:
    """R5: with one possible target it is named automatically."""
    if decision.t.current and len(decision.t.board.contenders) == 2:
        for holder in silent_holders(decision.t):
            decision.add(*aim(decision.t, holder, Target(possible_targets(decision.t, holder)[0], "only")))


def aim(t: Tournament, holder: PlayerId, target: Target) -> Events:
    named = t.board.targets.get(holder)
    if named and named.player == target.player:
        return ()
    game = bombardment_of(t, holder)
    if game and game.begun:
        has = "a result" if game.result else f"the site number {game.number}"
        raise Conflict(f"{t.name_of(holder)}'s target can't change any more: {game.id} has {has} (R5).")
    match = None
    if t.current and target.player is not None:
        (match,) = pairing.bombardments(t, t.round, [(holder, target.player)])
    return (Targeted(holder, target.player, target.how, match),)


def bombardment_of(t: Tournament, holder: PlayerId) -> Game | None:
    """The game for the target now named. Before its round opens, only a correction can have left one."""
    named = t.board.targets.get(holder)
    if not named:
        return None
    games = t.games_of(t.current) if t.current else t.suspended.games.values()
    for game in games:
        match = game.match
        if match.holder == holder and match.opponent(holder) == named.player and match.round == bombarding_round(t):
            return game
    return None


def bombarding_round(t: Tournament) -> int:
    return t.round if t.current else t.round + 1


def _holder(t: Tournament, name: str) -> PlayerId:
    t.require("ready", "playing")
    player = t.player(name)
    if t.board.verdict.outcome != "continue":
        raise WrongPhase("The last middle brings no bombardment (R3).")
    if player.id not in t.board.holders:
        holders = join_words(t.names(t.board.holders), most=4)
        who_does = f"It is held by {holders}." if holders else "Nobody does."
        raise AgainstRules(f"{player.name} doesn't hold the middle. {who_does}")
    return player.id
