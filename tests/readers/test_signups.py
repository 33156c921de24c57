from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from middleground.engine.errors import BadInput, Refusal
from middleground.engine.model.player import Entrant
from middleground.engine.text import clean_name, name_key
from middleground.readers.signups import Doubt, SignupList, read_signups

FOLDER = Path(__file__).parent / "signups"
SAMPLES = sorted(path for path in FOLDER.rglob("*.*") if path.suffix in (".txt", ".csv", ".xlsx"))
CLEAN = [
    *["at-mentions", "dash-leaders-short", "group-headings", "marker-with-no-space", "membership-and-reserves"],
    *["name-with-a-small-word", "numbered-under-prose", "player-tags-with-notes", "print-view-run-together"],
    *["reserves-heading-with-remark", "settings-in-spoiler"],
]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def expected_of(sample):
    players, _, reserves = sample.with_suffix(".expected").read_text(encoding="utf-8").partition("-- reserves\n")
    return [(name, False) for name in players.splitlines()] + [(name, True) for name in reserves.splitlines()]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_enters_nobody_else_and_offers_everyone(sample):
    columns = {"name": "1"} if sample.stem == "own-column-headings" else {}
    read = read_signups(sample.read_bytes(), columns, team_size=2 if sample.parent.name == "teams" else 1)
    entered = {(" | ".join(each.names), each.reserve) for each in read.candidates if not each.doubt}
    offered = {" | ".join(each.names) for each in read.candidates}.union(*(each.others for each in read.candidates))
    assert entered <= set(expected_of(sample))
    assert {name for name, _ in expected_of(sample)} <= offered


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", " \n\n")])
def test_a_clean_list_gives_its_names_and_no_doubt(name, encoding, newline):
    sample = FOLDER / f"{name}.txt"
    read = read_signups(sample.read_text(encoding="utf-8").replace("\n", newline).encode(encoding))
    assert [(each.name, each.reserve) for each in read.entrants] == expected_of(sample)
    assert read.doubts == ()


def test_a_pattern_is_one_question():
    (doubt,) = read_signups((FOLDER / "player-in-brackets.txt").read_bytes()).doubts
    assert doubt.lines == (1, 2, 3)


def test_nothing_reads_as_nobody():
    assert read_signups(b"") == read_signups(b" \n\n") == SignupList()


def test_a_repeated_player_keeps_the_first_spelling_and_gains_details():
    read = read_signups(b"1. Brass Kettle (1712)\n2. brass  kettle - Premium")
    assert (read.entrants, read.doubts) == ((Entrant("Brass Kettle", 1712, True),), ())


def test_a_repeated_player_whose_details_disagree_is_a_doubt():
    read = read_signups(b"1. zorq (1712)\n2. Zorq (1500)")
    assert [(each.name, each.entrant.score, each.choice) for each in read.candidates] == [("zorq", 1712, "entered")]
    reason = "Line 2 has this player with another score or membership."
    assert read.doubts == (Doubt(1, "1. zorq (1712)", reason, "zorq", ("zorq",), (1, 2)),)


def rows(text, **answers):
    found = read_signups(text.encode(), **answers).candidates
    return [(each.name, each.choice, each.left, each.doubt is None) for each in found]


@pytest.mark.parametrize("line", ["2. [s]Bob[/s]", "[s]2. Bob[/s]", "Withdrawn: Bob"])
def test_a_player_who_left_is_out_and_marked(line):
    assert rows(f"1. Ann\n{line}")[:2] == [("Ann", "entered", False, True), ("Bob", "out", True, False)]


def test_a_player_struck_from_the_reserves_has_moved_up():
    assert rows("1. Ann\n2. Bob\nReserves:\n1. [s]Bob[/s]")[1] == ("Bob", "entered", False, True)


def test_a_doubt_keeps_its_line_s_details_and_offers_each_reading():
    read = read_signups(b"1. Ann\n2. Bob 1712 (P)\n3. Eve\n4. Flo")
    assert read.doubts[0].names == ("Bob 1712", "Bob")
    assert read.candidates[1].entrant.premium


def test_two_possible_lists_enter_nobody_and_each_is_asked_about_with_its_reserves():
    read = read_signups(b"Monday:\n1. Ann\n2. Bob\nReserves: Eve\n\nFriday:\n1. Cy\n2. Dee\nReserves: Flo")
    assert read.entrants == ()
    assert [doubt.names for doubt in read.doubts] == [("Ann", "Bob", "Eve"), ("Cy", "Dee", "Flo")]


@pytest.mark.parametrize("shape", ["Guest {}", "{0}. p{0}", "p{},1500,yes"])
@pytest.mark.slow
def test_two_thousand_names_are_read_and_one_more_is_refused(shape):
    lines = [shape.format(number) for number in range(1, 2002)]
    assert len(read_signups("\n".join(lines[:-1]).encode()).entrants) == 2000
    with pytest.raises(BadInput, match="2,000 names"):
        read_signups("\n".join(lines).encode())


@pytest.mark.parametrize("text", ["a " * 300_000, "a;b;" * 30_000], ids=["characters", "pieces"])
def test_a_paste_far_longer_than_any_list_is_refused(text):
    with pytest.raises(BadInput, match="Paste only the part"):
        read_signups(text.encode())


@pytest.mark.slow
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
    assert all(
        1 <= doubt.line <= text.count("\n") + 1 and doubt.text.replace("\n", "").isprintable() for doubt in read.doubts
    )


@seeded
@given(
    st.lists(st.from_regex(r"[0-9]{0,2}[qxzQ]{2}[._!*-]?[kK][0-9]{0,2}!?", fullmatch=True), min_size=1),
    st.sampled_from(["{name}", "{at}. {name}", "- {name}", "{at}.[player]{name}[/player]", "{name},1712,yes"]),
)
def test_names_come_back_as_they_were_listed(names, shape):
    names = list({name_key(name.split()[-1]): name for name in names}.values())
    text = "\n".join(shape.format(at=at, name=name) for at, name in enumerate(names, 1))
    assert [each.name for each in read_signups(text.encode()).entrants] == names


@seeded
@given(
    st.lists(st.sampled_from([*PIECES, " & ", "\nPostby Ann on Mon Jan 05, 2026 2:12 pm\n", "in"]), max_size=40),
    st.integers(1, 2),
)
def test_every_filled_line_gives_a_player_or_a_doubt_or_is_passed_over(pieces, size):
    text = "".join(pieces)
    try:
        read = read_signups(text.encode(), team_size=size)
    except Refusal:
        return
    filled = {number for number, line in enumerate(text.split("\n"), 1) if line.replace("\u200b", "").strip()}
    used = {line for each in read.candidates if not each.doubt for line in each.lines}
    used.update(*(doubt.lines for doubt in read.doubts))
    passed_over = {each.line for each in read.passed_over}
    assert filled <= used | passed_over
    assert not used & passed_over
