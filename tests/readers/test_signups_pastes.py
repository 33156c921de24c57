"""Pastes as forum users would post them, with invented names. The readings are model-labelled.

A reading lists the entrants, each with any score, P or F, and R for a reserve; then, after `?`, each doubt's line
and names.
"""

import pytest

from middleground.readers.signups import read_signups


def reading(text):
    read = read_signups(text.encode())
    entrants = []
    for each in read.entrants:
        marks = [each.score, {True: "P", False: "F"}.get(each.premium), each.reserve and "R"]
        entrants.append("=".join([each.name, *map(str, filter(None, marks))]))
    doubts = [f"{doubt.line}:{'/'.join(doubt.names)}" for doubt in read.doubts]
    return " ? ".join(["|".join(entrants), *doubts]).strip()


@pytest.mark.parametrize(
    "name",
    [
        *["=1+1", "+1up", "-dash-", "*star*", "R.V.", "m719!", "3/4luck1/4plan"],
        *["50 Cent", "2 Fast", "3.14pie", "12345", "007", "Agent 007", "Player 1", "Mr. Bean", "Zoë"],
        *["I Am Legend", "Team Rocket", "Jean-Luc", "O'Neil", "x_X_x", "山田"],
        *["FreeBird", "Premium Pete", "sub zero", "Sub-Zero", "[TSM]Bob", "P"],
        *[
            "<script>alert(1)</script>",
            "Will Power",
            "~~wave",
            "Victor",
            "Ann F",
            "Count",
            "Free Willy",
            "=SUM(A1)",
            "Max",
        ],
    ],
)
@pytest.mark.parametrize("shape", ["{}\nzorq\ntolva", "zorq\n{}\ntolva", "1. zorq\n2. {}", "zorq,,\n{},1500,"])
def test_an_odd_name_is_just_a_name(name, shape):
    read = read_signups(shape.format(name).encode())
    assert name in [each.name for each in read.entrants]
    assert read.doubts == ()


