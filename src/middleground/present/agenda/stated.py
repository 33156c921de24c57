"""What the thread states, as far as we know: each post that was copied, and the facts of its moment.

A copy keeps only its position in the log. Its facts are worked out again from there, so that an undo, a correction
or a new release needs nothing special.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from middleground.engine.history.log import Action, standing
from middleground.engine.model.events import Closed, Extended, MemberReplaced, Remade, Renamed, Replaced, Seated
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.present.report.rounds import report_now

# Where a post goes. An aside, such as an old round's results, is a reply that doesn't say how things stand.
Spot = Literal["title", "first", "reply", "aside"]


@dataclass(frozen=True, slots=True)
class Copy:
    """A post that the organiser copied, or wrote with `post`."""

    spot: Spot
    kind: str
    position: int  # of the log, when it was written
    at: datetime
    missing: tuple[int, ...] = ()  # the parts that are still to be copied
    pictured: bool = False  # it links a picture on the published site


class Win(NamedTuple):
    match: str
    winner: PlayerId | None


@dataclass(frozen=True, slots=True)
class Facts:
    news: Mapping[str, object]  # what players must learn at once, by a name for it, the most important first
    standing_text: object  # what only the first post has
    wins: Counter[Win]  # ordinary results


def facts_of(t: Tournament, log: Sequence[Action]) -> Facts:
    report = report_now(t)
    board = report.board
    wins: Counter[Win] = Counter()
    unplayed: Counter[Win] = Counter()
    for game in t.games.values():
        if game.result:
            tally = wins if game.result.how == "played" else unplayed
            tally[Win(game.match.label, game.winner)] += 1
    listed = [*t.listed_as("entered"), *t.listed_as("waiting")]
    news = {
        "round": (t.phase, t.moment, report.round.final),
        "corrections": [(each.game.id, each.result, each.reason) for each in t.corrections],
        "names": [(each.name, each.listing, t.accounts([each.id])) for each in listed],
        "drop-outs and rulings": [each.event for each in t.interventions],
        "standings": (list(board.ring.items()), board.holders, board.verdict),
        "targets": {holder: target.player for holder, target in board.targets.items()},
        "pairings": [(each.match.label, each.games[0].players) for each in report.matches],
        "forfeits": unplayed,
        "changes": [action.events for action in announcements(log)],
        "notes": t.round_notes,
    }
    members = t.members(each.id for each in listed)
    waivers = [member.waiver for member in members]
    return Facts(news, (t.name, t.intro, t.rules, waivers), wins)


def news_since(stated: Facts, facts: Facts) -> str:
    """The most important thing in which the two differ, other than by new ordinary results. Empty if there is none."""
    for topic, value in facts.news.items():
        if stated.news[topic] != value:
            return topic
    return "results" if stated.wins - facts.wins else ""


def announcements(log: Sequence[Action]) -> list[Action]:
    """The actions since the last close that changed whom somebody plays, in which game, or by when."""
    found: list[Action] = []
    for action in reversed(standing(log)):
        if action.has(Closed, Seated):
            return found[::-1]
        if action.has(Extended, Remade, Replaced, MemberReplaced, Renamed):
            found.append(action)
    return []  # during sign-up, the list of players says it all


def spot_of(t: Tournament, kind: str, round: int | None = None) -> Spot:
    """Where a post of this kind goes. `round` is that of a post of results."""
    if kind == "title":
        return "title"
    if kind == "first" or (kind == "opening" and not t.seats):
        return "first"
    if kind == "results":
        return "reply" if t.phase == "ready" and round in (None, t.round) else "aside"
    return "reply" if kind in ("pairings", "update", "final") else "aside"


def last_copy(copies: Sequence[Copy], *spots: Spot) -> Copy | None:
    return next((copy for copy in reversed(copies) if copy.spot in spots), None)
