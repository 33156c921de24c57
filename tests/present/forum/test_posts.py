import html
import re
from random import Random

import pytest

import middleground as mg
from middleground.app.publishing.addresses import public_address
from middleground.engine.decisions.creation import retitle
from middleground.engine.decisions.own_words import introduce, note
from middleground.present.forum import bbcode as bb
from middleground.present.forum.markup import as_html
from middleground.present.forum.messages import target_message, unjoined_message
from middleground.present.forum.posts import (
    KINDS,
    Extras,
    current_kind,
    title,
    write_post,
)
from middleground.readers.cases import read_takeover
from tests.support.play import BEGAN, Table, names

HOSTILE = ["[b]Bold", "X[/code]", "Y[/spoiler]", "[/player][url=x]", "[", "/b]"]
TAG = re.compile(r"\[(/?)([a-z]+)(?:=[^\]]*)?\]")


def post(table, kind, **extras):
    (text,) = write_post(table.t, kind, Extras(**extras))
    return text


def tags(text):
    """The tags in order, having checked that they nest."""
    open_tags, found = [], TAG.findall(text)
    for closing, name in found:
        if closing:
            assert open_tags.pop() == name
        else:
            open_tags.append(name)
    assert not open_tags
    return found


def every_post(t):
    return [part for kind, each in KINDS.items() if each.fits(t) for part in write_post(t, kind, Extras())]


@pytest.mark.parametrize("steps", [0, 1, 15, 60, 100_000])
def test_no_name_title_seed_or_reason_can_open_or_close_a_tag(steps):
    table = Table.seated(HOSTILE, seed="[i]", one_v_one_map="[u]").do(retitle, "[size=200]Ring", "[quote]")
    t = table.do(mg.make_ruling, "[img]x[/img]", HOSTILE[0], 1).stumble_on(Random(5), steps).t
    messages = [
        target_message(t, t.seats[0], BEGAN).text,
        unjoined_message(t, t.name_of(t.seats[1]), list(t.games.values())).text,
    ]
    for text in [*every_post(t), *messages]:
        assert {name for _, name in tags(text)} <= {"b", "player", "game", "code", "spoiler"}
        assert not any(name in text for name in HOSTILE[:4])
    assert current_kind(t) in {kind for kind, each in KINDS.items() if each.fits(t)}


def test_a_post_past_the_forums_limit_is_split_with_its_tags_closed_and_nothing_lost():
    table = Table.seated([f"{name} " + "<&>" * 12 for name in names(200)]).play_out(rounds=1).open()
    parts = write_post(table.t, "first", Extras())
    assert len(parts) > 3
    for number, part in enumerate(parts, 1):
        assert part.startswith(f"[b]Part {number} of {len(parts)}[/b]")
        assert len(html.escape(part)) < 60_000
        tags(part)
    whole = "\n".join(parts)
    assert all(whole.count(f"{match.label}: ") == 1 for round in table.t.rounds for match in round.matches)
    assert len(read_takeover(parts[-1].encode()).position.ring) == len(table.land())


def test_the_opening_post_follows_the_settings_and_shows_how_to_check_the_draw():
    table = Table(mg.Rules(starting_territories=6, games_per_border=5, join_hours=72, silent_holder="waive"))
    text = post(table.do(mg.sign_up, [mg.Entrant("Ann"), mg.Entrant("Bo")]).do(mg.start, "frost"), "opening")
    for part in ("6 territories each", "best-of-5", "72 hours", "you lose the bombardment", "SHA-256", "frost|seat|0|"):
        assert part in text


def test_results_have_the_ledger_and_game_links():
    text = post(Table.seated(3).open().do(mg.record, "R1-B1-1", "Ann", number=1441).finish_games().close(), "results")
    assert "R1-B1: [player]Ann[/player] v [player]Bo[/player]: [b]Ann wins 2–0[/b] ([game]1441[/game] Ann)" in text
    assert re.search(r"\nAnn +4 +1 +1 +0 +0 +1 +3", text)


def test_a_final_count_is_spelled_out_with_its_rule():
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 2}).open().win("R8-M1", "Bo").finish_games().close()
    text = post(table, "final")
    assert "[player]Bo[/player]: 4 + the middle = 5\n[player]Ann[/player]: 4 territories" in text
    assert "the middle counting as one" in text
    assert title(table.t) == "Winter Ring (Winner: Bo)"


def test_the_title_fits_60_characters_and_keeps_its_stage():
    table = Table(mg.Rules(max_players=2), name="Winter " * 14).do(mg.sign_up, [mg.Entrant("A" * 64)])
    titles = [title(table.t), title(table.do(mg.sign_up, [mg.Entrant("Bo")]).t), title(table.do(mg.start, "s").t)]
    assert [each.partition("… ")[2] for each in titles] == ["[1/2]", "[Full]", "[Round 1]"]
    titles.append(title(table.do(mg.withdraw, "Bo").t))
    assert " (Winner: AAAA" in titles[-1]
    assert max(map(len, titles)) <= 60


def test_the_title_has_the_stage():
    assert [title(each.t) for each in (Table(), Table.seated(2).open())] == [
        "Winter Ring [Sign-ups]",
        "Winter Ring [Round 1]",
    ]


def test_a_post_has_an_address_only_when_one_is_given():
    table = Table.seated(3).play_out(rounds=1)
    assert not any("http" in text or "bigimg" in text for text in every_post(table.t))
    assert "[bigimg]https://example.org/a.png[/bigimg]" in post(table, "first", picture="https://example.org/a.png")


