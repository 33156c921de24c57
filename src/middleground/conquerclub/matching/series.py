"""Which round an unlabelled game is of, when the same players meet round after round.

The site numbers games in the order they are made, and a game is made while its round is the latest one. A game gets a
round only if every reading that keeps to that, and to the number of games each round calls for, gives it that round.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from middleground.conquerclub.matching.fixtures import Fixture, Sighting, was_played
from middleground.conquerclub.matching.snapshot import Stage
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament

BEFORE_TAKE_OVER: Stage = (0, 0)


@dataclass(eq=False)
class Meeting:
    """The matches of one stage whose games look alike: up to two sets and a bombardment."""

    stage: Stage
    fixtures: list[Fixture] = field(default_factory=list)  # none before a take-over, when anything may have been played
    taken: list[Sighting] = field(default_factory=list)

    @property
    def live(self) -> bool:
        return any(fixture.live for fixture in self.fixtures)

    @property
    def room(self) -> float:
        return sum(fixture.room for fixture in self.fixtures) - len(self.taken) if self.fixtures else inf

    @property
    def owed(self) -> Counter[PlayerId | None]:
        return sum((fixture.owed for fixture in self.fixtures), Counter()) - Counter(s.winner for s in self.taken)

    @property
    def numbers(self) -> list[int]:
        """Those of the site games known to be its own, the lowest first."""
        linked = [game.number for fixture in self.fixtures for game in fixture.games if game.number is not None]
        placed = [s for fixture in self.fixtures for s in fixture.placed if fixture.fits(s)] + self.taken
        return sorted(linked + [s.number for s in placed if s.latest is None or s.latest >= self.stage])


@dataclass(eq=False)
class Series:
    """All the meetings of the same players under the same settings."""

    meetings: list[Meeting]
    open: list[Sighting] = field(default_factory=list)  # of this series, with no round yet
    unsure: list[Sighting] = field(default_factory=list)  # perhaps of this series

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for meeting in self.meetings for fixture in meeting.fixtures]


class Calendar:
    """Where each stage ends among the site's numbers, as far as the games already placed show it."""

    def __init__(self, t: Tournament, all_series: Sequence[Series]) -> None:
        self._current = t.moment[:2] if t.current else None
        self._corrected = {
            each.game.match.label: (each.game.match.round, each.game.match.stage) for each in t.corrections
        }
        # A correction lets a round make games after those of a later one.
        rewound = {*self._corrected.values(), *((g.match.round, g.match.stage) for g in t.suspended.games.values())}
        first: dict[Stage, float] = defaultdict(lambda: inf)
        last: dict[Stage, float] = defaultdict(int)
        for meeting in (meeting for series in all_series for meeting in series.meetings):
            numbers = meeting.numbers if meeting.fixtures else []
            first[meeting.stage] = min([first[meeting.stage], *numbers])
            if meeting.stage not in rewound and meeting.stage != self._current:
                last[meeting.stage] = max([last[meeting.stage], *numbers[: _played_before_close(meeting)]])
        self._lowest: dict[Stage, float] = {}
        self._highest: dict[Stage, float] = {}
        lowest = ended = 0.0
        for stage in sorted(first):
            ended = max(ended, last[stage])
            next_began = min((number for later, number in first.items() if later > stage), default=inf)
            # If the two cross, something was made out of turn, and nothing is known of the numbers between them.
            self._lowest[stage], self._highest[stage] = lowest, max(ended, next_began)
            lowest = min(ended, next_began)

    def allows(self, sighting: Sighting, meeting: Meeting) -> bool:
        if meeting.fixtures and not any(fixture.suits(sighting.label) for fixture in meeting.fixtures):
            return False
        if sighting.label.round is not None:
            return bool(meeting.fixtures)
        if sighting.latest is not None and meeting.stage > sighting.latest:
            return False
        too_late = sighting.number > self._highest[meeting.stage] and not self.reopened(meeting)
        return sighting.number > self._lowest[meeting.stage] and not too_late

    def reopened(self, meeting: Meeting) -> bool:
        """Its games may have been made after those of a later stage."""
        if meeting.stage == self._current:
            return meeting.live
        if any(fixture.match.label in self._corrected for fixture in meeting.fixtures):
            return True
        return any(stage <= meeting.stage for stage in self._corrected.values()) and bool(meeting.owed)

    def closed(self, meeting: Meeting) -> bool:
        return meeting.live and meeting.stage != self._current


