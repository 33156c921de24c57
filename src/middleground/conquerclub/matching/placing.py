"""Finding the match of each site game: by label and players, then by players and settings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from middleground.conquerclub.matching.faults import setup_faults
from middleground.conquerclub.matching.findings import FindingKind
from middleground.conquerclub.matching.fixtures import Fixture, Sighting, Unplaced, all_fixtures, was_played
from middleground.conquerclub.matching.series import BEFORE_TAKE_OVER, Calendar, Meeting, Series, give_rounds
from middleground.conquerclub.matching.takeover import is_earlier, lists_earlier_rounds, may_be_earlier
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words


class Placing:
    """Once made, each of `fixtures` holds the sightings placed in it, and `unplaced` those worth reporting."""

    def __init__(self, t: Tournament, sightings: Sequence[Sighting], partial: bool) -> None:
        self.t = t
        self.fixtures = all_fixtures(t)
        self.unplaced: list[Unplaced] = []
        self._partial = partial
        self._of_player: dict[PlayerId, list[Fixture]] = defaultdict(list)
        self._series: dict[Fixture, Series] = {}
        self._index(lists_earlier_rounds(t, sightings))
        by_label = {fixture.match.label: fixture for fixture in self.fixtures}
        labelled = {s: by_label.get(s.label.match or "") for s in sightings}
        # Sound labels go first: the room that they leave decides how the others can be read.
        for sighting in [s for s, fixture in labelled.items() if not self._by_label(s, fixture)]:
            if not self._by_contested_label(sighting, labelled[sighting]):
                self._by_players(sighting)
        all_series = list(dict.fromkeys(self._series.values()))
        calendar = give_rounds(t, all_series)
        for series in all_series:
            self._report_open(series, calendar)
            for meeting in (each for each in series.meetings if each.fixtures):
                self._check_surplus(series, meeting, calendar)
                self._by_order(series, meeting, calendar)

    def alike(self, fixture: Fixture) -> list[Fixture]:
        return self._series[fixture].fixtures

    def _index(self, earlier_rounds: bool) -> None:
        by_looks: dict[object, Series] = {}
        for fixture in self.fixtures:
            earlier = [Meeting(BEFORE_TAKE_OVER)] if earlier_rounds else []
            series = by_looks.setdefault((fixture.players, fixture.match.kind == "middle"), Series(earlier))
            if not series.meetings or series.meetings[-1].stage != fixture.stage:
                series.meetings.append(Meeting(fixture.stage))
            series.meetings[-1].fixtures.append(fixture)
            self._series[fixture] = series
            for player in fixture.players:
                self._of_player[player].append(fixture)

    def _near(self, sighting: Sighting) -> list[Fixture]:
        near = (fixture for player in sorted(sighting.players) for fixture in self._of_player[player])
        return list(dict.fromkeys(near))

    def _exact(self, sighting: Sighting) -> list[Fixture]:
        return [fixture for fixture in self._near(sighting) if fixture.fits(sighting)] if sighting.full else []

    def _by_label(self, sighting: Sighting, fixture: Fixture | None) -> bool:
        if sighting.label.foreign:
            if exact := self._exact(sighting):
                self._leave(sighting, "doubt", "may belong to another tournament whose name begins like ours", exact)
            return True
        if is_earlier(self.t, sighting):
            return True
        if fixture and fixture.fits(sighting):
            fixture.placed.append(sighting)
            return True
        return False

    def _by_contested_label(self, sighting: Sighting, named: Fixture | None) -> bool:
        """The label has the form of ours, and names no match of these players. False leaves it to the players."""
        label = sighting.label
        if not label.match:
            return False
        exact = [fixture for fixture in self._exact(sighting) if fixture.match.round == label.round or fixture.room]
        suited = [fixture for fixture in exact if fixture.suits(label)]
        if named and named.live and named.resembles(sighting):
            if not exact:
                named.placed.append(sighting)  # to be held for its outsider
                return True
            if named.room:
                self._leave(sighting, "doubt", f"is labelled {label.match} but has other players", [*exact, named])
                return True
        if named and named.live and sighting.strangers and not sighting.players:
            self._leave_outsider(sighting, [named])
            return True
        superseded = named is not None and not named.live
        if suited and not superseded and any(each.stage > suited[-1].stage and each.room for each in exact):
            self._leave(sighting, "doubt", f"is labelled {label.match} but has other players", exact)
            return True
        return False

    def _by_players(self, sighting: Sighting) -> None:
        near = self._exact(sighting) or [
            fixture
            for fixture in self._near(sighting)
            if fixture.fits(sighting) or (fixture.resembles(sighting) and (fixture.room or not fixture.match.is_group))
        ]
        suited = [fixture for fixture in near if fixture.suits(sighting.label)]
        exact = any(fixture.fits(sighting) for fixture in suited) and sighting.full
        likely = self._likeliest(sighting, suited, exact)
        one_series = len({self._series[fixture] for fixture in likely}) == 1
        if one_series and not self._partial and (exact or len(sighting.players) > 2):
            self._series[likely[0]].open.append(sighting)
        elif may_be_earlier(self.t, sighting) and not exact:
            return
        elif exact:
            why = "has no label, and pages of the list are lacking" if self._partial else "could be more than one game"
            self._leave(sighting, "doubt", why, likely)
        elif sighting.strangers and suited:
            self._leave_outsider(sighting, likely)
        elif len(sighting.site.names) < len(sighting.site.seats) and (suited or not sighting.site.names):
            self._leave(sighting, "doubt", "has an open seat, and no label to say which game it is", likely)
        else:
            self._leave(sighting, "stray", "is not a game that has been called for", self._exact(sighting))

    def _likeliest(self, sighting: Sighting, fixtures: list[Fixture], exact: bool) -> list[Fixture]:
        """Settings tell a middle game of two from their other games."""
        if len({self._series[fixture] for fixture in fixtures}) < 2:
            return fixtures
        wrong = {f: {fault.subject for fault in setup_faults(f.games[0], sighting.site)} for f in fixtures}
        best = {self._series[f] for f in fixtures if not any(other < wrong[f] for other in wrong.values())}
        if exact or len(sighting.players) > 2:
            best = {self._series[f] for f in fixtures if f.room} & best or best
        return [fixture for fixture in fixtures if self._series[fixture] in best]

    def _report_open(self, series: Series, calendar: Calendar) -> None:
        for sighting in series.open:
            allowed = [meeting for meeting in series.meetings if calendar.allows(sighting, meeting)]
            roomy = [meeting for meeting in allowed if meeting.room > 0]
            if any(meeting.live for meeting in roomy):
                why = "has no label to say which round it is of"
                self._leave(sighting, "doubt", why, [fixture for meeting in roomy for fixture in meeting.fixtures])
            elif not roomy:
                self._leave(sighting, "extra", "is one more than these players were called to play", series.fixtures)

    def _check_surplus(self, series: Series, meeting: Meeting, calendar: Calendar) -> None:
        """With too many games here and too few in another round, the first to be made need not be the right ones."""
        elsewhere = [each for each in series.meetings if each is not meeting and each.live and each.room > 0]
        why = "is one of too many for its round, while another round lacks a game of these players"
        if meeting.room < 0 < meeting.room + len(meeting.taken) and elsewhere:
            self._leave_all(meeting.taken, why, series.fixtures)
        # A set begins with two games or more, so one on its own may be an earlier set's last, made late.
        alone = len(meeting.taken) == len(meeting.numbers) == 1 and meeting.taken[0].label.round is None
        if alone and len(meeting.fixtures[0].games) > 1 and any(each.stage < meeting.stage for each in elsewhere):
            self._leave_all(meeting.taken, "has no label, and may be a late game of an earlier round", series.fixtures)
        if calendar.closed(meeting) and any(each.stage > meeting.stage for each in elsewhere):
            for fixture in meeting.fixtures:
                if 0 < len(fixture.free) < len(fixture.placed):
                    self._leave_all(fixture.placed, why, series.fixtures)

    def _by_order(self, series: Series, meeting: Meeting, calendar: Calendar) -> None:
        """R16: first set, second set, bombardment."""
        taken = sorted(meeting.taken, key=lambda s: (sum(f.suits(s.label) for f in meeting.fixtures) > 1, s.number))
        unsure = [s.number for s in series.unsure if calendar.allows(s, meeting)]
        for index, sighting in enumerate(taken):
            suited = [fixture for fixture in meeting.fixtures if fixture.suits(sighting.label)]
            roomy = [fixture for fixture in suited if fixture.room]
            if len(roomy) > 1 and (
                any(number < sighting.number for number in unsure) or self._order_is_open(roomy, len(taken) - index)
            ):
                unsure.append(sighting.number)
                self._leave(sighting, "doubt", "has no label to say which of these players' games it is", roomy)
            else:
                (roomy or [each for each in suited if each.live][-1:] or suited)[0].placed.append(sighting)

    def _order_is_open(self, roomy: list[Fixture], to_place: int) -> bool:
        first = roomy[0]
        if first.match.holder:  # two holders who named each other: R16 doesn't order them
            return True
        if to_place >= sum(fixture.room for fixture in roomy):
            return False
        # A game that was forfeited, or no longer matters, may never have been made.
        unplayed = [game for game in first.free if not was_played(game)]
        decided = first.live and score(self.t, first.match).decided
        return first.room <= sum(decided or game.result is not None for game in unplayed)

    def _leave_outsider(self, sighting: Sighting, candidates: list[Fixture]) -> None:
        self._leave(
            sighting, "outsider", f"has an outsider in a seat: {join_words(sighting.strangers, most=4)}", candidates
        )

    def _leave_all(self, sightings: list[Sighting], why: str, candidates: Iterable[Fixture]) -> None:
        for sighting in sightings:
            self._leave(sighting, "doubt", why, candidates)
        sightings.clear()

    def _leave(self, sighting: Sighting, kind: FindingKind, why: str, candidates: Iterable[Fixture]) -> None:
        fixtures = list(candidates)
        self.unplaced.append(Unplaced(sighting, kind, why, fixtures))
        if kind in ("doubt", "outsider"):
            for series in {self._series[fixture] for fixture in fixtures or self.fixtures}:
                series.unsure.append(sighting)
