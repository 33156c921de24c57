"""Drop-outs and rulings: made by the organiser, or made again after a correction has suspended them."""

from dataclasses import replace

from middleground.engine.decisions.bombardment import aim
from middleground.engine.decisions.dropouts import drop_out
from middleground.engine.decisions.rulings import rule
from middleground.engine.errors import Refusal
from middleground.engine.history.apply import Decision
from middleground.engine.history.suspension import due
from middleground.engine.model.events import Events, Lapsed, Ruled, Withdrew
from middleground.engine.model.progress import silent_holders
from middleground.engine.model.tournament import Suspended, Tournament


def withdraw(t: Tournament, name: str) -> Events:
    """A player drops out: at once between rounds, or else forfeiting their open 1v1 games of this round (R8)."""
    return _with_those_due(t, drop_out(t, name))


def make_ruling(
    t: Tournament, reason: str, player: str | None = None, territories: int = 0, returns: bool = False
) -> Events:
    """Put the organiser's ruling on the record, with its public reason.

    It gives `player` that many `territories`, or takes them if below zero. With `returns`, a player who is out gets
    their seat back with that many. With no player, only the reason is recorded.
    """
    return _with_those_due(t, rule(t, reason, player, territories, returns))


def _with_those_due(t: Tournament, events: Events) -> Events:
    """These events, and then those of any suspended drop-out or ruling that they have made due.

    Ending a tie or returning a player can do that.
    """
    decision = Decision(t, *events)
    if not t.suspended.by_format_1:
        resume(decision, t.suspended)
    return decision.events


def resume(decision: Decision, suspended: Suspended) -> None:
    """Bring back the suspended drop-outs and rulings whose point has come, and between rounds the targets."""
    _intervene_again(decision, suspended)
    if not decision.t.current:
        _aim_again(decision)


def _intervene_again(decision: Decision, suspended: Suspended) -> None:
    """Drop-outs and rulings that a correction suspended take effect at the same point, where they still can."""
    if suspended.by_format_1:
        for each in due(decision.t, suspended):
            decision.add(*_repeat(decision.t, each.event, None))
        return
    # One at a time: a ruling can bring about the tie-break in which the next one belongs.
    while True:
        reached = due(decision.t, decision.t.suspended)
        if not reached:
            return
        first = reached[0]
        repeated = _repeat(decision.t, first.event, first.number)
        if repeated:
            decision.add(*repeated)
        else:
            decision.add(Lapsed(first.number))


def _repeat(t: Tournament, event: Withdrew | Ruled, number: int | None) -> Events:
    """The events of making a drop-out or ruling again, or none if it can't be. A ruling takes at most what is there."""
    try:
        if isinstance(event, Withdrew):
            made, *effects = drop_out(t, t.name_of(event.player))
        elif event.player is None:
            made, *effects = rule(t, event.reason)
        else:
            territories = max(event.territories, -t.board.ring.get(event.player, 0))
            returns = event.effect == "returns"
            made, *effects = rule(t, event.reason, t.name_of(event.player), territories, returns)
    except Refusal:
        return ()
    assert isinstance(made, Withdrew | Ruled)
    return (replace(made, repeats=number), *effects)


def _aim_again(decision: Decision) -> None:
    t = decision.t
    for holder in silent_holders(t):
        targets = t.suspended.targets.get((t.round + 1, holder), ())
        target = next(filter(t.board.allows, targets), None)
        if target:
            decision.add(*aim(decision.t, holder, target))
