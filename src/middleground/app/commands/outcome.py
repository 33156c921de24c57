"""What a command does to a tournament, before anything is stored."""

from dataclasses import dataclass

from middleground.app.agenda import targets
from middleground.app.commands.deciding import AnyCommand, decide
from middleground.app.commands.undoing import undo
from middleground.app.stored import StoredTournament
from middleground.engine.model.commands import Bombard, ChooseOwnTarget, MarkAsked, Undo
from middleground.engine.model.events import Events
from middleground.engine.model.tournament import Tournament
from middleground.present.views.narrative import entries


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a command did, or would do."""

    before: StoredTournament
    after: StoredTournament
    events: Events = ()
    warning: str | None = None
    awaited: targets.Awaited | None = None  # what to keep of a target that is not in the log yet

    @property
    def changed(self) -> bool:
        return self.after.position > self.before.position

    @property
    def summary(self) -> list[str]:
        told = entries(self.after.log, self.before.position)
        # Syncs that an undo passed over were only lifted and put back.
        undos = [entry for entry in told if entry.action.command == Undo.verb]
        lines = [targets.in_words(self.after.t, self.awaited)] if self.awaited else []
        for entry in undos or told:
            lines += entry.lines
        return lines


def outcome_of(before: StoredTournament, command: AnyCommand, by: str) -> Outcome:
    if isinstance(command, Undo):
        return Outcome(before, undo(before, command, by))
    events = decide(command, before)
    return Outcome(before, before.with_action(by, command.verb, events), events, awaited=_awaited(before.t, command))


def _awaited(t: Tournament, command: AnyCommand) -> targets.Awaited | None:
    match command:
        case MarkAsked(name):
            return targets.asking(t, name)
        case Bombard():
            return targets.early_aim(t, command)
        case ChooseOwnTarget(holder, target, round):
            return targets.early_aim(t, Bombard(t.name_of(holder), target, round=round))
    return None
