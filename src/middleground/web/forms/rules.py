"""Every setting of the rules as a field, for the forms that create a tournament or change its rules."""

import json
import re
from collections.abc import Iterable
from typing import Any, get_args, get_type_hints

from django import forms

from middleground.engine.errors import BadRules
from middleground.engine.model.rules import PRESETS, GameSettings, Rules
from middleground.present.rules.rulebook import PRESET_WORDS
from middleground.readers.map_lists import read_map_lists, read_maps, write_map_lists
from middleground.readers.rulesfile import refuse_a_list_for_one_map, rules_data, rules_from
from middleground.web.forms.base import Form

PRESET_CHOICES = [(name, f"{name.capitalize()}. {words}") for name, words in PRESET_WORDS.items()]


def _number(label: str, help_text: str = "") -> forms.Field:
    return forms.IntegerField(label=label, help_text=help_text)


def _choice(label: str, choices: dict[Any, str]) -> forms.Field:
    values = {str(value): value for value in choices}
    return forms.TypedChoiceField(label=label, choices=list(choices.items()), coerce=values.__getitem__)


def _yes_or_no(label: str) -> forms.Field:
    return _choice(label, {True: "Yes", False: "No"})


def _lines(label: str, help_text: str, rows: int) -> forms.Field:
    return forms.CharField(label=label, help_text=help_text, widget=forms.Textarea({"rows": rows}))


def _game_settings(table: str) -> dict[str, forms.Field]:
    hints = get_type_hints(GameSettings)
    fields = {}
    for key in ("initial_troops", "play_order", "spoils", "reinforcements"):
        choices = {each: each.capitalize() for each in get_args(hints[key])}
        fields[key] = _choice(key.replace("_", " ").capitalize(), choices)
    fields |= {"fog": _yes_or_no("Fog"), "trench": _yes_or_no("Trench")}
    fields["round_limit"] = _number("Round limit of a game", "0 for none.")
    return {f"{table}.{key}": field for key, field in fields.items()}


def _sections() -> dict[str, dict[str, forms.Field]]:
    """The fields under each heading. A field is named as its key is in a rules file."""
    return {
        "Entry": {
            "team_size": _choice("Who plays", {1: "Lone players", 2: "Doubles", 3: "Triples", 4: "Quadruples"}),
            "max_players": _number("Most players or teams"),
            "min_score": _number("Lowest score to enter"),
            "premium_required": _yes_or_no("Premium members only"),
        },
        "The ring": {
            "starting_territories": _number("Starting territories"),
            "games_per_border": _number("Games on each border", "An odd number."),
            "attrition": _number("End-of-round loss"),
            "round_limit": _number("Round limit", "0 for none."),
            "middle_spares_attrition": _yes_or_no("The middle spares you that loss"),
            "landless_holder": _choice(
                "A holder with no territory", {"stays": "Fights both borders", "middle-only": "Fights no border"}
            ),
        },
        "Deadlines": {
            "join_hours": _number("Hours to join a game"),
            "target_hours": _number("Hours to name a target"),
            "silent_holder": _choice(
                "A holder who names no target", {"draw": "Has one drawn", "waive": "Loses the bombardment"}
            ),
        },
        "Borders, bombardments and tie-breaks": {
            "one_v_one.game_type": _choice("Game type", {"standard": "Standard", "polymorphic": "Polymorphic"}),
            "one_v_one.armies": _choice("Armies each, if polymorphic", {2: "2", 3: "3", 4: "4"}),
            **_game_settings("one_v_one"),
            "one_v_one_map": forms.CharField(label="Map for 1v1 games", help_text="As the site spells it, or Random."),
            "one_v_one_maps": _lines("Or a pool of maps", "One a line. Each game then has its map drawn.", 3),
        },
        "Middle games": {
            "middle_seats": _number("Most seats in one middle game"),
            **_game_settings("middle"),
            "middle_maps": _lines("Maps for the middle", "A line for each range of seats, with its maps.", 5),
        },
    }


def values_of(rules: Rules) -> dict[str, str]:
    """What each field shows for these rules."""
    data = rules_data(rules)
    for table in ("one_v_one", "middle"):
        data |= {f"{table}.{key}": value for key, value in data.pop(table).items()}
    data |= {"one_v_one_maps": "\n".join(rules.one_v_one_maps), "middle_maps": write_map_lists(rules.middle_maps)}
    return {key: str(value) for key, value in data.items()}


class RulesFields(Form):
    """A preset, and every setting. The preset only fills in the fields: what they show is what is saved."""

    layout = "parts/rules_form.html"
    expected_players: int | None = None

    rules = forms.ChoiceField(choices=PRESET_CHOICES, initial="classic", widget=forms.RadioSelect)

    def __init__(self, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        self.sections = _sections()
        self.settings: dict[str, forms.Field] = {}
        for section in self.sections.values():
            self.settings |= section
        for field in self.settings.values():
            field.required = False
        self.fields.update(self.settings)
        self.initial.update(values_of(self.own_rules()))

    def own_rules(self) -> Rules:
        """The rules while no preset is chosen."""
        return PRESETS["classic"]

    def chosen_rules(self) -> Rules:
        base = PRESETS.get(self.given("rules")) or self.own_rules()
        # Only what differs is read again, since a stored map's name may hold a comma.
        as_in_base = values_of(base)
        keys = [key for key in self.settings if key in self.data and self._sent(key) != as_in_base[key]]
        try:
            settings = self._as_in_a_file(keys, base)
            refuse_a_list_for_one_map(settings)
            return rules_from(settings, base)
        except BadRules as refusal:
            raise BadRules(re.sub(r"\w+(\.\w+)?", self._label, refusal.message)) from None

    def add_error(self, field: str | None, error: Any) -> None:
        """Add an error, with the fields' labels in place of the keys by which the engine names settings."""
        if isinstance(error, str):
            error = re.sub(r"\w+_\w+(\.\w+)?", self._label, error)
        super().add_error(field, error)

    def _sent(self, key: str) -> str:
        return str(self.data[key]).replace("\r\n", "\n")

    def _as_in_a_file(self, keys: Iterable[str], base: Rules) -> dict[str, Any]:
        settings: dict[str, Any] = {"one_v_one": {}, "middle": {}}
        for key in keys:
            value = self.given(key)
            if key == "one_v_one_maps":
                value = read_maps(value)
            elif key == "middle_maps":
                value = read_map_lists(value)
            elif value is None or value == "":
                raise BadRules(f"{key} can't be empty.")
            table, _, name = key.rpartition(".")
            if table:
                settings[table][name] = value
            else:
                settings[name] = value
        if settings["one_v_one"].get("game_type", base.one_v_one.game_type) == "standard":
            settings["one_v_one"]["armies"] = GameSettings().armies
        return settings

    def _label(self, word: re.Match[str]) -> str:
        return f"“{self.settings[word[0]].label}”" if word[0] in self.settings else word[0]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.settings]

    def grouped(self) -> dict[str, list[forms.BoundField]]:
        groups = {}
        for heading, section in self.sections.items():
            groups[heading] = [self[key] for key in section]
        return groups

    def presets(self) -> str:
        """Each preset's values as JSON, for the script that fills in the fields when one is chosen."""
        return json.dumps({name: values_of(rules) for name, rules in {"": self.own_rules(), **PRESETS}.items()})
