"""The agenda, as the clock moves. Ann, Bo, Cy and Di sit in that order, and B1 is Ann v Bo."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client

import middleground as mg
from middleground.app.access import tokens
from middleground.engine.audit import audit
from middleground.store.log import find
from tests.support.play import BEGAN, Table
from tests.support.stored import stored


class Event:
    def __init__(self, cli, site, clock, table):
        self.cli, self.site, self.clock = cli, site, clock
        self.saved = stored(table)
        self.numbers = {}

    @property
    def t(self):
        return self.saved.load().t

    def create(self, without=()):
        """Every game that is needed. Everyone joins, except those named."""
        t = self.t
        for game in mg.needed_games(t):
            if game.number is None:
                number = self.numbers[game.id] = self.site.create_for(t, game.id, joined=False)
                self.site.join(number, *(name for name in t.accounts_of(game) if name not in without))
        self.cli("sync")

    def after(self, hours, sync=True):
        self.clock.shift(timedelta(hours=hours))
        if sync:
            self.cli("sync")
        return self.tasks()

    def lapse(self, name):
        for game in self.site.games.values():
            if game.state == "W":
                self.site.lapse(game.number, name)

    def win(self, id, name):
        self.site.finish(self.numbers[id], name)

    def finish(self):
        for game in mg.needed_games(self.t):
            self.win(game.id, self.t.name_of(game.players[0]))
        self.cli("sync")

    def tasks(self):
        """Without the thread's, and whatever is optional."""
        tasks = self.cli("agenda", "--json").json
        return [task for task in tasks if task["kind"] not in ("paste", "privileges", "optional")]

    def to_do(self):
        return [(task["kind"], *task["players"]) for task in self.tasks() if task["now"]]

    def paste(self):
        for kind in ("title", "first", "pairings"):
            self.cli("post", kind)


@pytest.fixture
def event(cli, site):
    with time_machine.travel(BEGAN + timedelta(hours=4), tick=False) as clock:
        yield Event(cli, site, clock, Table.seated(4).open())


def test_creating_games_comes_before_pasting_and_is_the_next_of_status(event, cli):
    first, *others = cli("agenda", "--json").json
    assert (first["kind"], len(first["games"]), first["now"]) == ("create", 13, True)
    assert "paste" in [task["kind"] for task in others]
    assert cli("status", "--json").json["next"] == first["text"]


def test_with_nothing_to_do_it_says_until_when_and_how_far_each_game_has_got(event, site):
    event.create()
    event.paste()
    site.games[event.numbers["R1-M1"]].round = 7
    (first, *_) = event.after(30)
    assert (first["kind"], first["now"], len(first["games"])) == ("wait", False, 13)
    assert first["text"].startswith("Nothing to do until about")
    assert "The middle game: in round 7 of 20" in first["details"]


def test_nobody_is_waited_for_in_their_first_twenty_hours(event):
    event.create(without=["Bo"])
    assert not any(task["players"] for task in event.after(19))
    (later,) = [task for task in event.after(2) if task["players"]]
    assert (later["kind"], later["now"], later["due"]) == ("invite", False, "2026-01-06T16:00:00+00:00")


def test_a_lapsed_invitation_is_the_first_task_in_the_players_words(event):
    event.create(without=["Bo"])
    event.lapse("Bo")
    first = event.after(25)[0]
    assert (
        first["text"] == "The middle game, 3 games against Ann and 3 games against Cy haven’t begun: invite Bo again."
    )


def test_after_a_fortnight_away_there_is_an_invitation_and_a_day_before_any_forfeit(event, cli):
    event.create(without=["Bo"])
    event.lapse("Bo")
    event.after(14 * 24)
    assert event.to_do() == [("invite", "Bo")]
    assert "Tue 20 Jan 2026, 16:00 UTC" in cli("post", "unjoined", "Bo").out
    assert "no second invitation" in cli("forfeit", "Bo", code=1).out
    cli("invited", "Bo")
    event.after(23)
    assert event.to_do() == []
    assert "no game that is overdue" in cli("forfeit", "Bo", "--yes", code=1).err
    event.after(2)
    assert event.to_do() == [("remake", "Bo"), ("forfeit", "Bo")]


def test_a_second_invitation_does_not_count_for_a_later_game_whose_first_still_stands(event, cli, site):
    event.create(without=["Bo"])
    event.lapse("Bo")
    event.after(12)
    cli("remake", "R1-B1-1", "--reason", "no fog", "--yes")
    del site.games[event.numbers["R1-B1-1"]]
    event.create(without=["Bo"])
    event.after(13)
    cli("invited", "Bo")
    assert [task["games"] for task in event.after(12) if task["now"]] == [["R1-B1-1"]]


def test_after_a_day_with_no_sync_it_asks_for_one_before_any_invitation(event):
    event.create(without=["Bo"])
    event.after(25, sync=False)
    assert event.to_do() == [("sync",), ("invite", "Bo")]


def test_nobody_is_judged_on_a_sync_from_before_their_deadline(event, cli):
    event.create(without=["Bo"])
    event.after(25)
    cli("invited", "Bo")
    event.after(25, sync=False)
    assert {kind for kind, *_ in event.to_do()} == {"sync"}


def test_more_time_is_on_the_record_and_brings_another_invitation_when_the_second_runs_out(event, cli):
    event.create(without=["Bo"])
    event.after(25)
    cli("invited", "Bo")
    cli("extend", "Bo", "--hours", 48)
    event.after(25)
    assert event.to_do() == [("invite", "Bo")]
    cli("invited", "Bo")
    event.after(48)
    assert ("forfeit", "Bo") in event.to_do()
    assert "48 more hours" in cli("log").out
    assert audit(event.saved.load().log) is None


