"""How long and how big a tournament would be."""

from typing import NamedTuple

from middleground.engine.model.rules import Rules
from middleground.engine.text import plural
from middleground.forecast.simulation.figures import DAYS_MODEL, TARGET_POLICY, Forecast, Spread, cut_short_statement
from middleground.present.sheet import Cell, Sheet
from middleground.present.views.chances import percent
from middleground.present.views.teams import noun

DAYS_IN_A_YEAR = 365


class Figure(NamedTuple):
    name: str
    value: str


def headline(found: Forecast, rules: Rules) -> str:
    rounds = plural(round(found.mean_rounds), "round")
    field = plural(found.players, noun(rules))
    return f"{field}: about {found.mean_games:,.0f} games over {rounds}, in {_about(found.days.mean)}"


def warnings(found: Forecast) -> list[str]:
    """The site's directors expect a design that ends within a year. It is at risk if one run in twenty doesn't."""
    if found.days.high <= DAYS_IN_A_YEAR:
        return []
    risk = "would probably" if found.days.median > DAYS_IN_A_YEAR else "may well"
    return [
        f"The site's directors expect a tournament to end within a year, and this one {risk} take longer. "
        "A lower round limit, or fewer starting territories, makes it shorter."
    ]


def sheets(found: Forecast, rules: Rules) -> list[Sheet]:
    by_round = [(each.round, percent(each.played), f"{each.alive:.1f}") for each in found.by_round]
    return [
        Sheet(
            ("", "Mean", "Fewest", "Nine times in ten", "Most"),
            [_row(name, each) for name, each in _spreads(found).items()],
        ),
        Sheet(("Round", "Is played", f"{noun(rules).capitalize()}s at its start"), by_round),
    ]


def in_brief(found: Forecast) -> list[Figure]:
    figures = []
    for name, spread in _spreads(found).items():
        if spread.low < spread.high:
            figures.append(Figure(name, f"about {spread.mean:,.0f} ({spread.low:,} to {spread.high:,})"))
        else:
            figures.append(Figure(name, f"{spread.low:,}"))
    return figures


def notes(found: Forecast) -> list[str]:
    low, high = found.scores
    best = _share(found.best_player_wins, found.best_player_margin)
    return [
        f"From {plural(found.runs, 'simulated tournament')} between equal players.",
        f"A tie-break is needed in {_share(found.tiebreak_rate, found.tiebreak_margin)}. Its games aren't counted.",
        DAYS_MODEL,
        f"With scores evenly spaced from {low} to {high}, the best player wins {best}. {found.model}",
        " ".join(filter(None, [TARGET_POLICY, cut_short_statement(found.cut_short)])),
    ]


def _spreads(found: Forecast) -> dict[str, Spread]:
    return {
        "Rounds": found.rounds,
        "Days": found.days,
        "Games": found.games,
        "The busiest player's games at once": found.games_at_once,
    }


def _about(days: float) -> str:
    months = round(days * 12 / DAYS_IN_A_YEAR)
    return f"about {months} months" if months > 1 else f"about {plural(round(days), 'day')}"


def _row(name: str, spread: Spread) -> list[Cell]:
    usual = f"{spread.low} to {spread.high}" if spread.low < spread.high else str(spread.low)
    return [name, f"{spread.mean:.2f} ±{spread.margin:.2f}", spread.least, usual, spread.most]


def _share(share: float, margin: float) -> str:
    return f"{percent(share)} of tournaments (±{100 * margin:.1f} points)"
