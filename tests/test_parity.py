"""The terminal, the forms and the API are three ways to the same commands."""

import html
import json
import re
import shlex
from dataclasses import replace
from typing import get_args

import pytest
import typer.main
from django.test import Client

import middleground as mg
from middleground.app.access import tokens
from middleground.app.access.accounts import owner
from middleground.app.commands import AnyCommand
from middleground.app.site.last_sync import RecordCheck, RecordSync
from middleground.cli import register_commands
from middleground.cli.app import app
from middleground.cli.command_lines import command_line
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from middleground.store.log import find
from middleground.web import api
from middleground.web.forms.catalogue import FORMS
from tests.support.play import Table, names
from tests.support.stored import stored

# Each step as a line to run, as a form, and as a request's body where that differs from the form.
STORY = [
    ("add Flo --score 1200 --waive champion", {"player": "Flo", "score": 1200, "waiver": "champion"}),
    ("remove Flo", {"player": "Flo"}),
    ("edit Ed --score 1800", {"player": "Ed", "new_name": "Ed", "score": 1800}),
    ("rename Ed Eddie", {"player": "Ed", "new_name": "Eddie"}),
    ("start --seed s --keep-order --yes", {"seed": "s", "keep_order": True}),
    ("open", {}),
    ("note '[b]Good luck' --round 2", {"text": "[b]Good luck", "round": 2}),
    ("result R1-B1 Ann --forfeit", {"game": "R1-B1", "winner": "Ann", "forfeit": True}),
    ("numbers 400-401 --yes", {"text": "400-401"}),
    ("undo --yes", {}),
    ("score Di 1-0 Eddie", {"score": "Di 1–0 Eddie"}, {"player": "Di", "won": 1, "lost": 0, "against": "Eddie"}),
    ("link R1-B2-1 500", {"game": "R1-B2-1", "number": 500}),
    ("unlink R1-B2-1", {"game": "R1-B2-1"}),
    ("link R1-B2-2 500", {"game": "R1-B2-2", "number": 500}),
    ("link R1-B2-1 500 --move", {"game": "R1-B2-1", "number": 500, "move": True}),
    ("remake R1-B2-1 --reason fog --yes", {"game": "R1-B2-1", "reason": "fog"}),
    ("void R1-B2-1 --reason absent", {"game": "R1-B2-1", "reason": "absent"}),
    *((f"result R1-{id} Cy", {"game": f"R1-{id}", "winner": "Cy"}) for id in ("B2-2", "B2-3", "B3-1", "B3-2")),
    ("withdraw Eddie --yes", {"player": "Eddie"}),
    ("remake R1-M1 --reason late --without Di --yes", {"game": "R1-M1", "reason": "late", "without": ["Di"]}),
    ("result R1-M1 Bo", {"game": "R1-M1", "winner": "Bo"}),
    ("close --yes", {}),
    (
        "correct R1-M1 Cy --reason slip --yes",
        {"game": "R1-M1", "outcome": "won Cy", "reason": "slip"},
        {"game": "R1-M1", "winner": "Cy", "reason": "slip"},
    ),
    ("bombard Cy --waive --yes", {"holder": "Cy", "waive": True}),
    ("undo --yes", {}),
    ("bombard Cy --draw --yes", {"holder": "Cy", "draw": True}),
    (
        "ruling Bo --give 2 --reason fair --yes",
        {"effect": "give", "player": "Bo", "territories": 2, "reason": "fair"},
        {"player": "Bo", "give": 2, "reason": "fair"},
    ),
    ("open", {}),
    ("ignore 77", {"number": 77}, {"numbers": [77]}),
    *((f"withdraw {name} --yes", {"player": name}) for name in ("Ann", "Bo", "Di")),
    ("close --yes", {}),
]

READS_A_FILE = "It is for a file; a program sends its parts one by one."
ASKS_THE_SITE = "It asks the site, which a program does with the terminal's command and its JSON."
LEFT_OUT = {
    "terminal": {
        c.Settle: "It is `link --proposed`.",
        c.PlayByChance: "`demo` plays a whole tournament.",
        c.ChooseOwnTarget: "It is a player's own.",
    },
    "forms": {
        c.TakeOver: "It has a page outside the console, which also creates the tournament.",
        c.ChooseOwnTarget: "It is on a player's private page.",
        RecordCheck: "Its form fetches first, and then executes it.",
    },
    "api": {
        c.SetOptions: "It can name a folder on the server.",
        c.TakeOver: READS_A_FILE,
        c.RecordResults: READS_A_FILE,
        c.ChooseOwnTarget: "It is a player's own.",
        c.PlayByChance: "Practice is for people.",
        RecordSync: ASKS_THE_SITE,
        RecordCheck: ASKS_THE_SITE,
    },
}


