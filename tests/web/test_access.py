import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import URLResolver, get_resolver, resolve
from django.utils.regex_helper import normalize

import middleground as mg
from middleground.app.access import accounts, tokens
from middleground.app.stored import now
from middleground.engine.model import commands as c
from middleground.store.log import find
from middleground.store.models import Note, Token, TournamentRow
from middleground.web.forms.catalogue import FORMS
from tests.support.console import confirm
from tests.support.play import Table
from tests.support.stored import stored

CONSOLE = "/t/winter-ring/console/"
PASSWORD = "a ring of brass kettles"
# Enough for any action that is let through to change something.
FORM = {
    "game": "R2-B1-1", "winner": "Ann", "pick": "R2-B1-1 Ann", "player": "Bo", "holder": "Ann", "target": "Bo",
    "reason": "x", "number": 5, "account": "Rival", "confirmed": "1", "position": 3, "do": "invite", "label": "R2-B1",
}  # fmt: skip


def holding():
    return stored(Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3, "Di": 3}, ["Ann"]).open())


def link_for(name, saved):
    return f"/p/{tokens.text_of(tokens.player_token(find(saved.slug), saved.load().t.player(name).id))}/"


def every_route(patterns, prefix="/"):
    for each in patterns:
        template, _ = normalize(each.pattern.regex.pattern)[0]
        if isinstance(each, URLResolver):
            yield from every_route(each.url_patterns, prefix + template)
        else:
            yield prefix + template


def every_address(token):
    values = {
        "slug": "winter-ring",
        "round": 2,
        "player": 1,
        "path": "pictures/1.png",
        "id": 1,
        "look": "light",
        "token": token,
    }
    for route in every_route(get_resolver().url_patterns):
        names = FORMS if "/do/" in route else ["games"] if route.endswith(".csv") else ["chart"]
        yield from (
            route % (values | {"name": name} | ({"id": "R2-B1-1"} if "/game/" in route else {})) for name in names
        )


def everything():
    rows = TournamentRow.objects.values_list("slug", "position", "organisers")
    return [
        list(each) for each in (rows, Token.objects.values(), Note.objects.values(), User.objects.values("username"))
    ]


@pytest.mark.parametrize("who", ["stranger", "player", "another tournament's organiser"])
@pytest.mark.slow
def test_no_route_lets_an_outsider_change_a_tournament_or_see_its_console(visitor, rival, who):
    saved = holding()
    other = stored(Table(name="Other"), organiser=rival.pk)
    holders_link, api_token = (
        link_for("Ann", saved),
        tokens.text_of(tokens.issue("api", accounts.owner(), find(saved.slug))),
    )
    token = {
        "stranger": tokens.PREFIX + "0" * 48,
        "player": link_for("Bo", saved).split("/")[2],
        "another tournament's organiser": tokens.text_of(tokens.issue("api", rival, find(other.slug))),
    }[who]
    client, before = visitor(rival if "organiser" in who else None), everything()
    addresses = [each for each in every_address(token) if each != "/sign-out/"]
    assert len(addresses) > 70
    for address in addresses:
        resolve(address)
        bearer = {"authorization": f"Bearer {token}"}
        replies = [
            client.get(address, headers=bearer),
            client.post(address, FORM, headers=bearer),
            client.post(address, FORM, content_type="application/json", headers=bearer),
        ]
        for reply in replies:
            assert reply.status_code < 500, address
            assert holders_link.encode() not in reply.content
            assert api_token.encode() not in reply.content
            assert "script-src 'self';" in reply["Content-Security-Policy"]
            if "/console/" in address or address == "/server/":
                assert reply.status_code in (403, 405) or reply.url.startswith("/sign-in/"), address
        assert everything() == before, address


def test_the_same_form_does_change_things_for_the_tournaments_own_organiser(organiser):
    saved = holding()
    organiser.post(f"{CONSOLE}do/result/", FORM)
    assert (saved.load().log[-1].command, saved.load().log[-1].by) == ("result", "organiser")


def test_a_post_without_its_csrf_token_or_from_another_origin_is_refused(visitor):
    saved, client = holding(), visitor(accounts.owner(), enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(CONSOLE).text)[1]
    assert client.post(f"{CONSOLE}do/result/", FORM).status_code == 403
    foreign = client.post(
        f"{CONSOLE}do/result/", FORM | {"csrfmiddlewaretoken": token}, headers={"origin": "https://x.invalid"}
    )
    assert (foreign.status_code, "MIDDLEGROUND_URL" in foreign.text, saved.load().position) == (403, True, 3)


@pytest.mark.slow
def test_a_get_changes_nothing(organiser):
    holding()
    before = everything()
    for name in FORMS:
        assert organiser.get(f"{CONSOLE}do/{name}/", FORM | {"old": "Bo"}).status_code < 500
    assert everything() == before


