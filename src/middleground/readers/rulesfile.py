"""Rules as a TOML file, or as the same keys in JSON."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_type_hints

import msgspec
import tomli_w

from middleground.engine.errors import BadRules
from middleground.engine.model.rules import PRESETS, GameSettings, MapList, Rules
from middleground.engine.text import did_you_mean, join_words, quoted
from middleground.files.text import MEGABYTE, decode

_TABLES = ("one_v_one", "middle")
# The other types of game follow from team_size, and can't be chosen.
_GAME_TYPES = {"one_v_one.game_type": ("standard", "polymorphic"), "middle.game_type": ("standard",)}
_SEVERAL = re.compile("[,;\n]")
# What msgspec calls each type, in the organiser's words.
TYPE_WORDS = {
    "int": "a whole number",
    "bool": "true or false",
    "str": "text in quotes",
    "array": "a list",
    "object": "a table",
}


def read_rules(data: bytes) -> Rules:
    settings = read_settings(decode(data, MEGABYTE))
    if not settings:
        raise BadRules('The rules file has no setting in it. For the published rules, write: preset = "classic"')
    refuse_a_list_for_one_map(settings)
    rules = rules_from(settings)
    titles = list(rules.one_v_one_maps)
    for map_list in rules.middle_maps:
        titles += map_list.maps
    for title in titles:
        if _SEVERAL.search(title):
            raise BadRules(f"{quoted(title)} is several maps. Put each in quotes of its own.")
    return rules


def refuse_a_list_for_one_map(settings: Mapping[str, Any]) -> None:
    """Refuse several maps given as `one_v_one_map`.

    `Rules` can't refuse them itself, since a tournament that was stored with a comma there must still open.
    """
    single = settings.get("one_v_one_map", "")
    if isinstance(single, list) or _SEVERAL.search(str(single)):
        raise BadRules("one_v_one_map takes one map, and this is a list. To draw from several, use one_v_one_maps.")


def read_settings(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\xa0", " "))  # as pasted from a forum
    except (ValueError, RecursionError) as error:
        hint = " Use straight quotes." if re.search("[“”‘’]", text) else ""
        place = re.search(r"line \d+, column \d+", str(error))
        where = f" at {place[0]}" if place else ""
        form = 'Write each setting once, as name = value, with words in quotes: map = "Classic".'
        raise BadRules(f"The rules are not valid TOML{where}. {form}{hint}") from None


def rules_from(settings: Mapping[str, Any], base: Rules = PRESETS["classic"]) -> Rules:
    """`settings` laid over the `preset` that they name, or else over `base`."""
    given = dict(settings)
    data = rules_data(preset(str(given.pop("preset"))) if "preset" in given else base)
    top = [*data, "preset"]
    _check_keys(given, top, top)
    for table in _TABLES:
        if isinstance(given.get(table), dict):
            _check_keys(given[table], data[table], top, f"{table}.")
            given[table] = data[table] | given[table]
    if isinstance(given.get("middle_maps"), list):
        for map_list in given["middle_maps"]:
            if isinstance(map_list, dict):
                _check_keys(map_list, get_type_hints(MapList), top, "middle_maps.")
    try:
        return msgspec.convert(data | given, Rules)
    except msgspec.ValidationError as error:
        raise BadRules(_explain(str(error))) from None


def preset(name: str) -> Rules:
    if name.lower() not in PRESETS:
        raise BadRules(f"There is no preset called {quoted(name)}. The presets are {join_words(PRESETS)}.")
    return PRESETS[name.lower()]


def rules_data(rules: Rules) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(rules)
    return data


def write_rules(rules: Rules) -> str:
    return tomli_w.dumps(rules_data(rules))


def _check_keys(given: Iterable[str], known: Iterable[str], top: Iterable[str], prefix: str = "") -> None:
    for key in given:
        if key in known:
            continue
        hint = did_you_mean(key, known)
        if key in top:
            hint = f" Move {key} to the top of the file, above any line in square brackets."
        elif key in get_type_hints(GameSettings):
            hint = f" Put {key} below the line [one_v_one] or [middle]."
        raise BadRules(f"The rules have no setting called {quoted(prefix + key)}.{hint}")


def _explain(error: str) -> str:
    """msgspec's complaint about a setting, in the organiser's words."""
    problem, _, path = error.partition(" - at `$.")
    key = path.rstrip("`")
    hints = get_type_hints(GameSettings if "." in key else Rules)
    if problem.startswith("Invalid enum value"):
        choices = _GAME_TYPES.get(key) or get_args(hints[key.rpartition(".")[2]])
        return f"{key} must be {join_words(map(json.dumps, choices), 'or')}."
    expected = re.match(r"Expected `(\w+)`", problem)
    if expected and expected[1] in TYPE_WORDS:
        return f"{key} must be {TYPE_WORDS[expected[1]]}."
    missing = re.search(r"missing required field `(\w+)`", problem)
    if missing:
        return f"{key} lacks its setting {missing[1]}."
    return f"{key} has a value that it can't take."
