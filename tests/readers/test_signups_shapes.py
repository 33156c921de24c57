"""Pastes in shapes that the reader has no rule for, with invented names. The readings are model-labelled.

Each gives who really is signing up, with `=R` for a reserve. Any may be asked about; nobody else may be entered.
"""

import pytest

from middleground.readers.signups import UnknownColumns, read_signups
from tests.readers.test_signups_posts import page, printed

ALONE = {
    "ticks and crosses": ("Who has answered\n✅ orbo\n❌ Fenwick\n✅ tam_o", "orbo|tam_o"),
    "crosses after": ("1. orbo ✔\n2. Fenwick ✘\n3. tam_o ✔", "orbo|tam_o"),
    "check boxes": ("[x] orbo\n[ ] Fenwick\n[x] tam_o", "orbo|tam_o"),
    "yes and no": ("orbo - yes\nFenwick - no\ntam_o - yes\nLiss - yes", "orbo|tam_o|Liss"),
    "an unusual excuse": ("1. orbo\n2. Fenwick (had to bail)\n3. tam_o", "orbo|tam_o"),
    "a swap": ("1. orbo\n2. Fenwick > Liss\n3. tam_o", "orbo|Liss|tam_o"),
    "an excuse after a tag": ("1. [player]orbo[/player]\n2. [player]Fenwick[/player] gone fishing", "orbo"),
    "a tag after a remark": ("1. [player]orbo[/player]\n2. ex [player]Fenwick[/player]", "orbo"),
    "a hall of fame": ("Hall of fame\n1. [player]Eld[/player]\n2. [player]Yore[/player]\n\norbo\ntam_o", "orbo|tam_o"),
    "last season first": ("Last season\nPlayers:\n1. Eld\n2. Yore\n\nThis season\n1. orbo\n2. tam_o", "orbo|tam_o"),
    "a bench": ("1. orbo\n2. tam_o\nOn the bench\n3. Liss", "orbo|tam_o|Liss=R"),
    "a bench after a rule": ("1. orbo\n2. tam_o\n-----------\n3. Liss", "orbo|tam_o|Liss"),
    "German headings": ("Spieler:\n1. orbo\n2. tam_o\n\nErsatz:\n1. Liss", "orbo|tam_o|Liss=R"),
    "countries first": ("Peru: orbo\nChad: tam_o\nFiji: Liss", "orbo|tam_o|Liss"),
    "one country first": ("1. orbo\n2. tam_o\n3. Fiji - Liss", "orbo|tam_o|Liss"),
    "colours": ("Red = orbo\nBlue = tam_o", "orbo|tam_o"),
    "ranks without tags": ("1. Major orbo\n2. Cook Fenwick\n3. Liss", "orbo|Fenwick|Liss"),
    "a shared word": ("Player orbo\nPlayer Fenwick", "orbo|Fenwick"),
    "a shared clan": ("1. TSM Orbo\n2. TSM Fenwick\n3. TSM Liss", "Orbo|Fenwick|Liss"),
    "map pools": ("Players:\n1.\n2.\n\nPool A\nClassic\nHive\nPool B\nEurasia\nNordic", ""),
    "markdown": ("## Players\n1. **orbo**\n2. **tam_o**\n\n## Maps\n- Hive", "orbo|tam_o"),
    "a chat": ("[10:02] orbo: in\n[10:03] Fenwick: not me\n[10:09] tam_o: in", "orbo|tam_o"),
    "a chat by turns": ("orbo\nin\nFenwick\nnope\ntam_o\nin", "orbo|tam_o"),
    "an unknown forum": ("orbo said:\nin\n\nFenwick said:\nnope", "orbo"),
    "a print view by author": (
        "Author: orbo [ Mon Jan 05, 2026 2:12 pm ]\nPost subject: Re: Ring\nin\n"
        "Author: Fenwick [ Mon Jan 05, 2026 3:12 pm ]\nPost subject: Re: Ring\nnope",
        "orbo",
    ),
    "second thoughts in one post": (page(("orbo", "in"), ("Fenwick", "in\n\nEdit: scrap that")), "orbo"),
    "a struck yes": (page(("orbo", "in"), ("Fenwick", "[s]in[/s]")), "orbo"),
    "only a quotation": (page(("orbo", "in"), ("Fenwick", "[quote=orbo]in[/quote]")), "orbo"),
    "an answer on page two": (page(("Harold", "Yes"), ("orbo", "in")), "orbo"),
    "listed, and then leaving": (printed(("Harold", "Players:\n1. orbo\n2. Liss"), ("Liss", "life happened")), "orbo"),
    "a struck cell": ("| Player | Score |\n|--|--|\n| orbo | 1700 |\n| ~~Fenwick~~ | 1800 |", "orbo"),
    "a bracket": ("orbo v tam_o\nLiss v Fenwick", "orbo|tam_o|Liss|Fenwick"),
    "a footnote": ("1. orbo\n2. Fenwick *\n\n* has yet to confirm", "orbo"),
    "a footnote's star": ("1. orbo\n2. Fenwick*\n3. Liss\n\n* not confirmed yet", "orbo|Liss"),
    "news below": ("Players\n1. orbo\n2. Liss\n\nEdit: Liss has dropped out, Fen takes her place.", "orbo|Fen"),
    "tagged news below": ("Players\n1. orbo\n2. Liss\n\nSadly [player]Liss[/player] has had to go.", "orbo"),
    "news in small letters": ("1. orbo\n2. Liss\n\nliss has had to drop out this time.", "orbo"),
    "an excuse within a tally": (
        "1. [player]orbo[/player] 2 wins\n2. [player]Liss[/player] gone, 2 wins\n3. [player]Fen[/player] gone, 1 win",
        "orbo",
    ),
    "red for gone": (
        "Names in red are no longer with us.\n1. orbo\n2. [color=red]Fenwick[/color]\n3. Liss",
        "orbo|Liss",
    ),
}
TEAMS = {
    "a clan and a captain": ("1. Owls - orbo\n2. Bats - Liss", ""),
    "two open places": ("1. orbo & tam_o\n2. open & open", "orbo+tam_o"),
    "unnamed partners": ("1. orbo & tam_o\n2. Liss and a friend\n3. Fen + one more", "orbo+tam_o"),
    "news of a team": (
        "1. Owls: orbo & tam_o\n2. Bats: Liss & Fen\n\nThe Owls have had to drop out of it this time.",
        "Liss+Fen",
    ),
    "hosts": ("Run by Harold and Maud\n\n1. orbo & tam_o\n2. Liss & Fen", "orbo+tam_o|Liss+Fen"),
    "maps in pairs": ("Week 1: Hive & Classic\nWeek 2: Nordic & Eurasia", ""),
    "a team that left": ("1. orbo & tam_o\n2. Liss & Fen - gone", "orbo+tam_o"),
    "a change of partner": (page(("orbo", "in with Liss"), ("orbo", "Liss is busy, Fen steps up")), "orbo+Fen"),
    "a partner who won't": (page(("orbo", "in with Liss"), ("Liss", "news to me")), ""),
    "a listed team's member": (printed(("Hal", "Teams:\n1. orbo & Liss"), ("Liss", "swapping to Fen")), "Liss+Fen"),
}


