"""Going back to a closed round without losing what followed it.

A correction reopens its round. Everything later is *suspended*: taken out of the tournament, and kept in `Suspended`.
As the rounds are played forward again, each suspended thing meets one of these ends.

- A game comes back as it was, if its round calls for the same players. If not, it stays *set aside*.
- A target is named again, if that player is still in.
- An *intervention*, which is a drop-out or a ruling, is *due* when play reaches the `Moment` at which it was made.
  It is then made again, or it *lapses* if it no longer can be. A later correction may revive one that has lapsed.
"""

from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from middleground.engine.history.working_copy import WorkingCopy
from middleground.engine.model.board import Board, Moment, Round, Target
from middleground.engine.model.events import Ruled, Withdrew
from middleground.engine.model.game import Game, without
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Intervention, Suspended, Tournament


def suspend_after(copy: WorkingCopy, round: Round) -> None:
    """Reopen `round` as it stood before its close, and suspend everything later."""
    if not round.closing:
        return
    t = copy.t
    moment = Moment(round.number, round.stage, closed=False)
    kept = tuple(each for each in t.rounds if (each.number, each.stage) < moment[:2])
    later = t.rounds[len(kept) + 1 :]
    uncounted = t.suspended.uncounted | _won_too_late(t, (round, *later))

    for each in later:
        for game in t.games_of(each):
            del copy.games[game.id]
            # A drop-out's forfeits follow from the drop-out, which is applied again if it still holds.
            forfeited = game.result is not None and game.result.how == "dropout"
            copy.suspended_games[game.id] = replace(game, result=None) if forfeited else game

    waiting = sorted(interventions_after(t, moment), key=attrgetter("number"))
    copy.set_suspended(
        targets=_suspended_targets(t, round),
        interventions=tuple(waiting),
        lapsed=tuple(each for each in t.suspended.lapsed if each.moment <= moment),
        final_round=next((each.number for each in later if each.final and not each.stage), t.suspended.final_round),
        uncounted=uncounted,
        by_format_1=False,
    )
    copy.set(
        board=round.closing.before,
        rounds=(*kept, replace(round, closing=None)),
        interventions=tuple(each for each in t.interventions if each.moment <= moment),
    )


def _won_too_late(t: Tournament, rounds: tuple[Round, ...]) -> set[str]:
    """The middle games of these rounds whose winner was still in at the close, and yet was not given the middle."""
    labels = set()
    for round in rounds:
        if not round.closing:
            continue
        not_holders = without(tuple(round.closing.before.contenders), round.closing.after.holders)
        for match in round.matches_of("middle"):
            if t.games[match.label].winner in not_holders:
                labels.add(match.label)
    return labels


def _suspended_targets(t: Tournament, round: Round) -> dict[tuple[int, PlayerId], tuple[Target, ...]]:
    """The targets already suspended, with those named after `round`."""
    begun = {(game.match.round, game.match.holder, game.players) for game in t.suspended.games.values() if game.begun}
    targets = dict(t.suspended.targets)
    for number, (opening, last) in boards_after(t, round).items():
        for holder, target in last.targets.items():
            # Nobody chose an only target, so it is kept only for the sake of a game that has begun.
            if target.how != "only" or (number, holder, (holder, target.player)) in begun:
                others = targets.get((number, holder), ())
                out = [each for each in others if not opening.allows(each)]
                targets[number, holder] = (*out, target, *filter(opening.allows, others))
    return targets


class Boards(NamedTuple):
    """A round's board as it opened, and as it last stood before any close."""

    opening: Board
    last: Board


def boards_after(t: Tournament, round: Round) -> dict[int, Boards]:
    """The boards of each later round, by its number. Between rounds, that includes the one that is yet to open."""
    boards = {}
    for each in t.rounds:
        if each.number > round.number and not each.stage:
            boards[each.number] = Boards(each.opening, each.closing.before if each.closing else t.board)
    if not t.current:
        boards[t.round + 1] = Boards(t.board, t.board)
    return boards


def interventions_after(t: Tournament, moment: Moment) -> list[Intervention]:
    """The drop-outs and rulings after this moment, as first decided, and those that are suspended already."""
    later = [each.original or each for each in (*t.interventions, *t.suspended.lapsed) if each.moment > moment]
    return [*later, *t.suspended.interventions]


def resume_target(copy: WorkingCopy, holder: PlayerId, target: Target) -> None:
    """A target that is named again is no longer suspended."""
    t, suspended = copy.t, copy.t.suspended
    key = (t.round if t.current else t.round + 1, holder)
    if not suspended.by_format_1 and key in suspended.targets:
        others = tuple(each for each in suspended.targets[key] if each.player != target.player)
        copy.set_suspended(targets={**suspended.targets, key: others})


def due(t: Tournament, suspended: Suspended) -> list[Intervention]:
    """The suspended drop-outs and rulings whose point has come, or was in a tie-break that is not to be played."""
    no_tiebreak = not t.current and t.board.verdict.outcome != "tiebreak"
    return [
        each
        for each in suspended.interventions
        if each.moment <= t.moment or (no_tiebreak and each.moment.round == t.round)
    ]


def lapse(copy: WorkingCopy, numbers: Collection[int]) -> None:
    """These suspended drop-outs and rulings stop waiting. Only another correction can bring them back."""
    suspended = copy.t.suspended
    copy.set_suspended(
        interventions=tuple(each for each in suspended.interventions if each.number not in numbers),
        lapsed=(*suspended.lapsed, *(each for each in suspended.interventions if each.number in numbers)),
    )


def intervene(copy: WorkingCopy, event: Withdrew | Ruled) -> None:
    """Note a drop-out or a ruling. It takes the place of a suspended one that it repeats, so neither happens twice."""
    t = copy.t
    suspended = (*t.suspended.lapsed, *t.suspended.interventions)
    if event.repeats is None:  # the organiser may be entering a suspended one again
        twin = next((each for each in suspended if _subject(each.event) == _subject(event)), None)
        number = 1 + max((each.number for each in (*t.interventions, *suspended)), default=0)
        made = Intervention(t.moment, event, number)
    else:
        twin = next(each for each in suspended if each.number == event.repeats)
        made = Intervention(t.moment, event, event.repeats, original=twin)
    copy.set(interventions=(*t.interventions, made))
    copy.set_suspended(
        interventions=tuple(each for each in t.suspended.interventions if each is not twin),
        lapsed=tuple(each for each in t.suspended.lapsed if each is not twin),
    )


def _subject(event: Withdrew | Ruled) -> tuple[object, ...]:
    """What two drop-outs or rulings must share to be taken for the same one."""
    return (event.player, event.reason) if isinstance(event, Ruled) else (event.player,)


def set_aside(t: Tournament) -> list[Game]:
    """Suspended games that their round, now reached or never to come, doesn't call for."""
    return [
        game
        for game in t.suspended.games.values()
        if t.phase == "finished" or (game.match.round, game.match.stage) <= t.moment[:2]
    ]
