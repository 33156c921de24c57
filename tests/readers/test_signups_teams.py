"""Teams as they are posted and saved, with invented names. The readings are model-labelled.

A reading lists the teams that are entered, as `name:member+member=R`; then, after `?`, the members of each doubt.
"""

import pytest

from middleground.readers.signups import UnknownColumns, read_signups
from tests.readers.test_signups_posts import page, printed


def reading(text, size=2, **answers):
    found = read_signups(text.encode(), team_size=size, **answers).candidates
    sure = [
        (f"{each.team}:" if each.team else "") + "+".join(each.names) + ("=R" if each.reserve else "")
        for each in found
        if not each.doubt
    ]
    return " ? ".join(["|".join(sure), *("+".join(each.names) for each in found if each.doubt)]).strip()


TWO, NAMED = "Ann+Bo|Cy+Di", "Red Owls:Ann+Bo|Foxes:Cy+Di"
PAIRS = {
    "ampersands": ("Ann & Bo\nCy & Di", TWO),
    "slashes": ("1. Ann/Bo\n2. Cy/Di", TWO),
    "commas": ("Ann, Bo\nCy, Di", TWO),
    "bars": ("Ann | Bo\nCy | Di", TWO),
    "mentions": ("- @Ann @Bo\n- @Cy @Di", TWO),
    "tags side by side": (
        "1. [player]Ann[/player] [player]Bo[/player]\n2. [player]Cy[/player] - [player]Di[/player]",
        TWO,
    ),
    "counted teams": ("Team 1: Ann & Bo\nTeam 2: Cy & Di\nTeam 3:", TWO),
    "lettered teams": ("Team A - Ann, Bo\nTeam B - Cy, Di", TWO),
    "a running list": ("Teams: Ann & Bo, Cy & Di", TWO),
    "names and colons": ("Red Owls: Ann & Bo\nFoxes: Cy and Di", NAMED),
    "names and dashes": ("1. Red Owls - Ann, Bo\n2. Foxes - Cy, Di", NAMED),
    "members in brackets": ("1) Red Owls (Ann & Bo)\n2) Foxes (Cy / Di)", NAMED),
    "names in bold": ("1. [b]Red Owls[/b] Ann & Bo\n2. [b]Foxes[/b] Cy & Di", NAMED),
    "names in quotes": ('1. "Red Owls" Ann & Bo\n2. "Foxes" Cy & Di', NAMED),
    "a number and a name": ("Team 1 - Red Owls: Ann & Bo\nTeam 2 - Foxes: Cy & Di", NAMED),
    "a name with and": ("1. Salt and Pepper: Ann & Bo\n2. Cy & Di", "Salt and Pepper:Ann+Bo|Cy+Di"),
    "names before tags": ("1. Red Owls [player]Ann[/player] & [player]Bo[/player]", "Red Owls:Ann+Bo"),
    "names that run on": ("1. Owls Ann & Bo\n2. Bats Cy & Di", "? Owls Ann+Bo ? Bats Cy+Di"),
    "a third behind a slash": ("1. Ann & Bo\n2. Cy/Di & Ed", "Ann+Bo ? Cy/Di+Ed"),
    "no team in the column": ("Player,Team\nAnn,none\nBo,none", "? Ann ? Bo"),
    "reserves": ("1. Ann & Bo\nReserves: Cy & Di", "Ann+Bo|Cy+Di=R"),
    "a repeat": ("1. Ann & Bo\n2. Cy & Di\n3. bo & ann", TWO),
    "no partner yet": ("1. Ann & Bo\n2. Cy & Di\n3. Ed & ?\n4. Flo (needs a partner)", TWO + " ? Ed ? Flo"),
    "one too many": ("1. Ann & Bo\n2. Cy & Di\n3. Ed, Flo & Gus", TWO + " ? Ed+Flo+Gus"),
    "in two teams": ("1. Ann & Bo\n2. Cy & Di\n3. Ed & ann", "Cy+Di ? Ann+Bo ? Ed+ann"),
    "their own partner": ("1. Ann & Ann\n2. Cy & Di", "Cy+Di ? Ann+Ann"),
    "one name for two teams": ("1. Owls: Ann & Bo\n2. Owls: Cy & Di", "? Ann+Bo ? Cy+Di"),
    "a country": ("1. Ann & Bo\n2. Cy & Di\n3. Ed, Canada", TWO + " ? Ed+Canada"),
    "countries": ("1. Ann - Peru, Bo - Chad\n2. Cy & Di", "Cy+Di ? Peru+Bo"),
    "a slash in a name": ("1. Ann & Bo\n2. Cy & Di\n3. AC/DC", TWO + " ? AC+DC"),
    "dashes": ("1. Ann - Bo\n2. Cy - Di", "? Ann+Bo ? Cy+Di"),
    "a struck team": ("1. Ann & Bo\n2. [s]Owls: Ed & Flo[/s]\n3. Cy & Di", TWO + " ? Ed+Flo"),
    "a member who left": ("1. Ann & Bo\n2. Cy (withdrew) & Di", "Ann+Bo ? Cy+Di"),
    "lone names": ("1. Ann\n2. Bo\n3. Cy", "? Ann ? Bo ? Cy"),
    "a row a team": ("Player 1,Player 2\nAnn,Bo\nCy,Di\nEd,", TWO + " ? Ed"),
    "a row a named team": ("Team;Captain;Partner\nRed Owls;Ann;Bo\nFoxes;Cy;Di", NAMED),
    "a form": ("Timestamp,Team name,Your username,Partner's username\n1 May,Red Owls,Ann,Bo\n2 May,Foxes,Cy,Di", NAMED),
    "a row a member": ("Player,Team\nAnn,Red Owls\nCy,Foxes\nBo,red owls\nDi,Foxes\nEd,\nFlo,", NAMED + " ? Ed ? Flo"),
    "numbered in a column": ("Team\tMember\n1\tAnn\n1\tBo\n2\tCy\n2\tDi", TWO),
    "merged cells": ("Team,Player\nRed Owls,Ann\n,Bo\nFoxes,Cy\n,Di", NAMED),
    "members in one cell": ('Team,Members\nRed Owls,"Ann, Bo"\nFoxes,Cy & Di', NAMED),
    "a real name is no partner": ("Name,Username\nAnn Lee,Ann\nBo Ray,Bo", "? Ann ? Bo"),
    "replies": (page(("Ann", "In with Bo please"), ("Bo", "in"), ("Cy", "Me and Di are in!")), TWO),
    "a reply alone": (page(("Ann", "in"), ("Cy", "in with pleasure")), "? Ann ? Cy+pleasure"),
    "a partner withdraws": (page(("Ann", "in with Bo"), ("Bo", "count me out")), "? Ann+Bo"),
    "a partner objects": (page(("Ann", "in with Bo"), ("Bo", "I never agreed to that")), "? Ann+Bo"),
    "a team withdraws": (page(("Ann", "in with Bo"), ("Ann", "Sorry, we're out")), "? Ann+Bo"),
    "another partner": (page(("Ann", "in with Bo"), ("Ann", "in with Cy")), "? Ann+Cy"),
    "a list and replies": (
        printed(("Hal", "Teams:\n1. Ann & Bo\n2."), ("Bo", "in"), ("Cy", "in with Di")),
        TWO + " ? Hal",
    ),
}


