import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import middleground as mg
from middleground.app.access import accounts, tokens
from middleground.app.odds import simulate_once
from middleground.engine.model import commands as c
from middleground.forecast.simulation import odds
from middleground.store.log import find
from middleground.web import caching
from tests.support.play import POOL, Table, long_teams
from tests.support.stored import stored

PAGE = "/t/winter-ring/"
API = "/api/v1/tournaments/winter-ring"


@pytest.mark.parametrize("address", [PAGE, f"{PAGE}map.png", f"{PAGE}round/1/map-dark.svg", f"{API}/log"])
@pytest.mark.slow
def test_an_unchanged_page_costs_one_query_and_no_replay_and_answers_conditional_requests(
    organiser, monkeypatch, address
):
    saved = stored(Table.seated(4).play_out(rounds=1).open())
    first = organiser.get(address)
    with monkeypatch.context() as patch:
        patch.setattr(caching, "load_row", None)
        for headers, status in (({}, 200), ({"if-none-match": first["ETag"]}, 304)):
            with CaptureQueriesContext(connection) as queries:
                again = organiser.get(address, headers=headers)
            assert (again.status_code, len(queries), again.content) == (status, 1, first.content * (status == 200))
    saved.run(c.Rename("Ann", "Anneliese"))
    changed = organiser.get(address, headers={"if-none-match": first["ETag"]})
    assert (changed.status_code, changed.content != first.content, changed.cookies) == (200, True, {})


def test_the_page_steps_through_rounds_with_scores_links_ledgers_and_rulings(visitor):
    table = Table.seated(4).open().do(mg.record, "R1-B1-1", "Ann", number=1441).finish_games().close()
    stored(table.do(mg.make_ruling, "a lost game", "Bo", 1).open())
    now, earlier = (visitor().get(address).text for address in (PAGE, f"{PAGE}round/1/"))
    assert ("R2-B1" in now, "a lost game" in now, f'href="{PAGE}round/1/"' in now) == (True, True, True)
    assert all(part in earlier for part in ('"score">2<', "game.php?game=1441", "Round loss", "round/1/map-light.svg"))
    assert [visitor().get(each).status_code for each in (f"{PAGE}round/3/", f"{PAGE}players/9/", "/t/none/")] == [
        404
    ] * 3


@pytest.mark.slow
def test_a_page_never_waits_for_odds_picks_them_up_when_they_arrive_and_a_position_is_simulated_once(
    visitor, monkeypatch
):
    runs, real = [], odds.odds
    monkeypatch.setattr(odds, "odds", lambda t, *_, **__: runs.append(t.round) or real(t, 500))
    saved, client = stored(Table.seated(5).play_out(rounds=1)), visitor()
    assert ("Working out the odds" in client.get(PAGE).text, runs) == (True, [])
    for _ in range(3):
        simulate_once(saved.load())
    page = client.get(PAGE).text
    assert sorted(runs) == [0, 1]  # the start, for the chart, and now
    assert all(part in page for part in ("Survives the round", "odds-light.svg", "title", "stays in by"))
    assert client.get(f"{PAGE}odds-light.svg").status_code == 200
    saved.run(c.Open())
    simulate_once(saved.load())
    assert runs[2:] == [2]
    saved.run(c.SetOptions(odds=False))
    assert not any(part in client.get(PAGE).text for part in ("Survives the round", "Working out", "odds-light.svg"))


def test_the_api_reads_what_the_command_line_prints(visitor, cli):
    stored(Table.seated(4).play_out(rounds=1).open())
    assert visitor().get(API).json() == cli("status", "--json").json
    for address, command in (
        (f"{API}/games?round=1", "games --round 1"),
        (f"{API}/log", "log"),
        ("/api/v1/tournaments", "list"),
    ):
        assert visitor().get(address).json() == cli(*command.split(), "--json").json
    assert visitor().get(f"{API}x").json() == {
        "detail": "There is no tournament 'winter-ringx'. Did you mean winter-ring?"
    }


