"""The organiser's introduction and notes are part of the record."""

import pytest

import middleground as mg
from middleground.app.stored import load
from middleground.app.tournaments.preferences import preferences
from middleground.engine.audit import audit
from middleground.engine.decisions.own_words import MAX_WORDS, introduce, note
from middleground.engine.model import commands as c
from middleground.store.models import Note
from tests.support.play import Table
from tests.support.stored import stored

INTRO = "[b]Prizes[/b]\n\n  A medal, from Zoë."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_introduction_is_read_as_people_save_it_and_can_be_undone_or_removed(cli, tmp_path, encoding):
    saved, file = stored(Table()), tmp_path / "intro.txt"
    file.write_text(f"{INTRO} \n\n", encoding, newline="\r\n")
    cli("set", "--intro", str(file))
    assert cli("intro").out == f"{INTRO}\n"
    cli("set", "--intro", "")
    assert saved.load().t.intro == ""
    cli("undo", "--yes")
    assert saved.load().t.intro == INTRO


def test_own_words_outlast_a_correction_and_travel_with_an_export(cli):
    saved = stored(Table.seated(4).play_out(rounds=2))
    for command in (c.Introduce(INTRO), c.Note("Next"), c.Note("Past", round=2), c.Note("Last", round=8)):
        saved.run(command)
    saved.run(c.Correct("R1-M1", clear=True, reason="a slip"))
    cli("import", "-", "--slug", "copy", stdin=cli("export").out)
    copy = load("copy")
    assert (copy.t.round, copy.t.intro, copy.t.round_notes) == (1, INTRO, {2: "Past", 3: "Next", 8: "Last"})
    assert audit(copy.log) is None


def test_words_past_the_limit_or_for_no_round_are_refused():
    t = Table().t
    for text, cause in (("x" * (MAX_WORDS + 1), "the limit is 5,000"), ("a\x1bb", "U.001B")):
        with pytest.raises(mg.BadInput, match=cause):
            introduce(t, text)
    with pytest.raises(mg.Refusal, match="from 1 to 8"):
        note(t, "Hello", 9)


def test_the_forms_show_what_is_saved_and_save_it(organiser):
    saved = stored(Table.seated(3))
    do = f"/t/{saved.slug}/console/do"
    organiser.post(f"{do}/intro/", {"text": INTRO.replace("\n", "\r\n")})
    organiser.post(f"{do}/note/", {"text": "Later <on>", "round": 4})
    assert INTRO in organiser.get(f"{do}/intro/").text
    assert "Later &lt;on&gt;" in organiser.get(f"{do}/note/?round=4").text
    assert "Later" not in organiser.get(f"{do}/note/").text.partition("<textarea")[2]


def test_posts_have_odds_only_when_asked_for(cli):
    saved = stored(Table.seated(3).open())
    assert ("%" in cli("post").out, preferences(saved.load()).odds) == (False, True)
    for option, shown in (("--odds", False), ("--post-odds", True), ("--no-odds", False), ("--odds", True)):
        cli("set", option)
        assert ("%" in cli("post").out) == shown


def test_posts_have_odds_in_a_tournament_that_was_stored_without_the_choice(cli):
    stored(Table.seated(3).open())
    Note.objects.filter(key="preferences").delete()
    assert "%" in cli("post").out


def test_a_post_is_written_to_a_file_in_utf8(cli, tmp_path):
    stored(Table.seated(["Zoë", "李雷"]).open())
    assert cli("post", "-o", str(tmp_path / "post.txt")).out == ""
    assert (tmp_path / "post.txt").read_text("utf-8") == cli("post").out


def test_an_old_record_in_the_introduction_does_not_spoil_the_rescue(cli):
    saved = stored(Table.seated(2))
    old = cli("post", "first").out
    saved.run(c.Introduce(old[old.index("[spoiler=The record") :] + "[code]"))
    cli("import", "-", "--slug", "copy", stdin=cli("post", "first").out)
    assert load("copy").log == saved.load().log


def test_the_page_shows_own_words_safely_with_the_story_and_the_rules_show_the_example(organiser):
    saved = stored(Table.seated(4).open().finish_games("Ann", "Bo", "Cy").close())
    saved.run(c.Introduce("[b]Prizes[/b] <script>"))
    saved.run(c.Note("[i]Well played", round=1))
    page = organiser.get(f"/t/{saved.slug}/").text
    assert all(part in page for part in ("<b>Prizes</b> &lt;script&gt;", "<i>Well played</i>", "Ann leads with 5"))
    assert f'src="/t/{saved.slug}/example.png"' in organiser.get(f"/t/{saved.slug}/rules/").text
    assert organiser.get(f"/t/{saved.slug}/example.png").content.startswith(b"\x89PNG")
