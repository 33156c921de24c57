"""Input past a limit is refused with a message that names the limit."""

import pytest

import middleground as mg
from middleground.app.publishing.repository import read_repository
from tests.support.play import Table
from tests.support.stored import stored

LONG = "1" * 13


@pytest.mark.parametrize(
    ("words", "stdin", "limit"),
    [
        (["set", "--picture", f"https://images.example.org/{'a' * 500}.png"], "", "500 characters"),
        (["link", "R1-M1", LONG], "", "12 digits"),
        (["ignore", f"#{LONG}"], "", "12 digits"),
        (["result", LONG, "Ann"], "", "12 digits"),
        (["result", "R1-M1", "Ann", "--number", LONG], "", "to 999,999,999,999"),
        (["numbers", LONG], "", "12 digits"),
        (["numbers", "-"], f"14412345-{LONG}", "12 digits"),
        (["numbers", "-"], f"Tournament Game: Winter Ring - Round 1\n{LONG} Enter Game", "12 digits"),
        (["results", "-"], f"R1-M1,Ann,{LONG}", "12 digits"),
    ],
)
def test_in_a_round(cli, words, stdin, limit):
    stored(Table.seated(4).open())
    assert limit in cli(*words, stdin=stdin, code=1).err


def test_a_repositorys_address():
    with pytest.raises(mg.BadInput, match="500 characters"):
        read_repository(f"https://git.example.org/{'a' * 500}")


@pytest.mark.parametrize(
    ("text", "limit"),
    [("a " * 300_000, "500,000 characters"), ("[b]" * 40_001, "40,000 separators and tags"), ("★" * 400, "399")],
    ids=["characters", "tags", "symbols"],
)
def test_in_a_paste_of_sign_ups(cli, text, limit):
    stored(Table().do(mg.sign_up, [mg.Entrant("Ann")]))
    assert limit in cli("signup", "-", "--yes", stdin=text, code=1).err
