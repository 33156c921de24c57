"""Commands that look ahead. Only those that sample import NumPy."""

from dataclasses import asdict
from typing import Annotated

import typer

from middleground.cli.app import Json, command
from middleground.cli.context import load, load_rules
from middleground.cli.output import heading, progress_bar, say, show_json, show_sheet
from middleground.engine.errors import AgainstRules
from middleground.engine.model.commands import GoTo
from middleground.forecast.simulation.figures import (
    DAYS_MODEL,
    DEFAULT_EXPONENT,
    DEFAULT_RUNS,
    TARGET_POLICY,
)
from middleground.present.views import size
from middleground.present.views.chances import advice_note, advice_sentence, advice_sheet, odds_note, odds_sheet
from middleground.present.views.stage import verdict_sentence

PANEL = "Looking ahead"

Runs = Annotated[int, typer.Option(metavar="N", help="How many tournaments to simulate.")]
Seed = Annotated[str, typer.Option(metavar="TEXT", help="The same seed gives the same figures.")]
Exponent = Annotated[
    float, typer.Option(metavar="X", help="A player's chance in a game goes with their score to this power.")
]
Equal = Annotated[bool, typer.Option("--equal", help="Take all players to be equally good.")]


@command(PANEL, "needs zorq")
def needs(player: Annotated[str | None, typer.Argument(metavar="PLAYER")] = None, json: Json = False) -> None:
    """Show what each player needs to stay in, exactly, from the results so far."""
    from middleground.forecast.exact import needs as exact  # slow to load

    t = load().t
    t.require("ready", "playing", "finished")
    found = exact.needs(t)
    if player is not None:
        wanted = t.player(player)
        own = [need for need in found if need.player == wanted.id]
        if found and not own:
            raise AgainstRules(f"{wanted.name} has nothing left to play for.", GoTo("status"))
        found = own
    if json:
        rows = [
            {"name": t.name_of(each.player), "fate": each.fate, "title": each.title, "text": each.text}
            for each in found
        ]
        show_json({"players": rows})
        return
    if not found:
        say("The tournament is finished.")
    for need in found:
        print(f"{t.name_of(need.player)} {need.text}.")


@command(PANEL, "odds --equal")
def odds(
    runs: Runs = DEFAULT_RUNS,
    seed: Seed = "0",
    exponent: Exponent = DEFAULT_EXPONENT,
    equal: Equal = False,
    json: Json = False,
) -> None:
    """Show each player's chance to win, and to survive the round."""
    from middleground.forecast.simulation import odds as sampled

    t = load().t
    with progress_bar("Simulating", runs) as advance:
        found = sampled.odds(t, runs, seed, 0.0 if equal else exponent, advance)
    if json:
        data = asdict(found)
        players = []
        for chances in data["players"]:
            name = t.name_of(chances.pop("player"))
            players.append({"name": name, **chances})
        data["players"] = players
        show_json(data | {"seed": seed, "model": found.model, "target_policy": TARGET_POLICY})
    elif t.phase == "finished":
        print(verdict_sentence(t, t.board.verdict))
    else:
        show_sheet(odds_sheet(t, found))
        print(f"\n{odds_note(found)}")


@command(PANEL, "advise zorq")
def advise(
    holder: Annotated[str, typer.Argument(metavar="HOLDER")],
    runs: Annotated[
        int | None, typer.Option(metavar="N", help="For each target. By default, losers are dropped early.")
    ] = None,
    seed: Seed = "0",
    exponent: Exponent = DEFAULT_EXPONENT,
    equal: Equal = False,
    json: Json = False,
) -> None:
    """Show a holder's chance of the title with each target that they could bombard."""
    from middleground.forecast.simulation.odds import advice

    t = load().t
    with progress_bar("Simulating", None):
        found = advice(t, holder, seed, 0.0 if equal else exponent, runs)
    if json:
        data = asdict(found) | {"holder": t.name_of(found.holder)}
        data["options"] = [
            asdict(each) | {"target": t.name_of(each.target), "within_noise": each.within_noise}
            for each in found.options
        ]
        show_json(data | {"seed": seed, "model": found.model, "target_policy": TARGET_POLICY})
        return
    show_sheet(advice_sheet(t, found))
    print(f"\n{advice_sentence(t, found)}")
    print(advice_note(found))


@command(PANEL, "simulate --players 16 --rules single")
def simulate(
    players: Annotated[int, typer.Option(metavar="N", help="The size of the field.")],
    runs: Runs = DEFAULT_RUNS,
    rules: Annotated[str, typer.Option(metavar="PRESET_OR_FILE", help="A preset's name, or a rules file.")] = "classic",
    seed: Seed = "0",
    json: Json = False,
) -> None:
    """Show how long and how big a tournament would be. It needs no stored tournament."""
    from middleground.forecast.simulation import size as simulation

    chosen = load_rules(rules)
    with progress_bar("Simulating", runs) as advance:
        found = simulation.simulate(players, chosen, runs, seed, progress=advance)
    if json:
        means = {"runs": runs, "mean_rounds": found.mean_rounds, "mean_games": found.mean_games}
        models = {"model": found.model, "days_model": DAYS_MODEL, "target_policy": TARGET_POLICY}
        show_json(means | asdict(found) | {"seed": seed, "warnings": size.warnings(found)} | models)
        return
    heading(size.headline(found, chosen))
    for warning in size.warnings(found):
        say(warning)
    for sheet in size.sheets(found, chosen):
        print()
        show_sheet(sheet)
    print("", *size.notes(found), sep="\n")
