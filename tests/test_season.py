"""Short seasons of the benchmark's kind. Each condition is also shown to fail, with a product that is broken for it."""

from dataclasses import replace
from datetime import timedelta
from itertools import chain

import pytest

from benchmarks.seasons import organiser, play
from benchmarks.seasons.play import Season, Setting
from benchmarks.seasons.world import Rates
from middleground.engine.model.rules import Rules
from middleground.present.agenda.task import Task

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("database")]

TROUBLE = Rates(lapse=0.3, no_show=0.5, slow_holder=0.4, dropout_rounds=(2, 2), absence_from=(20, 40))
SHORT = Setting(5, Rules(round_limit=3, games_per_border=1, starting_territories=6), TROUBLE)
ONE_ROUND = Setting(3, Rules(round_limit=1, games_per_border=1), TROUBLE)


def kinds(outcome):
    return [[task.kind for task in visit] for visit in outcome.visits]


def break_agenda(monkeypatch, change):
    real = organiser.tasks_of
    monkeypatch.setattr(organiser, "tasks_of", lambda *given: change(real(*given)))


def test_a_troubled_season_meets_every_condition():
    outcome = Season(1, SHORT).play()
    assert outcome.faults == {}
    assert {"invite", "forfeit", "remake", "dropout", "target", "paste", "finish"} <= set(chain(*kinds(outcome)))


@pytest.mark.heavy
def test_skipping_the_quiet_hours_changes_no_visit():
    setting = replace(SHORT, players=3, rules=replace(SHORT.rules, round_limit=2))
    setting = replace(setting, rates=replace(TROUBLE, game_days=2))
    skipping, hourly = Season(2, setting).play(), Season(2, replace(setting, every_hour=True)).play()
    assert (kinds(skipping), skipping.days) == (kinds(hourly), hourly.days)


def test_a_task_that_never_clears_fails_the_season(monkeypatch):
    monkeypatch.setattr(organiser, "mark_copied", lambda *_: None)
    assert "never clears" in Season(1, ONE_ROUND).play().faults[play.ENDS]


def test_a_close_that_is_not_announced_fails_the_season(monkeypatch):
    real = play.announcement
    monkeypatch.setattr(play, "LONGEST_SEASON", timedelta(days=60))
    monkeypatch.setattr(play, "announcement", lambda tasks, *rest: real([t for t in tasks if t.kind != "close"], *rest))
    assert "can be closed" in Season(1, ONE_ROUND).play().faults[play.TOLD]


def test_a_call_for_nothing_fails_the_season(monkeypatch):
    real = play.announcement
    monkeypatch.setattr(
        play, "announcement", lambda tasks, told, now: real([*tasks, Task("sync", "Come.", True, str(now))], told, now)
    )
    monkeypatch.setattr(play, "LONGEST_SEASON", timedelta(days=1))
    calm = replace(ONE_ROUND, rates=Rates(lapse=0), every_hour=True)
    assert play.WORTH_IT in Season(1, calm).play().faults


def test_a_thread_that_is_not_told_of_a_target_fails_the_season(monkeypatch):
    def deaf_to_targets(tasks):
        return [task for task in tasks if "latest targets" not in task.text] or [Task("wait", "", False, "wait")]

    break_agenda(monkeypatch, deaf_to_targets)
    setting = Setting(4, replace(SHORT.rules, round_limit=2), Rates(lapse=0, silent_holder=1, dropout_rounds=(9, 9)))
    assert "who plays R2-" in Season(1, setting).play().faults[play.THREAD]