@pytest.mark.parametrize(("text", "expected"), PAIRS.values(), ids=PAIRS)
def test_pairs_are_entered_or_asked_about(text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    "text", ["Owls: Ann, Bo and Cy\nFoxes: Di, Ed, Flo", "Team,P1,P2,P3\nOwls,Ann,Bo,Cy\nFoxes,Di,Ed,Flo"]
)
def test_triples_are_doubts_where_teams_have_four(text):
    assert (reading(text, 3), reading(text, 4)) == ("Owls:Ann+Bo+Cy|Foxes:Di+Ed+Flo", "? Ann+Bo+Cy ? Di+Ed+Flo")


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("1. Ann (1,712) & Bo (1650)", [1712, 1650]),
        ("1. Ann - 1712, Bo - 1650", [1712, 1650]),
        ("1. Ann 1712 & Bo 1650", [1712, 1650]),
        ("1. Ann & Bo - 3362", [None, None]),
        ("Player 1,Score,Player 2,Score\nAnn,1712,Bo,1650", [1712, 1650]),
        ("Player 1,Player 2,Score 2,Player 1 score\nAnn,Bo,1650,1712", [1712, 1650]),
        ("Player,Score,Partner,Partner's score\nAnn,1712,Bo,1650", [1712, 1650]),
        ("Name,Partner,Score,Partner score\nAnn,Bo,1712,1650", [1712, 1650]),
        ("Player 1,Player 2,Score\nAnn,Bo,3362", [None, None]),
        ("Team,Player,Score\nOwls,Ann,1712\nOwls,Bo,1650", [1712, 1650]),
    ],
)
def test_each_member_has_their_own_score_and_never_the_team_s(text, scores):
    (team,) = read_signups(text.encode(), team_size=2).entrants
    assert [(each.name, each.score) for each in team.members] == list(zip(["Ann", "Bo"], scores, strict=True))


