"""What each player needs, their odds and a holder's choices, for every output alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.forecast.simulation.figures import TARGET_POLICY, Advice, Odds, cut_short_statement
from middleground.present.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Prospects:
    """What was simulated for one position of the log."""

    odds: Odds
    advice: Sequence[Advice] = ()


class TitleChances(NamedTuple):
    """Everyone's chance of the title at one point, for the chart. A player who is left out has none."""

    label: str  # short, such as R2
    chances: Mapping[PlayerId, float]


def percent(fraction: float) -> str:
    """Write a fraction in per cent. It is never rounded to 0 or to 100, which would read as a certainty."""
    if 0 < fraction < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < fraction < 1 else f"{fraction:.1%}"


def odds_sheet(t: Tournament, odds: Odds) -> Sheet:
    chances = sorted((each for each in odds.players if t.board.is_in(each.player)), key=lambda each: -each.win)
    rows = [(t.name_of(each.player), percent(each.win), percent(each.survive_round)) for each in chances]
    return Sheet(("Player", "Title", "Survives the round"), rows)


def odds_note(odds: Odds) -> str:
    margin = max(max(each.win_margin, each.survive_margin) for each in odds.players)
    sampled = f"From {plural(odds.runs, 'simulated tournament')}, each figure within ±{100 * margin:.2f} points."
    return " ".join(filter(None, [sampled, odds.model, TARGET_POLICY, cut_short_statement(odds.cut_short)]))


def advice_sentence(t: Tournament, advice: Advice) -> str:
    holder, best = t.name_of(advice.holder), advice.options[0]
    close = [option.target for option in advice.options if option.within_noise]
    if len(close) == len(advice.options):
        return f"{holder}'s chance of the title is {percent(best.win)}; between targets it is all within the noise."
    others = f" {join_words(t.names(close[1:]), most=5)} would do as well, within the noise." if close[1:] else ""
    return (
        f"The best target for {holder} is {t.name_of(best.target)}: {percent(best.win)} for the title, against "
        f"{percent(advice.options[-1].win)} for the worst target.{others}"
    )


def advice_note(advice: Advice) -> str:
    sampled = f"From {plural(advice.runs, 'simulated tournament')} for each target"
    if any(option.runs < advice.runs for option in advice.options):
        sampled += ", or fewer for one that dropped out of contention"
    return " ".join(filter(None, [f"{sampled}.", advice.model, TARGET_POLICY, cut_short_statement(advice.cut_short)]))


def advice_sheet(t: Tournament, advice: Advice) -> Sheet:
    rows = []
    for option in advice.options:
        note = ""
        if option is advice.options[0]:
            note = "best"
        elif option.within_noise:
            note = "within the noise of the best"
        rows.append((t.name_of(option.target), percent(option.win), f"±{100 * option.margin:.2f}", note))
    return Sheet(("Target", "Title", "Margin", ""), rows)
