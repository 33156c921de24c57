"""Opening and closing a round or a tie-break."""

from dataclasses import replace

from middleground.engine.decisions import pairing
from middleground.engine.decisions.bombardment import aim, name_only_targets
from middleground.engine.decisions.dropouts import withdraw
from middleground.engine.decisions.rulings import make_ruling
from middleground.engine.decisions.tiebreak import after_stage
from middleground.engine.errors import AgainstRules, Refusal, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.history.suspension import due
from middleground.engine.model.board import Round
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Closed, Events, Lapsed, Opened, Ruled, Withdrew
from middleground.engine.model.game import Match, MatchKind
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games, score, silent_holders
from middleground.engine.model.rules import MAX_ROUND
from middleground.engine.model.settlement import RoundResults, Settlement, settle
from middleground.engine.model.tournament import Suspended, Tournament
from middleground.engine.model.verdict import of_survivors
from middleground.engine.text import join_words, plural


def open_round(t: Tournament, final: bool = False) -> Events:
    """Draw the games of the next round or tie-break. With no round limit, `final` makes this round the last."""
    t.require("ready")
    if t.board.verdict.outcome == "tiebreak":
        last = t.rounds[-1]
        opened = Opened(t.round, last.stage + 1, last.final, tuple(pairing.tiebreak_matches(t, last.stage + 1)))
    else:
        number, limit = t.round + 1, t.rules.round_limit
        if final and limit and number < limit:
            raise AgainstRules(f"Round {limit} is the final one. Only a tournament with no round limit can choose.")
        final = final or number in (limit or MAX_ROUND, t.suspended.final_round)
        opened = Opened(number, 0, final, tuple(pairing.round_matches(t, number)))
    decision = Decision(t, opened)
    name_only_targets(decision)
    _intervene_again(decision, t.suspended)
    return decision.events


def close_round(t: Tournament) -> Events:
    """Settle the round or tie-break being played. Refused while it still needs a result or a target."""
    t.require("playing")
    current = t.rounds[-1]
    missing = []
    if games := needed_games(t):
        ids = join_words((game.id for game in games), most=6)
        missing.append(f"the result of {plural(len(games), 'game')} ({ids})")
    if holders := silent_holders(t):
        missing.append(f"a target from {join_words(t.names(holders), most=6)}")
    if missing:
        raise WrongPhase(f"{current.title.capitalize()} can't close: it needs {' and '.join(missing)}.", GoTo("status"))

    settlement = _settle_stage(t, current) if current.stage else settle(t.rules, results_so_far(t, current))
    if t.board.returning:  # they count among the survivors
        ring = dict(settlement.ring) | dict(t.board.returning)
        settlement = replace(settlement, verdict=of_survivors(ring, settlement.holders, False, "survival"))
    decision = Decision(t, Closed(current.number, current.stage, settlement))
    _intervene_again(decision, t.suspended)
    _aim_again(decision)
    return decision.events


def results_so_far(t: Tournament, current: Round) -> RoundResults:
    """The decided matches of the round being played."""

    def won(kind: MatchKind) -> list[tuple[Match, PlayerId]]:
        return [(match, winner) for match in current.matches_of(kind) if (winner := score(t, match).winner) is not None]

    return RoundResults(
        ring=t.board.ring,
        sets=[(winner, match.opponent(winner)) for match, winner in won("border")],
        hits=[match.opponent(winner) for match, winner in won("bombardment") if winner == match.holder],
        middle={winner for _, winner in won("middle")},
        withdrawn=set(filter(t.board.has_withdrawn, t.board.ring)),
        final=current.final,
    )


def _settle_stage(t: Tournament, stage: Round) -> Settlement:
    ring = tuple((player, land) for player, land in t.board.ring.items() if not t.board.has_withdrawn(player))
    return Settlement((), ring, t.board.holders, after_stage(t, stage))


def _intervene_again(decision: Decision, suspended: Suspended) -> None:
    """Drop-outs and rulings that a correction suspended take effect at the same point, where they still can."""
    if not suspended.exact:
        for each in due(decision.t, suspended):
            decision.add(*_repeat(decision.t, each.event, None))
        return
    # One at a time: a ruling can bring about the tie-break in which the next one belongs.
    while reached := due(decision.t, decision.t.suspended):
        first = reached[0]
        decision.add(*_repeat(decision.t, first.event, first.number) or [Lapsed(first.number)])


def _repeat(t: Tournament, event: Withdrew | Ruled, number: int | None) -> Events:
    """The events of making a drop-out or ruling again, or none if it can't be. A ruling takes at most what is there."""
    try:
        if isinstance(event, Withdrew):
            made, *effects = withdraw(t, t.name_of(event.player))
        elif event.player is None:
            made, *effects = make_ruling(t, event.reason)
        else:
            territories = max(event.territories, -t.board.ring.get(event.player, 0))
            returns = event.effect == "returns"
            made, *effects = make_ruling(t, event.reason, t.name_of(event.player), territories, returns)
    except Refusal:
        return ()
    assert isinstance(made, Withdrew | Ruled)
    return (replace(made, repeats=number), *effects)


def _aim_again(decision: Decision) -> None:
    t = decision.t
    for holder in silent_holders(t):
        targets = t.suspended.targets.get((t.round + 1, holder), ())
        if target := next(filter(t.board.allows, targets), None):
            decision.add(*aim(decision.t, holder, target))
