"""Numbering games from what the organiser pastes, when the site's API can't be asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from middleground.conquerclub.api.records import Seat, SiteGame
from middleground.conquerclub.matching.labels import label_text
from middleground.conquerclub.matching.questions import findings_for
from middleground.conquerclub.matching.readings import Readings, Unplaced
from middleground.conquerclub.matching.seats import known_accounts
from middleground.conquerclub.matching.snapshot import Snapshot, site_name
from middleground.conquerclub.matching.timeline import Timeline
from middleground.conquerclub.matching.unlinked import never_played, was_played
from middleground.conquerclub.matching.within_set import group_by_map
from middleground.engine.decisions import results
from middleground.engine.errors import BadInput
from middleground.engine.history.apply import apply
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key, plural, quoted
from middleground.readers.finder import FinderGame


@dataclass(frozen=True, slots=True)
class Numbering:
    numbers: dict[str, int]  # by game id
    notes: list[str]  # what the organiser should know before going ahead


def by_order(t: Tournament, games: Sequence[Game], pasted: Sequence[int]) -> Numbering:
    """The site numbers games as they are made, so the lowest new number goes to the first of `games`."""
    new = sorted(number for number in set(pasted) if _is_new(t, number))
    counts = f"That is {plural(len(new), 'new number')} for {plural(len(games), 'game')} with none."
    if len(new) > len(games):
        raise BadInput(f"{counts} Leave out the numbers of other games, or paste the game finder's text.")
    if 0 < len(new) < len(games) and any(map(was_played, games)):
        raise BadInput(f"{counts} With results in, it isn't clear which were made: paste the game finder's text.")
    doubtful = [game.id for game in games[: len(new)] if any(map(t.board.has_withdrawn, game.players))]
    if doubtful and len(new) < len(games):  # such a game has no cue card, so it may have been passed over
        raise BadInput(
            f"{counts} {doubtful[0]} seats a drop-out, so it isn't clear which were made: paste the game finder's text."
        )
    notes = _known_note(len(set(pasted)) - len(new))
    if new:
        notes.append("Numbers alone are right only if you made the games in this order, with no other among them.")
    return Numbering({game.id: number for game, number in zip(games, new, strict=False)}, notes)


def by_players(t: Tournament, pasted: Sequence[FinderGame], at: datetime) -> Numbering:
    """Match the finder's games by label and players, as a sync would."""
    by_number = {each.number: each for each in pasted}
    ours = [each for _, each in sorted(by_number.items()) if label_text(each.tournament, site_name(t)) is not None]
    if not ours:
        raise BadInput(f"None of those games is of a tournament called {quoted(site_name(t), 100)}.")
    known = known_accounts(t)
    games = []
    for each in ours:
        names = dict.fromkeys(name for name, rated in each.names if rated or name_key(name) in known)
        seats = [Seat(name, "playing") for name in names] + [Seat("", "open")] * (2 * t.rules.team_size - len(names))
        games.append(SiteGame(each.number, "active", each.tournament, tuple(seats), each.map, settings=each.settings))
    snapshot = Snapshot(at, tuple(games))
    numbers: dict[str, int] = {}
    after = t
    while True:  # as in a sync, one game's number can leave another with one reading
        found, unplaced = _number_placed(Readings(after, known, snapshot, Timeline()))
        if not found:
            break
        numbers |= found
        after = apply(after, results.link_all(after, found))
    notes = _known_note(sum(not _is_new(t, each.number) for each in ours))
    others = len(by_number) - len(ours)
    if others:
        notes.append(f"Passed over, as no part of this tournament: {plural(others, 'game')}.")
    return Numbering(numbers, notes + [finding.message for finding in findings_for(after, snapshot, unplaced)])


class _Pass(NamedTuple):
    numbers: dict[str, int]  # by game id
    unplaced: list[Unplaced]


def _number_placed(readings: Readings) -> _Pass:
    numbers: dict[str, int] = {}
    unplaced = list(readings.unplaced)
    for drawn, site_games in readings.placed.items():
        if not drawn.called_for or len(site_games) > len(drawn.unnumbered):
            # The finder shows too little to say which of too many games is the one to leave out.
            why = "is one of too many for {}" if drawn.called_for else "is for {}, which is no longer called for"
            unplaced += [Unplaced(one, "stray", why.format(drawn.match.label)) for one in site_games]
            continue
        for group in group_by_map(drawn, site_games).groups:
            made = sorted(group.games, key=never_played)[: len(group.site_games)]
            ids = [game.id for game in group.games if game in made]
            numbers.update(zip(ids, sorted(one.number for one in group.site_games), strict=True))
    return _Pass(numbers, unplaced)


def _is_new(t: Tournament, number: int) -> bool:
    return not any(number in settled for settled in (t.numbers, t.ignored, t.retired))


def _known_note(count: int) -> list[str]:
    return [f"Passed over, as already on the record: {plural(count, 'number')}."] if count else []
