"""The events for the organiser's answers to findings: placing games, and accepting faults."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from middleground.conquerclub.matching.faults import ENDED_EARLY
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.linked import other_map
from middleground.conquerclub.matching.questions import replaced_by
from middleground.conquerclub.matching.reconcile import reconcile
from middleground.conquerclub.matching.seats import known_accounts
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.conquerclub.matching.timeline import Timeline
from middleground.conquerclub.matching.unlinked import UnlinkedGame, creation_rank, drawn_matches, unlinked_games
from middleground.conquerclub.matching.within_set import link_within_set
from middleground.engine.decisions import results
from middleground.engine.errors import BadInput, Conflict, NotFound
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Accept, GoTo, Link, Placing, RecordResult
from middleground.engine.model.events import Events, Overruled
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural


class Answers:
    """Each method gives the events of one command: all of it, or a refusal."""

    def __init__(self, t: Tournament, snapshot: Snapshot, timeline: Timeline) -> None:
        self._t, self._snapshot, self._timeline = t, snapshot, timeline
        self._reconciled = reconcile(t, snapshot, timeline)
        self._findings = {finding.number: finding for finding in self._reconciled.findings}

    def settle(self, placings: Sequence[Placing]) -> Events:
        """Give each site game to its match, or ignore it. Results are recorded at once."""
        if not placings:
            raise NotFound("The last sync left no doubt to settle.", GoTo("sync"))
        if len({placing.number for placing in placings}) < len(placings):
            raise BadInput("A site game is named twice.")
        decision = Decision(self._t, *self._reconciled.events)
        self._place(decision, placings)
        return self._with_results(decision, [placing.number for placing in placings])

    def accept(self, numbers: Sequence[int], always: bool) -> Events:
        """Count these games as they are. Only the faults that they have now are accepted."""
        decision = Decision(self._t, *self._reconciled.events)
        seen = {site.number for site in self._snapshot.games if site.number in decision.t.numbers}
        early = []
        for number in dict.fromkeys(numbers):
            finding = self._findings.get(number)
            if always:
                self._accept_always(decision, number, finding)
            elif finding and finding.faults:
                for fault in finding.faults:
                    decision.add(*results.excuse(decision.t, fault.name, number))
            elif finding and finding.kind == "early" and finding.question:
                early.append(finding.question.choices)
            elif finding and (not finding.game or Accept((number,)) not in finding.remedies):
                raise Conflict(f"Accepting doesn't settle this. {finding.message}", finding.remedies[0])
            elif finding and finding.game:  # a disagreement, in which our result is kept
                decision.add(*results.link(decision.t, finding.game, number))
                decision.add(*results.accept(decision.t, number))
            elif number not in seen:  # one that was seen with no fault gets no pass for a stranger who comes later
                decision.add(*results.accept(decision.t, number))
        self._place(decision, _in_order_of_numbers(decision.t, early))
        return self._with_results(decision, numbers)

    def link(self, t: Tournament, game: str, number: int) -> Events:
        """Give one game its number by hand. `t` is the tournament once the number is free."""
        decision = Decision(t, *results.link(t, game, number))
        finding, linked = self._findings.get(number), decision.t.game(number)
        if decision.events and finding and finding.question:
            self._note_answer(decision, finding, linked.match.label)
        elif decision.events and _is_out_of_order(decision.t, linked):
            decision.add(Overruled(number))
        return decision.events

    def ignore(self, numbers: Sequence[int]) -> Events:
        decision = Decision(self._t)
        for number in dict.fromkeys(numbers):
            decision.add(*results.ignore(decision.t, number))
            if number in self._findings:
                self._note_answer(decision, self._findings[number], None)
        return decision.events

    def _place(self, decision: Decision, placings: Sequence[Placing]) -> None:
        if not placings:
            return
        known = known_accounts(decision.t)
        unlinked = {each.number: each for each in unlinked_games(decision.t, self._snapshot, known)}
        by_match: dict[str, list[UnlinkedGame]] = defaultdict(list)
        for placing in placings:
            finding = self._findings.get(placing.number)
            if not finding or not finding.question or placing not in finding.question.choices:
                raise Conflict(f"That is no longer a choice for site game {placing.number}. Look again.", GoTo("sync"))
            if placing.replaces:
                decision.add(*results.remake(decision.t, placing.replaces, replaced_by(placing.number)))
            if placing.match:
                by_match[placing.match].append(unlinked[placing.number])
            else:
                decision.add(*results.ignore(decision.t, placing.number))
        for drawn in drawn_matches(decision.t):
            site_games = by_match.get(drawn.match.label, [])
            if len(site_games) > len(drawn.unnumbered):
                lacks = plural(len(drawn.unnumbered), "game")
                raise Conflict(f"{drawn.match.label} lacks {lacks}, and {len(site_games)} were chosen for it.")
            for game, one in link_within_set(drawn, site_games).linked:
                decision.add(*results.link(decision.t, game.id, one.number, other_map(game, one.site)))
            for one in site_games:
                if one.number not in decision.t.numbers:
                    raise Conflict(
                        f"The site doesn't yet show a result that you entered for {drawn.match.label}, so it could be "
                        "counted twice. Sync again, or say which game of the set each one is.",
                        Link(drawn.unnumbered[-1].id, one.number),
                    )
        for placing in placings:
            self._note_answer(decision, self._findings[placing.number], placing.match)

    def _note_answer(self, decision: Decision, finding: Finding, match: str | None) -> None:
        """Log that a proposal wasn't followed (R16) or, where an early game is counted, that its fault is accepted."""
        if not finding.question:
            return
        proposal = finding.question.proposal
        if finding.kind == "early" and match:
            decision.add(*results.excuse(decision.t, ENDED_EARLY, proposal.number))
        elif match != proposal.match:
            decision.add(Overruled(proposal.number, proposal.match, had_proposal=True))

    def _accept_always(self, decision: Decision, number: int, finding: Finding | None) -> None:
        faults = [fault for fault in finding.faults if fault.can_recur] if finding else []
        if not faults:
            raise Conflict(
                f"The last sync found no wrong setting, map or tournament name holding back site game {number}. "
                "Only those can be accepted from now on.",
                GoTo("sync"),
            )
        for fault in faults:
            decision.add(*results.excuse(decision.t, fault.name))

    def _with_results(self, decision: Decision, numbers: Collection[int]) -> Events:
        """Add the results that now follow, and give all the events.

        The organiser has just chosen these games, so even a result that they once took back counts.
        """
        reconciled = reconcile(decision.t, self._snapshot, self._timeline)
        decision.add(*reconciled.events)
        for finding in reconciled.findings:
            is_new = finding.number in numbers or finding != self._findings.get(finding.number)
            remedy = finding.remedies[0]
            if finding.kind == "undone" and is_new and isinstance(remedy, RecordResult):
                decision.add(*results.record(decision.t, remedy.game, remedy.winner, source="site"))
        return decision.events


def _in_order_of_numbers(t: Tournament, choices: Sequence[Sequence[Placing]]) -> list[Placing]:
    """Each game goes to the first of its matches that lacks one (R16). A game with no such match is ignored."""
    room = {drawn.match.label: len(drawn.unnumbered) for drawn in drawn_matches(t)}
    placings = []
    for of_game in sorted(choices, key=lambda each: each[0].number):
        offered = {placing.match for placing in of_game if not placing.replaces}
        match = next((label for label in room if label in offered and room[label]), None)
        if match:
            room[match] -= 1
        placings.append(Placing(of_game[0].number, match))
    return placings


def _is_out_of_order(t: Tournament, game: Game) -> bool:
    """Whether another match of the same players and settings has a number that R16 would have put on the other side."""
    for other in t.games_of(t.round_of(game.match)):
        alike = set(other.players) == set(game.players) and other.settings == game.settings
        if alike and other.match != game.match and other.number and game.number:
            comes_first = creation_rank(other.match) < creation_rank(game.match)
            if comes_first != (other.number < game.number):
                return True
    return False