def test_a_players_link_names_their_own_target_until_it_is_revoked(visitor, organiser):
    saved, player = holding(), visitor()
    link = link_for("Ann", saved)
    assert all(
        part in player.get(link).text for part in ("Neighbours:", "Border with", ">Bo</a>", "You hold the middle")
    )
    player.post(link, {"target": "Cy", "holder": "Bo"})
    assert (saved.load().log[-1].by, saved.load().t.game("R2-X1").players) == ("Ann (by their own link)", (1, 3))
    confirm(organiser, "player-link", player="Ann", revoke=True)
    assert (player.get(link).status_code, player.post(link, {"target": "Bo"}).status_code) == (404, 404)


def test_a_player_cannot_overrule_a_waived_bombardment(visitor):
    saved = holding()
    saved.run(c.Bombard("Ann", waive=True))
    assert "Only they can change it" in visitor().post(link_for("Ann", saved), {"target": "Cy"}, follow=True).text


@pytest.mark.slow
def test_an_invitation_makes_one_account_which_can_be_made_a_co_organiser(visitor, organiser):
    holding()
    link = re.search(
        r'data-copy="http://127.0.0.1(/join/[^"]+)', organiser.post("/server/", {"do": "invite"}, follow=True).text
    )[1]
    guest = visitor()
    assert "too short" in guest.post(link, {"name": "Zoë Q", "password": "short"}).text
    assert "is taken" in guest.post(link, {"name": "ORGANISER", "password": PASSWORD}).text
    guest.post(link, {"name": "Zoë Q", "password": PASSWORD})
    assert (visitor().get(link).status_code, guest.get(CONSOLE).status_code) == (404, 403)
    organiser.post(f"{CONSOLE}do/add-organiser/", {"account": "zoë q"})
    assert (guest.get(CONSOLE).status_code, organiser.get(CONSOLE).status_code) == (200, 200)
    assert "export_folder" not in guest.get(f"{CONSOLE}settings/").text
    organiser.post("/server/", {"do": "close", "name": "Zoë Q", "confirmed": "1"})
    assert guest.get(CONSOLE).status_code == 302


def test_the_owner_can_open_another_organisers_tournament(organiser, rival):
    stored(Table(), organiser=rival.pk)
    assert organiser.get(CONSOLE).status_code == 200


def test_there_is_no_default_password_and_attempts_are_throttled(visitor):
    user, client = accounts.owner(), visitor()
    assert not user.has_usable_password()
    user.set_password(PASSWORD)
    user.save()
    tries = [
        client.post("/sign-in/", {"name": "Organiser", "password": each}).status_code for each in [*"abcde", PASSWORD]
    ]
    assert tries == [422] * 5 + [429]
    elsewhere = visitor(REMOTE_ADDR="127.0.0.2").post(
        "/sign-in/?next=//x.invalid/", {"name": "Organiser", "password": PASSWORD}
    )
    assert elsewhere.url == "/"


def test_a_sign_in_link_works_once_and_expires(visitor):
    first, second = (tokens.issue("signin", accounts.owner()) for _ in range(2))
    Token.objects.filter(pk=second.pk).update(expires=now() - timedelta(seconds=1))
    assert [visitor().get(f"/enter/{tokens.text_of(each)}/").status_code for each in (first, first, second)] == [
        302,
        404,
        404,
    ]


def test_changing_a_password_needs_the_current_one(visitor, rival):
    rival.set_password(PASSWORD)
    rival.save()
    client, form = visitor(rival), {"name": "Rival", "password": "another long password"}
    assert [client.post("/account/", form | {"current": each}).status_code for each in ("", PASSWORD)] == [422, 302]
    assert User.objects.get(pk=rival.pk).check_password("another long password")


def test_a_token_needs_its_signature_and_is_good_for_its_own_kind_only(database):
    text = tokens.text_of(tokens.issue("signin", accounts.owner()))
    forged = text[:-1] + "01"[text[-1] == "0"]
    assert [bool(tokens.find(*each)) for each in (("signin", text), ("signin", forged), ("api", text))] == [
        True,
        False,
        False,
    ]


def write_by_api(client, token):
    bearer = {"authorization": f"Bearer {tokens.text_of(token)}"}
    body = {"game": "R2-B1-1", "winner": "Ann"}
    return client.post(
        "/api/v1/tournaments/winter-ring/results", body, content_type="application/json", headers=bearer
    ).status_code


