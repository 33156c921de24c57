"""Going back to a closed round without losing what followed it."""

from dataclasses import replace

from middleground.engine.board import Moment, Round
from middleground.engine.draft import Draft
from middleground.engine.events import Ruled, Withdrew
from middleground.engine.game import Game
from middleground.engine.tournament import Intervention, Shelf, Tournament


def shelve_after(d: Draft, round: Round) -> None:
    """Reopen `round` as it stood before its close, and put everything later on the shelf."""
    if not round.closing:
        return
    t = d.t
    moment = Moment(round.number, round.stage, closed=False)
    kept = tuple(each for each in t.rounds if (each.number, each.stage) < moment[:2])
    later = t.rounds[len(kept) + 1 :]

    boards = {each.number: each.closing.before if each.closing else t.board for each in later if not each.stage}
    if not t.current:
        boards[t.round + 1] = t.board
    targets = {(number, by): target for number, board in boards.items() for by, target in board.targets.items()}

    for each in later:
        for game in t.games_of(each):
            del d.games[game.id]
            # A drop-out's forfeits follow from the drop-out, which is applied again if it still holds.
            forfeited = game.result is not None and game.result.how == "dropout"
            d.shelved[game.id] = replace(game, result=None) if forfeited else game

    later_ones = [each for each in (*t.interventions, *t.shelf.lapsed) if each.moment > moment]
    d.set_shelf(
        targets={**t.shelf.targets, **targets},
        interventions=tuple(sorted((*later_ones, *t.shelf.interventions), key=lambda each: each.moment)),
        lapsed=tuple(each for each in t.shelf.lapsed if each.moment <= moment),
        final_round=next((each.number for each in later if each.final and not each.stage), t.shelf.final_round),
    )
    d.set(
        board=round.closing.before,
        rounds=(*kept, replace(round, closing=None)),
        interventions=tuple(each for each in t.interventions if each.moment <= moment),
    )


def due(t: Tournament, shelf: Shelf) -> list[Intervention]:
    """The shelved drop-outs and rulings whose point the tournament has reached."""
    no_tiebreak = not t.current and t.board.verdict.outcome != "tiebreak"
    return [
        each
        for each in shelf.interventions
        if each.moment <= t.moment or (no_tiebreak and each.moment.round == t.round)
    ]


def lapse_due(d: Draft) -> None:
    """Those that still apply follow as events of their own, and so leave the shelf."""
    shelf = d.t.shelf
    if reached := due(d.t, shelf):
        waiting = tuple(each for each in shelf.interventions if each not in reached)
        d.set_shelf(interventions=waiting, lapsed=(*shelf.lapsed, *reached))


def unshelve(d: Draft, event: Withdrew | Ruled) -> None:
    """A drop-out or ruling that is made again, by the organiser too, doesn't happen twice."""
    for pile in ("lapsed", "interventions"):
        kept: list[Intervention] = list(getattr(d.t.shelf, pile))
        if twin := next((each for each in kept if _sameness(each.event) == _sameness(event)), None):
            kept.remove(twin)
            d.set_shelf(**{pile: tuple(kept)})
            return


def _sameness(event: Withdrew | Ruled) -> tuple[object, ...]:
    return (event.player, event.reason) if isinstance(event, Ruled) else (event.player,)


def set_aside(t: Tournament) -> list[Game]:
    """Shelved games that their round, now reached or never to come, doesn't call for."""
    return [
        game
        for game in t.shelf.games.values()
        if t.phase == "finished" or (game.match.round, game.match.stage) <= t.moment[:2]
    ]
