"""Matching the site's games to ours: what can safely be recorded, and what is left to the organiser."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from middleground.conquerclub.api.records import SitePlayer
from middleground.conquerclub.matching.assignment import Assignment
from middleground.conquerclub.matching.faults import has_wrong_map
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.labels import label_text, read_label, typed_label
from middleground.conquerclub.matching.linked import check_linked, disagreement, other_map
from middleground.conquerclub.matching.players import follow_renames, learn_ids
from middleground.conquerclub.matching.scores import place_scores
from middleground.conquerclub.matching.seats import (
    Accounts,
    known_accounts,
    replaced_members,
    seating,
    teams_are_mixed,
    winning_player,
)
from middleground.conquerclub.matching.snapshot import Snapshot, site_name
from middleground.conquerclub.matching.unlinked import DrawnMatch, Unassigned, UnlinkedGame
from middleground.conquerclub.matching.within_set import link_within_set
from middleground.engine.decisions import results
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Bombard, Command, Correct, Ignore, Link, Remake
from middleground.engine.model.events import Events
from middleground.engine.model.game import Game
from middleground.engine.model.progress import silent_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural, quoted

_MOST_LINKS_OFFERED = 4


@dataclass(frozen=True, slots=True)
class Reconciled:
    events: Events
    t: Tournament  # after the events
    findings: tuple[Finding, ...]
    perhaps_created: frozenset[str]  # games with no number that may be on the site all the same


def reconcile(t: Tournament, snapshot: Snapshot, players: Iterable[SitePlayer] = ()) -> Reconciled:
    """Match a snapshot to the tournament. A second run gives no events. `players` are the site's records."""
    decision, players = Decision(t), list(players)
    findings = follow_renames(decision, players)
    known = known_accounts(decision.t)
    while True:  # a result just recorded can settle a doubt about another game
        done = len(decision.events)
        assignment = Assignment(decision.t, list(unlinked_games(decision.t, snapshot, known)), snapshot.partial)
        of_unlinked, perhaps = _link(decision, assignment)
        place_scores(decision, known, snapshot)
        events, of_linked = check_linked(decision.t, known, snapshot)
        decision.add(*events)
        if len(decision.events) == done:
            break
    if decision.events:
        learn_ids(decision, players)
    findings += sorted(of_linked + of_unlinked, key=lambda finding: finding.number or 0)
    return Reconciled(decision.events, decision.t, tuple(findings), frozenset(perhaps))


def unlinked_games(t: Tournament, snapshot: Snapshot, known: Accounts) -> Iterator[UnlinkedGame]:
    # Undoing a sync takes its numbers away. Each goes back to the game that it was of.
    former_game = {number: id for id, _, number in sorted(t.remembered.results, key=str) if number is not None}
    for site in snapshot.games:
        text = label_text(site.tournament, site_name(t))
        if text is None or any(site.number in settled for settled in (t.numbers, t.ignored, t.retired)):
            continue
        seated = seating(t, known, site)
        label = read_label(text, list({*site.names, *t.names(seated.players)}))
        if site.number in former_game:
            former = read_label(former_game[site.number].lower(), [])
            label = former if label.match in (None, former.match) else label
        seen = snapshot.first_seen.get(site.number)
        yield UnlinkedGame(
            site,
            label,
            typed_label(site.tournament, site_name(t)),
            seated.sides,
            seated.players,
            seated.strangers,
            misseated=teams_are_mixed(t, known, site) or bool(replaced_members(t, known, site)),
            winner=winning_player(t, known, site),
            latest_stage=seen.drawn if seen else None,
        )


def _link(decision: Decision, assignment: Assignment) -> tuple[list[Finding], set[str]]:
    """Add the links to `decision`. Gives the findings, and our games that may be on the site though unlinked."""
    t = decision.t
    events: Events = ()
    findings = [_perhaps_a_bombardment(t, each) or unassigned_finding(each) for each in assignment.unassigned]
    in_doubt = [drawn for each in assignment.unassigned if each.kind == "doubt" for drawn in each.candidates]
    perhaps = {game.id for drawn in in_doubt for game in drawn.unnumbered}
    for drawn in (each for each in assignment.matches if each.assigned):
        if not drawn.called_for:
            findings += _superseded(t, drawn, assignment)
            continue
        links = link_within_set(drawn)
        for game, unlinked in links.linked:
            if (game.id, unlinked.number) in t.remembered.unlinked:
                findings.append(unassigned_finding(Unassigned(unlinked, "doubt", f"was taken off {game.id}", [drawn])))
                continue
            events += results.link(t, game.id, unlinked.number, other_map(game, unlinked.site))
        for game, unlinked in links.held:
            findings += _unconfirmed(t, drawn, game, unlinked)
        findings += [_perhaps_entered(*each) for each in links.perhaps_entered]
        findings += [_extra(t, drawn, unlinked, assignment) for unlinked in links.extra]
        held_back = len(drawn.assigned) - len(links.linked) - len(links.extra)
        perhaps.update(game.id for game in drawn.unnumbered[:held_back])
    decision.add(*events)
    return findings, perhaps


