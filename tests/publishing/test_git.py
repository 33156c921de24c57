"""Publishing to a real git server."""

import os
import stat
from datetime import timedelta
from pathlib import Path

import pytest

from middleground.app.publishing import publisher
from middleground.app.publishing.notes import setup_of, status_of
from middleground.app.publishing.post_links import links
from middleground.app.publishing.publisher import due_for_publishing
from middleground.app.publishing.repository import read_repository, usual_address
from middleground.app.publishing.tokens import VARIABLE
from middleground.app.stored import now
from middleground.app.thread.pastes import mark_copied
from middleground.app.tournaments.catalogue import delete
from middleground.engine.errors import Refusal
from middleground.engine.model import commands as c
from tests.support.git_host import TOKEN, git_host, render
from tests.support.play import Table
from tests.support.stored import stored

ADDRESS = "https://pages.example.org/"
OURS = "Publish winter-ring"


def set_up(saved, host, **options):
    return publisher.set_up(saved.slug, render, host.url, TOKEN, **options)


def publish(saved):
    return publisher.publish(saved.slug, render)


def rename(saved):
    saved.run(c.Rename(saved.load().t.name_of(1), f"Ann {saved.load().position}"))


@pytest.mark.parametrize("over", ["http", "file"])
def test_an_empty_repository_gets_the_site_and_only_a_change_makes_another_commit(cli, saved, host, monkeypatch, over):
    monkeypatch.setenv(VARIABLE, TOKEN)
    cli("publish", "--git", host.url if over == "http" else host.path.as_uri())
    assert {".nojekyll", *(f"winter-ring/{each}" for each in ("index.html", "map.png", "export.json"))} < host.files()
    monkeypatch.setattr("middleground.app.publishing.site.now", lambda: now() + timedelta(hours=1))
    cli("publish")
    assert host.subjects() == [OURS]
    saved.run(c.Rename("Ann", "Anneliese"))
    cli("publish")
    assert (host.subjects(), b"Anneliese" in host.read("winter-ring/index.html")) == ([OURS, OURS], True)


@pytest.mark.parametrize("over", ["http", "file"])
def test_other_peoples_files_and_branches_stay_and_only_our_own_old_files_go(saved, host, over):
    theirs = {"index.html": "mine", "other/index.html": "mine", "winter-ring/prizes.txt": "mine"}
    host.push({"README": "code"}, "main")
    host.push({"first": "mine"})
    host.push(theirs)
    main, url = host.git("rev-parse", "main"), host.url if over == "http" else host.path.as_uri()
    publisher.set_up(saved.slug, lambda stored, _: render(stored) | {"round/1/index.html": b"old"}, url, TOKEN)
    publish(saved)
    ours = {f"winter-ring/{name}" for name in (".middleground.json", "index.html", "map.png", "export.json")}
    assert (host.files(), host.git("rev-parse", "main")) == ({"first", *theirs, *ours}, main)
    assert (host.subjects(), {host.read(name) for name in theirs}) == (["Theirs", "Theirs", OURS, OURS], {b"mine"})


@pytest.mark.parametrize("name", ["winter-ring/index.html", "winter-ring"])
def test_someone_elses_file_is_never_overwritten(saved, host, name):
    host.push({name: "mine"})
    with pytest.raises(Refusal, match=r"already there|in the way"):
        set_up(saved, host)
    assert host.subjects() == ["Theirs"]


@pytest.mark.parametrize("moment", ["service=git-receive-pack", "/git-receive-pack"])
@pytest.mark.parametrize("empty", [True, False])
def test_a_branch_that_moves_during_the_push_is_built_upon_and_never_forced(saved, host, moment, empty):
    def someone_pushes(request):
        if request.path.endswith(moment):
            host.before = lambda _: False
            host.push({"late.txt": "mine"})

    if not empty:
        host.push({"early.txt": "mine"})
    host.before = someone_pushes
    set_up(saved, host)
    assert (host.subjects()[-2:], host.read("late.txt")) == (["Theirs", OURS], b"mine")


def test_a_hosts_refusal_is_shown_without_the_token_that_it_repeats(saved, host):
    def point_away(request):
        basic = request.headers["Authorization"].removeprefix("Basic ")
        return request.answer(301, [("Location", f"/{TOKEN}/or/{basic}")])

    host.before = point_away
    with pytest.raises(Refusal, match="/…/or/… instead"):
        set_up(saved, host)


def test_a_protected_branch_is_reported_as_declined(saved, host):
    hook = host.path / "hooks" / "pre-receive"
    hook.write_text("#!/bin/sh\nexit 1\n", encoding="ascii")
    hook.chmod(0o755)
    with pytest.raises(Refusal, match="pre-receive hook declined"):
        set_up(saved, host)


def test_a_wrong_token_is_named_as_the_cause_and_nothing_is_remembered(cli, saved, host, database):
    refused = cli("publish", "--git", host.url.replace("//", "//ann:wr0ng@"), code=1)
    assert ("refused the token" in refused.err, "wr0ng" in refused.out + refused.err) == (True, False)
    assert "wants a token" in cli("publish", "--git", host.url, code=1).err
    assert (setup_of(saved.slug).repository, Path(f"{database}.tokens").exists()) == ("", False)


