"""Words that were taken back are in nothing public."""

from contextlib import suppress
from random import Random

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions.creation import retitle
from middleground.engine.decisions.details import rename, waive
from middleground.engine.decisions.own_words import introduce, note
from middleground.engine.decisions.replacement import replace_member
from middleground.engine.history.log import replay
from middleground.engine.history.taken_back import public_log, same_action
from middleground.store.export import Archive, read_archive, write_archive
from tests.support.play import Table

SECRET = "Zebedee cheats"


def playing(**rules):
    return Table.seated(3, **rules).open()


def signing_up():
    return Table().do(mg.sign_up, [mg.Entrant("Ann", 5, False), mg.Entrant("Bo", 1700, True)])


def doubles():
    return playing(team_size=2, middle_seats=7)


TAKEN_BACK = {
    "an undone introduction": lambda: playing().do(introduce, SECRET).undo(),
    "a rewritten introduction": lambda: playing().do(introduce, SECRET).do(introduce, "Welcome"),
    "a cleared note": lambda: playing().do(note, SECRET).do(note, f"{SECRET}!").do(note, ""),
    "an undone void": lambda: playing().do(mg.void, "R1-M1", SECRET).undo(),
    "an undone remake": lambda: playing().do(mg.remake, "R1-M1", SECRET, ["Ann"]).undo(),
    "an undone ruling": lambda: playing().do(mg.make_ruling, SECRET, "Ann", 1).undo(),
    "an undone correction": lambda: playing().win("R1-M1", "Ann").do(mg.correct, "R1-M1", "Bo", SECRET).undo(),
    "an undone waiver": lambda: signing_up().do(waive, "Ann", SECRET).undo(),
    "a rewritten waiver": lambda: signing_up().do(waive, "Ann", SECRET).do(waive, "Ann", "a friend"),
    "an undone title": lambda: playing().do(retitle, SECRET, f"{SECRET} again").undo(),
    "an undone name": lambda: playing().do(rename, "Ann", SECRET).undo(),
    "an undone sign-up": lambda: Table().do(mg.sign_up, [mg.Entrant(SECRET)]).undo(),
    "an undone team": lambda: (
        Table(mg.Rules(team_size=2, middle_seats=7))
        .do(mg.sign_up, [mg.Entrant.team([mg.Entrant(SECRET), mg.Entrant("Bo")])])
        .undo()
    ),
    "an undone stand-in": lambda: doubles().do(replace_member, "Ann", mg.Entrant(SECRET), f"{SECRET}!").undo(),
}


def public_export(table):
    return write_archive(Archive("winter-ring", public_log(table.log, table.t)))


@pytest.mark.parametrize("case", TAKEN_BACK)
def test_the_public_record_leaves_the_words_out_and_gives_the_same_tournament(case):
    table = TAKEN_BACK[case]()
    export = public_export(table)
    assert b"Zebedee" not in export
    log = read_archive(export).log
    assert len(log) == len(table.log)
    assert replay(log) == table.t


def test_words_that_stand_are_public_even_if_they_were_once_taken_back():
    table = playing().do(mg.void, "R1-M1", "nobody came").do(mg.correct, "R1-M1", "Ann", "she came")
    table.do(note, "Good luck").undo().do(note, "Good luck")
    assert public_log(table.log, table.t) == table.log


def test_a_name_that_an_undone_draw_used_stays_so_that_the_draw_verifies():
    table = Table().do(mg.sign_up, [mg.Entrant(name) for name in ("Ann", "Bo", "Cy")]).do(mg.start, "x").undo().undo()
    assert read_archive(public_export(table)).log == table.log


def test_a_successor_can_undo_and_publish_after_importing_a_public_record():
    table = playing().do(introduce, SECRET).do(introduce, "Welcome")
    table.log = list(read_archive(public_export(table)).log)
    table.undo().do(introduce, "Hello").do(introduce, "")
    assert replay(read_archive(public_export(table)).log) == table.t


def test_actions_that_differ_only_in_their_words_are_not_the_same():
    assert not same_action(playing().do(note, "Mine").log[-1], playing().do(note, "Theirs").log[-1])


@pytest.mark.parametrize("seed", range(12))
def test_any_public_record_verifies_and_agrees_with_each_earlier_one(seed):
    chance = Random(seed)
    table = Table.seated(4, games_per_border=1, **({"team_size": 2, "middle_seats": 7} if seed % 2 else {}))
    earlier = []
    for _ in range(25):
        words = chance.choice(["late", "Late", "a mistake", "Ann", "Zed", ""])
        table.stumble_on(chance, steps=3, mishaps=0.1, rulings=0.2)
        ended = [game for game in table.t.games.values() if game.result]
        with suppress(mg.Refusal):
            match chance.choice(["note", "rename", "correct", "undo", "undo"]):
                case "note":
                    table.do(note, words, 1)
                case "rename":
                    table.do(rename, chance.choice(table.t.accounts(table.t.seats)), words)
                case "correct" if ended:
                    table.do(mg.correct, chance.choice(ended).id, None, words)
                case "undo":
                    for _ in range(chance.randint(1, 3)):
                        if table.t.rounds:
                            table.undo()
        public = public_log(table.log, table.t)
        assert all(map(same_action, earlier, public))
        earlier = public
    assert audit(earlier) is None
