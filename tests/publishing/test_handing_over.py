"""What a successor gets with an export or a first post."""

from pathlib import Path

import pytest

from middleground.app.signup.answers import question_of
from middleground.app.stored import load
from middleground.app.tournaments.catalogue import new_tournament
from middleground.app.tournaments.practice import new_practice
from middleground.app.tournaments.preferences import Preferences, current_picture, preferences
from middleground.engine.model import commands as c
from middleground.engine.model.player import Entrant
from middleground.engine.model.position import Position
from middleground.engine.model.rules import Rules
from middleground.store.notes import TournamentNote
from tests.support.play import Table
from tests.support.stored import Saved, stored

LIST = "Ann\nBo\nCy\n"


@pytest.fixture(params=[("export",), ("post", "first")])
def hand_over(request, cli):
    def to_successor(slug):
        cli(*request.param, "-t", slug, "-o", "record.txt")
        cli("delete", "-t", slug, "--yes")
        return Saved(cli("import", "record.txt").out.strip())

    return to_successor


def paste(cli):
    Path("list.txt").write_text(LIST, encoding="ascii")
    cli("signup", "list.txt", "--yes")


def test_options_are_carried(hand_over):
    saved = stored(Table.seated(3))
    saved.run(c.SetOptions(odds=False, exponent=2.5))
    kept = preferences(hand_over(saved.slug).load())
    assert (kept.odds, kept.exponent) == (False, 2.5)


def test_options_from_before_format_3_are_carried_through_two_hands(hand_over):
    saved = stored(Table.seated(3))
    TournamentNote("preferences", Preferences).put(saved.slug, Preferences(odds=False, exponent=2.5))
    kept = preferences(hand_over(hand_over(saved.slug).slug).load())
    assert (kept.odds, kept.post_odds, kept.exponent) == (False, True, 2.5)


@pytest.mark.parametrize("before_format_3", [False, True])
def test_a_reserve_stays_one_at_the_successors_next_paste(cli, hand_over, before_format_3):
    saved = stored(Table())
    saved.run(c.SetOptions(odds=False))
    answer = c.Answer(question_of(["Cy"]), "Cy", "reserve")
    if before_format_3:
        saved.run(c.Add("Cy", reserve=True))
        TournamentNote("answers", dict[str, c.Answer]).put(saved.slug, {answer.question: answer})
    else:
        saved.run(c.SignUp((Entrant("Cy", reserve=True),), answers=(answer,)))
    successor = hand_over(hand_over(saved.slug).slug)
    paste(cli)
    t = successor.load().t
    assert [player.name for player in t.listed_as("entered")] == ["Ann", "Bo"]


def test_a_practice_tournament_stays_one(hand_over):
    slug = new_practice(3, "ann")
    Saved(slug).run(c.SetOptions(odds=False))
    assert hand_over(slug).load().practice


def test_a_real_tournament_that_was_taken_over_from_a_position_stays_real(cli, hand_over):
    position = c.TakeOver(Position(2, (("Ann", 3), ("Bo", 3)), ()))
    slug = new_tournament("Practice Ring", Rules(), "ann", position=position)
    Saved(slug).run(c.SetOptions(odds=False))
    assert not hand_over(slug).load().practice


def test_the_preview_names_what_stays_behind(cli, saved):
    cli("export", "-o", "record.json")
    assert "players' private links" in cli("import", "record.json", "--dry-run").out


def test_a_picture_that_was_taken_back_is_not_in_the_first_post_nor_comes_back_as_a_mark(cli, saved):
    saved.run(c.SetOptions(picture="https://example.org/private.png"))
    saved.run(c.SetOptions(picture=""))
    cli("post", "first", "-o", "post.txt")
    cli("import", "post.txt", "--slug", "theirs")
    assert "private.png" not in cli("export", "-t", "theirs").out
    Saved("theirs").run(c.Undo())
    assert current_picture(load("theirs")) == ""
