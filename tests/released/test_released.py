"""Files as each release wrote them. They are never changed, and every later release must read the same from them."""

import json
import shutil
import tomllib

import pytest

from tests.released import facts
from tests.released.facts import HERE


def only_what_is_stored(data):
    """A game's label is advice, which a release may improve. Its state comes from the last sync."""
    is_a_game = "id" in data and "match" in data
    if is_a_game:
        del data["label"]
        data.pop("state", None)
    return data


READ = json.loads((HERE / "format-1-facts.json").read_text(encoding="utf-8"))
READ_2 = json.loads((HERE / "format-2-facts.json").read_text(encoding="utf-8"), object_hook=only_what_is_stored)


def narrowed(today, released):
    """`today` without the keys that have been added since the release."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: narrowed(today[key], value) for key, value in released.items() if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(narrowed, today, released))
    return today


def assert_same(today, released):
    assert narrowed(today, released) == released


@pytest.fixture
def sample_database(cli, monkeypatch):
    monkeypatch.setenv("MIDDLEGROUND_DB", shutil.copy(HERE / "format-1.sqlite3", "old.sqlite3"))


def test_the_export_imports_as_the_same_tournament(cli):
    cli("import", HERE / "format-1.json")
    assert_same(facts.tournament("winter-ring"), READ["winter-ring"])


@pytest.mark.parametrize("slug", ["winter-ring", "spring-ring"])
@pytest.mark.slow
def test_the_database_holds_the_same_tournaments_and_they_verify(cli, sample_database, slug):
    assert_same(facts.tournament(slug), READ[slug])
    assert_same(facts.options(slug), READ["options"][slug])
    assert_same(facts.listed(), READ["list"]["all"])
    cli("verify", "-", stdin=cli("export", "-t", slug).out)


@pytest.mark.slow
def test_the_database_keeps_its_account_link_ticks_and_last_sync(tmp_path):
    with facts.signed_in(tmp_path) as client:
        assert facts.side_tables(client) == READ["side tables"]


def test_the_rules_file_gives_the_same_rules(cli):
    assert_same(facts.rules_file(), READ["rules file"])


def test_the_first_post_starts_the_same_tournament(cli):
    assert_same(facts.first_post(), READ["first post"])


@pytest.mark.parametrize("sample", ["format-2.json", "format-2-first-post.txt"])
def test_format_2s_export_and_first_post_import_as_the_same_tournament(cli, sample):
    cli("import", HERE / sample)
    assert_same(facts.tournament("summer-pairs"), READ_2["summer-pairs"])


@pytest.mark.parametrize("slug", READ_2)
def test_format_2s_database_holds_the_same_tournaments_and_they_verify(cli, monkeypatch, slug):
    monkeypatch.setenv("MIDDLEGROUND_DB", shutil.copy(HERE / "format-2.sqlite3", "old.sqlite3"))
    assert_same(facts.tournament(slug), READ_2[slug])
    cli("verify", "-", stdin=cli("export", "-t", slug).out)


def test_format_2s_rules_file_gives_the_same_rules(cli):
    cli("new", "From a File", "--rules", HERE / "format-2-rules.toml")
    assert_same(tomllib.loads(cli("rules", "--toml").out), READ_2["summer-pairs"]["rules"])


def without_what_a_sync_knew(data):
    """The sample has a ticked game that its last sync didn't find, and an export doesn't carry that sync."""
    data.pop("created", None)
    return only_what_is_stored(data)


READ_3 = json.loads((HERE / "format-3-facts.json").read_text(encoding="utf-8"), object_hook=without_what_a_sync_knew)


@pytest.fixture
def format_3_database(cli, monkeypatch):
    monkeypatch.setenv("MIDDLEGROUND_DB", shutil.copy(HERE / "format-3.sqlite3", "old.sqlite3"))


def test_format_3s_export_imports_as_the_same_tournament(cli):
    cli("import", HERE / "format-3.json")
    assert_same(facts.tournament("autumn-atoll"), READ_3["autumn-atoll"])
    assert_same(facts.options("autumn-atoll"), READ_3["options"])


def test_format_3s_first_post_imports_as_the_same_tournament_without_the_words_taken_back(cli):
    cli("import", HERE / "format-3-first-post.txt")
    read, released = facts.tournament("autumn-atoll"), READ_3["autumn-atoll"]
    for subject in released.keys() - {"export"}:
        assert_same(read[subject], released[subject])
    assert "slip of the pen" in json.dumps(released["export"])
    assert "slip of the pen" not in json.dumps(read["export"])


def test_format_3s_database_holds_the_same_tournament_and_it_verifies(cli, format_3_database):
    assert_same(facts.tournament("autumn-atoll"), READ_3["autumn-atoll"])
    cli("verify", "-", stdin=cli("export").out)


def test_format_3s_database_keeps_a_target_that_was_given_early(cli, format_3_database):
    for game in cli("games", "--json").json:
        if not game["winner"]:
            cli("result", game["id"], game["players"][0])
    assert "Di bombards Ed" in cli("close", "--yes").out


def test_format_3s_rules_file_gives_the_same_rules(cli):
    cli("new", "From a File", "--rules", HERE / "format-3-rules.toml")
    assert_same(tomllib.loads(cli("rules", "--toml").out), READ_3["autumn-atoll"]["rules"])
