"""Undo takes back options and answers about the sign-up list, as it does anything else."""

import pytest

import middleground as mg
from middleground.app.signup.answers import question_of
from middleground.app.signup.tick_list import Ticked, tick_list
from middleground.app.stored import load
from middleground.app.tournaments.catalogue import import_archive
from middleground.app.tournaments.exports import export
from middleground.app.tournaments.preferences import Preferences, preferences
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from middleground.engine.model.events import OptionsSet
from middleground.readers.signups import read_signups
from middleground.store.export import read_archive
from middleground.store.notes import TournamentNote
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def saved(database):
    return stored(Table())


def ticks_for(slug, text):
    return tick_list(load(slug), [read_signups(text.encode())]).against(load(slug))


def choices(slug, text):
    return {row.candidate.name: row.candidate.choice for row in ticks_for(slug, text).rows}


@pytest.mark.parametrize(
    "option",
    [{"odds": False}, {"post_odds": True}, {"exponent": 3.0}, {"picture": "https://example.org/ring.png"}],
)
def test_undo_takes_back_an_option(saved, option):
    before = preferences(saved.load())
    saved.run(c.SetOptions(name="Other", **option))
    assert preferences(saved.load()) != before
    saved.run(c.Undo())
    assert preferences(saved.load()) == before


def test_one_undo_takes_back_all_that_one_set_changed(cli, saved, tmp_path):
    before = cli("set").out
    (tmp_path / "intro.txt").write_text("Welcome")
    cli("set", "--name", "Other", "--no-odds", "--intro", str(tmp_path / "intro.txt"))
    assert "Turned odds off." in cli("undo", "--yes").out
    assert cli("set").out == before


def test_the_same_options_again_are_no_action(saved, tmp_path):
    command = c.SetOptions(odds=False, exponent=2.0, picture="https://example.org/a.png", export_folder=str(tmp_path))
    saved.run(command)
    assert not saved.run(command).changed


def test_undo_brings_back_the_export_folder_before(saved, tmp_path):
    (tmp_path / "second").mkdir()
    saved.run(c.SetOptions(export_folder=str(tmp_path)))
    saved.run(c.SetOptions(export_folder=str(tmp_path / "second")))
    saved.run(c.Undo())
    assert preferences(saved.load()).export_folder == str(tmp_path.resolve())


def test_an_export_carries_the_options_but_not_the_folder(saved, tmp_path):
    saved.run(c.SetOptions(odds=False, export_folder=str(tmp_path)))
    data = export(saved.load())
    assert tmp_path.name.encode() not in data
    saved.run(c.SetOptions(name="Other"))
    assert preferences(load(import_archive(read_archive(data), "copy"))) == Preferences(odds=False, post_odds=False)


def test_options_stored_by_an_earlier_release_are_what_undo_goes_back_to(saved):
    TournamentNote("preferences", Preferences).put(saved.slug, Preferences(exponent=4))
    saved.run(c.SetOptions(exponent=1))
    saved.run(c.Undo())
    assert preferences(saved.load()).exponent == 4


@pytest.mark.parametrize("event", [OptionsSet(exponent=1e9), OptionsSet(picture="https://a.org/[/img][b]")])
def test_a_log_with_an_option_that_could_not_be_set_does_not_verify(saved, event):
    assert audit(saved.load().with_action("someone", "set", (event,)).log).kind == "OptionsSet"


def test_undo_takes_back_an_answer_on_the_tick_list(saved):
    saved.run(ticks_for(saved.slug, "Ann\nBo\nCy").command({1: Ticked(("Bo",), "out")}))
    assert choices(saved.slug, "Ann\nBo\nCy")["Bo"] == "out"
    saved.run(c.Undo())
    assert choices(saved.slug, "Ann\nBo\nCy")["Bo"] == "entered"


def test_a_line_that_is_no_players_stays_out_of_the_log(saved):
    saved.run(ticks_for(saved.slug, "Ann\nBystander").command({1: Ticked(("Bystander",), "out")}))
    assert b"bystander" not in export(saved.load()).lower()


def test_a_reserve_stays_one_after_an_import(saved):
    saved.run(c.SignUp((mg.Entrant("Ann"), mg.Entrant("Bo"))))
    saved.run(c.MakeReserve("Bo"))
    slug = import_archive(read_archive(export(saved.load())), "copy")
    assert choices(slug, "Ann\nBo")["Bo"] == "reserve"


def test_answers_stored_by_an_earlier_release_still_count(saved):
    answer = c.Answer(question_of(["Bo"]), "Bo", "out", members=("Bo",))
    TournamentNote("answers", dict[str, c.Answer]).put(saved.slug, {answer.question: answer})
    assert choices(saved.slug, "Ann\nBo")["Bo"] == "out"
