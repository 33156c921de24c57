"""What has happened since a position of the log, in brief."""

from collections.abc import Sequence

from middleground.engine.history.log import Action, standing
from middleground.engine.model.events import Checked, Linked, Recorded
from middleground.engine.model.tournament import Tournament
from middleground.present.report.rounds import reports
from middleground.present.views.games import versus
from middleground.present.views.narrative import tell
from middleground.present.views.outcomes import outcome_words


def news(t: Tournament, log: Sequence[Action], after: int) -> list[str]:
    """List what has happened after a position of the log, newest first. A match is told once, as it now stands."""
    lines: list[str] = []
    told_matches: set[str] = set()
    rounds = {(each.round.number, each.round.stage): each for each in reports(t)}
    for action in reversed(standing(log)):
        if action.position <= after:
            break
        for event in reversed(action.events):
            game = t.games.get(event.game) if isinstance(event, Recorded) else None
            if game and game.result and game.match.label not in told_matches:
                match = game.match
                told_matches.add(match.label)
                who = "the middle" if match.kind == "middle" else versus(t, game)
                outcome = outcome_words(t, rounds[match.round, match.stage].of_match(match))
                lines.append(f"{match.label}, {who}: {outcome}.")
        others = tuple(event for event in action.events if not isinstance(event, Recorded | Linked | Checked))
        if others:
            lines += reversed(tell(t, others))
    return lines