def signed_up(slug):
    return stored(Table().do(mg.sign_up, [mg.Entrant(name, 1700, True) for name in names(5)]), slug=slug)


def by_form(client, verb, form):
    address = f"/t/forms/console/do/{verb}/"
    reply = client.post(address, form)
    if "?preview=" in reply.get("Location", ""):
        reply = client.get(reply["Location"])
        hidden = re.findall(
            r'type="hidden" name="([^"]+)" value="([^"]*)"', reply.text.partition("<main")[2].partition("</form>")[0]
        )
        reply = client.post(address, {name: html.unescape(value) for name, value in hidden})
    assert reply.status_code == 302, verb


def by_api(token, verb, body, query=""):
    client = Client(headers={"host": "127.0.0.1", "authorization": f"Bearer {tokens.text_of(token)}"})
    return client.post(f"/api/v1/tournaments/api/commands/{verb}{query}", json.dumps(body), "application/json")


@pytest.mark.slow
def test_the_same_eventful_tournament_gives_the_same_log_through_all_three(cli):
    saved = [signed_up(slug) for slug in ("terminal", "forms", "api")]
    browser, token = Client(headers={"host": "127.0.0.1"}), tokens.api_token(find("api"), owner(), every_command=True)
    browser.force_login(owner())
    for line, *values in STORY:
        verb, *words = shlex.split(line)
        cli(verb, *words, "-t", "terminal")
        by_form(browser, verb, values[0])
        reply = by_api(token, verb, values[-1]).json()
        assert reply["preview"] == ("--yes" in words), line
        if reply["preview"]:
            reply = by_api(token, verb, values[-1], f"?position={reply['position']}").json()
        assert reply["changed"], line
    terminal, forms, by_program = ([replace(action, at=None, by="") for action in each.load().log] for each in saved)
    assert terminal == forms == by_program
    t = saved[0].load().t
    assert (len(terminal), t.name_of(t.winner), audit(terminal)) == (2 + len(STORY), "Cy", None)


@pytest.mark.parametrize("front_end", LEFT_OUT)
def test_every_command_is_in_every_front_end_or_left_out_for_a_reason(front_end):
    register_commands()
    every = set(get_args(AnyCommand))
    verbs = typer.main.get_command(app).commands
    offered = {
        "terminal": {kind for kind in every if kind.verb in verbs} - {c.ChooseOwnTarget},
        "forms": {form.makes for form in FORMS.values()},
        "api": set(api.COMMANDS),
    }
    assert every - offered[front_end] == set(LEFT_OUT[front_end])


def test_every_command_value_can_be_executed():
    defined = {kind for name, kind in vars(c).items() if isinstance(kind, type) and "verb" in vars(kind)}
    assert defined <= set(get_args(AnyCommand))


def test_a_token_for_results_and_targets_runs_no_other_command_and_a_misspelt_field_is_refused(database):
    saved, row = signed_up("api"), find("api")
    narrow, wide = (tokens.api_token(row, owner(), every_command) for every_command in (False, True))
    assert by_api(narrow, "remove", {"player": "Ann"}).status_code == 403
    assert by_api(wide, "start", {"keep_ordre": True}, "?position=2").status_code == 422
    assert by_api(wide, "start", {}, "?position=1").status_code == 409
    assert by_api(wide, "edit", {"player": "Ann", "score": True}).status_code == 422
    odd = {"entrants": [], "answers": [{"question": "\ud800", "name": "Ann", "choice": "out"}]}
    assert by_api(wide, "signup", odd, "?position=2").status_code == 422
    assert saved.load().position == 2


@pytest.mark.parametrize(
    "command",
    [
        c.RecordResult("R1-B1", "O'Neil $5", forfeit=True),
        c.Correct("R1-M1", clear=True, reason="a slip"),
        c.Remake("R1-M1", reason="late", without=("A b", "C")),
        c.Bombard("-Maximus-", draw=True),
        c.Accept((5, 6)),
        c.Replace("Ann", "Bo", premium=False, waiver="why"),
        c.Ruling("Bo", return_with=2, reason="why"),
        c.Ruling("Bo", give=1, reason="why"),
    ],
)
def test_a_suggested_line_runs_the_command_that_it_was_made_from(cli, monkeypatch, command):
    ran = []
    for runner in ("rounds.run", "corrections.run", "site.run", "players.run"):
        monkeypatch.setattr(f"middleground.cli.{runner}", lambda command, *_: ran.append(command))
    cli(*shlex.split(command_line(command)))
    assert ran == [command]
