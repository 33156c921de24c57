"""Every draw that stands, worked: each text that was hashed, its hash, and what came of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from middleground.engine.decisions import drawing
from middleground.engine.history.log import Action, standing
from middleground.engine.model.board import Round
from middleground.engine.model.draws import Draw
from middleground.engine.model.game import Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.report.draws import Aim, Grouping, MadeDraws, made_draws, seatings
from middleground.present.report.rounds import RoundReport, reports

HOW_TO_CHECK = (
    "Each name in a draw gets a text: the seed, the purpose, the round and the name, with | between them. Put a text "
    "into any SHA-256 calculator, with no space or line break after it, and you get the hash that is shown with it. "
    "The lowest hash comes first, and 0 to 9 come before a to f."
)
_SEED_SOURCES = {
    "random": "Middleground chose the seed at random.",
    "typed": "The organiser typed the seed.",
    "carried": "The seed came with the position that was taken over, which doesn't say whether it was typed or random.",
    None: "The log doesn't say whether the seed was typed or random: releases before 1.2 didn't record that.",
}


class WorkedTicket(NamedTuple):
    name: str  # as it is now
    text: str
    hash: str
    result: str  # empty for one that wasn't picked


@dataclass(frozen=True, slots=True)
class WorkedDraw:
    anchor: str  # its place on the page
    title: str
    purpose: str
    round: int
    tickets: Sequence[WorkedTicket]
    notes: Sequence[str]  # how to read it, and why anything now differs from it


class Chapter(NamedTuple):
    title: str
    draws: Sequence[WorkedDraw]


class DrawLink(NamedTuple):
    anchor: str
    words: str


def chapters(t: Tournament, log: Sequence[Action]) -> list[Chapter]:
    """Give the ring's draw, and then those of each round. `t` is the tournament that the log gives."""
    if not t.seats:
        return []
    made = made_draws(log)
    found = [Chapter("Seating", [_ring(t, made.ring)])] if made.ring else []
    for report in reports(t):
        draws = [*_groups(t, made, report), *_targets(t, made, report), *_pools(t, report.round)]
        if draws:
            found.append(Chapter(report.round.title.capitalize(), draws))
    return found


def draws_data(t: Tournament, log: Sequence[Action]) -> list[dict[str, Any]]:
    """The JSON of `draws`."""
    data = []
    for chapter in chapters(t, log):
        for each in chapter.draws:
            tickets = [ticket._asdict() for ticket in each.tickets]
            data.append({"purpose": each.purpose, "round": each.round, "tickets": tickets, "notes": list(each.notes)})
    return data


def provenance(t: Tournament, log: Sequence[Action]) -> list[str]:
    """Say where the seed came from, and whether a seating was undone: the two ways to choose a ring."""
    seated = seatings(log)
    if not seated:
        return ["Nothing is drawn until the ring is seated."]
    _, first = seated[0]
    lines = [_SEED_SOURCES[first.seed_source]]
    stands = {action.position for action in standing(log)}
    undone = [str(action.position) for action, _ in seated if action.position not in stands]
    if undone:
        times = "once" if len(undone) == 1 else plural(len(undone), "time")
        actions = "action" if len(undone) == 1 else "actions"
        lines.append(f"The seating was undone {times}: see {actions} {join_words(undone)} of the log.")
        lines.append("The seed stayed the same, but who was entered may have changed.")
    else:
        lines.append("No seating was ever undone in this log.")
    if not t.seats:
        lines.append("The ring is not seated now.")
    elif t.order == "kept":
        lines.append("The seats were not drawn: they are in sign-up order.")
    elif t.order == "position":
        lines.append(f"The tournament was taken over before round {t.first_round}, so earlier draws are not here.")
    return lines


def links_for(t: Tournament, match: Match) -> list[DrawLink]:
    """Give a link to each draw that made a match."""
    round = t.round_of(match)
    links = []
    if match.kind == "middle" or _has_heats(t, round):
        links.append(DrawLink(_groups_anchor(round), "heat" if round.stage else "group"))
    if match.holder is not None:
        board = round.closing.before if round.closing else t.board
        target = board.targets.get(match.holder)
        if target and target.how == "drawn":
            links.append(DrawLink(_target_anchor(round.number, match.holder), "target"))
    if match.kind == "middle" or match.maps:
        links.append(DrawLink(_map_anchor(match), "maps" if len(match.maps) > 1 else "map"))
    return links


def _target_anchor(round: int, holder: PlayerId) -> str:
    return f"R{round}-target-{holder}"


def _groups_anchor(round: Round) -> str:
    return f"R{round.number}-heats-{round.stage}" if round.stage else f"R{round.number}-groups"


def _map_anchor(match: Match) -> str:
    return f"{match.label}-map"