@pytest.mark.parametrize(
    "address",
    ["C:\\ring.png", "file:///a.png", "http://127.0.0.1:8000/a", "http://localhost/a", "http://192.168.1.4/a", "http://pc.local/a",
     "http://127.1/a", "https://example.org/[/bigimg]", "javascript:alert(1)"],
)  # fmt: skip
def test_a_local_or_unfit_picture_address_is_refused(address):
    with pytest.raises(mg.BadInput):
        public_address(address)


@pytest.mark.parametrize("players", [2, 6, 16, 24])
def test_every_post_of_an_eventful_tournament_parses_and_has_no_long_box_or_rule_code(players):
    table, chance = Table.seated(players), Random(players)
    while True:
        earlier = [post(table, "results", round=each.number) for each in table.t.rounds if each.closing][:1]
        for text in [*every_post(table.t), *earlier]:
            tags(text)
            assert not TAG.search(as_html(text))
            assert all(box.count("\n") < 12 for box in re.findall(r"(?s)\[code\]([^{].*?)\[/code\]", text))
            assert not re.search(r"\b[FR][0-9]+\b(?!-)|opponent dropped out.*opponent dropped out", text)
        if table.t.phase == "finished":
            break
        table.stumble_on(chance, 4 * players, mishaps=0.1, rulings=0.01)


def test_one_reply_has_the_closed_round_and_the_next_and_the_earlier_results_stay_as_they_were():
    table = Table.seated(4).open().finish_games("Ann", "Bo", "Cy").close()
    opening = post(table, "results").partition("[b]Targets")[0]
    text = post(table.open(), "pairings")
    order = ["Ann leads with 5", "Round 2 is open", "Standings", "The ring", "[spoiler=", "R2-B1: ", "R1-B1: "]
    assert sorted(order, key=text.index) == order
    assert post(table.play_out(rounds=3), "results", round=1).startswith(opening)


def test_an_update_has_the_live_count():
    text = post(Table.seated(3).open().win("R1-B1", "Bo", "Bo"), "update")
    assert re.findall(r"\n1 +(\w+) +4 +(\d)", text) == [("Ann", "2"), ("Bo", "4"), ("Cy", "3")]


def test_a_forfeit_or_a_void_is_no_played_score():
    table = Table.seated(4).open().win("R1-B2", "Cy", None, None).win("R1-B3", "Di").win("R1-B4", None, None, None)
    for game, winner in (("R1-B1-1", "Ann"), ("R1-B1-2", "Ann"), ("R1-B3-2", "Cy"), ("R1-B3-3", "Cy")):
        table.do(mg.record, game, winner, forfeit=True)
    assert re.findall(r"R1-B.*\[b\](.*)\[/b\]", post(table, "update")) == [
        "Ann wins by forfeit",
        "Cy wins, with 1–0 in play and 2 games void",
        "Cy wins, with 0–1 in play and 2 games forfeited",
        "void",
    ]


def test_a_drop_out_is_nobody_to_play():
    text = post(Table.seated(4).open().do(mg.withdraw, "Bo"), "pairings")
    assert "[player]Bo[" not in text
    assert "Bo left, and forfeits a set to Ann and a set to Cy." in text


def test_an_abandoned_tournament_has_no_places():
    table = Table.at(8, {"Ann": 5, "Bo": 5}).open().do(mg.withdraw, "Ann").do(mg.withdraw, "Bo").close()
    summary = post(table, "final").partition("[spoiler")[0]
    assert summary.partition("[b]Standings[/b]")[2].strip() == "Dropped out in round 8: Ann and Bo."


def test_no_name_becomes_a_smiley_and_pasted_back_it_is_the_same_player():
    faces = ["Bob :P", ";) Al", "Mr.:D", "Cool 8)", "x =D>"]
    table = Table.seated(faces).play_out(rounds=1).open()
    for text in every_post(table.t):
        assert not re.search(r"(^|[\s.\]])(:P|;\)|:D|8\)|=D>)", re.sub(r"(?s)\[code\].*?\[/code\]", "", text))
    assert [table.t.player(bb.player(name)).name for name in faces] == faces


def test_a_ruling_is_told_once_and_before_the_spoilers():
    table = Table.seated(4).open().finish_games().close().do(mg.make_ruling, "Secret pact", "Bo", 1).open()
    texts = [post(table, kind) for kind in ("pairings", "update", "results", "first")]
    for text in [*texts, post(table.play_out(), "final")]:
        shown, _, folded = text.partition("[spoiler")
        assert (shown.count("Secret pact"), folded.count("Secret pact")) == (1, 0)


def test_own_words_head_the_first_post_and_a_note_is_in_its_rounds_posts_once():
    table = Table.seated(3).do(introduce, "[b]Prizes[spoiler=x]").do(note, "[/spoiler][i]Luck", 1).open()
    for kind in ("first", "opening"):
        assert post(table, kind).startswith("[b]Prizes[spoiler=x][/spoiler][/b]\n")
    texts = [post(table, "pairings"), post(table, "update"), post(table.finish_games().close(), "results")]
    for text in [*texts, post(table, "first")]:
        assert text.count("[i]Luck[/i]") == 1
        tags(text)


def test_a_newcomer_is_told_the_load_the_endgame_and_an_example_before_our_rulings():
    published, rulings = post(Table(), "opening", page="https://example.org/ring/").split("Our rulings")
    for part in ("costs you nothing", "8 games a round", "Expect 7", "Ann (5) ↔ Bo (1)", "ring/example.png[/bigimg]"):
        assert part in published
    assert ("forfeit" in published, "forfeit" in rulings) == (False, True)
    assert "Only Di is left" in post(Table(mg.Rules(attrition=9)), "opening")
