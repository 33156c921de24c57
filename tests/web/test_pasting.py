from middleground.app.thread.pastes import to_paste
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


def test_today_asks_for_one_reply_a_round_and_remembers_what_was_copied(organiser):
    saved = stored(Table.seated(3).open().finish_games().close())
    console = f"/t/{saved.slug}/console/"

    def listed():
        return {each.kind: each.state for each in to_paste(saved.load())}

    def copy(kind):
        organiser.post(f"{console}do/posted/", {"kind": kind, "position": saved.load().position})

    copy("title")
    assert listed() == {"title": "copied", "first": "optional"}
    saved.run(c.Open())
    saved.run(c.RecordResult("R2-B1-1", "Ann"))
    copy("first")
    assert listed() == {"title": "copied", "first": "copied", "pairings": "due"}
    assert "results of round 1 and pairings for round 2" in organiser.get(console).text
    copy("pairings")
    saved.run(c.Introduce("Prizes"))
    assert listed() == {"title": "copied", "first": "due", "update": "optional"}
