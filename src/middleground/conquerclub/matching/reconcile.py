"""Laying the site's games beside ours: what can safely be recorded, and what is left to the organiser."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from middleground.conquerclub.api.records import SiteGame, SitePlayer
from middleground.conquerclub.matching.faults import Known
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.fixtures import Fixture, Sighting, Unplaced
from middleground.conquerclub.matching.judging import Judge, disagreement, other_map
from middleground.conquerclub.matching.labels import label_text, read_label
from middleground.conquerclub.matching.pairs import pair_up
from middleground.conquerclub.matching.placing import Placing
from middleground.conquerclub.matching.players import follow_renames, learn_ids
from middleground.conquerclub.matching.snapshot import Snapshot, site_name
from middleground.engine.decisions import results
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Bombard, Command, Ignore, Link, Remake
from middleground.engine.model.events import Events
from middleground.engine.model.game import Game
from middleground.engine.model.progress import silent_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural

_MOST_LINKS_OFFERED = 4


@dataclass(frozen=True, slots=True)
class Reconciled:
    events: Events
    t: Tournament  # after the events
    findings: tuple[Finding, ...]
    perhaps_created: frozenset[str]  # games with no number that may be on the site all the same


def reconcile(t: Tournament, snapshot: Snapshot, players: Iterable[SitePlayer] = ()) -> Reconciled:
    """Done again on its own outcome, it gives no events. `players` are the site's records of our players."""
    decision, players = Decision(t), list(players)
    findings = follow_renames(decision, players)
    known = decision.t.by_name()
    while True:  # a result just recorded can settle a doubt about another game
        done = len(decision.events)
        placing = Placing(decision.t, list(_sightings(decision.t, snapshot, known)), snapshot.partial)
        unsettled, perhaps = _link(decision, placing)
        judge = Judge(decision.t, known, snapshot)
        decision.add(*judge.events)
        if len(decision.events) == done:
            break
    if decision.events:
        learn_ids(decision, players)
    findings += sorted(judge.findings + unsettled, key=lambda finding: finding.number or 0)
    return Reconciled(decision.events, decision.t, tuple(findings), frozenset(perhaps))


def _sightings(t: Tournament, snapshot: Snapshot, known: Known) -> Iterator[Sighting]:
    # Undoing a sync takes its numbers away. Each goes back to the game that it was of.
    once = {number: id for id, _, number in sorted(t.remembered.results, key=str) if number is not None}
    for site in snapshot.games:
        text = label_text(site.tournament, site_name(t))
        if text is None or any(site.number in settled for settled in (t.numbers, t.ignored, t.retired)):
            continue
        label = read_label(text, site.names)
        if site.number in once:
            former = read_label(once[site.number].lower(), [])
            label = former if label.match in (None, former.match) else label
        seen = snapshot.first_seen.get(site.number)
        yield Sighting.of(site, label, known, seen.drawn if seen else None)


def _link(decision: Decision, placing: Placing) -> tuple[list[Finding], set[str]]:
    t = decision.t
    events: Events = ()
    findings = [_perhaps_a_bombardment(t, each) or _unplaced(each) for each in placing.unplaced]
    perhaps = {g.id for each in placing.unplaced if each.kind == "doubt" for f in each.candidates for g in f.free}
    for fixture in (each for each in placing.fixtures if each.placed):
        if not fixture.live:
            findings += _superseded(t, fixture, placing)
            continue
        pairs = pair_up(t, fixture)
        for game, sighting in pairs.linked:
            events += results.link(t, game.id, sighting.number, other_map(game, sighting.site))
        for game, sighting in pairs.held:
            findings += _unconfirmed(t, fixture, game, sighting)
        findings += [_extra(t, fixture, sighting, placing) for sighting in pairs.extra]
        unlinked = len(fixture.placed) - len(pairs.linked) - len(pairs.extra)
        perhaps.update(game.id for game in fixture.free[:unlinked])
    decision.add(*events)
    return findings, perhaps


def _superseded(t: Tournament, fixture: Fixture, placing: Placing) -> list[Finding]:
    """Games that a correction set aside, whose round is to be opened again, or of a replaced player are passed over."""
    if fixture.games[0].id in t.suspended.games or fixture.stage > t.moment[:2]:
        return []
    why = f"was made for {fixture.match.label}, which is no longer called for"
    replaced = {player.id for player in t.listed_as("replaced")}
    strays = [each for each in fixture.placed if replaced.isdisjoint(each.players)]
    return [_unplaced(Unplaced(each, "stray", why, placing.alike(fixture))) for each in strays]


def _perhaps_a_bombardment(t: Tournament, unplaced: Unplaced) -> Finding | None:
    """The game may have been made before its target was entered here."""
    sighting = unplaced.sighting
    holders = [holder for holder in silent_holders(t) if holder in sighting.players]
    if (
        unplaced.kind != "stray"
        or len(sighting.players) != 2
        or not holders
        or not all(map(t.board.is_in, sighting.players))
    ):
        return None
    found = _unplaced(unplaced)
    aims = [Bombard(t.name_of(by), t.name_of(target)) for by in holders for target in sighting.players - {by}]
    message = f"{found.message} If it is a bombardment, name its target and sync again."
    return replace(found, message=message, remedies=(*aims, *found.remedies))


def _unconfirmed(t: Tournament, fixture: Fixture, game: Game, sighting: Sighting) -> list[Finding]:
    if sighting.winner not in game.players or sighting.winner is None:
        return []
    found = disagreement(t, game, sighting.number, sighting.winner)
    elsewhere = [Link(each.id, sighting.number) for each in fixture.free if not each.result][:1]
    return [replace(found, remedies=(*found.remedies, *elsewhere))]


def _extra(t: Tournament, fixture: Fixture, sighting: Sighting, placing: Placing) -> Finding:
    why = f"is one too many for {fixture.match.label}, which has {plural(len(fixture.games), 'game')}"
    found = _unplaced(Unplaced(sighting, "extra", why, placing.alike(fixture)))
    open = [] if t.round_of(fixture.match).closing else [g for g in fixture.games if g.number and not g.result]
    remakes = (Remake(game.id, reason=f"replaced by game {sighting.number}") for game in open)
    return replace(found, game=fixture.games[-1].id, remedies=(*found.remedies, *remakes))


def _unplaced(unplaced: Unplaced) -> Finding:
    sighting = unplaced.sighting
    live = sorted((f for f in unplaced.candidates if f.live and f.free), key=lambda f: f.stage, reverse=True)
    games = [min(fixture.free, key=lambda game: _misfit(game, sighting)).id for fixture in live[:_MOST_LINKS_OFFERED]]
    links: list[Command] = [Link(id, sighting.number) for id in games]
    ignore: list[Command] = [Ignore((sighting.number,))]
    could_be = f" It could be {join_words(games, 'or')}." if games else ""
    message = f"Site game {sighting.number} ({_who(sighting.site)}) {unplaced.why}, so it isn't counted.{could_be}"
    settle = links + ignore if unplaced.kind == "doubt" else ignore + links
    return Finding(unplaced.kind, message, None, sighting.number, tuple(settle))


def _misfit(game: Game, sighting: Sighting) -> int:
    """Best is a result entered by hand that the site game bears out, then a game with no result."""
    if not game.result:
        return 1
    return 0 if game.result.how == "played" and game.winner == sighting.winner else 2


def _who(site: SiteGame) -> str:
    names = sorted(site.names, key=name_key)
    return " v ".join(names) if len(names) == 2 else join_words(names, most=3) or "no players yet"