def _superseded(t: Tournament, drawn: DrawnMatch, assignment: Assignment) -> list[Finding]:
    """Strays of a match that is no longer called for, unless it may come back or its player was replaced."""
    if drawn.games[0].id in t.suspended.games or drawn.stage > t.moment[:2]:
        return []
    why = f"was made for {drawn.match.label}, which is no longer called for"
    replaced = {player.id for player in t.listed_as("replaced")}
    strays = [each for each in drawn.assigned if replaced.isdisjoint(each.players)]
    return [unassigned_finding(Unassigned(each, "stray", why, assignment.look_alikes(drawn))) for each in strays]


def _perhaps_a_bombardment(t: Tournament, unassigned: Unassigned) -> Finding | None:
    """A stray game of a holder's may be a bombardment that was made before its target was entered here."""
    unlinked = unassigned.unlinked
    holders = [holder for holder in silent_holders(t) if holder in unlinked.players]
    two_still_in = len(unlinked.players) == 2 and all(map(t.board.is_in, unlinked.players))
    if unassigned.kind != "stray" or not holders or not two_still_in:
        return None
    found = unassigned_finding(unassigned)
    aims = [Bombard(t.name_of(by), t.name_of(target)) for by in holders for target in unlinked.players - {by}]
    message = f"{found.message} If it is a bombardment, name its target and sync again."
    return replace(found, message=message, remedies=(*aims, *found.remedies))


def _unconfirmed(t: Tournament, drawn: DrawnMatch, game: Game, unlinked: UnlinkedGame) -> list[Finding]:
    if unlinked.winner not in game.players or unlinked.winner is None:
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


def _extra(t: Tournament, drawn: DrawnMatch, unlinked: UnlinkedGame, assignment: Assignment) -> Finding:
    why = f"is one too many for {drawn.match.label}, which has {plural(len(drawn.games), 'game')}"
    found = unassigned_finding(Unassigned(unlinked, "extra", why, assignment.look_alikes(drawn)))
    running = [game for game in drawn.games if game.number and not game.result and not t.round_of(drawn.match).closing]
    remakes = (Remake(game.id, reason=f"replaced by game {unlinked.number}") for game in running)
    return replace(found, game=drawn.games[-1].id, remedies=(*found.remedies, *remakes))


def unassigned_finding(unassigned: Unassigned) -> Finding:
    unlinked = unassigned.unlinked
    vacant = [drawn for drawn in unassigned.candidates if drawn.called_for and drawn.unnumbered]
    latest = sorted(vacant, key=lambda drawn: drawn.stage, reverse=True)[:_MOST_LINKS_OFFERED]
    games = [min(drawn.unnumbered, key=lambda game: _misfit(game, unlinked)).id for drawn in latest]
    links: list[Command] = [Link(id, unlinked.number) for id in games]
    ignore: list[Command] = [Ignore((unlinked.number,))]
    could_be = f" It could be {join_words(games, 'or')}." if games else ""
    message = f"Site game {unlinked.number} ({_described(unlinked)}) {unassigned.why}, so it isn't counted.{could_be}"
    settle = links + ignore if unassigned.kind == "doubt" else ignore + links
    return Finding(unassigned.kind, message, None, unlinked.number, tuple(settle))


def _misfit(game: Game, unlinked: UnlinkedGame) -> tuple[bool, int]:
    """A sort key. Of the games on its map: a result entered by hand that it bears out, then a game with no result."""
    wrong_map = has_wrong_map(game, unlinked.site)
    if not game.result:
        return wrong_map, 1
    return wrong_map, 0 if game.result.how == "played" and game.winner == unlinked.winner else 2


def _described(unlinked: UnlinkedGame) -> str:
    names = sorted(unlinked.site.names, key=name_key)
    who = " v ".join(names) if len(names) == 2 else join_words(names, most=3) or "no players yet"
    return f"{who}, labelled {quoted(unlinked.typed)}" if unlinked.typed else f"{who}, with no label"
