"""The tick list: what a paste holds, beside what the site, earlier answers and the tournament say of each name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from middleground.app.signup.answers import answers, fingerprint, question_of, signed_up
from middleground.app.stored import StoredTournament
from middleground.conquerclub.api.client import Client
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.records import SitePlayer
from middleground.engine.errors import BadInput
from middleground.engine.model.commands import BLANK, Add, Answer, Command, MakeReserve, Remove, SignUp
from middleground.engine.model.events import Answered
from middleground.engine.model.player import Entrant, Player, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural
from middleground.readers.signups import Candidate, SignupList
from middleground.readers.signups.candidates import Choice


@dataclass(frozen=True, slots=True)
class Row:
    """One possible player. While the candidate has a doubt, nothing is done about them without an answer."""

    candidate: Candidate
    question: str
    unknown_to_site: tuple[str, ...] = ()
    signed_up_as: str | None = None
    must_choose: bool = False  # no answer is safe enough to be filled in
    displaces: tuple[tuple[str, ...], ...] = ()  # the members of each listed team that shares a name with this one


@dataclass(frozen=True, slots=True)
class Ticked:
    """What the organiser made of a row."""

    members: tuple[str, ...]
    choice: Choice
    team: str = ""


@dataclass(frozen=True, slots=True)
class TickList:
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    team_size: int = 1

    def against(self, stored: StoredTournament) -> "TickList":
        """With each row as the tournament and the earlier answers now have it."""
        known, earlier = stored.t.by_name(), answers(stored)
        rows = tuple(_settled(row, stored.t, known, earlier.get(fingerprint(row.question))) for row in self.rows)
        return replace(self, rows=rows)

    def command(self, given: Mapping[int, Ticked] = {}) -> SignUp:
        """`given` has each row that the organiser has seen, by its index."""
        entrants, in_doubt, answered = [], [], []
        unknown: list[str] = []
        for index, row in enumerate(self.rows):
            found = row.candidate
            if found.doubt and index not in given:
                in_doubt.append(found.name)
                continue
            ticked = given.get(index, Ticked(found.names, found.choice, found.team))
            # That the site doesn't know a name is no answer of the organiser's: the account may yet be made.
            asked = row.must_choose or (found.doubt and not row.unknown_to_site)
            names = tuple(filter(None, map(str.strip, ticked.members)))
            if ticked.choice == "out":
                if found.choice == "out" and not set(map(name_key, names)) <= found.keys:
                    raise BadInput(f"You changed the name on line {found.line}, but left it as “Not a player”.")
                if asked or found.choice != "out":
                    answered.append(Answer(row.question, found.name, "out", members=found.names))
                elif row.signed_up_as:  # removed earlier: the list has them, and they stay removed
                    entrants.append(found.entrant)
                continue
            if len(names) != self.team_size:
                what = "the name" if self.team_size == 1 else plural(self.team_size, "member")
                raise BadInput(f"Type {what} for line {found.line}, or choose “Not a player”.")
            chosen = replace(_called(found, names), team=ticked.team, choice=ticked.choice)
            renamed = row.signed_up_as and (chosen.keys, chosen.team) != (found.keys, found.team)
            if asked or (names, chosen.team, chosen.choice) != (found.names, found.team, found.choice):
                answered.append(
                    Answer(row.question, chosen.name, chosen.choice, row.signed_up_as if renamed else None, names)
                )
            for members in row.displaces:
                if chosen.keys & set(map(name_key, members)):
                    answered.append(Answer(question_of(members), joined(members), "out", members=members))
            entrants.append(chosen.entrant)
            unknown += (name for name in row.unknown_to_site if name_key(name) in chosen.keys)
        return SignUp(tuple(entrants), tuple(in_doubt), tuple(answered), tuple(unknown))


def _called(found: Candidate, names: Sequence[str]) -> Candidate:
    """With other names for its members. A name that is put right keeps the list's details, but not the site's."""
    same = {name_key(member.name): member for member in found.members}
    others = iter(member for member in found.members if name_key(member.name) not in map(name_key, names))
    members = []
    for name in names:
        member = same.get(name_key(name)) or next(others, Entrant(name))
        members.append(Entrant(name) if member.site_id and name_key(name) not in same else replace(member, name=name))
    return replace(found, members=tuple(members))


def tick_list(stored: StoredTournament, lists: Sequence[SignupList], client: Client | None = None) -> TickList:
    """To be used `against` the tournament. With a `client` the site judges what is a name, if it answers."""
    stored.t.require("signup")
    earlier, notes = answers(stored), []
    by_question = {
        question_of(each.names if each.name else [each.text], each.choice, each.left, each.reserve): each
        for found in lists
        for each in found.candidates
    }
    known, as_read = stored.t.by_name(), {each.keys for each in by_question.values()}
    rows = []
    for question, each in by_question.items():
        # A name that was put right, in an answer or by a rename, must not be looked up as the stranger's that it is.
        mended = each
        answer = earlier.get(fingerprint(question))
        if answer and answer.choice != "out":
            mended = _called(each, answer.members)
            mended = replace(mended, team="" if answer.name == joined(mended.names) else answer.name)
        mended = _called(mended, [_present_name(known, name) for name in mended.names])
        player = signed_up(stored.t, known, mended.names)
        if player and name_key(mended.team) in map(name_key, player.former_names):
            mended = replace(mended, team=player.name if player.has_own_name else "")
        if each.team and name_key(each.team) != name_key(mended.team):
            notes.append(f"The list has {mended.name} as {each.team}. The name stays; to change it, rename the team.")
        rows.append(Row(each if mended.keys != each.keys and mended.keys in as_read else mended, question))
    if ignored := [heading for found in lists for heading in found.ignored_columns]:
        notes.append(f"Columns that were ignored: {join_words(ignored)}.")
    if client:
        try:
            rows = _judged_by_the_site(rows, client.players(_names(rows)))
        except SiteError as error:
            notes.append(f"The names were not checked on the site. {error.message}")
    return TickList(tuple(rows), tuple(notes), stored.t.rules.team_size)


def way_to_settle(t: Tournament, found: Candidate) -> Command:
    """For a doubt that was left open: the command that does what its line seems to say."""
    if (player := signed_up(t, t.by_name(), found.names)) and (found.left or found.reserve):
        return Remove(player.name) if found.left else MakeReserve(player.name)
    if t.rules.team_size == 1:
        return Add(found.name, score=found.members[0].score, premium=found.members[0].premium, reserve=found.reserve)
    members = (*found.names, *[BLANK] * (t.rules.team_size - len(found.names)))
    return Add(found.team or joined(members), member=members if found.team else (), reserve=found.reserve)


def _present_name(known: Mapping[str, Player], name: str) -> str:
    member = known[name_key(name)].member_called(name) if name_key(name) in known else None
    return member.name if member and name_key(member.name) != name_key(name) else name


def _names(rows: Iterable[Row]) -> list[str]:
    names = (name for row in rows for name in (*row.candidate.names, row.candidate.as_written))
    return list(dict.fromkeys(filter(None, names)))


def _judged_by_the_site(rows: Iterable[Row], accounts: Iterable[SitePlayer]) -> list[Row]:
    by_name, judged = {name_key(account.name): account for account in accounts}, []
    # The readings of one line are lone names. Teams on one line are each judged for themselves.
    for _, group in groupby(
        rows, lambda row: (row.candidate.line, row.candidate.text, row.candidate.doubt, row.candidate.names[1:])
    ):
        readings = list(group)
        first = readings[0].candidate
        if name_key(first.as_written) in by_name:
            first = replace(_called(first, [first.as_written]), choice="reserve" if first.reserve else "entered")
            readings = [replace(readings[0], candidate=first)]
        # A line that was likely a player's is settled if just one of its readings is all accounts.
        real = sum(all(name_key(name) in by_name for name in row.candidate.names) for row in readings)
        settled = first.choice != "out" and not first.about_intent and real == 1
        for row in readings:
            members = tuple(_with_account(each, by_name.get(name_key(each.name))) for each in row.candidate.members)
            found = replace(row.candidate, members=members)
            unknown = tuple(each.name for each in members if each.site_id is None)
            if not unknown:
                judged.append(
                    replace(row, candidate=replace(found, choice=first.choice, doubt=None) if settled else found)
                )
            elif not settled:
                who = "of this name" if len(members) == 1 else f"called {join_words(unknown, 'or')}"
                doubt = found.doubt if found.choice == "out" else f"The site knows no player {who}."
                judged.append(
                    replace(row, candidate=replace(found, choice="out", doubt=doubt), unknown_to_site=unknown)
                )
    return judged


def _with_account(member: Entrant, account: SitePlayer | None) -> Entrant:
    if not account:
        return member
    score = member.score if account.score is None else account.score
    return Entrant(
        account.name, score, member.premium if account.premium is None else account.premium, site_id=account.id
    )


def _settled(row: Row, t: Tournament, known: Mapping[str, Player], earlier: Answered | None) -> Row:
    """Someone who has signed up stays as they are, unless the line newly says otherwise and the organiser agrees."""
    found = row.candidate
    player = signed_up(t, known, found.names)
    if not player:
        if earlier and (earlier.choice == "out" or set(map(name_key, earlier.members)) == found.keys):
            found = replace(found, choice=earlier.choice, doubt=None)
        holders = (known.get(name_key(name)) for name in (*found.names, found.name))
        rivals = list(dict.fromkeys(each for each in holders if each and each.is_listed))
        if rivals and (found.doubt or found.choice != "out"):
            others = join_words([each.name for each in rivals])
            doubt = f"This shares a name with {others}. Entering it removes any team that has one of its members."
            found = replace(found, doubt=f"{found.doubt or ''} {doubt}".strip())
        on_site = all(each.site_id for each in found.members) and len(found.members) == 1
        must_choose = bool(found.doubt) and found.choice != "out" and not on_site
        displaces = tuple(tuple(t.accounts([each.id])) for each in rivals)
        return replace(row, candidate=found, must_choose=must_choose, displaces=displaces)
    now: Choice = "out" if player.listing in ("removed", "replaced") else "reserve" if player.reserve else "entered"
    if not found.team and player.has_own_name:
        found = replace(found, team=player.name)
    row, answered = (
        replace(row, candidate=found, signed_up_as=player.name),
        earlier is not None and earlier.choice == now,
    )
    if not answered and now != "out" and (found.left or (found.reserve and player.listing == "entered")):
        why = found.doubt if found.left else "This player is entered, and the list has them among the reserves."
        return replace(row, candidate=replace(found, doubt=why or "This player seems to have left."), must_choose=True)
    if answered or found.doubt or now == "out":
        return replace(row, candidate=replace(found, choice=now, doubt=None))
    return row
