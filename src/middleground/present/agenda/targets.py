"""The tasks that get each bombardment a target (R5, R24)."""

from dataclasses import replace
from datetime import datetime

from middleground.engine.model.commands import BLANK, Bombard, Extend, MarkAsked
from middleground.engine.model.progress import middle_winners_to_aim
from middleground.present.agenda.deadlines import waiting_holders
from middleground.present.agenda.joining import MORE_HOURS
from middleground.present.agenda.task import Situation, Task


def target_tasks(situation: Situation, now: datetime) -> list[Task]:
    return _of_holders(situation, now) + _of_winners(situation)


def _of_holders(situation: Situation, now: datetime) -> list[Task]:
    t, tasks = situation.t, []
    for holder in waiting_holders(t, situation.log, now, situation.asked):
        name = t.name_of(holder.player)
        key = f"target {t.round_at_hand} {name}"
        enter, more = Bombard(name, BLANK), Extend(name, hours=MORE_HOURS)
        if situation.practice:
            task = Task("target", f"Make up a target for {name}.", bool(t.current), key, None, enter)
        elif holder.overdue and holder.player in situation.asked:
            remedy = "draw one" if holder.remedy.draw else "waive the bombardment"
            text = f"{name}’s time to name a target is up: {remedy}."
            task = Task("target", text, True, f"{key} {holder.deadline}", holder.deadline, holder.remedy, (enter, more))
        elif holder.player in situation.asked:
            task = Task("target", f"{name} is to name a target.", False, key, holder.deadline, enter, (more,))
        else:
            text = f"{name} holds the middle: ask them for a target."
            others = (enter, holder.remedy) if holder.overdue else (enter,)
            task = Task("target", text, True, key, holder.deadline, MarkAsked(name), others)
        tasks.append(replace(task, players=(name,)))
    return tasks


def _of_winners(situation: Situation) -> list[Task]:
    """Ask the open round's winners of the middle early, so that their games can be created with the next round's."""
    if situation.practice:
        return []
    t, tasks = situation.t, []
    for player in middle_winners_to_aim(t):
        if player in situation.early_targets:
            continue
        name = t.name_of(player)
        key, enter = f"target {t.round + 1} {name}", Bombard(name, BLANK, round=t.round + 1)
        if player in situation.asked_early:
            text = f"{name} has been asked for round {t.round + 1}’s target."
            tasks.append(Task("target", text, False, key, None, enter, players=(name,)))
        else:
            text = f"{name} has won the middle: ask them now for round {t.round + 1}’s target."
            tasks.append(Task("target", text, True, key, None, MarkAsked(name), (enter,), (name,)))
    return tasks