@pytest.mark.parametrize(
    "mark",
    [
        *["{}. ", "{}.", "{}) ", "{})", "{} - ", "{}-", "{}: ", "{} ", "0{} ", "{}\t", "#{} ", "({}) ", "[{}] "],
        *["{}.) ", "- ", "-", "* ", "*", "• ", "•", "[*]", "    {}. ", "[b]{}.[/b] ", "{}.\u00a0", "{}. 7. "],
    ],
)
def test_numbers_and_bullets_are_not_part_of_the_name(mark):
    lines = [mark.format(at) + name for at, name in enumerate(["zorq", "Brass Kettle", "3/4luck"], 1)]
    assert reading("\n".join(lines)) == "zorq|Brass Kettle|3/4luck"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("zorq (1712)", "zorq=1712"),
        ("zorq(1712)", "zorq=1712"),
        ("zorq - 1,712 - Premium", "zorq=1712=P"),
        ("zorq – 1.712 pts", "zorq=1712"),
        ("zorq, 1712, F", "zorq=1712=F"),
        ("zorq 1712 premium", "? 2:zorq 1712 premium/zorq"),
        ("zorq [P]", "zorq=P"),
        ("zorq (not premium)", "zorq=F"),
        ("zorq: score 1 712", "zorq=1712"),
        ("zorq\t1712\tFreemium", "zorq=1712=F"),
        ("zorq (Major, 2105)", "zorq=2105"),
        ("zorq (1st reserve)", "zorq=R"),
        ("zorq - away until 12/25, back soon", "zorq"),
        ("zorq - joined 2019", "zorq"),
        ("zorq (12/25/2020)", "? 2:zorq"),
        ("zorq (3)", "zorq"),
        ("zorq <- that's me", "? 2:zorq/that's me"),
        ("zorq ✓", "zorq"),
        ("[color=#FF0000][b]zorq[/b][/color] - confirmed", "? 2:zorq"),
        ("[player][b]zorq[/b][/player] 1712 P", "zorq=1712=P"),
        ("Major [player]zorq[/player]", "zorq"),
        ("[url=https://example.org/memberlist.php?mode=viewprofile&u=7]zorq[/url] won twice", "? 2:zorq/won twice"),
        ("[player]zorq", "zorq"),
        ("zorq - withdrew", "? 2:zorq"),
        ("zorq (maybe)", "? 2:zorq"),
        ("zorq?", "? 2:zorq?/zorq"),
        ("zorq - OUT", "? 2:zorq"),
        ("zorq, dropped out", "? 2:zorq"),
        ("zorq (replaced by virelsa)", "? 2:zorq"),
        ("zorq -> virelsa", "? 2:zorq/virelsa"),
        ("zorq - happy to be a reserve", "? 2:zorq"),
        ("zorq is away until Monday", "? 2:zorq is away until Monday/zorq"),
        ("zorq confirmed", "? 2:zorq confirmed/zorq"),
        ("zorq 1712", "? 2:zorq 1712/zorq"),
        ("@zorq", "zorq"),
        ("zorq (1712) (1500)", "? 2:zorq"),
        ("zorq, Canada", "? 2:zorq/Canada"),
        ("Salt and Pepper", "? 2:Salt and Pepper/and Pepper/Salt"),
        ("[player]zorq[/player] (invited by [player]virelsa[/player])", "? 2:zorq/invited by/virelsa"),
        ("[s]zorq[/s]", "? 2:zorq"),
        ("~~zorq~~", "? 2:zorq"),
        ("z\u0336o\u0336r\u0336q\u0336", "? 2:zorq"),
        ("[strike][player]zorq[/player][/strike] [player]virelsa[/player]", "? 2:virelsa ? 2:zorq/virelsa"),
        ("[s]zorq[/s] replaced by virelsa", "? 2:replaced by virelsa ? 2:zorq"),
        ("[s]zorq[/s] deadbeat", "? 2:deadbeat ? 2:zorq/deadbeat"),
        ("[s]zorq[/s] (1712)", "? 2:zorq"),
        ("z" * 65, "? 2:"),
        ("zo\x07rq", "? 2:"),
        ("zo\ufffdrq", "? 2:zo\ufffdrq"),
    ],
)
def test_what_stands_beside_a_name_is_a_detail_a_note_or_a_doubt(line, expected):
    assert reading(f"1. tolva\n2. {line}") == "tolva" + (" " if expected[0] == "?" else "|") + expected