@pytest.mark.parametrize(
    ("size", "text", "right"),
    [*((1, *each) for each in ALONE.values()), *((2, *each) for each in TEAMS.values())],
    ids=[*ALONE, *TEAMS],
)
def test_nobody_is_entered_wrongly_without_a_question(size, text, right):
    try:
        found = read_signups(text.encode(), team_size=size).candidates
    except UnknownColumns:
        found = ()  # that is a question too
    entered = {"+".join(each.names) + ("=R" if each.reserve else "") for each in found if not each.doubt}
    assert entered <= set(right.split("|"))


@pytest.mark.parametrize(
    "line",
    [
        *["{at}/ {name}", "{at}> {name}", "{at}= {name}", "{at}] {name}", "{at}_{name}", "{at}\ufe0f\u20e3 {name}"],
        *["{circled} {name}", "No. {at} {name}", "P{at}: {name}", "IN: {name}", "Entry {at} - {name}"],
        *["{at}. {name}.", "<li>{name}</li>", "{name}<br>"],
    ],
)
def test_what_begins_or_ends_every_line_is_no_part_of_a_name(line):
    names = ["orbo", "Brass Kettle", "tam_o"]
    text = "\n".join(line.format(at=at, circled="①②③"[at - 1], name=name) for at, name in enumerate(names, 1))
    assert [(each.name, each.doubt) for each in read_signups(text.encode()).candidates] == [(n, None) for n in names]


def test_a_full_stop_after_one_name_is_asked_about():
    found = read_signups(b"1. orbo\n2. Fenwick.\n3. Sammy Jr.").candidates
    assert [each.others for each in found if each.doubt] == [("Fenwick",)]


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("Team 1\nAnn\nBo\nTeam 2\nCy\nDi", ["", ""]),
        ("Red Owls\nAnn\nBo\n\nFoxes\nCy\nDi", ["Red Owls", "Foxes"]),
        ("Red Owls:\nAnn & Bo\nFoxes:\nCy & Di", ["Red Owls", "Foxes"]),
        ("1. Ann & Bo (Red Owls)\n2. Cy & Di (Foxes)", ["Red Owls", "Foxes"]),
    ],
)
def test_teams_in_one_unusual_pattern_are_one_question(text, called):
    found = read_signups(text.encode(), team_size=2).candidates
    assert [(each.names, each.team) for each in found] == [(("Ann", "Bo"), called[0]), (("Cy", "Di"), called[1])]
    (offer,) = {each.offer for each in found}
    assert offer


@pytest.mark.parametrize("heading", ["", "Players\n", "Signed up:\n"])
@pytest.mark.parametrize(
    "lines",
    [
        "1.\torbo\n2.\ttam_o\n3.\tLiss\n4.\tFen",
        "1\torbo\t1712\n2\ttam_o\t1650\n3\tLiss\t1800\n4\tFen\t1900",
        "1.\torbo\t3.\tLiss\n2.\ttam_o\t4.\tFen",
        "•\torbo\n•\ttam_o\n•\tLiss\n•\tFen",
        "a)\torbo\nb)\ttam_o\nc)\tLiss\nd)\tFen",
    ],
)
def test_a_marker_before_a_tab_is_not_the_name(heading, lines):
    read = read_signups((heading + lines).encode())
    assert ({each.name for each in read.entrants}, read.doubts) == ({"orbo", "tam_o", "Liss", "Fen"}, ())


def test_lettered_numbers_below_the_list_leave_it_certain():
    read = read_signups(b"Players\n1. orbo\n2. tam_o\nR1. Liss\nR2. Fen")
    assert [each.name for each in read.entrants] == ["orbo", "tam_o"]
    assert [each.name for each in read.candidates if each.doubt] == ["Liss", "Fen"]


def test_a_note_after_some_teams_is_not_offered_as_their_name():
    found = read_signups(b"1. Ann & Bo (withdrawn)\n2. Cy & Di (Quit)\n3. Ed & Flo", team_size=2).candidates
    assert [(each.team, each.said) for each in found] == [("", ("withdrawn",)), ("", ("Quit",)), ("", ())]
