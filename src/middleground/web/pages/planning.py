"""What an organiser is in for, before sign-ups open."""

import threading
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from middleground.app.access.accounts import run_by
from middleground.app.stored import load
from middleground.engine.errors import Refusal
from middleground.engine.model.rules import MAX_PLAYERS, PRESETS
from middleground.forecast.simulation.figures import DAYS_MODEL
from middleground.present.rules import conditions
from middleground.present.views import size
from middleground.web.console_request import signed_in
from middleground.web.forms.base import Form
from middleground.web.forms.rules import RulesFields

RUNS = 20_000
QUICK_RUNS = 2_000  # beside the rules form, which asks again at every change

_one_at_a_time = threading.Lock()


class Size(Form):
    players = forms.IntegerField(min_value=2, max_value=MAX_PLAYERS)
    rules = forms.ChoiceField()


@require_safe
@login_required
def plan(request: HttpRequest) -> HttpResponse:
    """Show how big a tournament would be. The page comes at once, and then asks for its figures with `run`."""
    form = Size({"players": 16, "rules": "classic"} | request.GET.dict())
    own = run_by(signed_in(request)).filter(phase="signup")[:50]
    choices = [
        *((name, name.capitalize()) for name in PRESETS),
        *((f"of {row.slug}", f"As in {row.name}") for row in own),
    ]
    form.fields["rules"] = forms.ChoiceField(choices=choices)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and "run" in request.GET:
        from middleground.forecast.simulation.size import simulate

        name = form.given("rules")
        rules = PRESETS.get(name) or load(name.removeprefix("of ")).t.rules
        with _one_at_a_time:
            found = simulate(form.given("players"), rules, RUNS)
        context |= {"headline": size.headline(found, rules), "sheets": size.sheets(found, rules)}
        context |= {"notes": size.notes(found), "warnings": size.warnings(found)}
    return render(request, "plan.html", context)


class Meaning(RulesFields):
    rules = forms.ChoiceField(required=False, choices=[(name, name) for name in PRESETS])
    expected = forms.IntegerField(label="Players or teams you expect", min_value=2, max_value=MAX_PLAYERS)


@require_POST
@login_required
def meaning(request: HttpRequest) -> HttpResponse:
    """What the rules in a rules form would mean, for the panel beside it. It changes nothing."""
    from middleground.forecast.simulation.size import simulate

    form = Meaning(request.POST)
    problems = []
    for field in form:
        problems += [f"{field.label}: {error}" for error in field.errors]
    context: dict[str, Any] = {"problems": problems}
    if form.is_valid():
        try:
            rules = form.chosen_rules()
            players = min(form.given("expected"), rules.max_players)
            with _one_at_a_time:
                found = simulate(players, rules, QUICK_RUNS)
            context = {"figures": size.in_brief(found), "runs": found.runs, "days_model": DAYS_MODEL}
            context["warnings"] = size.warnings(found) + conditions.warnings(rules, players)
        except Refusal as refusal:
            context = {"problems": [refusal.message]}
    return render(request, "parts/rules_meaning.html", context)
