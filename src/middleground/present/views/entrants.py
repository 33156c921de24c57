"""Who has signed up, and what a pasted list would change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from middleground.engine.decisions.teams import known_team
from middleground.engine.model.player import Entrant, Member, Player, eligibility, joined, shortfall, why_not
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural
from middleground.present.sheet import Cell, Preview, Sheet

_ORDER = ("entered", "waiting", "left_out", "removed", "replaced")


@dataclass(frozen=True, slots=True)
class Arrival:
    player: Player
    change: Literal["new", "changed", "unchanged"]


def entry_words(t: Tournament, player: Player) -> str:
    state, why = eligibility(t.rules, player), why_not(t.rules, player)
    if player.listing == "left_out":
        return f"left out: {why} (F1)" if why else "left out"
    if player.listing in ("removed", "replaced"):
        return f"{player.listing} earlier, and stays out"
    notes = {"passed": "", "waived": ", entry rule waived", "unchecked": ", unchecked", "fails": f", but {why} (F1)"}
    if state == "passed":
        notes["passed"] = _why_still_in(t, player)
    unknown = ", not known to the site" if player.unknown_to_site else ""
    if unknown and len(player.members) > 1:
        unknown += f": {join_words(player.unknown_to_site)}"
    return ("entered" if player.listing == "entered" else "on the waiting list") + notes[state] + unknown


def _why_still_in(t: Tournament, player: Player) -> str:
    """For one whose present details would fail: the rule is judged at sign-up (R13)."""
    for member in player.members:
        why = shortfall(t.rules, member.score, member.premium)
        if why:
            who = f" {member.name}" if len(player.members) > 1 else ""
            return f":{who} now {why}, but met the entry rule at sign-up (R13)"
    return ""


def details(player: Player | Member) -> tuple[Cell, str]:
    return "" if player.score is None else player.score, {True: "yes", False: "no", None: "?"}[player.premium]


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
    known = after.by_name()
    players = dict.fromkeys(filter(None, (known_team(after, entrant, known) for entrant in entrants)))
    return [
        Arrival(
            player,
            "new"
            if player.id not in before.players
            else "unchanged"
            if before.players[player.id] == player
            else "changed",
        )
        for player in players
    ]


def missing(before: Tournament, after: Tournament, arrived: Sequence[Arrival], guesses: Sequence[str]) -> list[str]:
    """Those entered earlier whom the list doesn't have, even as the likeliest name of a doubt."""
    listed_now = {name_key(name) for name in (*(each.player.name for each in arrived), *guesses)}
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
    tally = [f"{count} {change}" for change, count in Counter(each.change for each in arrived).items()]
    noun = "player" if after.rules.team_size == 1 else "team"
    nobody = "Nobody is certain" if guesses else "No names"
    lines = [f"{join_words(tally) or nobody}. That makes {plural(len(after.listed_as('entered')), noun)} entered."]
    absent = missing(before, after, arrived, guesses)
    if absent:
        lines.append(f"Missing from this list, and still entered: {join_words(absent)}.")
    earlier = before.listed_as("removed")
    removed = [player.name for player in after.listed_as("removed") if player not in earlier]
    if removed:
        lines.append(f"Removed: {join_words(removed)}.")
    sheet = Sheet(("Player", "Score", "Premium", "List", "Entry"), rows) if rows else None
    return Preview(f"Read {plural(len(arrived), 'name' if noun == 'player' else noun)}", lines, "Sign them up", sheet)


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
            {"name": player.name, "reason": why_not(after.rules, player)}
            for player in (each.player for each in arrived)
            if player.listing == "left_out"
        ],
        "missing": missing(before, after, arrived, guesses),
    }
