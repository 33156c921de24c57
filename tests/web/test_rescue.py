"""The thread alone gives the whole tournament back."""

import re
from random import Random

import pytest

from middleground.app.agenda.checklist import ticked_games
from middleground.app.stored import load
from middleground.app.tournaments.catalogue import summaries
from middleground.engine.model import commands as c
from tests.support.console import said, take_over
from tests.support.play import Table
from tests.support.stored import stored


def as_copied_from_the_page(bbcode, spoilers_open=True):
    if not spoilers_open:
        bbcode = re.sub(r"(?s)\[spoiler=(.*?)\].*?\[/spoiler\]", r"\1: Show", bbcode)
    return re.sub(r"\[/?\w+(=[^\]]*)?\]", "", bbcode.replace("[code]", "Code: Select all\n")).replace("\n", "\r\n")


def first_post(cli, table):
    saved = stored(table)
    saved.run(c.SetOptions(odds=False))
    if table.t.current:
        saved.run(c.MarkCreated((table.t.current.matches[0].label,)))
    return saved.load(), cli("post", "first").out


@pytest.mark.parametrize("steps", [0, 70, 100_000])
@pytest.mark.parametrize("copy", [str, as_copied_from_the_page])
def test_import_and_take_over_give_the_same_tournament_with_its_ticks(cli, organiser, steps, copy):
    old, post = first_post(cli, Table.seated(6).stumble_on(Random(3), steps))
    cli("import", "-", "--slug", "imported", stdin=copy(post))
    take_over(organiser, text=copy(post), name="Taken over", rules="single")
    for new in (load("imported"), load("taken-over")):
        assert (new.log, ticked_games(new)) == (old.log, ticked_games(old))
    assert bool(ticked_games(old)) == (steps == 70)


def test_a_preview_stores_nothing_and_a_changed_form_is_previewed_again(cli, organiser):
    _, post = first_post(cli, Table.seated(4).play_out(rounds=2))
    assert "Round 3 to open" in cli("import", "-", "--dry-run", stdin=post).out
    form = {"text": post, "name": "One", "rules": "classic"}
    seen = re.search(r'name="seen" value="(\w+)"', organiser.post("/take-over/", form).text)[1]
    assert "nothing has changed" in organiser.post("/take-over/", form | {"name": "Two", "seen": seen}).text
    assert "address is taken" in organiser.post("/take-over/", form | {"name": ""}).text
    assert summaries().count() == 1


def test_closed_spoilers_and_a_cut_record_are_named(cli, organiser):
    _, post = first_post(cli, Table.seated(4).open())
    closed, cut = as_copied_from_the_page(post, spoilers_open=False), post[: post.index("END MIDDLE") - 100]
    for text, cause in ((closed, "open its spoilers"), (cut, "cut short")):
        assert cause in cli("import", "-", stdin=text, code=1).err
        assert cause in said(organiser.post("/take-over/", {"text": text, "rules": "classic"}))


def test_a_position_says_what_it_cannot_bring_and_which_settings_it_overrides(cli):
    cli("new", "Winter Ring")
    rules = '{"round_limit": 10, "middle": {"spoils": "nuclear"}}'
    position = f'{{"round": 3, "ring": [["Ann", 5], ["Bo", 1]], "rules": {rules}}}'
    preview = cli("start", "--position", "-", stdin=position, code=1).out
    assert all(part in preview for part in ("players who are out", "round_limit, from 8 to 10", "to nuclear"))
