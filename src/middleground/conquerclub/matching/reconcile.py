"""Matching the site's games to ours: what can safely be recorded, and what is left to the organiser.

A site game is *linked* once a game of ours has its number. Each pass links the games that have one reading
(`readings.py`, `within_set.py`), and records the results of linked games that have no fault (`linked.py`). A link can
leave another game with one reading, so passes go on until one changes nothing. What remains are the *findings*.
"""

from dataclasses import dataclass, field, replace

from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.linked import check_linked, disagreement, other_map
from middleground.conquerclub.matching.players import follow_renames, learn_ids
from middleground.conquerclub.matching.questions import findings_for
from middleground.conquerclub.matching.readings import Readings, Unplaced
from middleground.conquerclub.matching.scores import place_scores
from middleground.conquerclub.matching.seats import known_accounts
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.conquerclub.matching.timeline import Timeline
from middleground.conquerclub.matching.unlinked import DrawnMatch, UnlinkedGame
from middleground.conquerclub.matching.within_set import link_within_set
from middleground.engine.decisions import results
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Correct, Link
from middleground.engine.model.events import Event, Events
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural


@dataclass(frozen=True, slots=True)
class Reconciled:
    events: Events
    t: Tournament  # after the events
    findings: tuple[Finding, ...]
    perhaps_created: frozenset[str]  # games with no number that may be on the site all the same


@dataclass
class _Linking:
    """What one pass makes of the unlinked games."""

    unplaced: list[Unplaced]
    events: list[Event] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    held_back: set[str] = field(default_factory=set)  # our games whose site games are found, and not yet linked


def reconcile(t: Tournament, snapshot: Snapshot, timeline: Timeline) -> Reconciled:
    """Match a snapshot to the tournament. A second run gives no events."""
    decision = Decision(t)
    findings = follow_renames(decision, snapshot.players)
    known = known_accounts(decision.t)
    while True:
        done = len(decision.events)
        linking = _link(decision.t, Readings(decision.t, known, snapshot, timeline))
        decision.add(*linking.events)
        place_scores(decision, known, snapshot)
        events, of_linked = check_linked(decision.t, known, snapshot, timeline)
        decision.add(*events)
        if len(decision.events) == done:
            break
    if decision.events:
        learn_ids(decision, snapshot.players)
    of_unlinked = linking.findings + findings_for(decision.t, snapshot, linking.unplaced)
    findings += sorted(of_linked + of_unlinked, key=lambda finding: finding.number or 0)
    perhaps_created = set(linking.held_back)
    for each in linking.unplaced:
        for drawn in each.likely:
            perhaps_created.update(game.id for game in drawn.unnumbered)
    return Reconciled(decision.events, decision.t, tuple(findings), frozenset(perhaps_created))


def _link(t: Tournament, readings: Readings) -> _Linking:
    linking = _Linking(list(readings.unplaced))
    in_doubt = set().union(*(each.likely for each in readings.unplaced))
    for drawn, site_games in readings.placed.items():
        if not drawn.called_for:
            linking.unplaced += _superseded(t, drawn, site_games)
            continue
        links = link_within_set(drawn, site_games)
        for game, unlinked in links.linked:
            linking.events += results.link(t, game.id, unlinked.number, other_map(game, unlinked.site))
        if drawn not in in_doubt:  # a game in doubt may yet bear out a result that was entered by hand
            for game, unlinked in links.held:
                linking.findings += _unconfirmed(t, drawn, game, unlinked)
        linking.findings += [_perhaps_entered(*each) for each in links.perhaps_entered]
        why = f"is one too many for {drawn.match.label}, which has {plural(len(drawn.games), 'game')}"
        linking.unplaced += [Unplaced(unlinked, "extra", why, [drawn]) for unlinked in links.extra]
        held_back = len(site_games) - len(links.linked) - len(links.extra)
        linking.held_back.update(game.id for game in drawn.unnumbered[:held_back])
    return linking


def _superseded(t: Tournament, drawn: DrawnMatch, site_games: list[UnlinkedGame]) -> list[Unplaced]:
    """Strays of a match that is no longer called for, unless it may come back or its player was replaced."""
    match = drawn.match
    if drawn.games[0].id in t.suspended.games or (match.round, match.stage) > t.moment[:2]:
        return []
    why = f"was made for {match.label}, which is no longer called for"
    replaced = {player.id for player in t.listed_as("replaced")}
    return [Unplaced(each, "stray", why) for each in site_games if replaced.isdisjoint(each.players)]


def _unconfirmed(t: Tournament, drawn: DrawnMatch, game: Game, unlinked: UnlinkedGame) -> list[Finding]:
    if unlinked.winner is None or unlinked.winner not in game.players:
        return []
    found = disagreement(t, game, unlinked.number, unlinked.winner)
    elsewhere = [Link(each.id, unlinked.number) for each in drawn.unnumbered if not each.result][:1]
    return [replace(found, remedies=(*found.remedies, *elsewhere))]


def _perhaps_entered(entered: Game, game: Game, unlinked: UnlinkedGame) -> Finding:
    message = (
        f"Site game {unlinked.number} has the map of {game.id}, but may be the win that was entered for {entered.id}, "
        f"which the site doesn't show on {entered.map}. So it isn't counted."
    )
    clear = Correct(entered.id, clear=True, reason=f"it was the result of {game.id}")
    return Finding("doubt", message, None, unlinked.number, (clear, Link(game.id, unlinked.number)))
