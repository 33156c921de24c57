"""Our players beside the site's records of them. A name can change; the site's id stays."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from middleground.conquerclub.api.records import SitePlayer
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.decisions import signup
from middleground.engine.errors import Conflict
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Rename
from middleground.engine.model.events import Events
from middleground.engine.model.player import Listing, Player, PlayerId, eligibility, shortfall
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key


@dataclass(frozen=True, slots=True)
class CheckedPlayer:
    """One entrant after a check."""

    player: PlayerId
    name: str
    listing: Listing
    verdict: Literal["passed", "waived", "unchecked", "fails", "unknown"]  # unknown: to the site
    score: int | None
    premium: bool | None
    site_id: int | None
    was: str | None  # our spelling, if it has just changed
    note: str | None  # a sentence, if the organiser should look


def entrants(t: Tournament) -> list[Player]:
    return [player for player in t.players.values() if player.listing not in ("removed", "replaced")]


def check_players(
    t: Tournament, found: Sequence[SitePlayer], asked: Collection[PlayerId]
) -> tuple[Events, list[CheckedPlayer]]:
    """Check those `asked` about against the entry rule (F1), and take the site's spelling. Nobody is removed."""
    decision = Decision(t)
    records = _records(t, found)
    clashes = _rename(decision, records)
    for player, record in records.items():
        if player not in clashes:
            name = decision.t.name_of(player.id)
            decision.add(*signup.edit(decision.t, name, record.score, record.premium, record.id))
    players = [player for player in entrants(t) if player.id in asked]
    for player in players:
        if player not in records:
            decision.add(*signup.mark_unknown_to_site(decision.t, player.name))
    entries = [_checked(decision.t, player, player in records, clashes.get(player)) for player in players]
    return decision.events, entries


def to_look_up(t: Tournament, snapshot: Snapshot, last: Snapshot | None) -> tuple[list[str], list[int]]:
    """The players to ask the site about: by name, to learn their ids, and by id, if an unknown name may be theirs."""
    known, seen = t.by_name(), last.first_seen if last else {}
    settled = {*t.ignored, *t.retired, *(game.number for game in t.games.values() if game.result)}
    open = [site for site in snapshot.games if site.number not in settled]
    new = {name_key(name) for site in open if site.number not in seen for name in site.names}
    strangers = any(name_key(name) not in known for site in open for name in site.names)
    seated = [t.players[player] for player in t.seats]
    return (
        [player.name for player in seated if player.site_id is None and name_key(player.name) in new],
        [player.site_id for player in seated if player.site_id is not None and strangers],
    )


def follow_renames(decision: Decision, found: Sequence[SitePlayer]) -> list[Finding]:
    records = _records(decision.t, found)
    renamed = {
        player: record
        for player, record in records.items()
        if name_key(player.name) != name_key(record.name) and not _once_called(player, record.name)
    }
    findings = []
    for player, message in _rename(decision, renamed).items():
        other = decision.t.player(renamed[player].name).name
        findings.append(Finding("renamed", message, remedies=(Rename(other, f"{other[:50]} (earlier)"),)))
    return findings


def learn_ids(decision: Decision, found: Sequence[SitePlayer]) -> None:
    for player, record in _records(decision.t, found).items():
        if player.site_id is None:
            decision.add(*signup.edit(decision.t, player.name, site_id=record.id))


def _records(t: Tournament, found: Sequence[SitePlayer]) -> dict[Player, SitePlayer]:
    by_id = {record.id: record for record in found}
    by_name = {name_key(record.name): record for record in found}
    records = {}
    for player in entrants(t):
        named, numbered = by_name.get(name_key(player.name)), by_id.get(player.site_id or 0)
        # A misspelt name may have been someone else's, whose id we then took.
        put_right = numbered is not None and _once_called(player, numbered.name)
        record = (named or numbered) if player.site_id is None or put_right else numbered
        if record:
            records[player] = record
    return records


def _once_called(player: Player, name: str) -> bool:
    return name_key(name) in map(name_key, player.former_names)


def _rename(decision: Decision, records: dict[Player, SitePlayer]) -> dict[Player, str]:
    """Rename players as the site has them, and say who can't be as the name is taken. One rename can free another."""
    left = {player: record for player, record in records.items() if player.name != record.name}
    while True:
        clashes = {}
        for player, record in left.items():
            try:
                decision.add(*signup.rename(decision.t, player.name, record.name))
            except Conflict:
                clashes[player] = f"{player.name} is now {record.name} on the site, but another entrant has that name."
        if len(clashes) == len(left):
            return clashes
        left = {player: left[player] for player in clashes}


def _checked(t: Tournament, before: Player, on_site: bool, clash: str | None) -> CheckedPlayer:
    player = t.players[before.id]
    verdict = eligibility(t.rules, player)
    note = clash
    if not on_site:
        note = f"The site knows no player called {player.name}."
    elif verdict == "fails":
        note = f"{player.name} {shortfall(t.rules, player.score, player.premium)} (F1)."
    elif verdict == "unchecked":
        note = note or f"The site doesn't state {player.name}'s {'score' if player.score is None else 'membership'}."
    was = before.name if before.name != player.name else None
    shown = verdict if on_site else "unknown"
    return CheckedPlayer(
        player.id, player.name, player.listing, shown, player.score, player.premium, player.site_id, was, note
    )
