import json
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

import middleground as mg
from middleground.engine.errors import BadInput
from middleground.engine.model.events import Retitled
from middleground.store.export import MAX_ARCHIVE, MAX_VALUES, Archive, read_archive, write_archive
from tests.support.play import Table, names
from tests.support.stored import stored


def drawn():
    table = Table().do(mg.sign_up, [mg.Entrant(name) for name in names(14)]).do(mg.start, "winter").play_out(rounds=1)
    return table.open().do(mg.draw_target, table.t.name_of(table.t.board.holders[0]))


def document():
    return json.loads(write_archive(Archive("winter-ring", drawn().log)))


def event(document, kind):
    return next((action, each) for action in document["log"] for each in action["events"] if each["type"] == kind)


@pytest.mark.parametrize("steps", [0, 1, 30, 100_000])
@pytest.mark.slow
def test_an_import_is_the_identical_tournament_at_any_phase(cli, tmp_path, steps):
    stored(Table.seated(["Zoë", *names(5)]).stumble_on(Random(2), steps).undo())
    cli("export", "-o", "out.json")
    exported = (tmp_path / "out.json").read_text(encoding="utf-8")
    assert "never overwritten" in cli("import", "out.json", code=1).err
    cli("import", "out.json", "--db", "other.sqlite3")
    assert cli("export", "--db", "other.sqlite3").out == exported
    assert cli("status", "--db", "other.sqlite3").out == cli("status").out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_archive_saved_again_by_an_editor_still_reads(encoding):
    assert (
        read_archive(json.dumps(document(), indent=4, sort_keys=True).replace("\n", "\r\n").encode(encoding)).log
        == drawn().log
    )


@pytest.mark.parametrize(
    ("kind", "tamper", "said"),
    [
        ("seated", lambda e: (e["ring"].reverse(), e["names"].reverse()), "not the one that the seed"),
        ("seated", lambda e: e.update(seed="other"), "not the one that the seed"),
        ("opened", lambda e: e["matches"][-1].update(map="Classic"), "the games are not"),
        ("opened", lambda e: e["matches"][-1]["players"].pop(), "the games are not"),
        ("recorded", lambda e: e["result"].update(winner=999), "never signed up"),
        ("recorded", lambda e: e["result"].update(how="dropout"), "not what the rules give"),
        ("closed", lambda e: e["settlement"]["ledger"][0].update(end=9), "the ledger"),
        ("closed", lambda e: e["settlement"]["verdict"].update(outcome="winner", leaders=[1]), "the verdict"),
        ("targeted", lambda e: e.update(target=e["holder"]), "the target is not"),
        ("signed_up", lambda e: e.update(passed=True), "not what the rules give"),
        ("signed_up", lambda e: e.update(name="a\nb"), "not what the rules give"),
    ],
)
def test_verify_names_the_first_event_that_does_not_hold(kind, tamper, said):
    archive = document()
    action, found = event(archive, kind)
    tamper(found)
    with pytest.raises(BadInput, match=f"Action {action['position']}, event 1 .*{said}"):
        read_archive(json.dumps(archive).encode())


def test_a_drop_out_without_its_forfeits_does_not_hold():
    log = Table.seated(3).open().do(mg.withdraw, "Ann").log
    log[-1] = replace(log[-1], events=log[-1].events[:1])
    with pytest.raises(BadInput, match=r"Action 5, event 2 .*missing"):
        read_archive(write_archive(Archive("x", log)))


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda d: json.dumps(d)[:-40], "cut short"),
        (lambda d: "", "cut short"),
        (lambda d: json.dumps(d | {"log": d["log"][:-1]}), "checksum"),
        (lambda d: json.dumps(d | {"log": d["log"][:1] + d["log"][2:]}), "numbered 3"),
        (lambda d: json.dumps(d | {"log": []}), "missing"),
        (lambda d: json.dumps(d | {"name": "Another"}), "changed or damaged"),
        (lambda d: json.dumps(d | {"version": 99}), "format version 99"),
        (lambda d: json.dumps(d).replace('"opened"', '"teleported"'), "no event of type 'teleported'"),
        (lambda d: json.dumps(d).replace('"attrition": 1', '"attrition": -1'), "attrition must be"),
        (lambda d: json.dumps(d).replace("2026-01-05T12:00:00Z", "0001-01-01T00:00:00+23:00"), "date"),
        (lambda d: json.dumps([d]), "not a Middleground archive"),
        (lambda d: "[" * 100_000, "nested too deeply"),
        (lambda d: json.dumps(d)[:-1] + ', "x": ' + "[" * 40 + "]" * 40 + "}", "nested too deeply"),
        (lambda d: json.dumps(d) + " " * MAX_ARCHIVE, "limit is 100 MB"),
        (lambda d: "[" + "[]," * (MAX_VALUES // 2) + "[]]", "limit is 10,000,000 values"),
        (lambda d: json.dumps(d | {"created": {"R1-B1": 4}}), "checksum"),
        (lambda d: json.dumps(d | {"created": {"<b>": 4}}), "damaged"),
    ],
)
@pytest.mark.slow
def test_a_damaged_file_is_refused_and_nothing_is_imported(cli, damage, said):
    assert said in cli("import", "-", stdin=damage(document()), code=1).err
    assert cli("list", "--json").json == []


def test_ticks_are_exported_and_covered_by_the_checksum():
    archive = Archive("winter-ring", drawn().log, {"R2-B1": 7, "R2-B2-3": 8})
    written = write_archive(archive)
    assert read_archive(written) == archive
    for created in ({}, {"R2-B1": 7}, {"R2-B1": 6, "R2-B2-3": 8}):
        with pytest.raises(BadInput, match="checksum"):
            read_archive(json.dumps(json.loads(written) | {"created": created}).encode())


@pytest.mark.slow
def test_a_log_of_more_than_50_000_events_can_be_read_back():
    table = Table()
    titles = [(Retitled(f"Ring {each}", None),) for each in range(50_001)]
    log = [*table.log, *(replace(table.log[0], position=at, events=events) for at, events in enumerate(titles, 2))]
    assert read_archive(write_archive(Archive("x", log))).log == log


def test_a_log_written_while_the_clock_was_reset_can_be_read_back():
    log = [replace(action, at=datetime(1980, 1, 1, tzinfo=UTC)) for action in Table.seated(3).log]
    assert read_archive(write_archive(Archive("x", log))).log == log


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE", "MAX_VALUES"])
def test_no_export_is_written_that_import_would_refuse_so_nothing_is_deleted(cli, monkeypatch, limit):
    stored(Table.seated(3))
    monkeypatch.setattr(f"middleground.store.export.{limit}", 50)
    assert "too large" in cli("export", code=1).err
    assert "too large" in cli("delete", "--yes", code=1).err
    assert len(cli("list", "--json").json) == 1
