import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from middleground.engine.errors import BadInput, Refusal
from middleground.engine.model.player import Entrant
from middleground.engine.text import clean_name, name_key
from middleground.readers.signups import ALL_BLOCKS, Doubt, SignupList, read_signups

SAMPLES = sorted((Path(__file__).parent / "signups").glob("*.txt"))
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", " \n\n")])
def test_a_list_from_the_forum_gives_its_names_and_no_doubt(sample, encoding, newline):
    players, _, reserves = sample.with_suffix(".expected").read_text(encoding="utf-8").partition("-- reserves\n")
    read = read_signups(sample.read_text(encoding="utf-8").replace("\n", newline).encode(encoding))
    assert [each.name for each in read.entrants if not each.reserve] == players.splitlines()
    assert [each.name for each in read.entrants if each.reserve] == reserves.splitlines()
    assert read.doubts == ()


def test_nothing_reads_as_nobody():
    assert read_signups(b"") == read_signups(b" \n\n") == SignupList()


def test_a_repeated_player_keeps_the_first_spelling_and_gains_details():
    read = read_signups(b"1. Brass Kettle (1712)\n2. brass  KETTLE - Premium")
    assert (read.entrants, read.doubts) == ((Entrant("Brass Kettle", 1712, True),), ())


def test_a_repeated_player_whose_details_disagree_is_a_doubt():
    read = read_signups(b"1. zorq (1712)\n2. Zorq (1500)")
    assert [(each.name, each.entrant.score, each.choice) for each in read.candidates] == [("zorq", 1712, "entered")]
    reason = "Line 2 has this player with another score."
    assert read.doubts == (Doubt(1, "1. zorq (1712)", reason, "zorq", ("zorq",)),)


def rows(text, **answers):
    found = read_signups(text.encode(), **answers).candidates
    return [(each.name, each.choice, each.left, each.doubt is None) for each in found]


@pytest.mark.parametrize(
    "line", ["2. [s]Bob[/s]", "[s]2. Bob[/s]", "2. Bob (withdrew)", "2. Bob withdrew", "Withdrawn: Bob"]
)
def test_a_player_who_left_is_out_and_marked(line):
    assert rows(f"1. Ann\n{line}")[:2] == [("Ann", "entered", False, True), ("Bob", "out", True, False)]


def test_a_player_who_moved_between_the_lists_has_not_left():
    assert rows("1. [s]Ann[/s]\n2. Bob\nReserves:\n1. [s]Bob[/s]\n2. Ann") == [
        ("Bob", "entered", False, True),
        ("Ann", "reserve", False, True),
    ]


def test_a_doubt_keeps_its_line_s_details_and_offers_each_reading():
    read = read_signups(b"1. Ann\n2. Bob 1712 (P)\n3. Cy & Dee\n4. Eve\n5. Flo")
    assert [doubt.names for doubt in read.doubts] == [("Bob", "Bob 1712"), ("Cy", "Dee", "Cy & Dee")]
    assert (read.candidates[1].entrant.score, read.candidates[1].entrant.premium) == (1712, True)


TWO_LISTS = "Monday:\n1. Ann\n2. Bob\nReserves: Eve\n\nFriday:\n1. Cy\n2. Dee\nReserves: Flo"


def test_two_possible_lists_enter_nobody_and_make_one_question():
    read = read_signups(TWO_LISTS.encode())
    assert (read.candidates, len(read.doubts)) == ((), 1)
    described = [(each.line, each.heading, each.names) for each in read.blocks]
    assert described == [(2, "Monday:", ("Ann", "Bob")), (7, "Friday:", ("Cy", "Dee"))]


@pytest.mark.parametrize(
    ("block", "names"), [(1, "Ann Bob Eve"), (2, "Cy Dee Flo"), (ALL_BLOCKS, "Ann Bob Eve Cy Dee Flo")]
)
def test_the_chosen_list_comes_with_its_own_reserves(block, names):
    read = read_signups(TWO_LISTS.encode(), block=block)
    assert ([each.name for each in read.entrants], read.doubts) == (names.split(), ())


def test_a_list_that_is_not_there_is_refused():
    with pytest.raises(BadInput, match="2 possible lists"):
        read_signups(TWO_LISTS.encode(), block=3)


@pytest.mark.parametrize("shape", ["Guest {}", "{0}. p{0}", "p{},1500,yes"])
def test_two_thousand_names_are_read_and_one_more_is_refused(shape):
    lines = [shape.format(number) for number in range(1, 2002)]
    assert len(read_signups("\n".join(lines[:-1]).encode()).entrants) == 2000
    with pytest.raises(BadInput, match="2,000 names"):
        read_signups("\n".join(lines).encode())


@pytest.mark.parametrize("text", ["a " * 300_000, "a;b;" * 30_000], ids=["characters", "pieces"])
def test_a_paste_far_longer_than_any_list_is_refused(text):
    with pytest.raises(BadInput, match="Paste only the part"):
        read_signups(text.encode())


def test_endless_repeats_are_refused():
    with pytest.raises(BadInput, match="6,000 names, repeats and unclear lines"):
        read_signups(b"zorq,1712\n" * 6001)


PIECES = [
    *[
        "zorq",
        "Brass Kettle",
        "1.",
        "2)",
        "1,712",
        "Premium",
        "Reserves",
        "name",
        "score",
        "sep=",
        "is",
        "a",
        "by x » ",
        "é",
        "\x07",
    ],
    *["[player]", "[/player]", "[s]", "[/s]", "[quote]", "[/quote]", "[spoiler=x]", "[/spoiler]", "[*]", "[b]"],
    *' ,;:\t\n\n\n"()-|\u200b\u0336',
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_clean_distinct_names_and_doubts_on_real_lines_or_a_refusal(text):
    try:
        read = read_signups(text.encode())
    except Refusal as refusal:
        assert refusal.message.startswith("Line ")
        return
    names = [each.name for each in read.entrants]
    assert names == list(map(clean_name, names))
    assert len(set(map(name_key, names))) == len(names)
    assert all(1 <= doubt.line <= text.count("\n") + 1 and doubt.text.isprintable() for doubt in read.doubts)


@seeded
@given(
    st.lists(st.from_regex(r"[0-9]{0,2}[qxzQ]{2}[._/!*-]?[ ]?[kK][0-9]{0,2}[!*.]?", fullmatch=True), min_size=1),
    st.sampled_from(["{name}", "{at}. {name}", "- {name}", "{at}.[player]{name}[/player]", "{name},1712,yes"]),
)
def test_names_come_back_as_they_were_listed(names, shape):
    # `a- b` is a name with a note, and `a_ b1` may be two names: those are doubts, as is a shared last word.
    names = [name for name in names if not re.search(r"[-.] |_ k\d", name)]
    names = list({name_key(name.split()[-1]): name for name in names}.values())
    text = "\n".join(shape.format(at=at, name=name) for at, name in enumerate(names, 1))
    assert [each.name for each in read_signups(text.encode()).entrants] == names