@pytest.mark.parametrize("typed", [f"ann:{TOKEN}", TOKEN])
def test_a_token_typed_in_the_address_is_kept_in_one_private_file_and_nowhere_else(cli, saved, host, database, typed):
    said = cli("publish", "--git", host.url.replace("//", f"//{typed}@"), "--address", ADDRESS)
    rename(saved)
    cli("publish")
    cli("backup")
    cli("publish", "--folder", "site")
    assert (host.subjects(), TOKEN in said.out + said.err) == ([OURS, OURS], False)
    assert not any(TOKEN.encode() in host.read(name) for name in host.files())
    holding = [
        path for path in Path(database).parent.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()
    ]
    assert holding == [Path(f"{database}.tokens")]
    assert os.name == "nt" or stat.S_IMODE(holding[0].stat().st_mode) == 0o600
    cli("publish", "--stop")
    assert (TOKEN in holding[0].read_text(encoding="utf-8"), links(saved.load()).page) == (False, "")


def test_a_stored_token_goes_to_no_other_host_even_by_a_redirect(saved, host, tmp_path):
    set_up(saved, host)
    with git_host(tmp_path / "elsewhere") as other:
        with pytest.raises(Refusal, match="wants a token"):
            publisher.set_up(saved.slug, render, other.url)
        host.before = lambda request: request.answer(301, [("Location", f"{other.url}/info/refs?service=x")])
        with pytest.raises(Refusal, match=f"points to {other.url} instead"):
            publish(saved)
        assert other.passwords == [""]


@pytest.mark.parametrize(
    "typed",
    [
        "git@github.com:ann/S3cr3t.git",
        "https://example.org/ring?token=S3cr3t",
        "http://ann:S3cr3t@example.org/ring",
        "https://ann:S3cr3t/x@example.org/ring",
        "https://[S3cr3t/ring",
        "S3cr3t",
    ],
)
def test_an_unfit_address_is_refused_without_being_repeated(typed):
    with pytest.raises(Refusal) as refused:
        read_repository(typed)
    assert "S3cr3t" not in refused.value.message


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" https://GitHub.com/Ann/Ring.git ", "https://ann.github.io/Ring/"),
        ("github.com/ann/ring/settings/pages", "https://ann.github.io/ring/"),
        ("https://x:y@github.com/Ann/ann.github.io/", "https://ann.github.io/"),
        ("https://github.com.example.org/ann/ring", ""),
    ],
)
def test_the_pages_address_is_known_for_github(typed, address):
    assert usual_address(read_repository(typed).url) == address


def test_practice_is_never_published(database, host):
    with pytest.raises(Refusal, match="practice"):
        set_up(stored(Table.seated(3), practice=True), host)
    assert host.passwords == []


def test_a_post_copied_before_publishing_gets_its_own_picture_for_good_and_other_moments_leave_none(cli, saved, host):
    def pictures():
        return {ADDRESS + name: host.read(name) for name in host.files() if "/pictures/" in name}

    set_up(saved, host, address=ADDRESS)
    rename(saved)
    posted, ring = links(saved.load()).picture, cli("map", "-o", "then.png") and Path("then.png").read_bytes()
    said = cli("post", "first")
    assert (posted in said.out, "middleground publish" in said.err) == (True, True)
    for _ in range(2):
        rename(saved)
        publish(saved)
    assert pictures().keys() == {posted, links(saved.load()).picture}
    assert pictures()[posted] == ring

    cli("export", "-o", "handed-over.json")  # the next organiser's database knows of no post
    cli("delete", "--yes")
    cli("import", "handed-over.json")
    set_up(saved, host, address=ADDRESS)
    assert pictures()[posted] == ring


def test_changes_wait_for_a_pause_but_a_posts_picture_only_for_the_hosts_build_rate(saved, host, monkeypatch):
    def later(minutes):
        monkeypatch.setattr(publisher, "now", lambda: now() + timedelta(minutes=minutes))

    assert due_for_publishing() == []
    set_up(saved, host, address=ADDRESS)
    rename(saved)
    later(11)
    assert due_for_publishing() == []  # not asked for
    later(0)
    set_up(saved, host, automatic=True)
    later(11)
    assert due_for_publishing() == []  # no change
    rename(saved)
    assert due_for_publishing() == [saved.slug]
    later(0)
    assert due_for_publishing() == []
    for _ in range(publisher.BUILDS_AN_HOUR):
        rename(saved)
        mark_copied(saved.load(), "first")
        if due_for_publishing():
            publish(saved)
    assert len(host.subjects()) == publisher.BUILDS_AN_HOUR
    later(61)
    assert due_for_publishing() == [saved.slug]


def test_a_failure_is_noted_tried_again_after_a_pause_and_cleared(saved, host, monkeypatch):
    set_up(saved, host, address=ADDRESS, automatic=True)
    mark_copied(saved.load(), "first")
    host.token = "another"
    with pytest.raises(Refusal):
        publish(saved)
    assert ("refused the token" in status_of(saved.slug).failure, due_for_publishing()) == (True, [])
    monkeypatch.setattr(publisher, "now", lambda: now() + publisher.PAUSE)
    assert due_for_publishing() == [saved.slug]
    host.token = TOKEN
    publish(saved)
    assert (status_of(saved.slug).failure, due_for_publishing()) == ("", [])


def test_deleting_the_last_tournament_of_a_repository_forgets_its_token(cli, saved, host, database):
    cli("new", "Summer Ring", "--like", saved.slug)
    set_up(saved, host)
    publisher.set_up("summer-ring", render, host.url)
    stored_tokens = Path(f"{database}.tokens")
    delete(saved.slug)
    assert TOKEN in stored_tokens.read_text(encoding="utf-8")
    cli("delete", "--yes")
    assert TOKEN not in stored_tokens.read_text(encoding="utf-8")


def test_a_repository_with_its_own_token_is_not_sent_the_one_in_the_environment(saved, host, monkeypatch):
    monkeypatch.setenv(VARIABLE, "meant-for-another-host")
    set_up(saved, host)
    rename(saved)
    publish(saved)
    assert (set(host.passwords), host.subjects()) == ({TOKEN}, [OURS, OURS])
