"""Which round an unlabelled game is of, when the same players meet round after round.

The site numbers games in the order they are made, and a game is made while its round is the latest one. A game gets a
round only if every reading that keeps to that, and to the number of games each round calls for, gives it that round.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from middleground.conquerclub.matching.snapshot import Stage, stage_of
from middleground.conquerclub.matching.unlinked import DrawnMatch, UnlinkedGame, was_played
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament


@dataclass(eq=False)
class StageMatches:
    """The same players' matches in one stage: up to two sets and a bombardment, whose site games look alike."""

    stage: Stage
    matches: list[DrawnMatch] = field(default_factory=list)  # empty for the rounds before a take-over
    assigned: list[UnlinkedGame] = field(default_factory=list)  # known to be of this stage, but not of which match

    @property
    def called_for(self) -> bool:
        return any(drawn.called_for for drawn in self.matches)

    @property
    def vacancies(self) -> float:
        return sum(drawn.vacancies for drawn in self.matches) - len(self.assigned) if self.matches else inf

    @property
    def winners_to_find(self) -> Counter[PlayerId | None]:
        found = Counter(one.winner for one in self.assigned)
        return sum((drawn.winners_to_find for drawn in self.matches), Counter()) - found

    @property
    def numbers(self) -> list[int]:
        """The numbers of the site games known to be of these matches, the lowest first."""
        linked = [game.number for drawn in self.matches for game in drawn.games if game.number is not None]
        assigned = [one for drawn in self.matches for one in drawn.assigned if drawn.fits(one)] + self.assigned
        in_time = [one.number for one in assigned if one.latest_stage is None or one.latest_stage >= self.stage]
        return sorted(linked + in_time)


@dataclass(eq=False)
class LookAlikes:
    """All the matches of the same players under the same settings, stage by stage."""

    stages: list[StageMatches]
    roundless: list[UnlinkedGame] = field(default_factory=list)  # of these matches, but of which round is unknown
    unsure: list[UnlinkedGame] = field(default_factory=list)  # perhaps of these matches

    @property
    def matches(self) -> list[DrawnMatch]:
        return [drawn for in_stage in self.stages for drawn in in_stage.matches]


class StageBounds:
    """Where each stage ends among the site's numbers, as far as the games already assigned show it."""

    def __init__(self, t: Tournament, all_alike: Sequence[LookAlikes]) -> None:
        self._current = t.moment[:2] if t.current else None
        self._corrected = {each.game.match.label: stage_of(each.game.match) for each in t.corrections}
        # A correction lets a round make games after those of a later one.
        rewound = {*self._corrected.values(), *(stage_of(game.match) for game in t.suspended.games.values())}
        first: dict[Stage, float] = defaultdict(lambda: inf)
        last: dict[Stage, float] = defaultdict(int)
        for in_stage in (in_stage for alike in all_alike for in_stage in alike.stages):
            numbers = in_stage.numbers if in_stage.matches else []
            first[in_stage.stage] = min([first[in_stage.stage], *numbers])
            if in_stage.stage not in rewound and in_stage.stage != self._current:
                last[in_stage.stage] = max([last[in_stage.stage], *numbers[: _played_before_close(in_stage)]])
        self._lowest: dict[Stage, float] = {}
        self._highest: dict[Stage, float] = {}
        lowest = ended = 0.0
        for stage in sorted(first):
            ended = max(ended, last[stage])
            next_began = min((number for later, number in first.items() if later > stage), default=inf)
            # If the two cross, something was made out of turn, and nothing is known of the numbers between them.
            self._lowest[stage], self._highest[stage] = lowest, max(ended, next_began)
            lowest = min(ended, next_began)

    def allows(self, unlinked: UnlinkedGame, in_stage: StageMatches) -> bool:
        if in_stage.matches and not any(drawn.suits_label(unlinked.label) for drawn in in_stage.matches):
            return False
        if unlinked.label.round is not None:
            return bool(in_stage.matches)
        if unlinked.latest_stage is not None and in_stage.stage > unlinked.latest_stage:
            return False
        too_late = unlinked.number > self._highest[in_stage.stage] and not self.reopened(in_stage)
        return unlinked.number > self._lowest[in_stage.stage] and not too_late

    def possible(self, unlinked: UnlinkedGame, alike: LookAlikes) -> list[StageMatches]:
        return [in_stage for in_stage in alike.stages if self.allows(unlinked, in_stage)]

    def reopened(self, in_stage: StageMatches) -> bool:
        """Whether these matches' games may have been made after those of a later stage."""
        if in_stage.stage == self._current:
            return in_stage.called_for
        if any(drawn.match.label in self._corrected for drawn in in_stage.matches):
            return True
        return any(stage <= in_stage.stage for stage in self._corrected.values()) and bool(in_stage.winners_to_find)

    def closed(self, in_stage: StageMatches) -> bool:
        return in_stage.called_for and in_stage.stage != self._current


