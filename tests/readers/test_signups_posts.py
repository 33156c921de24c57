"""Whole posts, threads and sheets, with invented names. The readings are model-labelled.

Each gives who is signing up (`=R` for a reserve) and, after `?`, who must be asked about. No other name may be entered.
"""

import pytest

from middleground.readers.signups import read_signups


def page(*posts):
    """Replies as they are copied from the forum's page."""
    return "Board index ‹ Tournaments\nWinter Ring sign-ups\nPost a reply\nSearch this topic…\n" + "".join(
        f"Re: Winter Ring\nPostby {name} on Mon Jan 05, 2026 2:{at:02} pm\n\n{message}\nUser avatar\nMajor {name}\n"
        "Posts: 12\nJoined: Sat Mar 03, 2012 9:40 am\nLocation: Leeds\nTop\n"
        for at, (name, message) in enumerate(posts)
    )


def printed(*posts):
    """A thread's print view, whose first post is the organiser's."""
    return "Conquer Club\nWinter Ring\nPage 1 of 1\n" + "".join(
        f"{'Re: ' if at else ''}Winter Ring\nPosted: Mon Jan 05, 2026 2:{at:02} pm\nby {name}\n{message}\n"
        for at, (name, message) in enumerate(posts)
    )


POSTS = {
    "letters": ("Entered so far\na) quill7\nb) Oak Tree\nc) mira", "quill7|Oak Tree|mira"),
    "roman numbers": ("i. quill7\nii. Oak Tree\niii. mira\niv. dov", "quill7|Oak Tree|mira|dov"),
    "lettered reserves": ("1. quill7\n2. mira\nR1. dov\nR2. Oak Tree", "quill7|mira|dov=R|Oak Tree=R"),
    "dot leaders": ("quill7........1500\nOak Tree......2210\nmira..........980", "quill7|Oak Tree|mira"),
    "numbers run on": ("Players: 1) quill7 2) Oak Tree 3) mira", "quill7|Oak Tree|mira"),
    "arrows": ("We have:\n=> quill7\n=> Oak Tree\n=> mira\n\nSee you Friday.", "quill7|Oak Tree|mira"),
    "a shared note": ("quill7 confirmed\nOak Tree confirmed\nmira confirmed\ndov", "quill7|Oak Tree|mira|dov"),
    "records": ("1. quill7 2-0\n2. Oak Tree 1-1\n3. mira 0-2", "quill7|Oak Tree|mira"),
    "numbered rules first": (
        "[b]How it works[/b]\n1. Everyone gets ten territories.\n2. Join within 48 hours\n3. No secret diplomacy\n\n"
        "1. quill7\n2. mira",
        "quill7|mira",
    ),
    "maps after the list": ("1. quill7\n2. mira\n\nMap pool:\n1. Classic\n2. Eurasia\n3. Hive", "quill7|mira"),
    "past winners": (
        "[u]Past winners[/u]\n2023 [player]olden[/player]\n2024 [player]elder[/player]\n\n[u]Field[/u]\n"
        "1. [player]quill7[/player]\n2. [player]mira[/player]",
        "quill7|mira",
    ),
    "a signed post": ("Players\nquill7\nmira\n\nCheers,\nHarold", "quill7|mira"),
    "settings without a heading": ("Terminator\nEscalating\nFoggy\n\nquill7\nOak Tree\nmira", "quill7|Oak Tree|mira"),
    "maps by round": ("Round 1: Classic\nRound 2: Hive\n\nSigned up (2/16):\n- quill7\n- mira", "quill7|mira"),
    "wrapped commas": ("In so far: quill7, Oak Tree, mira,\ndov, kess", "quill7|Oak Tree|mira|dov|kess"),
    "countries": ("1. quill7 (Canada)\n2. mira - Spain\n3. dov [UK]", "quill7|mira|dov"),
    "mentions in a row": ("@quill7 @mira @dov", "quill7|mira|dov"),
    "reserves with a remark": ("1. quill7\n\nReserves (first come, first served)\nmira\ndov", "quill7|mira=R|dov=R"),
    "a remark under reserves": ("1. quill7\nWaiting list:\nI will call on these in order\n1. mira", "quill7|mira=R"),
    "pools on a line each": ("Group A: quill7, mira\nGroup B: dov, Oak Tree", "quill7|mira|dov|Oak Tree"),
    "numbers in fours": ("1. quill7\n2. mira\n\n3. dov\n4. kess\n\n5.\n6.", "quill7|mira|dov|kess"),
    "a list and its games": (
        "Players:\nquill7\nmira\n\nRound 1\n[game]123456[/game] quill7 vs mira\nGame 123457",
        "quill7|mira",
    ),
    "bold names": ("[b]quill7[/b]\n[b]Oak Tree[/b]\n[b]mira[/b]", "quill7|Oak Tree|mira"),
    "invitations": ("Confirmed:\nquill7\nmira\n\nInvited, no answer yet:\ndov\nkess", "quill7|mira ? dov|kess"),
    "no list yet": ("[b]Settings[/b]\nClassic\nFog\n\n[b]Players[/b]\n1.\n2.\n3.\n\nGood luck", ""),
    "ranks": ("1. Major [player]quill7[/player] 2100\n2. Cook [player]mira[/player] 700", "quill7|mira"),
    "seats": ("Seat 1 - quill7\nSeat 2 - Oak Tree\nSeat 3 - open", "quill7|Oak Tree"),
    "facts": ("Host: Harold\nEntry: free\nStart: March\n\nquill7\nmira", "quill7|mira"),
    "yeses": (
        page(("quill7", "I'm in"), ("mira", "Sounds fun, sign me up"), ("dov", "IN!!"), ("kess", "Is fog on?")),
        "quill7|mira|dov ? kess",
    ),
    "a change of mind": (
        page(("quill7", "in"), ("mira", "in pls"), ("quill7", "Sorry, have to pull out"), ("mira", "bump")),
        "mira ? quill7",
    ),
    "signatures": (
        page(("quill7", "Nice idea\nI'm in the top 100"), ("mira", "in\nHighest score: 2400\n1. Alpha\n2. Beta")),
        "mira ? quill7",
    ),
    "a quoted yes": (
        page(("quill7", "Count me in"), ("mira", "quill7 wrote:Count me in\n\nYou always lose these")),
        "quill7 ? mira",
    ),
    "a print view": (
        printed(("Harold", "Welcome!\nPlayers:\n1. quill7\n2."), ("quill7", "in"), ("mira", "reserve please")),
        "quill7|mira=R ? Harold",
    ),
    "squares": ("[b]The field[/b]\n▫ quill7\n▫ Oak Tree\n▫ mira\n\n[b]Prize[/b]\nA medal", "quill7|Oak Tree|mira"),
    "numbers and colons": ("Updated 3 March\n\n01: quill7 (P)\n02: mira (F)\n03: -\n04: -", "quill7|mira"),
    "ordinals": ("1st quill7\n2nd Oak Tree\n3rd mira", "quill7|Oak Tree|mira"),
    "bars in a row": ("Entrants: quill7 | Oak Tree | mira", "quill7|Oak Tree|mira"),
    "a list tag under rules": (
        "[b]Format[/b][list][*]Six rounds[*]Random maps[/list][b]Players[/b][list=1][*]quill7[*]mira[/list]",
        "quill7|mira",
    ),
    "capitals": ("SETTINGS\nFOG\nCLASSIC\n\nPLAYERS\nquill7\nmira\n\nRESERVES\ndov", "quill7|mira|dov=R"),
    "underlined headings": ("Players\n-------\nquill7\nmira\n\nSubs\n----\ndov", "quill7|mira|dov=R"),
    "home maps": ("1. quill7 - Classic\n2. Oak Tree - Feudal War\n3. mira - Hive", "quill7|Oak Tree|mira"),
    "home maps after colons": ("1. quill7: Classic\n2. mira: Hive", "quill7|mira"),
    "clan tags": ("1. quill7 [TSM]\n2. mira [KORT]\n3. dov", "quill7|mira|dov"),
    "scores first": ("2100 quill7\n1850 Oak Tree\n1420 mira", "quill7|Oak Tree|mira"),
    "a reserve in passing": ("1. quill7\n2. mira\n\nFirst reserve is [player]dov[/player].", "quill7|mira ? dov"),
    "a heading with a number": ("1. quill7\n2. mira\n3. Reserves\n4. dov", "quill7|mira|dov=R"),
    "dates beside": ("quill7 - 3 Jan\nmira - 4 Jan\ndov - 4 Jan", "quill7|mira|dov"),
    "a timetable": ("Players:\n1. quill7\n2. mira\n\nWeek 1\nClassic\nWeek 2\nHive", "quill7|mira"),
    "an edited post": ("1. quill7\n2. mira\nLast edited by Harold on Mon Jan 05, 2026 2:12 pm", "quill7|mira"),
    "spoilers in a row": (
        "[spoiler=Maps]Classic\nHive[/spoiler][spoiler=Entrants]quill7\nmira[/spoiler][spoiler=Subs]dov[/spoiler]",
        "quill7|mira|dov=R",
    ),
    "halves": ("Top half:\n1. quill7\n2. mira\nBottom half:\n3. dov\n4. kess", " ? quill7|dov"),
    "a wish to play": (
        page(("quill7", "I would like to play please"), ("mira", "Hi Harold,\n\nI'll join"), ("dov", "Not in, sorry")),
        "quill7|mira ? dov",
    ),
    "a condition": (page(("quill7", "in if there is no fog"), ("mira", "in :D")), "mira ? quill7"),
    "back again": (page(("mira", "in"), ("mira", "count me out"), ("mira", "ok, I'm in")), "mira"),
    "a friend": (page(("quill7", "My friend dov is in"), ("mira", "in. Can't wait")), "mira ? quill7"),
    "two pages": (page(("quill7", "in")) + page(("mira", "sign me up")), "quill7|mira"),
    "a quoted list": (
        page(("quill7", "Harold wrote:Players\n1. olden\n2. elder\n\nin please"), ("mira", "in")),
        "quill7|mira",
    ),
    "a struck name that said yes": (
        printed(("Harold", "1. [s]quill7[/s]\n2. dov\n3. kess"), ("quill7", "in"), ("mira", "in")),
        "dov|kess|mira ? quill7",
    ),
    "a form with an answer": ("Username;Are you premium?;Time zone\nquill7;Yes;UTC\nmira;No;CET", "quill7|mira"),
    "a sheet of seeds": ("1,quill7,2100\n2,Oak Tree,1850\n3,mira,1420", "quill7|Oak Tree|mira"),
    "a sheet with a status": ("Player,Status\nquill7,confirmed\nmira,withdrawn\ndov,reserve", "quill7|dov=R ? mira"),
    "one name": ("quill7", "quill7"),
    "two names": ("Oak Tree\nmira", "Oak Tree|mira"),
    "a sheet with ratings": ("#\tPlayer\tRating\n1\tquill7\t4.8\n2\tmira\t4.9", "quill7|mira"),
    "a cell of several names": ('Day,Players\nMonday,"quill7\nmira"\nTuesday,dov', "quill7|mira|dov"),
}


