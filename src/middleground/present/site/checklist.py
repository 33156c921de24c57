"""Which games have still to be created on the site."""

from collections.abc import Mapping, Sequence

from middleground.engine.history.log import Action, standing
from middleground.engine.model.events import Opened, Recorded, Remade, Replaced, Targeted
from middleground.engine.model.game import Game
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament

Ticks = Mapping[str, int]  # for a game's id, or a whole match's, the log's position when it was ticked; 0 if unticked


def ticked(t: Tournament, log: Sequence[Action], ticks: Ticks) -> set[str]:
    """The games ticked as created, suspended ones included. Only a remake takes a tick away."""
    remade = {e.game: action.position for action in standing(log) for e in action.events if isinstance(e, Remade)}
    return {
        game.id
        for game in (*t.games.values(), *t.suspended.games.values())
        if ticks.get(game.id, ticks.get(game.match.label, 0)) >= remade.get(game.id, 1)
    }


def unticked(t: Tournament, log: Sequence[Action], ticks: Ticks) -> list[Game]:
    """Needed games with neither a site number nor a tick."""
    created = ticked(t, log, ticks)
    return [game for game in needed_games(t) if game.number is None and game.id not in created]


def probably_uncreated(t: Tournament, log: Sequence[Action], ticks: Ticks) -> list[Game]:
    """An organiser who is entering results by hand has made the games, whether or not they have numbers here."""
    by_hand = (
        action.position
        for action in reversed(standing(log))
        if any(
            isinstance(e, Recorded) and e.result.how == "played" and e.result.source != "site" for e in action.events
        )
    )
    last_by_hand, called = next(by_hand, 0), _called_for(log)
    return [game for game in unticked(t, log, ticks) if called[game.id] > last_by_hand]


def _called_for(log: Sequence[Action]) -> dict[str, int]:
    """The position at which each game was first drawn, or last remade."""
    called: dict[str, int] = {}
    for action in standing(log):
        for event in action.events:
            if isinstance(event, Remade):
                called[event.game] = action.position
            elif isinstance(event, Opened | Replaced | Targeted):
                for match in filter(None, [event.match]) if isinstance(event, Targeted) else event.matches:
                    called |= {id: action.position for id in match.games if id not in called}
    return called
