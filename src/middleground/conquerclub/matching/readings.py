"""Which match each site game was made for, where that can be known (R16).

A *reading* of a site game is a match that it could have been made for, going by its label, players, settings and age.
A game with one reading is *placed* there. Any other is *unplaced*, and the organiser decides. The order of the site's
numbers is never used here: it only shapes the proposal, in `questions.py`.

A match whose games all have numbers is still a reading, because a game can be made twice. That is what keeps a copy
of a border game from becoming a bombardment.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from middleground.conquerclub.matching.findings import FindingKind
from middleground.conquerclub.matching.seats import Accounts
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.conquerclub.matching.timeline import Timeline
from middleground.conquerclub.matching.unlinked import DrawnMatch, UnlinkedGame, drawn_matches, label_of, unlinked_games
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words


@dataclass(frozen=True)
class Unplaced:
    unlinked: UnlinkedGame
    kind: FindingKind
    why: str  # what is said of it, such as "has an open seat"
    likely: list[DrawnMatch] = field(default_factory=list)  # the matches that may be proposed
    possible: list[DrawnMatch] = field(default_factory=list)  # others that the organiser may choose


class Readings:
    """Sorts the snapshot's unlinked games into `placed` and `unplaced`. Those that are none of ours are in neither."""

    def __init__(self, t: Tournament, known: Accounts, snapshot: Snapshot, timeline: Timeline) -> None:
        self.placed: dict[DrawnMatch, list[UnlinkedGame]] = defaultdict(list)
        self.unplaced: list[Unplaced] = []
        self._t, self._known, self._timeline = t, known, timeline
        site_games = unlinked_games(t, snapshot, known)
        self._by_label = {drawn.match.label: drawn for drawn in drawn_matches(t)} if site_games else {}
        self._of_player: dict[PlayerId, list[DrawnMatch]] = defaultdict(list)
        for drawn in self._by_label.values():
            for player in drawn.players:
                self._of_player[player].append(drawn)
        self._rank = {drawn: rank for rank, drawn in enumerate(self._by_label.values())}
        self._lists_earlier_rounds = t.first_round > 1 and bool(site_games) and self._shows_earlier_rounds(snapshot)
        for unlinked in site_games:
            self._read(unlinked)
        self._doubt_surplus()

    def _read(self, unlinked: UnlinkedGame) -> None:
        label = unlinked.label
        if 0 < (label.round or 0) < self._t.first_round:
            return  # of a round before a take-over (R17)
        of_players = self._of_its_players(unlinked)
        if label.foreign:
            if of_players and unlinked.all_sides_ours:
                why = "may be of another tournament whose name begins like ours"
                self._leave(unlinked, "doubt", why, [], of_players)
            return
        suited = self._nearest_in_settings(unlinked, self._suiting_its_label(unlinked, of_players))
        if self._ended_early(unlinked):
            self._leave(unlinked, "early", "ended before its round opened", [], suited)
        elif suited:
            self._choose(unlinked, suited, of_players)
        else:
            self._leave_with_no_reading(unlinked, of_players)

    def _choose(self, unlinked: UnlinkedGame, suited: list[DrawnMatch], of_players: list[DrawnMatch]) -> None:
        in_time = [drawn for drawn in suited if not self._was_made_before(unlinked, drawn)]
        readings = self._without_those_complete(unlinked, in_time)
        if not in_time:
            self._leave(unlinked, "doubt", "was made before its match was drawn", suited, of_players)
        elif len(readings) > 1 and unlinked.strangers:
            self._leave_outsider(unlinked, readings)
        elif len(readings) > 1:
            why = "could be of more than one match" if unlinked.all_sides_ours else "has an open seat"
            self._leave(unlinked, "doubt", why, readings, of_players)
        elif self._may_be_before_take_over(unlinked):
            self._leave(unlinked, "doubt", "may be of a round before the take-over", readings)
        elif any((game.id, unlinked.number) in self._t.remembered.unlinked for game in readings[0].games):
            others = [drawn for drawn in of_players if drawn.is_open and drawn is not readings[0]]
            self._leave(unlinked, "doubt", f"was taken off {readings[0].match.label}", others, of_players)
        else:
            self.placed[readings[0]].append(unlinked)

    def _of_its_players(self, unlinked: UnlinkedGame) -> list[DrawnMatch]:
        """The matches that its players fit. With an outsider or a wrong number of seats, those that it comes near."""
        near: set[DrawnMatch] = set()
        for player in unlinked.players:
            near.update(self._of_player[player])
        found = [drawn for drawn in near if drawn.has_room_for(unlinked.players, unlinked.sides)]
        if not found and len(unlinked.players) > 2:
            found = [drawn for drawn in near if drawn.match.is_group and drawn.resembles(unlinked)]
        return sorted(found, key=self._rank.__getitem__)

    def _suiting_its_label(self, unlinked: UnlinkedGame, of_players: list[DrawnMatch]) -> list[DrawnMatch]:
        label = unlinked.label
        named = self._by_label.get(label.match or "")
        if named and (named in of_players or named.fits(unlinked)):
            return [named]
        if named and named.called_for:
            # With the players of no other match, it is the named one with somebody wrong in it: a fault, once linked.
            is_another = any(drawn.is_open and drawn.fits(unlinked) for drawn in of_players)
            return [named] if named.resembles(unlinked) and not is_another else []
        # After a replacement or a change of target, the old label still tells the round and the kind.
        in_round = [drawn for drawn in of_players if label.round in (None, drawn.match.round)]
        return [drawn for drawn in in_round if label.kind in (None, drawn.match.kind)]

    def _nearest_in_settings(self, unlinked: UnlinkedGame, matches: list[DrawnMatch]) -> list[DrawnMatch]:
        """Leave out a match if another has only some of the same settings wrong, and no others.

        That tells a middle game from its players' other games, and a pool's maps can tell two sets apart.
        """
        wrong = {drawn: drawn.wrong_settings(unlinked) for drawn in matches}
        nearest = []
        for drawn in matches:
            if not any(other < wrong[drawn] for other in wrong.values()):
                nearest.append(drawn)
        return nearest

    def _ended_early(self, unlinked: UnlinkedGame) -> bool:
        if unlinked.site.state != "finished":
            return False
        if not unlinked.site.ended and self._may_be_before_take_over(unlinked):
            return True
        opened = self._timeline.opened.get(unlinked.label.round or self._t.first_round)
        if opened is None:  # its round is still to come
            return True
        return unlinked.existed_by < opened

    def _was_made_before(self, unlinked: UnlinkedGame, drawn: DrawnMatch) -> bool:
        """Whether the game is older than the match. One that is labelled for the match was just made ahead of time."""
        label, match = unlinked.label, drawn.match
        action = self._timeline.drawn.get(match.label)
        is_labelled = label.kind is not None or (label.round is not None and match.kind in ("border", "middle"))
        if action is None or (is_labelled and label.round is not None):
            return False
        seen_before = unlinked.seen.position is not None and unlinked.seen.position < action.position
        return seen_before or unlinked.existed_by < action.at

    def _without_those_complete(self, unlinked: UnlinkedGame, matches: list[DrawnMatch]) -> list[DrawnMatch]:
        """Leave out each match that has all its games, and of which this game can't be a copy."""
        if not unlinked.all_sides_ours:
            # Should the wrong player take its seat, that is a fault like any other, so no result rests on this.
            lacking = {(drawn.players, drawn.match.round) for drawn in matches if drawn.is_open and drawn.unnumbered}
            matches = [drawn for drawn in matches if (drawn.players, drawn.match.round) in lacking] or matches
        left = [drawn for drawn in matches if drawn.unnumbered or not self._was_over_before(unlinked, drawn)]
        return left or matches[-1:]

    def _was_over_before(self, unlinked: UnlinkedGame, drawn: DrawnMatch) -> bool:
        """Whether a match of a closed round was decided before this game appeared."""
        if drawn.is_open or not unlinked.seen.absent_at:
            return False
        recorded = self._timeline.recorded
        by_then = [game for game in drawn.games if game.result and recorded.get(game.id, 0) <= unlinked.seen.absent_at]
        winners = [game.winner for game in by_then]
        most_wins = max(map(winners.count, drawn.players))
        return len(by_then) == len(drawn.games) or 2 * most_wins > len(drawn.games)

    def _shows_earlier_rounds(self, snapshot: Snapshot) -> bool:
        """Whether the site may list games of the first organiser's rounds, of which we have no record (R17)."""
        opened = self._timeline.opened.get(self._t.first_round)
        for site in snapshot.games:
            label = label_of(self._t, self._known, site)
            if label and label.round is not None:
                if label.round < self._t.first_round:
                    return True
            elif site.state == "finished" and not (site.ended and opened and site.ended >= opened):
                return True
        return False

    def _may_be_before_take_over(self, unlinked: UnlinkedGame) -> bool:
        return self._lists_earlier_rounds and unlinked.label.round is None and not unlinked.seen.absent_at

    def _leave_with_no_reading(self, unlinked: UnlinkedGame, of_players: list[DrawnMatch]) -> None:
        named = self._by_label.get(unlinked.label.match or "")
        lacking = [drawn for drawn in of_players if drawn.is_open and drawn.unnumbered]
        made_ahead = (unlinked.label.round or 0) > self._t.round
        if unlinked.strangers and (named or lacking):
            self._leave_outsider(unlinked, [named] if named else lacking)
        elif not unlinked.site.names:
            self._leave(unlinked, "stray", "has no player in it, so it can't be told which game it is")
        elif lacking and not made_ahead and unlinked.label.kind != "bombardment":
            likely = self._nearest_in_settings(unlinked, lacking)
            self._leave(
                unlinked, "doubt", "has a label that doesn't suit its players", likely, [named] if named else []
            )
        else:
            self._leave(unlinked, "stray", "is not a game that has been called for", [], of_players)

    def _doubt_surplus(self) -> None:
        """Unplace the games of a match that has no use for them, if another of the same players lacks some.

        The organiser may have made them for that other match, and left an old label in the site's form.
        """
        for drawn, site_games in list(self.placed.items()):
            has_use = len(site_games) <= len(drawn.unnumbered) and not self._was_over_before(site_games[-1], drawn)
            if has_use or not drawn.called_for:
                continue
            same_players = [each for each in self._of_player[min(drawn.players)] if each.players == drawn.players]
            lacking = [each for each in same_players if each.is_open and each.unnumbered and each is not drawn]
            others = [each for each in lacking if not self._was_made_before(site_games[-1], each)]
            others = [each for each in others if each.games[0].settings == drawn.games[0].settings]
            if not others:
                continue
            why = f"is more than {drawn.match.label} needs, while {others[0].match.label} lacks a game"
            for unlinked in self.placed.pop(drawn):
                # Within a round, a game that has its own match's label is likelier to be a copy.
                self._leave(unlinked, "doubt", why, [drawn] if drawn.is_open else [drawn, *others], others)

    def _leave_outsider(self, unlinked: UnlinkedGame, matches: list[DrawnMatch]) -> None:
        why = f"has an outsider in a seat: {join_words(unlinked.strangers, most=4)}"
        self._leave(unlinked, "outsider", why, [], matches)

    def _leave(
        self,
        unlinked: UnlinkedGame,
        kind: FindingKind,
        why: str,
        likely: list[DrawnMatch] | None = None,
        possible: list[DrawnMatch] | None = None,
    ) -> None:
        self.unplaced.append(Unplaced(unlinked, kind, why, likely or [], possible or []))
