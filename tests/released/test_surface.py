"""Programs written from a release's manual keep working: all it offered is offered, and nothing more is required."""

import json

import pytest

from tests.released import facts, surface

RELEASED = json.loads((facts.HERE / "surface.json").read_text(encoding="utf-8"))


def offered(released, offers):
    """A limit on a length may grow."""
    subject, is_limit, most = released.partition(" maxLength ")
    if is_limit:
        return any(int(each.split()[-1]) >= int(most) for each in offers if each.startswith(subject + is_limit))
    return released in offers


def breaks(section, today):
    found = []
    for name, released in RELEASED[section].items():
        if name not in today:
            found.append(f"{name} is gone")
            continue
        found += [f"{name} lacks: {each}" for each in released["offers"] if not offered(each, today[name]["offers"])]
        found += [f"{name} requires: {each}" for each in today[name]["requires"] if each not in released["requires"]]
    return found


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with facts.signed_in(tmp_path_factory.mktemp("served")) as client:
        yield client


def test_the_library_keeps_its_names_settings_and_attributes():
    assert breaks("library", surface.library()) == []


def test_every_command_keeps_its_arguments_and_flags():
    assert breaks("commands", surface.commands()) == []


@pytest.mark.slow
def test_json_output_keeps_its_keys_and_their_types(cli, site):
    assert breaks("json", surface.json_output(site)) == []


@pytest.mark.slow
def test_the_documented_routes_answer_as_they_did(client):
    assert breaks("routes", surface.routes(client, facts.PLAYER_TOKEN)) == []


@pytest.mark.slow
def test_the_api_keeps_its_operations_and_schemas(client):
    assert breaks("api", surface.api(client)) == []