def _has_heats(t: Tournament, round: Round) -> bool:
    return round.stage > 0 and drawing.needs_heats(t.rules, round.opening.verdict)


def _ring(t: Tournament, ring: Grouping) -> WorkedDraw:
    seats = [f"seat {number}" for number in range(1, len(ring.groups) + 1)]
    return _of_grouping(t, "ring", "The ring", ring, seats, "They sit in this order, the last beside the first.")


def _groups(t: Tournament, made: MadeDraws, report: RoundReport) -> Iterator[WorkedDraw]:
    round = report.round
    if report.state == "coming" or (round.stage and not _has_heats(t, round)):
        return
    grouping = made.groupings[round.number, round.stage]
    matches = round.matches_of("tiebreak" if round.stage else "middle")
    if len(matches) == 1:
        how = "One game seats them all, so the order decides nothing."
    else:
        how = "The games are filled in this order, the larger first."
    title = "The heats" if round.stage else "The middle groups"
    yield _of_grouping(t, _groups_anchor(round), title, grouping, [match.label for match in matches], how)
    for number, draw in enumerate(grouping.maps, 1):
        yield _middle_map(t, matches[number - 1], number, draw)


def _of_grouping(
    t: Tournament, anchor: str, title: str, grouping: Grouping, labels: Sequence[str], how: str
) -> WorkedDraw:
    results: dict[PlayerId, str] = {}
    for label, group in zip(labels, grouping.groups, strict=True):
        results |= dict.fromkeys(group, label)
    notes = [how]
    for each in grouping.replacements:
        notes.append(f"After this draw, {t.name_of(each.newcomer)} took the place of {t.name_of(each.player)}.")
    return _of_players(t, anchor, title, grouping.draw, results, notes)


def _middle_map(t: Tournament, match: Match, group: int, draw: Draw[str]) -> WorkedDraw:
    notes = [f"{match.label} is group {group}. Of the maps that are listed for its size, the lowest is played."]
    played = t.games[match.label].map
    if played != match.map:
        notes.append(f"The same players had this game before a correction, so it keeps its map, {played}.")
    return _of_maps(match, draw, {match.map: "drawn"}, notes)


def _targets(t: Tournament, made: MadeDraws, report: RoundReport) -> Iterator[WorkedDraw]:
    number = report.round.number
    for holder, target in report.start.targets.items():
        if target.how != "drawn" or target.player is None:
            continue
        drawn = made.targets[Aim(number, holder, target.player)]
        notes = ["Everyone else who was in at the time is in the draw. The lowest is the target."]
        if drawn.kept:
            notes.append("It was drawn before a correction changed who was in. A target stands if they are still in.")
        if t.remembered.seated_as[holder] != t.name_of(holder):
            notes.append(_seated_as(t, holder))
        title = f"The target for {t.name_of(holder)}"
        yield _of_players(t, _target_anchor(number, holder), title, drawn.draw, {target.player: "the target"}, notes)


def _pools(t: Tournament, round: Round) -> Iterator[WorkedDraw]:
    for match in round.matches:
        if not match.maps:
            continue
        games: dict[str, list[str]] = {}
        for id, title in zip(match.games, match.maps, strict=True):
            games.setdefault(title, []).append(id)
        results = {title: join_words(ids) for title, ids in games.items()}
        how = "Its games take the pool's maps in this order." if len(match.games) > 1 else "The lowest is played."
        yield _of_maps(match, drawing.pool_maps(t, match.round, match.label), results, [how])


def _of_players(
    t: Tournament, anchor: str, title: str, draw: Draw[PlayerId], results: Mapping[PlayerId, str], notes: Sequence[str]
) -> WorkedDraw:
    tickets = [
        WorkedTicket(t.name_of(each.thing), each.text, each.hash, results.get(each.thing, "")) for each in draw.tickets
    ]
    renamed = [_seated_as(t, player) for player in draw.order if t.remembered.seated_as[player] != t.name_of(player)]
    return WorkedDraw(anchor, title, draw.purpose, draw.round, tickets, [*notes, *renamed])


def _seated_as(t: Tournament, player: PlayerId) -> str:
    return f"{t.name_of(player)} was seated as {t.remembered.seated_as[player]}, and every draw uses that name."


def _of_maps(match: Match, draw: Draw[str], results: Mapping[str, str], notes: Sequence[str]) -> WorkedDraw:
    tickets = [WorkedTicket(each.thing, each.text, each.hash, results.get(each.thing, "")) for each in draw.tickets]
    title = f"The {'maps' if len(match.maps) > 1 else 'map'} for {match.label}"
    return WorkedDraw(_map_anchor(match), title, draw.purpose, draw.round, tickets, notes)
