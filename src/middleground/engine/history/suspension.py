"""Going back to a closed round without losing what followed it."""

from dataclasses import replace

from middleground.engine.history.working_copy import WorkingCopy
from middleground.engine.model.board import Moment, Round
from middleground.engine.model.events import Ruled, Withdrew
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Intervention, Suspended, Tournament


def suspend_after(copy: WorkingCopy, round: Round) -> None:
    """Reopen `round` as it stood before its close, and suspend everything later."""
    if not round.closing:
        return
    t = copy.t
    moment = Moment(round.number, round.stage, closed=False)
    kept = tuple(each for each in t.rounds if (each.number, each.stage) < moment[:2])
    later = t.rounds[len(kept) + 1 :]

    boards = {each.number: each.closing.before if each.closing else t.board for each in later if not each.stage}
    if not t.current:
        boards[t.round + 1] = t.board
    targets = {(number, by): target for number, board in boards.items() for by, target in board.targets.items()}

    for each in later:
        for game in t.games_of(each):
            del copy.games[game.id]
            # A drop-out's forfeits follow from the drop-out, which is applied again if it still holds.
            forfeited = game.result is not None and game.result.how == "dropout"
            copy.suspended_games[game.id] = replace(game, result=None) if forfeited else game

    later_ones = [each for each in (*t.interventions, *t.suspended.lapsed) if each.moment > moment]
    copy.set_suspended(
        targets={**t.suspended.targets, **targets},
        interventions=tuple(sorted((*later_ones, *t.suspended.interventions), key=lambda each: each.moment)),
        lapsed=tuple(each for each in t.suspended.lapsed if each.moment <= moment),
        final_round=next((each.number for each in later if each.final and not each.stage), t.suspended.final_round),
    )
    copy.set(
        board=round.closing.before,
        rounds=(*kept, replace(round, closing=None)),
        interventions=tuple(each for each in t.interventions if each.moment <= moment),
    )


def due(t: Tournament, suspended: Suspended) -> list[Intervention]:
    """The suspended drop-outs and rulings whose point the tournament has reached."""
    no_tiebreak = not t.current and t.board.verdict.outcome != "tiebreak"
    return [
        each
        for each in suspended.interventions
        if each.moment <= t.moment or (no_tiebreak and each.moment.round == t.round)
    ]


def lapse_due(copy: WorkingCopy) -> None:
    """Mark the suspended drop-outs and rulings whose point has come as lapsed, until an event makes them again."""
    suspended = copy.t.suspended
    if reached := due(copy.t, suspended):
        waiting = tuple(each for each in suspended.interventions if each not in reached)
        copy.set_suspended(interventions=waiting, lapsed=(*suspended.lapsed, *reached))


def resume(copy: WorkingCopy, event: Withdrew | Ruled) -> None:
    """Forget the suspended copy of a drop-out or ruling that is being made again, so that it doesn't happen twice."""
    for pile in ("lapsed", "interventions"):
        kept: list[Intervention] = list(getattr(copy.t.suspended, pile))
        if twin := next((each for each in kept if _sameness(each.event) == _sameness(event)), None):
            kept.remove(twin)
            copy.set_suspended(**{pile: tuple(kept)})
            return


def _sameness(event: Withdrew | Ruled) -> tuple[object, ...]:
    return (event.player, event.reason) if isinstance(event, Ruled) else (event.player,)


def set_aside(t: Tournament) -> list[Game]:
    """Suspended games that their round, now reached or never to come, doesn't call for."""
    return [
        game
        for game in t.suspended.games.values()
        if t.phase == "finished" or (game.match.round, game.match.stage) <= t.moment[:2]
    ]