def test_a_game_is_not_forfeited_to_someone_who_has_not_joined_it_either(event, cli):
    event.create(without=["Ann", "Bo"])
    event.after(25)
    cli("invited", "Bo")
    event.after(12)
    cli("invited", "Ann")
    event.after(13)
    cli("forfeit", "Bo", "--yes")
    assert [event.t.games[id].winner for id in ("R1-B1-1", "R1-B2-1")] == [None, event.t.player("Cy").id]


def test_a_no_show_is_asked_about_before_the_next_round_opens(event, cli):
    event.create(without=["Bo"])
    event.after(25)
    cli("invited", "Bo")
    event.after(25)
    cli("forfeit", "Bo", "--yes")
    event.create()
    event.finish()
    cli("close", "--yes")
    assert event.to_do()[:2] == [("dropout", "Bo"), ("open",)]


def test_with_no_sync_it_works_from_ticks_and_the_clock(event, cli):
    cli("created", *event.t.games)
    assert event.to_do() == []
    event.after(24, sync=False)
    assert event.to_do() == [("invite",)]
    cli("invited", "Bo")
    assert event.to_do() == []
    event.after(25, sync=False)
    assert event.to_do() == [("forfeit", "Bo")]
    event.after(72, sync=False)
    assert event.to_do() == [("sync",)]


def test_nobody_is_invited_again_or_given_time_who_has_nothing_to_do(event, cli):
    event.create()
    assert "No game is known" in cli("invited", "Bo", code=1).err
    assert "no game to join" in cli("extend", "Bo", "--hours", 5, code=1).err


@pytest.fixture
def won(event):
    """Ann has won round 1's middle, and the sets are still being played."""
    event.create()
    event.win("R1-M1", "Ann")
    event.after(5)
    return event


def test_a_middles_winner_is_asked_at_once_and_told_who_their_neighbours_are(won, cli):
    assert won.to_do() == [("target", "Ann")]
    lines = cli("post", "target").out.splitlines()
    assert [line[2:4] for line in lines if "your neighbour" in line] == ["Bo", "Di"]
    assert won.to_do() == []


def test_an_early_target_is_private_until_the_close_and_its_game_is_created_with_the_others(won, cli):
    outputs = [["export"], ["log"], ["post", "update"]]
    before = [cli(*command).out for command in outputs]
    cli("bombard", "Ann", "Di")
    cli("bombard", "Ann", "Cy")
    assert [cli(*command).out for command in outputs] == before
    won.finish()
    assert "Ann bombards Cy" in cli("close", "--yes").out
    cli("open")
    assert (won.to_do(), "R2-X1" in won.tasks()[0]["games"]) == ([("create",)], True)
    assert audit(won.saved.load().log) is None


def test_an_early_target_who_drops_out_is_asked_for_again(won, cli):
    cli("post", "target")
    cli("bombard", "Ann", "Cy")
    cli("withdraw", "Cy", "--yes")
    assert ("target", "Ann") in won.to_do()
    won.finish()
    cli("close", "--yes")
    assert won.t.board.targets == {}


def test_a_winner_gives_an_early_target_on_their_own_page(won, cli):
    token = tokens.player_token(find("winter-ring"), won.t.player("Ann").id)
    client, address = Client(headers={"host": "127.0.0.1"}), f"/p/{tokens.text_of(token)}/"
    assert "You have won the middle" in client.get(address).text
    assert "stays private" in client.post(address, {"target": "Cy", "round": 2}, follow=True).text
    assert won.to_do() == []


def test_a_silent_holder_gets_a_day_from_being_asked_and_any_more_time_that_is_given(won, cli):
    won.finish()
    cli("close", "--yes")
    won.after(10 * 24, sync=False)
    assert "Fri 16 Jan 2026, 21:00 UTC" in cli("post", "target").out
    assert won.to_do() == [("open",)]
    cli("extend", "Ann", "--hours", 10)
    won.after(30, sync=False)
    assert won.to_do() == [("open",)]
    (_, overdue) = won.after(5, sync=False)
    assert (overdue["kind"], overdue["now"], "draw one" in overdue["text"]) == ("target", True, True)


def test_a_holder_whose_target_drops_out_is_asked_again_before_any_draw(won, cli):
    won.finish()
    cli("close", "--yes")
    cli("post", "target")
    cli("bombard", "Ann", "Cy")
    won.after(60, sync=False)
    cli("withdraw", "Cy", "--yes")
    assert "ask them" in next(task["text"] for task in won.tasks() if task["kind"] == "target")


def test_a_result_entered_by_hand_hides_no_game_that_the_site_lacks(event, cli, site):
    site.create_for(event.t, "R1-B1-1")
    cli("result", "R1-B1-1", "Ann")
    event.after(1)
    assert "R1-M1" in event.tasks()[0]["games"]


def test_someone_whose_games_were_all_void_is_asked_about(event, cli):
    for game in mg.needed_games(event.t):
        if game.match.label in ("R1-B1", "R1-B2"):
            cli("void", game.id, "--reason", "neither joined")
    assert [task["players"] for task in event.tasks() if task["kind"] == "dropout"] == [["Bo"]]


def test_nothing_is_to_be_created_while_a_first_sync_waits_to_be_looked_at(event, cli, site):
    for game in mg.needed_games(event.t):
        site.create_for(event.t, game.id)
    cli("watch", "--once")
    assert event.to_do() == [("finding",)]