def give_rounds(t: Tournament, all_series: Sequence[Series]) -> Calendar:
    """Move open sightings to their meetings. Each one placed can show where a round ends, and so place others."""
    while True:
        calendar = Calendar(t, all_series)
        waiting = [series for series in all_series if series.open]
        # Trust in results entered by hand comes last, when the numbers have no more to say.
        if not any(sum(step(series, calendar) for series in waiting) for step in (_by_numbers, _by_count, _by_results)):
            return calendar


def _by_numbers(series: Series, calendar: Calendar) -> int:
    return _settle(series, {s: {each for each in series.meetings if calendar.allows(s, each)} for s in series.open})


def _by_count(series: Series, calendar: Calendar, trusting: bool = False) -> int:
    roomy = [meeting for meeting in series.meetings if meeting.room > 0]
    if any(calendar.reopened(meeting) for meeting in roomy[:-1]):
        return 0
    games = [s for s in series.open if any(calendar.allows(s, meeting) for meeting in roomy)]
    games.sort(key=lambda s: s.number)
    # Each reading cuts the games, in order, into one run for each meeting.
    runs: list[list[range]] = []
    starts = {0}
    for meeting in roomy:
        runs.append([run for start in starts for run in _runs(games, start, meeting, calendar, trusting)])
        starts = {run.stop for run in runs[-1]}
    readings: dict[Sighting, set[Meeting]] = defaultdict(set)
    stops = {len(games)}
    for meeting, own in zip(reversed(roomy), reversed(runs), strict=True):
        whole = [run for run in own if run.stop in stops]
        for index in set().union(*whole):
            readings[games[index]].add(meeting)
        stops = {run.start for run in whole}
    return _settle(series, readings)


def _by_results(series: Series, calendar: Calendar) -> int:
    """A result entered by hand as played had a game on the site, with that winner."""
    return 0 if series.unsure else _by_count(series, calendar, trusting=True)


def _runs(games: list[Sighting], start: int, meeting: Meeting, calendar: Calendar, trusting: bool) -> Iterator[range]:
    owed, room = meeting.owed, meeting.room
    # With none of a closed round's results on the site, its played games aren't those still running there.
    unfinished = room - owed.total() if calendar.closed(meeting) and not meeting.numbers else room
    winners: Counter[PlayerId | None] = Counter()
    for stop in range(start, len(games) + 1):
        if stop > start:
            if stop - start > room or not calendar.allows(games[stop - 1], meeting):
                return
            winners[games[stop - 1].winner] += 1
        running_only = winners[None] == stop - start
        if not (trusting and owed - winners) and not (running_only and stop - start > max(unfinished, 0)):
            yield range(start, stop)


def _settle(series: Series, readings: dict[Sighting, set[Meeting]]) -> int:
    settled = {sighting: meetings.pop() for sighting, meetings in readings.items() if len(meetings) == 1}
    for sighting, meeting in settled.items():
        meeting.taken.append(sighting)
    series.open = [sighting for sighting in series.open if sighting not in settled]
    return len(settled)


def _played_before_close(meeting: Meeting) -> int:
    """The fewest site games that can have decided its matches. Any others may have been made late."""
    count = 0
    for fixture in meeting.fixtures:
        played = sum(map(was_played, fixture.games)) if fixture.live else 0
        unplayed = sum(game.result is not None for game in fixture.games) - played
        count += max(0, min(played, len(fixture.games) // 2 + 1 - unplayed))
    return count