def test_scores_follow_the_numbers_in_their_headings_and_not_the_order_of_columns():
    (team,) = read_signups(b"Score 2,Player 2,Score 1,Player 1\n1650,Bo,1712,Ann", team_size=2).entrants
    assert [(each.name, each.score) for each in team.members] == [("Ann", 1712), ("Bo", 1650)]


def test_a_table_with_unknown_headings_asks_which_columns_hold_the_members():
    text = "Mannschaft,Erster,Zweiter\nRed Owls,Ann,Bo\nFoxes,Cy,Di"
    with pytest.raises(UnknownColumns):
        reading(text)
    assert reading(text, columns={"team": "Mannschaft", "name": "Erster", "name2": "3"}) == NAMED


# These can be read in more than one way. Each is given with all that may be entered unasked.
UNSURE = {
    "games": ("Teams\nAnn & Bo vs Cy & Di", "Ann+Bo|Cy+Di"),
    "members under names": ("Red Owls:\nAnn\nBo\n\nFoxes:\nCy\nDi", "Red Owls:Ann+Bo|Foxes:Cy+Di"),
    "members under numbers": ("Team 1\nAnn\nBo\nTeam 2\nCy\nDi\nTeam 3\nEd", "Ann+Bo|Cy+Di"),
    "members as bullets": ("Teams:\n1. Red Owls\n- Ann\n- Bo\n2. Foxes\n- Cy\n- Di", "Red Owls:Ann+Bo|Foxes:Cy+Di"),
    "a pair under each name": ("Red Owls:\nAnn & Bo\n\nFoxes:\nCy & Di", "Red Owls:Ann+Bo|Foxes:Cy+Di"),
    "any partner": ("Player,Partner\nAnn,Bo\nBo,Ann\nCy,anyone", "Ann+Bo"),
    "notes": ("1. Ann & Bo (paid)\n2. Cy (UK) & Di (US)", "Ann+Bo|Cy+Di"),
    "rules around": (
        "Settings:\nFog, Chained\n\nMaps: Classic, Hive\n\n1. Ann & Bo\n2. Cy & Di\n\nGood luck and have fun",
        "Ann+Bo|Cy+Di",
    ),
    "opponents": ("1. Ann & Bo\n2. Cy & Di\n3. Ed vs Flo", "Ann+Bo|Cy+Di"),
    "nobody in particular": ("1. Ann & Bo\n2. Cy & Di\n3. Ed and partner\n4. me & Flo", "Ann+Bo|Cy+Di"),
    "a struck member": ("1. Ann & Bo\n2. Cy & [s]Ed[/s] Di", "Ann+Bo"),
    "replies that list": (
        page(("Ann", "Sign us up: Ann & Bo"), ("Cy", "We're in\nFoxes: Cy & Di")),
        "Ann+Bo|Foxes:Cy+Di",
    ),
    "both partners reply": (page(("Ann", "count me and Bo in"), ("Bo", "I'll play with Ann")), "Ann+Bo"),
    "a reply for others": (page(("Ann", "Cy and Di are in"), ("Ed", "in with Flo?")), ""),
}


@pytest.mark.parametrize(("text", "allowed"), UNSURE.values(), ids=UNSURE)
def test_what_is_unsure_is_not_entered(text, allowed):
    entered = reading(text).partition("?")[0].strip()
    assert set(filter(None, entered.split("|"))) <= set(allowed.split("|"))
