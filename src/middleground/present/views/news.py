"""What has happened since a position of the log, in brief."""

from collections.abc import Sequence

from middleground.engine.history.log import Action, standing
from middleground.engine.model.events import Checked, Linked, Recorded
from middleground.engine.model.tournament import Tournament
from middleground.present.views.games import match_summary, versus
from middleground.present.views.narrative import tell


def news(t: Tournament, log: Sequence[Action], after: int) -> list[str]:
    """The newest first, with each match once, as it now stands."""
    lines: dict[object, str] = {}
    for action in reversed(standing(log)):
        if action.position <= after:
            break
        for event in reversed(action.events):
            if isinstance(event, Recorded) and (game := t.games.get(event.game)) and game.result:
                who = "the middle" if game.match.kind == "middle" else versus(t, game)
                lines.setdefault(game.match.label, f"{game.match.label}, {who}: {match_summary(t, game.match)}.")
        others = tuple(event for event in action.events if not isinstance(event, Recorded | Linked | Checked))
        lines |= {(action.position, line): line for line in (reversed(tell(t, others)) if others else ())}
    return list(lines.values())
