"""The API passes over nothing that it is sent."""

import pytest

from middleground.app.access import accounts, tokens
from middleground.store.log import find
from tests.support.play import Table
from tests.support.stored import stored

API = "/api/v1/tournaments/winter-ring"
RESULT = {"game": "R1-B1-1", "winner": "Ann"}


@pytest.fixture
def post(visitor):
    saved = stored(Table.seated(3).open())
    token = tokens.api_token(find(saved.slug), accounts.owner(), every_command=True)
    bearer = {"authorization": f"Bearer {tokens.text_of(token)}"}
    return lambda route, body: visitor().post(f"{API}/{route}", body, "application/json", headers=bearer)


@pytest.mark.parametrize(
    ("route", "body", "unknown"),
    [
        ("results", RESULT | {"forfiet": True}, "forfiet"),
        ("results?forfeit=true", RESULT, "forfeit"),
        ("targets", {"holder": "Ann", "target": "Bo", "rnd": 2}, "rnd"),
        ("commands/result?positon=3", RESULT, "positon"),
        ("commands/rules", {"rules": {"atrition": 2}}, "atrition"),
        ("commands/rules", {"rules": {"middle": {"fogg": False}}}, "fogg"),
        ("commands/signup", {"entrants": [{"name": "Ed", "scor": 900}]}, "scor"),
    ],
)
def test_an_unknown_field_is_refused_by_name(post, route, body, unknown):
    reply = post(route, body)
    assert reply.status_code == 422
    assert unknown in reply.text


@pytest.mark.parametrize("query", ["rnd=1", "round=1&round=2"])
def test_a_read_refuses_a_parameter_that_it_would_pass_over(post, visitor, query):
    assert visitor().get(f"{API}/games?{query}").status_code == 422


def test_a_forfeit_sent_over_a_played_game_is_refused_naming_correct(post):
    post("results", RESULT)
    reply = post("results", RESULT | {"forfeit": True})
    assert reply.status_code == 409
    assert "correct" in reply.json()["detail"]
