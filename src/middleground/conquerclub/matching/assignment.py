"""Finding the match of each site game: by label and players, then by players and settings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from middleground.conquerclub.matching.findings import FindingKind
from middleground.conquerclub.matching.labels import Label, has_round_label
from middleground.conquerclub.matching.rounds import LookAlikes, StageBounds, StageMatches, give_rounds
from middleground.conquerclub.matching.takeover import is_earlier, lists_earlier_rounds, may_be_earlier
from middleground.conquerclub.matching.unlinked import DrawnMatch, Unassigned, UnlinkedGame, drawn_matches, was_played
from middleground.conquerclub.matching.within_set import gives_way
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words


class Assignment:
    """Assigns each unlinked site game to one of `matches`, or lists it in `unassigned` for the organiser."""

    def __init__(self, t: Tournament, site_games: Sequence[UnlinkedGame], partial: bool) -> None:
        self.t = t
        self.matches = drawn_matches(t)
        self.unassigned: list[Unassigned] = []
        self._partial = partial
        self._of_player: dict[PlayerId, list[DrawnMatch]] = defaultdict(list)
        self._alike: dict[DrawnMatch, LookAlikes] = {}
        self._index(lists_earlier_rounds(t, site_games))
        by_label = {drawn.match.label: drawn for drawn in self.matches}
        labelled = {one: by_label.get(one.label.match or "") for one in site_games}
        # Sound labels go first: the vacancies that they leave decide how the others can be read.
        left = [one for one, drawn in labelled.items() if not self._by_label(one, drawn)]
        for unlinked in self._by_elimination(self._by_round_labels(left)):
            if not self._by_contested_label(unlinked, labelled[unlinked]):
                self._by_players(unlinked)
        all_alike = list(dict.fromkeys(self._alike.values()))
        bounds = give_rounds(t, all_alike)
        for alike in all_alike:
            self._report_roundless(alike, bounds)
            for in_stage in (each for each in alike.stages if each.matches):
                self._check_surplus(alike, in_stage, bounds)
                self._by_order(alike, in_stage, bounds)

    def look_alikes(self, drawn: DrawnMatch) -> list[DrawnMatch]:
        return self._alike[drawn].matches

    def _index(self, earlier_rounds: bool) -> None:
        by_players: dict[object, LookAlikes] = {}
        for drawn in self.matches:
            earlier = [StageMatches((0, 0))] if earlier_rounds else []  # all that came before a take-over
            alike = by_players.setdefault((drawn.players, drawn.match.kind == "middle"), LookAlikes(earlier))
            if not alike.stages or alike.stages[-1].stage != drawn.stage:
                alike.stages.append(StageMatches(drawn.stage))
            alike.stages[-1].matches.append(drawn)
            self._alike[drawn] = alike
            for player in drawn.players:
                self._of_player[player].append(drawn)

    def _sharing_a_player(self, unlinked: UnlinkedGame) -> list[DrawnMatch]:
        near = (drawn for player in sorted(unlinked.players) for drawn in self._of_player[player])
        return list(dict.fromkeys(near))

    def _with_its_players(self, unlinked: UnlinkedGame) -> list[DrawnMatch]:
        if not unlinked.all_sides_ours:
            return []
        return [drawn for drawn in self._sharing_a_player(unlinked) if drawn.fits(unlinked)]

    def _by_label(self, unlinked: UnlinkedGame, drawn: DrawnMatch | None) -> bool:
        """Whether its label settles the game. `drawn` is the match that the label names."""
        if unlinked.label.foreign:
            if exact := self._with_its_players(unlinked):
                self._leave(unlinked, "doubt", "may belong to another tournament whose name begins like ours", exact)
            return True
        if is_earlier(self.t, unlinked):
            return True
        if drawn and drawn.fits(unlinked):
            drawn.assigned.append(unlinked)
            return True
        return False

    def _by_round_labels(self, site_games: list[UnlinkedGame]) -> list[UnlinkedGame]:
        """Gives the games that are left. One that follows another of its players' is left too, as order may decide."""
        left: list[UnlinkedGame] = []
        unsettled = set()
        for one in sorted(site_games, key=lambda one: one.number):
            if one.players in unsettled or not self._by_round_label(one):
                left.append(one)
                unsettled.add(one.players)
        return left

    def _by_round_label(self, unlinked: UnlinkedGame) -> bool:
        """Whether a label such as `Round 2` settles the game, with its players and settings."""
        if not _names_only_a_round(unlinked.label):
            return False
        suited = [drawn for drawn in self._with_its_players(unlinked) if drawn.suits_label(unlinked.label)]
        likely = self._likeliest(unlinked, suited, exact=True)
        own = [drawn for drawn in likely if has_round_label(self.t, drawn.match)]
        if len(own) != 1 or len({self._alike[drawn] for drawn in likely}) > 1:
            return False
        full = len(own[0].unnumbered) <= sum(not gives_way(own[0], one) for one in own[0].assigned)
        if full and any(drawn.vacancies for drawn in likely):
            return False  # the label may have been left unchanged for these players' next match (R16)
        own[0].assigned.append(unlinked)
        return True

    def _by_elimination(self, site_games: list[UnlinkedGame]) -> list[UnlinkedGame]:
        """Assign each game with an open seat or an outsider that only one match of its round lacks. Gives the rest."""
        if self._partial:
            return site_games
        while True:
            wanted: dict[DrawnMatch, list[UnlinkedGame]] = defaultdict(list)
            for one in site_games:
                if _names_only_a_round(one.label) and one.players and not one.all_sides_ours:
                    near = self._likeliest(one, self._could_become(one), exact=False)
                    if len(vacant := [drawn for drawn in near if drawn.vacancies]) == 1:
                        wanted[vacant[0]].append(one)
            settled = {one: drawn for drawn, games in wanted.items() if len(games) <= drawn.vacancies for one in games}
            if not settled:
                return site_games
            for one, drawn in settled.items():
                drawn.assigned.append(one)
            site_games = [one for one in site_games if one not in settled]

    def _could_become(self, unlinked: UnlinkedGame) -> list[DrawnMatch]:
        """The matches that a game would be of if its outsiders left and its open seats were filled."""
        ours_only = replace(unlinked, strangers=())
        near = self._sharing_a_player(unlinked)
        return [drawn for drawn in near if drawn.suits_label(unlinked.label) and drawn.fits(ours_only)]

    def _by_contested_label(self, unlinked: UnlinkedGame, named: DrawnMatch | None) -> bool:
        """Deal with a label like ours that names no match of these players. False: it is left to `_by_players`."""
        label = unlinked.label
        if not label.match:
            return False
        exact = [each for each in self._with_its_players(unlinked) if each.match.round == label.round or each.vacancies]
        suited = [drawn for drawn in exact if drawn.suits_label(label)]
        if named and named.called_for and named.resembles(unlinked):
            if not exact:
                named.assigned.append(unlinked)  # to be held for its outsider
                return True
            if named.vacancies:
                self._leave(unlinked, "doubt", f"has other players than {label.match}", [*exact, named])
                return True
        if named and named.called_for and unlinked.strangers and not unlinked.players:
            self._leave_outsider(unlinked, [named])
            return True
        superseded = named is not None and not named.called_for
        if suited and not superseded and any(each.stage > suited[-1].stage and each.vacancies for each in exact):
            self._leave(unlinked, "doubt", f"has other players than {label.match}", exact)
            return True
        return False

    def _by_players(self, unlinked: UnlinkedGame) -> None:
        near = self._with_its_players(unlinked) or [
            drawn
            for drawn in self._sharing_a_player(unlinked)
            if drawn.fits(unlinked) or (drawn.resembles(unlinked) and (drawn.vacancies or not drawn.match.is_group))
        ]
        suited = [drawn for drawn in near if drawn.suits_label(unlinked.label)]
        exact = any(drawn.fits(unlinked) for drawn in suited) and unlinked.all_sides_ours
        likely = self._likeliest(unlinked, suited, exact)
        all_look_alike = len({self._alike[drawn] for drawn in likely}) == 1
        if all_look_alike and not self._partial and (exact or len(unlinked.players) > 2):
            self._alike[likely[0]].roundless.append(unlinked)
        elif may_be_earlier(self.t, unlinked) and not exact:
            return
        elif exact:
            why = "can't be placed without the list's other pages" if self._partial else "could be more than one game"
            self._leave(unlinked, "doubt", why, likely)
        elif unlinked.strangers and suited:
            self._leave_outsider(unlinked, likely)
        elif len(unlinked.site.names) < unlinked.site.size and (suited or not unlinked.site.names):
            self._leave(unlinked, "doubt", "has an open seat, which leaves it unclear which game it is", likely)
        else:
            self._leave(unlinked, "stray", "is not a game that has been called for", self._with_its_players(unlinked))

    def _likeliest(self, unlinked: UnlinkedGame, matches: list[DrawnMatch], exact: bool) -> list[DrawnMatch]:
        """Narrow the matches down by settings, which tell a middle game of two from those players' other games."""
        if len({self._alike[drawn] for drawn in matches}) < 2:
            return matches
        wrong = {each: _wrong_settings(each, unlinked) for each in matches}
        best = {self._alike[each] for each in matches if not any(other < wrong[each] for other in wrong.values())}
        if exact or len(unlinked.players) > 2:
            best = {self._alike[each] for each in matches if each.vacancies} & best or best
        return [drawn for drawn in matches if self._alike[drawn] in best]

    def _report_roundless(self, alike: LookAlikes, bounds: StageBounds) -> None:
        for unlinked in alike.roundless:
            vacant = [in_stage for in_stage in bounds.possible(unlinked, alike) if in_stage.vacancies > 0]
            if any(in_stage.called_for for in_stage in vacant):
                why = "could be of more than one round"
                self._leave(unlinked, "doubt", why, [drawn for in_stage in vacant for drawn in in_stage.matches])
            elif not vacant:
                self._leave(unlinked, "extra", "is one more than these players were called to play", alike.matches)

    def _check_surplus(self, alike: LookAlikes, in_stage: StageMatches, bounds: StageBounds) -> None:
        """With too many games here and too few in another round, the first to be made need not be the right ones."""
        elsewhere = [each for each in alike.stages if each is not in_stage and each.called_for and each.vacancies > 0]
        why = "is one of too many for its round, while another round lacks a game of these players"
        if in_stage.vacancies < 0 < in_stage.vacancies + len(in_stage.assigned) and elsewhere:
            self._leave_all(in_stage.assigned, why, alike.matches)
        # A set begins with two games or more, so one on its own may be an earlier set's last, made late.
        alone = len(in_stage.assigned) == len(in_stage.numbers) == 1 and in_stage.assigned[0].label.round is None
        if alone and len(in_stage.matches[0].games) > 1 and any(each.stage < in_stage.stage for each in elsewhere):
            late = "may be a late game of an earlier round"
            self._leave_all(in_stage.assigned, late, alike.matches)
        if bounds.closed(in_stage) and any(each.stage > in_stage.stage for each in elsewhere):
            for drawn in in_stage.matches:
                if 0 < len(drawn.unnumbered) < len(drawn.assigned):
                    self._leave_all(drawn.assigned, why, alike.matches)

    def _by_order(self, alike: LookAlikes, in_stage: StageMatches, bounds: StageBounds) -> None:
        """Assign a stage's site games in the order they are created (R16): first set, second set, bombardment."""

        def ambiguous(unlinked: UnlinkedGame) -> bool:
            return sum(drawn.suits_label(unlinked.label) for drawn in in_stage.matches) > 1

        in_order = sorted(in_stage.assigned, key=lambda one: (ambiguous(one), one.number))
        unsure = [one.number for one in alike.unsure if bounds.allows(one, in_stage)]
        for index, unlinked in enumerate(in_order):
            suited = [drawn for drawn in in_stage.matches if drawn.suits_label(unlinked.label)]
            vacant = [drawn for drawn in suited if drawn.vacancies]
            after_a_doubt = any(number < unlinked.number for number in unsure)
            if len(vacant) > 1 and (after_a_doubt or self._order_is_unknown(vacant, len(in_order) - index)):
                unsure.append(unlinked.number)
                self._leave(unlinked, "doubt", "could be more than one of these players' games", vacant)
            else:
                last_called_for = [each for each in suited if each.called_for][-1:]
                (vacant or last_called_for or suited)[0].assigned.append(unlinked)

    def _order_is_unknown(self, vacant: list[DrawnMatch], to_assign: int) -> bool:
        first = vacant[0]
        if first.match.holder:  # two holders who named each other: R16 doesn't order them
            return True
        if to_assign >= sum(drawn.vacancies for drawn in vacant):
            return False
        # A game that was forfeited, or no longer matters, may never have been made.
        unplayed = [game for game in first.unnumbered if not was_played(game)]
        decided = first.called_for and score(self.t, first.match).decided
        return first.vacancies <= sum(decided or game.result is not None for game in unplayed)

    def _leave_outsider(self, unlinked: UnlinkedGame, candidates: list[DrawnMatch]) -> None:
        why = f"has an outsider in a seat: {join_words(unlinked.strangers, most=4)}"
        self._leave(unlinked, "outsider", why, candidates)

    def _leave_all(self, site_games: list[UnlinkedGame], why: str, candidates: Iterable[DrawnMatch]) -> None:
        for unlinked in site_games:
            self._leave(unlinked, "doubt", why, candidates)
        site_games.clear()

    def _leave(self, unlinked: UnlinkedGame, kind: FindingKind, why: str, candidates: Iterable[DrawnMatch]) -> None:
        matches = list(candidates)
        self.unassigned.append(Unassigned(unlinked, kind, why, matches))
        if kind in ("doubt", "outsider"):
            for alike in {self._alike[drawn] for drawn in matches or self.matches}:
                alike.unsure.append(unlinked)


def _wrong_settings(drawn: DrawnMatch, unlinked: UnlinkedGame) -> set[str]:
    return {fault.subject for fault in drawn.setup_faults(unlinked)}


def _names_only_a_round(label: Label) -> bool:
    return label.round is not None and label.kind is None
