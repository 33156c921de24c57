import html
import re
from datetime import timedelta
from random import Random

import pytest

import middleground as mg
from middleground.app.addresses import public_address
from middleground.engine.decisions.creation import retitle
from middleground.present.forum.messages import target_message, unjoined_message
from middleground.present.forum.posts import (
    KINDS,
    Extras,
    current_kind,
    title,
    write_post,
)
from middleground.present.views.clock import SilentHolder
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
    holder = SilentHolder(t.seats[0], timedelta(), BEGAN, False, None)
    messages = [target_message(t, holder).text, unjoined_message(t, t.name_of(t.seats[1]), list(t.games.values())).text]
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
    assert "R1-B1: [player]Ann[/player] v [player]Bo[/player]: [b]Ann wins 2–0[/b] ([game]1441[/game] Ann, Ann)" in text
    assert re.search(r"\nAnn +4 +1 +1 +0 +0 +1 +3", text)


def test_a_final_count_is_spelled_out_with_its_rule():
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 2}).open().win("R8-M1", "Bo").finish_games().close()
    text = post(table, "final")
    assert "[player]Bo[/player]: 4 + the middle = 5\n[player]Ann[/player]: 4 territories" in text
    assert "the middle counting as one (F13)" in text
    assert title(table.t) == "Winter Ring (Winner: Bo)"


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
