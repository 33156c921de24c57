"""Opening and closing a round or a tie-break."""

from contextlib import suppress
from dataclasses import replace

from middleground.engine import pairing
from middleground.engine.apply import Plan
from middleground.engine.board import Round
from middleground.engine.bombardment import aim, name_only_targets
from middleground.engine.dropouts import withdraw
from middleground.engine.errors import AgainstRules, Refusal, WrongPhase
from middleground.engine.events import Closed, Events, Opened, Withdrew
from middleground.engine.progress import needed_games, score, silent_holders
from middleground.engine.rules import MAX_ROUND
from middleground.engine.rulings import make_ruling
from middleground.engine.settlement import Play, Settlement, settle
from middleground.engine.shelf import due
from middleground.engine.text import counted, listed
from middleground.engine.tiebreak import after_stage
from middleground.engine.tournament import Shelf, Tournament
from middleground.engine.verdict import of_survivors


def open_round(t: Tournament, final: bool = False) -> Events:
    """Draw the next round, or the tie-break. With no round limit, `final` makes this round the last."""
    t.require("ready")
    if t.board.verdict.outcome == "tiebreak":
        last = t.rounds[-1]
        opened = Opened(t.round, last.stage + 1, last.final, tuple(pairing.tiebreak_matches(t, last.stage + 1)))
    else:
        number, limit = t.round + 1, t.rules.round_limit
        if final and limit and number < limit:
            raise AgainstRules(f"Round {limit} is the final one. Only a tournament with no round limit can choose.")
        final = final or number in (limit or MAX_ROUND, t.shelf.final_round)
        opened = Opened(number, 0, final, tuple(pairing.round_matches(t, number)))
    plan = Plan(t, opened)
    name_only_targets(plan)
    _intervene_again(plan, t.shelf)
    return plan.events


def close_round(t: Tournament) -> Events:
    t.require("playing")
    current = t.rounds[-1]
    missing = []
    if games := needed_games(t):
        missing.append(f"the result of {counted(len(games), 'game')} ({listed((game.id for game in games), most=6)})")
    if holders := silent_holders(t):
        missing.append(f"a target from {listed(t.names(holders), most=6)}")
    if missing:
        raise WrongPhase(f"{current.title.capitalize()} can't close: it needs {' and '.join(missing)}.", "status")

    settlement = _settle_stage(t, current) if current.stage else settle(t.rules, play_so_far(t, current))
    if t.board.returning:  # they count among the survivors
        ring = dict(settlement.ring) | dict(t.board.returning)
        settlement = replace(settlement, verdict=of_survivors(ring, settlement.holders, False, "survival"))
    plan = Plan(t, Closed(current.number, current.stage, settlement))
    _intervene_again(plan, t.shelf)
    _aim_again(plan)
    return plan.events


def play_so_far(t: Tournament, current: Round) -> Play:
    """The decided matches of the round being played."""
    won = [(match, winner) for match in current.matches if (winner := score(t, match).winner) is not None]
    return Play(
        ring=t.board.ring,
        sets=[(winner, match.opponent(winner)) for match, winner in won if match.kind == "border"],
        hits=[match.players[1] for match, winner in won if match.kind == "bombardment" and winner == match.players[0]],
        middle={winner for match, winner in won if match.kind == "middle"},
        withdrawn=set(filter(t.board.has_withdrawn, t.board.ring)),
        final=current.final,
    )


def _settle_stage(t: Tournament, stage: Round) -> Settlement:
    ring = tuple((player, land) for player, land in t.board.ring.items() if not t.board.has_withdrawn(player))
    return Settlement((), ring, t.board.holders, after_stage(t, stage))


def _intervene_again(plan: Plan, shelf: Shelf) -> None:
    """Drop-outs and rulings that a correction shelved take effect at the same point, where they still can."""
    for intervention in due(plan.t, shelf):
        t, event = plan.t, intervention.event
        name = None if event.player is None else t.name_of(event.player)
        with suppress(Refusal):
            if isinstance(event, Withdrew):
                plan.add(*withdraw(t, t.name_of(event.player)))
            else:
                territories = max(event.territories, -t.board.ring.get(event.player or 0, 0))
                plan.add(*make_ruling(t, event.reason, name, territories, event.effect == "returns"))


def _aim_again(plan: Plan) -> None:
    for holder in silent_holders(plan.t):
        target = plan.t.shelf.targets.get((plan.t.round + 1, holder))
        if target and (target.player is None or plan.t.board.is_in(target.player)):
            plan.add(*aim(plan.t, holder, target))
