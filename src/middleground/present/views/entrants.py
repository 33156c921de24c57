"""Who has signed up, and what a pasted list would change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, assert_never

from middleground.engine.decisions.teams import known_team
from middleground.engine.model.player import Entrant, Member, Player, eligibility, joined, shortfall, why_not
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural
from middleground.present.sheet import Cell, Preview, Sheet
from middleground.present.views.teams import noun

Change = Literal["new", "changed", "unchanged"]

_ORDER = ("entered", "waiting", "left_out", "removed", "replaced")


@dataclass(frozen=True, slots=True)
class Arrival:
    """A player whom a pasted list names, and what it does to them."""

    player: Player
    change: Change


class Details(NamedTuple):
    """Two cells of a table."""

    score: Cell
    premium: str


def entry_words(t: Tournament, player: Player) -> str:
    """Say where a player stands: `entered, unchecked`, `left out: has no premium membership (F1)`."""
    if player.listing == "left_out":
        why = why_not(t.rules, player)
        return f"left out: {why} (F1)" if why else "left out"
    if not player.is_listed:
        return f"{player.listing} earlier, and stays out"
    words = "entered" if player.listing == "entered" else "on the waiting list"
    words += _on_the_entry_rule(t, player)
    if player.unknown_to_site:
        words += ", not known to the site"
        if len(player.members) > 1:
            words += f": {join_words(player.unknown_to_site)}"
    return words


def _on_the_entry_rule(t: Tournament, player: Player) -> str:
    state = eligibility(t.rules, player)
    match state:
        case "passed":
            return _why_still_in(t, player)
        case "waived":
            return ", entry rule waived"
        case "unchecked":
            return ", unchecked"
        case "fails":
            return f", but {why_not(t.rules, player)} (F1)"
        case _:
            assert_never(state)


def _why_still_in(t: Tournament, player: Player) -> str:
    """Explain a pass that the present details wouldn't get: the rule is judged at sign-up (R13). Usually empty."""
    for member in player.members:
        why = shortfall(t.rules, member.score, member.premium)
        if why:
            who = f" {member.name}" if len(player.members) > 1 else ""
            return f":{who} now {why}, but met the entry rule at sign-up (R13)"
    return ""


def details(player: Player | Member) -> Details:
    score = "" if player.score is None else player.score
    return Details(score, {True: "yes", False: "no", None: "?"}[player.premium])


def by_listing(t: Tournament) -> list[Player]:
    return sorted(t.players.values(), key=lambda player: _ORDER.index(player.listing))


def entrants_sheet(t: Tournament) -> Sheet:
    rows = []
    for player in by_listing(t):
        rows.append((player.name, *details(player), entry_words(t, player)))
        if len(player.members) > 1:
            rows += [(f"- {member.name}", *details(member), "") for member in player.members]
    return Sheet(("Player", "Score", "Premium", "Entry"), rows)


def arrivals(before: Tournament, after: Tournament, entrants: Sequence[Entrant]) -> list[Arrival]:
    """The players whom these entrants have become, each once."""
    known = after.by_name()
    players = dict.fromkeys(known_team(after, entrant, known) for entrant in entrants)
    return [Arrival(player, _change(before, player)) for player in players if player]


def _change(before: Tournament, player: Player) -> Change:
    if player.id not in before.players:
        return "new"
    return "unchanged" if before.players[player.id] == player else "changed"


def missing(before: Tournament, after: Tournament, arrived: Sequence[Arrival], guesses: Sequence[str]) -> list[str]:
    """Those entered earlier whom the list doesn't have, even as the likeliest name of a doubt."""
    listed_now = {name_key(each.player.name) for each in arrived} | set(map(name_key, guesses))
    staying = [player for player in after.listed_as("entered") if player.id in before.players]
    return [player.name for player in staying if name_key(player.name) not in listed_now]


def _with_members(player: Player) -> str:
    return f"{player.name} ({joined(each.name for each in player.members)})" if player.has_own_name else player.name


def signup_preview(
    before: Tournament, after: Tournament, entrants: Sequence[Entrant], guesses: Sequence[str]
) -> Preview:
    arrived = arrivals(before, after, entrants)
    rows = [
        (_with_members(each.player), *details(each.player), each.change, entry_words(after, each.player))
        for each in arrived
    ]
    counts = Counter(each.change for each in arrived)
    tally = [f"{count} {change}" for change, count in counts.items()]
    unit = noun(after.rules)
    nobody = "Nobody is certain" if guesses else "No names"
    lines = [f"{join_words(tally) or nobody}. That makes {plural(len(after.listed_as('entered')), unit)} entered."]
    absent = missing(before, after, arrived, guesses)
    if absent:
        lines.append(f"Missing from this list, and still entered: {join_words(absent)}.")
    earlier = before.listed_as("removed")
    removed = [player.name for player in after.listed_as("removed") if player not in earlier]
    if removed:
        lines.append(f"Removed: {join_words(removed)}.")
    sheet = Sheet((unit.capitalize(), "Score", "Premium", "List", "Entry"), rows) if rows else None
    return Preview(f"Read {plural(len(arrived), 'name' if unit == 'player' else unit)}", lines, "Sign them up", sheet)


def signup_data(
    before: Tournament, after: Tournament, entrants: Sequence[Entrant], guesses: Sequence[str]
) -> dict[str, Any]:
    """The JSON of `signup`, less its doubts. `players` is what was read, whether or not it was let in."""
    arrived = arrivals(before, after, entrants)
    return {
        "players": [
            {
                "name": each.player.name,
                "score": each.player.score,
                "premium": each.player.premium,
                "change": each.change,
                "listing": each.player.listing,
                "members": after.accounts([each.player.id]),
            }
            for each in arrived
            if each.player.listing != "waiting"
        ],
        "reserves": [each.player.name for each in arrived if each.player.listing == "waiting"],
        "left_out": [
            {"name": each.player.name, "reason": why_not(after.rules, each.player)}
            for each in arrived
            if each.player.listing == "left_out"
        ],
        "missing": missing(before, after, arrived, guesses),
    }
