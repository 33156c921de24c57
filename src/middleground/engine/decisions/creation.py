"""Creating a tournament, and changing its name and rules."""

from middleground.engine.decisions.admission import admit, admit_waiting
from middleground.engine.decisions.details import judge_again
from middleground.engine.errors import BadRules
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Created, Events, Retitled, RulesChanged
from middleground.engine.model.rules import PRESETS, Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_TITLE, clean, join_words


def create(name: str, rules: Rules = PRESETS["classic"]) -> Events:
    """Begin a tournament, open for sign-up. Apply its events to an empty `Tournament()`."""
    return (Created(_clean_title(name), rules),)


def retitle(t: Tournament, name: str | None = None, site_name: str | None = None) -> Events:
    """Change our name for the tournament, or the site's. None keeps a name; an empty `site_name` means ours."""
    if site_name is None:
        site_name = t.site_name
    event = Retitled(t.name if name is None else _clean_title(name), _clean_title(site_name) if site_name else None)
    return () if event == Retitled(t.name, t.site_name) else (event,)


def change_rules(t: Tournament, rules: Rules) -> Events:
    """Change the rules during sign-up, and let in those for whom they make room. Nobody entered is removed."""
    t.require("signup")
    if rules == t.rules:
        return ()
    entered = len(t.listed_as("entered"))
    if entered > rules.max_players:
        raise BadRules(f"max_players can't be {rules.max_players}: {entered} have entered. Remove some first.")
    misfits = [each.name for each in t.players.values() if each.is_listed and len(each.members) != rules.team_size]
    if misfits:
        raise BadRules(
            f"team_size can't be {rules.team_size} with {join_words(misfits, most=3)} listed. Remove them first."
        )
    decision = Decision(t, RulesChanged(rules))
    if (rules.min_score, rules.premium_required) != (t.rules.min_score, t.rules.premium_required):
        decision.add(*judge_again(decision.t))
    admit_waiting(decision)
    for player in decision.t.listed_as("left_out"):
        decision.add(*admit(decision.t, player))
    return decision.events


def _clean_title(name: str) -> str:
    return clean(name, "tournament name", MAX_TITLE)