def test_the_api_writes_with_a_token_until_it_is_revoked(visitor, organiser):
    saved = stored(Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Ann"]).open())
    token = tokens.issue("api", accounts.owner(), find(saved.slug))

    def post(what, **body):
        bearer = {"authorization": f"Bearer {tokens.text_of(token)}"}
        return visitor(enforce_csrf_checks=True).post(
            f"{API}/{what}", body, content_type="application/json", headers=bearer
        )

    assert [post("results", game="R2-B1-1", winner="ann").json()["changed"] for _ in range(2)] == [True, False]
    assert [post("results", game="R2-B1-1", winner=name).status_code for name in ("Bo", "Cy", "Zed")] == [409, 422, 404]
    assert post("targets", holder="Ann", target="Cy").json()["summary"] == ["Ann bombards Cy (R2-X1)."]
    assert saved.load().log[-1].by == "organiser (by the API)"
    assert token.nonce not in visitor().get(f"{PAGE}export.json").text
    organiser.post(
        f"{PAGE}console/do/api-token/", {"revoke": token.pk, "confirmed": "1", "position": saved.load().position}
    )
    assert post("targets", holder="Ann", target="Bo").status_code == 401


def test_a_position_in_hand_is_not_simulated_again_until_that_simulation_stops(visitor, monkeypatch):
    saved, runs, real = stored(Table.seated(3)), [], odds.odds

    def interrupted(t, *_, **__):
        runs.append(t.round)
        simulate_once(saved.load())  # as another process would, meanwhile
        raise KeyboardInterrupt

    monkeypatch.setattr(odds, "odds", interrupted)
    with pytest.raises(KeyboardInterrupt):
        simulate_once(saved.load())
    assert runs == [0]
    etag, asked = visitor().get(PAGE)["ETag"], []
    monkeypatch.setattr(caching, "simulate_soon", asked.append)
    assert (visitor().get(PAGE, headers={"if-none-match": etag}).status_code, asked) == (304, [saved.slug])
    monkeypatch.setattr(odds, "odds", lambda t, *_, **__: real(t, 500))
    simulate_once(saved.load())
    assert "to survive the round" in visitor().get(f"{PAGE}players/1/").text


def test_the_organiser_chooses_how_much_scores_count(organiser):
    saved = stored(Table().do(mg.sign_up, [mg.Entrant("Ann", 1600), mg.Entrant("Bo", 3000)]).do(mg.start, "s"))
    simulate_once(saved.load())
    assert "score squared" in organiser.get(PAGE).text
    form = {"tournament": "Renamed", "odds": True}
    assert organiser.post(f"{PAGE}console/do/set/", form | {"exponent": 99}).status_code == 422
    assert saved.load().t.name == "Winter Ring"
    organiser.post(f"{PAGE}console/do/set/", {"tournament": "Winter Ring", "odds": True, "exponent": 0})
    simulate_once(saved.load())
    assert "equally likely" in organiser.get(PAGE).text


def test_any_members_name_opens_their_teams_page_which_has_each_games_map(visitor):
    t = (table := long_teams(4, 2, one_v_one_maps=POOL).open()).t
    stored(table)
    finder = visitor().get(PAGE).text.partition("Tap your name")[2].partition("</ul>")[0]
    links = {name: int(player) for player, name in re.findall(r'players/(\d+)/">(.*?)<', finder)}
    assert links == {member.name: member.player for member in t.members(t.seats)}
    foxes = t.player("Foxes")
    own = visitor().get(f"{PAGE}players/{foxes.id}/").text.partition("Ledger</h2>")[0]
    assert all(member.name in own for member in foxes.members)
    borders = [game for game in t.games.values() if foxes.id in game.players and game.match.is_set]
    assert re.findall("|".join(POOL), own.partition("The middle: 4 teams")[0]) == [game.map for game in borders]
