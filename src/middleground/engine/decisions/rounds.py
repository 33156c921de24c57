"""Opening and closing a round or a tie-break."""

from dataclasses import replace
from typing import NamedTuple

from middleground.engine.decisions import pairing
from middleground.engine.decisions.bombardment import name_only_targets
from middleground.engine.decisions.interventions import resume
from middleground.engine.decisions.tiebreak import after_stage
from middleground.engine.errors import AgainstRules, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.board import Round
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Closed, Events, Opened
from middleground.engine.model.game import Match, MatchKind
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games, score, silent_holders
from middleground.engine.model.rules import MAX_ROUND
from middleground.engine.model.settlement import RoundResults, Settlement, settle
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import of_survivors
from middleground.engine.text import join_words, plural


class _Win(NamedTuple):
    match: Match
    winner: PlayerId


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
        if number == (limit or MAX_ROUND) or number == t.suspended.final_round:
            final = True
        opened = Opened(number, 0, final, tuple(pairing.round_matches(t, number)))
    decision = Decision(t, opened)
    name_only_targets(decision)
    resume(decision, t.suspended)
    return decision.events


def close_round(t: Tournament) -> Events:
    """Settle the round or tie-break being played. Refused while it still needs a result or a target."""
    t.require("playing")
    current = t.rounds[-1]
    missing = []
    games = needed_games(t)
    if games:
        ids = join_words((game.id for game in games), most=6)
        missing.append(f"the result of {plural(len(games), 'game')} ({ids})")
    holders = silent_holders(t)
    if holders:
        missing.append(f"a target from {join_words(t.names(holders), most=6)}")
    if missing:
        raise WrongPhase(f"{current.title.capitalize()} can't close: it needs {' and '.join(missing)}.", GoTo("status"))

    settlement = _settle_stage(t, current) if current.stage else settle(t.rules, results_so_far(t, current))
    if t.board.returning:  # they count among the survivors
        ring = dict(settlement.ring) | dict(t.board.returning)
        settlement = replace(settlement, verdict=of_survivors(ring, settlement.holders, False, "survival"))
    decision = Decision(t, Closed(current.number, current.stage, settlement))
    resume(decision, t.suspended)
    return decision.events


def results_so_far(t: Tournament, current: Round) -> RoundResults:
    """The decided matches of the round being played."""

    def won(kind: MatchKind) -> list[_Win]:
        wins = []
        for match in current.matches_of(kind):
            winner = score(t, match).winner
            if winner is not None:
                wins.append(_Win(match, winner))
        return wins

    uncounted = t.suspended.uncounted if len(t.board.contenders) < 2 else ()  # R9
    return RoundResults(
        ring=t.board.ring,
        sets=[(winner, match.opponent(winner)) for match, winner in won("border")],
        hits=[match.opponent(winner) for match, winner in won("bombardment") if winner == match.holder],
        middle={winner for match, winner in won("middle") if match.label not in uncounted},
        withdrawn=set(filter(t.board.has_withdrawn, t.board.ring)),
        final=current.final,
    )


def _settle_stage(t: Tournament, stage: Round) -> Settlement:
    ring = tuple((player, land) for player, land in t.board.ring.items() if not t.board.has_withdrawn(player))
    return Settlement((), ring, t.board.holders, after_stage(t, stage))
