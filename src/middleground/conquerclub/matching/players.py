"""Our players' members beside the site's records of them. A name can change; the site's id stays."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from middleground.conquerclub.api.records import SitePlayer
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.seats import known_accounts
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.decisions import details
from middleground.engine.errors import Conflict
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Rename
from middleground.engine.model.events import Events
from middleground.engine.model.player import Listing, Member, MemberId, PlayerId, eligibility, shortfall
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key


@dataclass(frozen=True, slots=True)
class CheckedPlayer:
    """One member after a check, with their team and its listing."""

    player: PlayerId
    name: str
    listing: Listing
    verdict: Literal["passed", "waived", "unchecked", "fails", "unknown"]  # unknown: to the site
    score: int | None
    premium: bool | None
    site_id: int | None
    was: str | None  # our spelling, if it has just changed
    note: str | None  # a sentence, if the organiser should look


class Check(NamedTuple):
    events: Events
    players: list[CheckedPlayer]


class LookUps(NamedTuple):
    names: list[str]
    site_ids: list[int]


def entrants(t: Tournament) -> list[Member]:
    """The members of every player who is entered or may yet be."""
    return t.members(player.id for player in t.players.values() if player.is_listed)


def check_players(t: Tournament, found: Sequence[SitePlayer], asked: Collection[MemberId]) -> Check:
    """Check those `asked` about against the entry rule (F1), and take the site's spelling. Nobody is removed."""
    decision = Decision(t)
    records = _records(entrants(t), found)
    clashes = _rename(decision, records)
    for member, record in records.items():
        if member not in clashes:
            name = _now(decision.t, member).name
            decision.add(*details.edit(decision.t, name, record.score, record.premium, record.id))
    members = [member for member in entrants(t) if member.id in asked]
    for member in members:
        if member not in records:
            decision.add(*details.mark_unknown_to_site(decision.t, member.name))
    entries = [_checked(decision.t, member, member in records, clashes.get(member)) for member in members]
    return Check(decision.events, entries)


def to_look_up(t: Tournament, snapshot: Snapshot, last: Snapshot | None) -> LookUps:
    """The players to ask the site about: by name, to learn their ids, and by id, if an unknown name may be theirs."""
    known, seen = known_accounts(t), last.first_seen if last else {}
    settled = {*t.ignored, *t.retired, *(game.number for game in t.games.values() if game.result)}
    open = [site for site in snapshot.games if site.number not in settled]
    shown: set[str] = set()
    new: set[str] = set()
    for site in open:
        shown.update(map(name_key, site.names))
        if site.number not in seen:
            new.update(map(name_key, site.names))
    strangers = shown - known.keys()
    seated: list[Member] = []
    for player in t.seats:
        seated += t.players[player].all_members
    return LookUps(
        names=[member.name for member in seated if member.site_id is None and name_key(member.name) in new],
        site_ids=[member.site_id for member in seated if member.site_id is not None and strangers],
    )


def follow_renames(decision: Decision, found: Sequence[SitePlayer]) -> list[Finding]:
    """Rename the members whom the site has renamed. Returns a finding for each whose new name is taken."""
    records = _records(_with_former_members(decision.t), found)
    renamed = {
        member: record
        for member, record in records.items()
        if name_key(member.name) != name_key(record.name) and not _once_called(member, record.name)
    }
    findings = []
    for member, message in _rename(decision, renamed).items():
        taken = renamed[member].name
        namesake = decision.t.player(taken)
        other = (namesake.member_called(taken) or namesake).name
        findings.append(Finding("renamed", message, remedies=(Rename(other, f"{other[:50]} (earlier)"),)))
    return findings


def learn_ids(decision: Decision, found: Sequence[SitePlayer]) -> None:
    for member, record in _records(_with_former_members(decision.t), found).items():
        if member.site_id is None:
            decision.add(*details.edit(decision.t, member.name, site_id=record.id))


def _with_former_members(t: Tournament) -> list[Member]:
    """The listed players' members, with those replaced, who may still be in a game that had begun (R20)."""
    members: list[Member] = []
    for player in t.players.values():
        if player.is_listed:
            members += player.all_members
    return members


def _now(t: Tournament, member: Member) -> Member:
    return t.players[member.player].member(member.number)


def _records(members: list[Member], found: Sequence[SitePlayer]) -> dict[Member, SitePlayer]:
    """The site's record of each member who has one: found by their id if we know it, or else by name."""
    by_id = {record.id: record for record in found}
    by_name = {name_key(record.name): record for record in found}
    records = {}
    for member in members:
        named, numbered = by_name.get(name_key(member.name)), by_id.get(member.site_id or 0)
        # A misspelt name may have been someone else's, whose id we then took.
        put_right = numbered is not None and _once_called(member, numbered.name)
        record = (named or numbered) if member.site_id is None or put_right else numbered
        if record:
            records[member] = record
    return records


def _once_called(member: Member, name: str) -> bool:
    return name_key(name) in map(name_key, member.former_names)


def _rename(decision: Decision, records: dict[Member, SitePlayer]) -> dict[Member, str]:
    """Rename players as the site has them, and say who can't be as the name is taken. One rename can free another."""
    left = {member: record for member, record in records.items() if member.name != record.name}
    while True:
        clashes = {}
        for member, record in left.items():
            try:
                decision.add(*details.rename(decision.t, member.name, record.name))
            except Conflict:
                clashes[member] = f"{member.name} is now {record.name} on the site, but another entrant has that name."
        if len(clashes) == len(left):
            return clashes
        left = {member: left[member] for member in clashes}


def _checked(t: Tournament, before: Member, on_site: bool, clash: str | None) -> CheckedPlayer:
    member = _now(t, before)
    verdict = eligibility(t.rules, member)
    note = clash
    if not on_site:
        note = f"The site knows no player called {member.name}."
    elif verdict == "fails":
        note = f"{member.name} {shortfall(t.rules, member.score, member.premium)} (F1)."
    elif verdict == "unchecked":
        note = note or f"The site doesn't state {member.name}'s {'score' if member.score is None else 'membership'}."
    was = before.name if before.name != member.name else None
    shown = verdict if on_site else "unknown"
    listing = t.players[member.player].listing
    return CheckedPlayer(
        member.player, member.name, listing, shown, member.score, member.premium, member.site_id, was, note
    )
