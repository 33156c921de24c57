"""What the product offers to programs, as short statements that two releases can be compared by.

Each subject (a name, a command, a route) `offers` some things and `requires` others. A later release may offer more
and require less.
"""

import dataclasses
import inspect
import re
from pathlib import Path

import typer.main

import middleground as mg
from middleground.cli import register_commands
from middleground.cli.app import app
from tests.support.commands import run_in_process

DOCUMENTED = {
    "a tournament": ("name", "rules", "phase", "round", "seed", "winner", "games", "game", "name_of", "names"),
    "a game": ("id", "players", "map", "number", "winner"),
}
UNDER_A_TOURNAMENT = (
    *("", "map.png", "map.svg", "round/1/", "round/1/map.png", "round/1/map.svg", "log/", "rules/", "players/1/"),
    *("export.json", "standings.csv", "games.csv", "ledger.csv", "console/"),
)
_PROSE_IN_A_SCHEMA = ("title", "description")


def subject(offers, requires=()):
    return {"offers": sorted(set(offers)), "requires": sorted(requires)}


def library():
    found = {name: _public_name(getattr(mg, name)) for name in mg.__all__}
    t = mg.apply(mg.Tournament(), mg.create("Winter Ring"))
    t = mg.apply(t, mg.sign_up(t, [mg.Entrant("Ann"), mg.Entrant("Bo")]))
    t = mg.apply(t, mg.start(t, seed="winter"))
    t = mg.apply(t, mg.open_round(t))
    for name, value in {"a tournament": t, "a game": mg.needed_games(t)[0]}.items():
        found[name] = subject(each for each in DOCUMENTED[name] if hasattr(value, each))
    return found


def _public_name(value):
    if isinstance(value, dict) or not callable(value):
        return subject(f"{name}: {each}" for name, preset in value.items() for each in _leaves(preset))
    if inspect.isclass(value) and issubclass(value, Exception):
        bases = [base.__name__ for base in value.__mro__ if base.__name__ in (*mg.__all__, "Exception")]
        return subject(f"is a {base}" for base in bases)
    if value in (mg.Rules, mg.GameSettings, mg.MapList):  # the manual names their settings
        return subject(field.name for field in dataclasses.fields(value))
    return subject([])  # the calls that the manual shows are run by test_docs.py


def _leaves(value, path=""):
    """A dataclass field by field, so that it may gain fields."""
    if not dataclasses.is_dataclass(value):
        return [f"{path} = {value!r}"]
    fields = [field.name for field in dataclasses.fields(value)]
    return [leaf for name in fields for leaf in _leaves(getattr(value, name), f"{path}.{name}".lstrip("."))]


def commands():
    register_commands()
    program = typer.main.get_command(app)
    return {name: _command(each) for name, each in {"middleground": program, **program.commands}.items()}


def _command(command):
    offers, requires = [], []
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        offers.append(f"argument {place}")
        if argument.nargs == -1:
            offers.append(f"argument {place} repeated")
        if argument.required:
            requires.append(f"argument {place}")
    for option in command.params:
        if option not in arguments:
            offers += [flag if option.is_flag else f"{flag} VALUE" for flag in (*option.opts, *option.secondary_opts)]
            if option.required:
                requires.append(max(option.opts, key=len))
    return subject(offers, requires)