def give_rounds(t: Tournament, all_alike: Sequence[LookAlikes]) -> StageBounds:
    """Give each unlabelled site game its stage, if certain. Each can show where a round ends, and so settle others."""
    while True:
        bounds = StageBounds(t, all_alike)
        waiting = [alike for alike in all_alike if alike.roundless]
        # Trust in results entered by hand comes last, when the numbers have no more to say.
        for step in (_by_numbers, _by_count, _by_results):
            if sum(step(alike, bounds) for alike in waiting):
                break
        else:
            return bounds


def _by_numbers(alike: LookAlikes, bounds: StageBounds) -> int:
    return _settle(alike, {one: set(bounds.possible(one, alike)) for one in alike.roundless})


def _by_count(alike: LookAlikes, bounds: StageBounds, trust_results: bool = False) -> int:
    vacant = [in_stage for in_stage in alike.stages if in_stage.vacancies > 0]
    if any(bounds.reopened(in_stage) for in_stage in vacant[:-1]):
        return 0
    games = [one for one in alike.roundless if any(bounds.allows(one, in_stage) for in_stage in vacant)]
    games.sort(key=lambda one: one.number)
    # Each reading cuts the games, in order, into one run for each stage.
    runs: list[list[range]] = []
    starts = {0}
    for in_stage in vacant:
        runs.append([run for start in starts for run in _runs(games, start, in_stage, bounds, trust_results)])
        starts = {run.stop for run in runs[-1]}
    readings: dict[UnlinkedGame, set[StageMatches]] = defaultdict(set)
    stops = {len(games)}
    for in_stage, own in zip(reversed(vacant), reversed(runs), strict=True):
        whole = [run for run in own if run.stop in stops]
        for index in set().union(*whole):
            readings[games[index]].add(in_stage)
        stops = {run.start for run in whole}
    return _settle(alike, readings)


def _by_results(alike: LookAlikes, bounds: StageBounds) -> int:
    """A result entered by hand as played had a game on the site, with that winner."""
    return 0 if alike.unsure else _by_count(alike, bounds, trust_results=True)


def _runs(
    games: list[UnlinkedGame], start: int, in_stage: StageMatches, bounds: StageBounds, trust_results: bool
) -> Iterator[range]:
    """Each run of `games` from `start` that could be this stage's."""
    winners_to_find, vacancies = in_stage.winners_to_find, in_stage.vacancies
    # With none of a closed round's results on the site, its played games aren't those still running there.
    unfinished = vacancies - winners_to_find.total() if bounds.closed(in_stage) and not in_stage.numbers else vacancies
    winners: Counter[PlayerId | None] = Counter()
    for stop in range(start, len(games) + 1):
        if stop > start:
            if stop - start > vacancies or not bounds.allows(games[stop - 1], in_stage):
                return
            winners[games[stop - 1].winner] += 1
        running_only = winners[None] == stop - start
        too_many_running = running_only and stop - start > max(unfinished, 0)
        if not too_many_running and not (trust_results and winners_to_find - winners):
            yield range(start, stop)


def _settle(alike: LookAlikes, readings: dict[UnlinkedGame, set[StageMatches]]) -> int:
    settled = {unlinked: stages.pop() for unlinked, stages in readings.items() if len(stages) == 1}
    for unlinked, in_stage in settled.items():
        in_stage.assigned.append(unlinked)
    alike.roundless = [unlinked for unlinked in alike.roundless if unlinked not in settled]
    return len(settled)


def _played_before_close(in_stage: StageMatches) -> int:
    """The fewest site games that can have decided these matches. Any others may have been made late."""
    count = 0
    for drawn in in_stage.matches:
        played = sum(map(was_played, drawn.games)) if drawn.called_for else 0
        unplayed = sum(game.result is not None for game in drawn.games) - played
        count += max(0, min(played, len(drawn.games) // 2 + 1 - unplayed))
    return count