PASTES = {
    "commas": ("Ann, Bob Ross, Cy and Dee.", "Ann|Bob Ross|Cy|Dee"),
    "names after a heading": ("Players so far: Ann, Bob; Cy\nReserves: Dee / Eve", "Ann|Bob|Cy|Dee=R|Eve=R"),
    "scores in a row": ("Ann (1,712), Bob (1500, F), Cy", "Ann=1712|Bob=1500=F|Cy"),
    "tags in a row": ("[player]Ann[/player], [player]Bob[/player] and [player]Cy[/player]", "Ann|Bob|Cy"),
    "numbers in a row": ("1. Ann 2. Bob Ross 3. Cy", "Ann|Bob Ross|Cy"),
    "two columns": ("1. Ann      3. Cy\n2. Bob      4.", "Ann|Cy|Bob"),
    "hyphens around neighbours": ("-Ann- - 1712\n-Bob- - 1500", "-Ann-=1712|-Bob-=1500"),
    "a list tag": ("[list=1][*]Ann[*]Bob\n[*]Cy[/list]", "Ann|Bob|Cy"),
    "empty slots": ("1. Ann\n2. Bob\n3.\n4. open\n5. ---\n6. TBD\n7\n8. [player][/player]", "Ann|Bob"),
    "a gap in the numbers": ("1.Ann\n2.Bob\n5.Cy\n9.Dee", "Ann|Bob|Cy|Dee"),
    "numeric names": ("1001\n1002\n1003", "1001|1002|1003"),
    "bare scores": ("Ann 1712\nBob Ross 980\nCy", "Ann=1712|Bob Ross=980|Cy"),
    "reserves": ("[b]Players (2/16)[/b]\n1. Ann\n2. Bob\n\n[u]Reserves[/u]\nCy\nDee", "Ann|Bob|Cy=R|Dee=R"),
    "a waiting list": ("Ann\nBob\n--- Waiting list ---\nCy", "Ann|Bob|Cy=R"),
    "a list on its heading's line": ("Players: 1. Ann\n2. Bob\nReserves: 1. Cy\n2. Dee", "Ann|Bob|Cy=R|Dee=R"),
    "labelled seats": ("Player 1: Ann\nPlayer 2: Bob", "Ann|Bob"),
    "a count of players": ("Players: 16\n1. Ann", "Ann"),
    "a rule about reserves": ("Reserves will be used if someone misses an invite.\n1. Ann", "Ann"),
    "a rule below a title": (
        "Winter Ring\nAnyone who is late will be replaced by a reserve.\n1. Ann",
        "Ann ? 1:Winter Ring",
    ),
    "no reserves": ("1. Ann\nReserves: none yet", "Ann"),
    "reserves end with their spoiler": ("[spoiler=Reserves]Cy[/spoiler]\n1. Ann", "Cy=R|Ann"),
    "withdrawals": ("1. Ann\n\nDropped out:\n- Bob", "Ann ? 4:Bob"),
    "numbered rules": ("Rules:\n1. No Spoils\n\nPlayers:\n1. Ann", "Ann"),
    "a title above a heading": ("Winter Ring\nPlayers:\nAnn", "Ann ? 1:Winter Ring"),
    "a late request": ("1. Ann\nPlease add virelsa as well, he sent me a message.", "Ann"),
    "a tag in a sentence": ("Thanks to [player]Bob[/player] for the idea!\n1. Ann", "Ann ? 1:Bob"),
    "a tag that opens a sentence": ("1. Ann\n[player]Bob[/player] is running this with me.", "Ann ? 2:Bob"),
    "a strike over lines": ("1. Ann\n[s]2. Bob\n3. Cy[/s]\n4. Dee", "Ann|Dee ? 2:Bob ? 3:Cy"),
    "replies": (
        "Re: Winter Ring\nby zorq » Mon Mar 02, 2020 9:14 pm\nin please\nPosts: 412\nLieutenant",
        "zorq",
    ),
    "quoted names": ('"name"\n"Ann"\n"Ross, Bob"', "Ann|Ross, Bob"),
    "names after their labels": ("Name: Ann\nName: Bob", "Ann|Bob"),
}


@pytest.mark.parametrize(("text", "expected"), PASTES.values(), ids=PASTES)
def test_a_paste_is_read_as_its_author_meant_it(text, expected):
    assert reading(text) == expected


def test_a_post_header_costs_neither_the_reserves_nor_a_doubt_about_its_entered_author():
    found = read_signups("by Ann » Mon Dec 21, 2026 4:12 pm\n1. Ann\n2. Bo\n\nReserves: Ed, Flo".encode())
    assert [(each.name, each.reserve) for each in found.entrants] == [
        ("Ann", False),
        ("Bo", False),
        ("Ed", True),
        ("Flo", True),
    ]
    assert found.doubts == ()


