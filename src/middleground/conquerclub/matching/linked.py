"""What follows for each game that has a site number: its map, its faults, its result."""

from dataclasses import replace
from typing import NamedTuple

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.faults import unaccepted_faults
from middleground.conquerclub.matching.findings import Fault, Finding, FindingKind
from middleground.conquerclub.matching.seats import Accounts, members_in, rightful_members, winning_player
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.conquerclub.matching.timeline import Timeline
from middleground.engine.decisions import results
from middleground.engine.model.commands import Accept, Command, Correct, Ignore, RecordResult, Remake, Rename, Unlink
from middleground.engine.model.events import Event
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key

_CAUSES = {  # each follows a count of games
    "undone": "have results that were taken back, so they aren't recorded again",
    "missing": "are not on the site: they were deleted, or their numbers are wrong",
    "unclear": "ended with no one winner among their players",
}


class OfLinked(NamedTuple):
    events: list[Event]  # the maps and results to record
    findings: list[Finding]  # what is left to the organiser


def check_linked(t: Tournament, known: Accounts, snapshot: Snapshot, timeline: Timeline) -> OfLinked:
    """Judge each game that has a site number. No game's outcome depends on another's."""
    events: list[Event] = []
    findings = []
    for site in snapshot.games:
        game = t.games.get(t.numbers.get(site.number, ""))
        if not game:
            continue
        if other_map(game, site) not in (None, game.site_map):
            events += results.link(t, game.id, site.number, site.map)
        winner = winning_player(t, known, site)
        if winner not in game.players:
            winner = None
        if game.result:
            findings += _against_our_result(t, known, game, site, winner)
            continue
        faults = unaccepted_faults(t, known, timeline, game, site)
        round_is_open = not t.round_of(game.match).closing
        if faults:
            if round_is_open:
                findings.append(_faulty(game, site, faults, _likely_rename(t, known, game, site)))
        elif winner is None:
            if site.state == "finished" and round_is_open:
                findings.append(_unclear(t, game, site, _likely_rename(t, known, game, site)))
        elif _recorded_before(t, game, winner) or (game.id, winner, None) in t.remembered.results:
            name = t.name_of(winner)
            text = f"was won by {name}. That result was taken back, so it isn't recorded again"
            findings.append(_finding("undone", game, text, RecordResult(game.id, name), Ignore((site.number,))))
        else:
            events += results.record(t, game.id, t.name_of(winner), source="site")
    for game in needed_games(t):
        if game.number in snapshot.missing:
            text = "is not on the site: it was deleted, or the number is wrong"
            remake = Remake(game.id, reason="the site game is gone")
            findings.append(_finding("missing", game, text, remake, Unlink(game.id)))
    return OfLinked(events, findings)


def _recorded_before(t: Tournament, game: Game, winner: PlayerId) -> bool:
    """Whether this site game's win was ever recorded, for any game of its set."""
    return any((id, winner, game.number) in t.remembered.results for id in game.match.games)


def _against_our_result(
    t: Tournament, known: Accounts, game: Game, site: SiteGame, winner: PlayerId | None
) -> list[Finding]:
    """What the site shows that speaks against a result which we already have."""
    if site.number in t.accepted:
        return []
    if winner is not None and winner != game.winner:
        was_corrected = any(each.game.id == game.id for each in t.corrections)
        overturned = was_corrected and _recorded_before(t, game, winner)
        if not overturned:
            return [disagreement(t, game, site.number, winner)]
    if game.result and game.result.source == "site":
        return _played_by_another(t, known, game, site)
    return []


def _played_by_another(t: Tournament, known: Accounts, game: Game, site: SiteGame) -> list[Finding]:
    """A result that was recorded while a player had a stranger's name, which they have since given back."""
    former: set[str] = set()
    for member in t.members(game.players):
        former.update(map(name_key, member.former_names))
    given_back = former - known.keys()
    strangers = [name for name in site.names if name_key(name) in given_back]
    if not strangers:
        return []
    text = f"is counted, but was played by {join_words(strangers)}, whose name no player has now"
    clear = Correct(game.id, clear=True, reason="an outsider played it")
    return [_finding("disagreement", game, text, clear, Accept((site.number,)))]


def _faulty(game: Game, site: SiteGame, faults: list[Fault], renames: list[Rename]) -> Finding:
    reason = " and ".join(dict.fromkeys(fault.reason for fault in faults))
    cause = f"{reason} ({'; '.join(fault.text for fault in faults)})"
    held = f"The win of {join_words(site.winners)} is held back" if site.winners else "Its result will be held back"
    text = f"has {cause}. {held}"
    remedies = [Accept((site.number,)), Remake(game.id, reason=reason)]
    if any(fault.kind in ("outsider", "tournament", "early") for fault in faults):
        text += ". If it is another game's number, take it off"
        remedies.append(Unlink(game.id))
    shared = f"{reason} ({'; '.join(fault.name for fault in faults)})"
    return replace(_finding(faults[0].kind, game, text, *remedies, *renames), cause=shared, faults=tuple(faults))


def _unclear(t: Tournament, game: Game, site: SiteGame, renames: list[Rename]) -> Finding:
    text = "ended with no one winner"
    if len(site.winners) == t.rules.team_size:
        who = "is not one of its players" if t.rules.team_size == 1 else "are not one of its teams"
        text = f"was won by {join_words(site.winners)}, who {who}"
    by_hand = [RecordResult(game.id, name) for name in t.names(game.players)]
    remake = Remake(game.id, reason="it had no winner among its players")
    return _finding("unclear", game, text, *renames, remake, *by_hand)


def _likely_rename(t: Tournament, known: Accounts, game: Game, site: SiteGame) -> list[Rename]:
    """One unknown name in the place of one of ours may be the same account."""
    members = members_in(known, site)
    strangers = [name for name in site.names if name not in members]
    absent = [each for each in rightful_members(t, known, game, site) if each not in members.values()]
    return [Rename(absent[0].name, strangers[0])] if len(strangers) == len(absent) == 1 else []


def _finding(kind: FindingKind, game: Game, text: str, *remedies: Command) -> Finding:
    message = f"{game.id} (site game {game.number}) {text}."
    return Finding(kind, message, game.id, game.number, remedies, _CAUSES.get(kind, ""))


def other_map(game: Game, site: SiteGame) -> str | None:
    """The site game's map, if that isn't the one called for by name."""
    return site.map if site.map and name_key(site.map) != name_key(game.map) else None


def disagreement(t: Tournament, game: Game, number: int, winner: PlayerId) -> Finding:
    ours = "is void" if game.winner is None else f"went to {t.name_of(game.winner)}"
    how = " by forfeit" if game.result and game.result.how in ("forfeit", "dropout") else ""
    name = t.name_of(winner)
    message = f"{game.id} {ours}{how} on our record, but {name} won site game {number}. Our record stands."
    correct = Correct(game.id, name, reason=f"the result of site game {number}")
    return Finding("disagreement", message, game.id, number, (correct, Accept((number,))))