@pytest.mark.parametrize("how", ["removed", "closed"])
def test_an_organiser_who_goes_loses_their_token_and_the_links_they_saw(visitor, organiser, rival, how):
    saved = holding()
    accounts.add_organiser(find(saved.slug), accounts.owner(), "Rival")
    token, link = tokens.api_token(find(saved.slug), rival), link_for("Ann", saved)
    assert write_by_api(visitor(), token) == 200
    if how == "removed":
        confirm(organiser, "remove-organiser", account="Rival")
    else:
        accounts.set_active(rival, False)
    assert (write_by_api(visitor(), token), visitor().get(link).status_code) == (401, 404)
    assert (
        "needs an organiser"
        in organiser.post(f"{CONSOLE}do/remove-organiser/", {"account": "organiser"}, follow=True).text
    )


def test_an_organiser_cannot_revoke_another_tournaments_token(visitor, rival):
    token = tokens.api_token(find(holding().slug), accounts.owner())
    stored(Table(name="Other"), organiser=rival.pk)
    visitor(rival).post("/t/other/console/do/api-token/", {"revoke": token.pk, "confirmed": "1", "position": 1})
    assert write_by_api(visitor(), token) == 200


@pytest.mark.parametrize(("varying", "allowed"), [("name", 30), ("address", 50)])
@pytest.mark.slow
def test_attempts_are_throttled_across_names_and_across_addresses(visitor, varying, allowed):
    def attempt(number):
        address, name = f"127.0.1.{number if varying == 'address' else 1}", f"Ann {number if varying == 'name' else 1}"
        return visitor(REMOTE_ADDR=address).post("/sign-in/", {"name": name, "password": "x"}).status_code

    assert [attempt(number) for number in range(allowed + 1)] == [422] * allowed + [429]


def test_an_account_cannot_pass_for_a_players_link_and_a_new_password_ends_sign_in_links(organiser):
    assert "can&#x27;t have" in organiser.post("/account/", {"name": "Ann (BY their own link)"}).text
    spare = tokens.text_of(tokens.issue("signin", accounts.owner()))
    organiser.post("/account/", {"name": "organiser", "password": PASSWORD})
    assert not tokens.find("signin", spare)


def test_signing_in_again_by_link_leaves_open_forms_valid(visitor):
    saved, client = holding(), visitor(accounts.owner(), enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(CONSOLE).text)[1]
    client.get(f"/enter/{tokens.text_of(tokens.issue('signin', accounts.owner()))}/")
    client.post(f"{CONSOLE}do/result/", FORM | {"csrfmiddlewaretoken": token})
    assert saved.load().position == 4


def test_a_target_sent_again_in_a_later_round_is_refused(visitor):
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy"], 4), ["Ann"]).do(mg.name_target, "Ann", "Bo")
    saved = stored(table.open().finish_games("Ann").close())
    assert "has moved on" in visitor().post(link_for("Ann", saved), {"target": "Bo", "round": 2}, follow=True).text


def test_odd_requests_are_refused_without_a_server_error(visitor, organiser):
    stored(Table())
    for charset in ("utf-7", "hex"):
        assert (
            visitor()
            .generic("POST", "/sign-in/", "x", f"multipart/form-data; boundary=x; charset={charset}")
            .status_code
            == 400
        )
    assert visitor().get("/", headers={"cookie": r'middleground_session="aaaaaaaa\000b"'}).status_code == 400
    assert organiser.post(f"{CONSOLE}do/signup/", {"read": '{"x":' + "[" * 100_000}).status_code == 422


def test_a_holder_cannot_change_a_target_whose_game_is_ticked_as_created(visitor):
    saved, player = holding(), visitor()
    link = link_for("Ann", saved)
    player.post(link, {"target": "Cy"})
    saved.run(c.MarkCreated(("R2-X1",)))
    assert "Name this target" not in player.post(link, {"target": "Bo"}, follow=True).text
    assert saved.load().t.board.targets[1].player == 3
    saved.run(c.MarkCreated(("R2-X1",), undo=True))
    player.post(link, {"target": "Bo"})
    assert saved.load().t.board.targets[1].player == 2


def test_a_token_does_not_work_in_its_makers_other_tournament(visitor):
    saved, other = holding(), stored(Table(name="Other"))
    token = tokens.text_of(tokens.api_token(find(other.slug), accounts.owner()))
    address, body = "/api/v1/tournaments/winter-ring/targets", {"holder": "Ann", "target": "Bo"}
    reply = visitor().post(address, body, "application/json", headers={"authorization": f"Bearer {token}"})
    assert (reply.status_code, saved.load().t.board.targets) == (403, {})


def test_a_replaced_member_loses_the_teams_private_link(visitor):
    saved = stored(Table.seated(3, team_size=2).open())
    theirs, others = link_for("Ann", saved), link_for("Cy", saved)
    assert "private link" in saved.run(c.Replace("Ann", "Zed")).warning
    assert [visitor().get(each).status_code for each in (theirs, others)] == [404, 200]