# These can be read in more than one way. Each is given with all that may be entered unasked.
UNSURE = {
    "pairings": ("Round 1\nAnn vs Bob\nCy vs. Dee", "Ann|Bob|Cy|Dee"),
    "scores with commas": ("Ann 1,712\nBob - 2,050", "Ann=1712|Bob=2050"),
    "aligned columns": ("[code]Name      Score\nAnn       1712\nBob Ross  1500[/code]", "Ann=1712|Bob Ross=1500"),
    "reserves in words": ("1. Ann\nThese are the reserves in case someone is late:\n1. Bob", "Ann|Bob=R"),
    "reserves in a sentence": ("1. Ann\nThe following will be our reserves.\n1. Bob", "Ann|Bob=R"),
    "a mention of reserves": ("I will take 16 players and a few reserves:\n1. Ann", "Ann"),
    "numbered reserves": ("1. Ann\nReserve 1: Bob\nReserve 2 - Cy", "Ann|Bob=R|Cy=R"),
    "a sentence as a label": ("Sign-ups: reply below to enter\n1. Ann", "Ann"),
    "facts as bullets": ("- 16 players\n- No spoils, chained, fog\n\nPlayers:\n1. Ann", "Ann"),
    "a title with a comma": ("Winter Ring, spring edition\n\nAnn\nBob", "Ann|Bob"),
    "a score before the name": ("Ann, Bob\n1712, Cy, Dee", ""),
    "a bullet under a name": ("1. Ann\n  - European evenings\n2. Bob", "Ann|Bob"),
    "a remark after a quoted list": ("[quote=Al]1. Ann\n2. Bob[/quote]\nsounds fun", "Ann|Bob"),
    "names parted by spaces": ("ann1 bob2 cy33", ""),
    "a name like a detail": ("Ann, Bob, Major, Cy", "Ann|Bob|Cy"),
    "two words to a line": ("Ann, Canada\nBob, Spain", "Ann|Bob"),
    "a spoiler within the reserves": ("1. Ann\nReserves:\n[spoiler=click]\n1. Cy\n[/spoiler]", "Ann|Cy=R"),
    "membership headings": ("Premium:\nAnn\nFreemium:\nBob", "Ann=P|Bob=F"),
    "settings": ("Map: Random\nDeadline: Friday\n1. Ann", "Ann"),
    "a randomiser": (
        "List Randomizer\nThere were 2 items in your list. Here they are in random order:\n\n  1. Bob\n  2. Ann\n"
        "IP: 192.0.2.7\nTimestamp: 2020-03-01 18:02:11 UTC\nYou have randomized this list 3 times.",
        "Bob|Ann",
    ),
    "a randomiser without its numbers": (
        "There were 2 items in your list. Here they are in random order:\nBob\nAnn\nTimestamp: 2020-03-01",
        "Bob|Ann",
    ),
    "prose around a plain list": (
        "Hi all, here is the list as it stands today.\n\nAnn\nBob\n\nGames will go out on Friday, so be ready.",
        "Ann|Bob",
    ),
    "a score unlike the numbers": ("Ann 3\nBo 1\nCy 2\nBlade 2049", "Ann|Bo|Cy"),
    "a remark under a plain list": ("Ann\nBo\nLast updated Monday", "Ann|Bo"),
    "a plain list in two parts": ("Ann\nBo\nCy\n\nDi\nEd\nFlo", "Ann|Bo|Cy|Di|Ed|Flo"),
    "a title": ("Winter Ring\n\nAnn\nBob", "Ann|Bob"),
    "a title that says so": ("Winter Ring sign-ups\nAnn\nBob", "Ann|Bob"),
    "a bold title": ("[b]Winter Ring[/b]\nAnn\nBob", "Ann|Bob"),
    "a farewell": ("Ann\nBob\nGood luck everyone!", "Ann|Bob"),
    "a name without its number": ("1. Ann\nBob\n2. Cy\nDee", "Ann|Cy"),
    "a name like a heading": ("Ann\nGames\nBob\nNotes\nCy", "Ann|Bob"),
    "a name with a heading's word": ("- Ann\nPool Shark\n- Bob", "Ann|Bob"),
    "a name in a sentence": ("1. Ann\nI have had a message from drell81 about a seat.", "Ann"),
    "a quoted list": ('[quote="Bob"]Players:\n1. Ann\n2. Bob[/quote]', "Ann|Bob"),
    "a list after its quotation": ("[quote=Bob]1. Ann\n2. Bob[/quote]\n1. Ann\n2. Cy", "Ann|Cy"),
    "a quotation by arrows": ("> 1. Bob\n1. Ann", "Ann"),
    "a player named like a label": ("Seed: 1712\nAnn: 1500", "Ann=1500"),
}


@pytest.mark.parametrize(("text", "allowed"), UNSURE.values(), ids=UNSURE)
def test_what_is_unsure_is_not_entered(text, allowed):
    entered = reading(text).partition("?")[0].strip()
    assert set(filter(None, entered.split("|"))) <= set(allowed.split("|"))