@pytest.mark.parametrize(("text", "expected"), POSTS.values(), ids=POSTS)
def test_a_post_enters_nobody_else_and_offers_its_players_in_few_questions(text, expected):
    right, _, unsure = expected.partition(" ? ")
    read = read_signups(text.encode())
    entered = {each.name + ("=R" if each.reserve else "") for each in read.entrants}
    offered = {name for doubt in read.doubts for name in doubt.names}
    assert entered <= set(right.split("|"))
    assert {name.removesuffix("=R") for name in {*right.split("|"), *unsure.split("|")} - entered} - {""} <= offered
    assert len(read.doubts) <= 3


def test_each_poster_is_one_row_with_all_of_their_messages():
    text = page(("quill7", "in"), ("mira", "How long?\nA week?"), ("quill7", "Work got busy"))
    rows = read_signups(text.encode()).candidates
    assert [(each.name, each.text) for each in rows] == [
        ("quill7", "in\nWork got busy"),
        ("mira", "How long?\nA week?"),
    ]


@pytest.mark.parametrize("message", ["in", "IN!!", "I'm in, thanks", "Count me in please :)", "[b]Sign me up[/b]"])
def test_one_plain_yes_is_entered(message):
    assert [each.name for each in read_signups(page(("mira", message)).encode()).entrants] == ["mira"]


@pytest.mark.parametrize(
    "text",
    [page(("mira", "in"), ("mira", "in")), printed(("mira", "in"), ("dov", "?")), page(("Harold", "in"))],
    ids=["twice", "the starter", "the organiser"],
)
def test_other_yeses_are_asked_about(text):
    assert read_signups(text.encode(), organiser="harold").entrants == ()