def json_output(site):
    """The keys and types of every `--json`, from a tournament with something in each list. Needs an empty database."""
    found = {}

    def read(*arguments):
        shape = _shape(run_in_process(*arguments, "--json").json)
        name = "sync --all" if "--all" in arguments else arguments[0]
        found[name] = subject([*shape, *found.get(name, {}).get("offers", [])])

    run_in_process("new", "Winter Ring")
    Path("list.csv").write_text(
        "name,score,premium\nAnn,1700,yes\nBo,1800,yes\nCy,1900,yes\nDi,2000,yes\nLow,900,no\n", encoding="utf-8"
    )
    Path("post.txt").write_text("Ann\nBo\nEd or maybe Flo?\n\nReserves:\nGus\n", encoding="utf-8")
    read("signup", "list.csv", "--yes")
    read("signup", "post.txt", "--dry-run")
    for name in ("Ann", "Bo", "Cy"):
        site.add_player(name)
    site.add_player("Low", 900)
    read("check")
    run_in_process("start", "--keep-order", "--seed", "winter", "--yes")
    run_in_process("open")
    site.finish(site.create(["Ann", "Bo"], "R1-B1"), "Ann")
    site.finish(site.create(["Bo", "Cy"], "R1-B2", war_fog="N"), "Bo")
    site.create(["Cy", "Di"], "R1-B3", joined=False)
    read("sync")
    read("sync", "--all")
    for command in ("status", "games", "list", "log", "needs"):
        read(command)
    while needed := [game for game in run_in_process("games", "--json").json if game["needed"]]:
        run_in_process("result", needed[0]["id"], min(needed[0]["players"]), "--yes")
    run_in_process("close", "--yes")
    read("odds", "--runs", 1000)
    read("advise", "Ann", "--runs", 1000)
    read("simulate", "--players", 4, "--runs", 1000)
    return found


def _shape(value, path=""):
    if path.endswith(".events"):  # the stored samples cover these
        return [f"{path}: list"]
    if isinstance(value, dict):
        return [line for key, each in value.items() for line in _shape(each, f"{path}.{re.sub(r'^[0-9]+$', 'N', key)}")]
    if isinstance(value, list):
        return [f"{path}: list", *(line for each in value for line in _shape(each, f"{path}[]"))]
    return [path] if value is None else [path, f"{path}: {type(value).__name__}"]


def routes(client, player_token):
    """`client` is signed in to a server on the sample database."""
    api = ("docs", "openapi.json", "tournaments", *(f"tournaments/winter-ring{end}" for end in ("", "/games", "/log")))
    paths = [*(f"/t/winter-ring/{end}" for end in UNDER_A_TOURNAMENT), *(f"/api/v1/{end}" for end in api), "/health"]
    found = {path: _route(client, path) for path in paths}
    return found | {"/p/{token}/": _route(client, f"/p/{player_token}/")}


def _route(client, path):
    reply = client.get(path)
    offers = [f"status {reply.status_code}", reply.headers["content-type"].partition(";")[0]]
    # Odds that arrive from the background between two requests change the tag, so it gets a few tries.
    if any(_is_unchanged(client, path) for _ in range(3)):
        offers.append("status 304 when unchanged")
    return subject(offers)


def _is_unchanged(client, path):
    tag = client.get(path).headers.get("etag", "")
    return client.get(path, headers={"If-None-Match": tag}).status_code == 304


def api(client):
    document = client.get("/api/v1/openapi.json").json()
    schemas = document["components"]["schemas"]
    return {
        f"{method.upper()} {path}": _operation(operation, schemas)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }


def _operation(operation, schemas):
    offers, requires = [], ["a token"] if operation.get("security") else []
    for parameter in operation["parameters"]:
        offers += _schema(parameter["schema"], f"{parameter['in']} {parameter['name']}", schemas)
        if parameter["required"]:
            requires.append(parameter["name"])
    if "requestBody" in operation:
        for line in _schema(operation["requestBody"]["content"]["application/json"]["schema"], "body", schemas):
            (requires if " required " in line else offers).append(line)
    for status, reply in operation["responses"].items():
        offers += _schema(reply["content"]["application/json"]["schema"], status, schemas)
    return subject(offers, requires)


def _schema(schema, path, schemas):
    lines = []
    for key, value in schema.items():
        if key == "$ref":
            name = value.rpartition("/")[2]
            lines += _schema(schemas[name], path, schemas | {name: {}})  # an entrant's members are entrants
        elif key == "properties":
            lines += [line for name, each in value.items() for line in _schema(each, f"{path}.{name}", schemas)]
        elif key == "items":
            lines += _schema(value, f"{path}[]", schemas)
        elif key == "anyOf":
            lines += [line for each in value for line in _schema(each, path, schemas)]
        elif key in ("enum", "required"):
            lines += [f"{path} {key} {each}" for each in value]
        elif key not in _PROSE_IN_A_SCHEMA:
            lines.append(f"{path} {key} {value}")
    return lines
