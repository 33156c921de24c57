"""The tick list: a paste's lines and candidates, beside what the site, earlier answers and the tournament say of each.

A *possible list* is a set of rows in doubt that one answer takes: a reading of a pattern, a block that stands apart,
or the accounts that the site found.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from middleground.app.signup.answers import answers, fingerprint, question_of, signed_up
from middleground.app.signup.look_up import judged_by_the_site
from middleground.app.signup.rows import Row
from middleground.app.stored import StoredTournament
from middleground.conquerclub.api.client import Client
from middleground.engine.errors import BadInput
from middleground.engine.model.commands import BLANK, Add, Answer, Command, MakeReserve, Remove, SignUp
from middleground.engine.model.events import Answered
from middleground.engine.model.player import Entrant, Player, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural
from middleground.readers.signups import Candidate, SignupList
from middleground.readers.signups.candidates import Choice, Offer, Text
from middleground.readers.signups.repeats import once_each


@dataclass(frozen=True, slots=True)
class Ticked:
    """What the organiser made of a row."""

    members: tuple[str, ...]
    choice: Choice
    team: str = ""


class PossibleList(NamedTuple):
    number: int
    offer: Offer | None  # None for the accounts that the site found
    rows: tuple[int, ...]
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TickList:
    rows: tuple[Row, ...]
    lines: tuple[Text, ...] = ()
    notes: tuple[str, ...] = ()
    team_size: int = 1

    def against(self, stored: StoredTournament) -> "TickList":
        """With each row as the tournament and the earlier answers now have it."""
        known, earlier = stored.t.by_name(), answers(stored)
        return replace(self, rows=tuple(_settled(row, stored.t, known, earlier) for row in self.rows))

    def possible_lists(self) -> list[PossibleList]:
        by_offer: dict[Offer, list[int]] = {}
        accounts = []
        for index, row in enumerate(self.rows):
            if row.candidate.doubt and row.candidate.offer:
                by_offer.setdefault(row.candidate.offer, []).append(index)
            if row.candidate.doubt and row.found_on_site:
                accounts.append(index)
        groups: list[tuple[Offer | None, list[int]]] = [*sorted(by_offer.items())]
        if accounts:
            groups.append((None, accounts))
        return [
            PossibleList(number, offer, tuple(rows), tuple(self.rows[at].candidate.name for at in rows))
            for number, (offer, rows) in enumerate(groups, 1)
        ]

    def as_read(self, index: int, taken: bool) -> Ticked:
        found = self.rows[index].candidate
        if not taken:
            return Ticked(found.names, "out", found.team)
        return Ticked(found.names, "reserve" if found.reserve else "entered", found.team)

    def with_picked(self, line: int) -> "TickList":
        """With one more row, for a player whom the organiser has picked out of a line."""
        text = dict(self.lines).get(line)
        if text is None:
            raise BadInput(f"The paste has no line {line}.")
        used = {row.questions[0] for row in self.rows}
        question = next(_picked(text, number) for number in count() if _picked(text, number) not in used)
        found = Candidate((Entrant(""),), line, text, "out").asked("You picked this out.")
        return replace(self, rows=(*self.rows, Row(found, (question,))))

    def left_to_show(self, given: Mapping[int, Ticked]) -> SignupList:
        """For its doubts and the lines that were passed over, once these answers are given."""
        candidates = []
        for index, row in enumerate(self.rows):
            found = replace(row.candidate, doubt=None, choice=given[index].choice) if index in given else row.candidate
            if found.doubt or found.choice != "out" or row.signed_up_as:
                candidates.append(found)
        return SignupList(self.lines, tuple(candidates))

    def command(self, given: Mapping[int, Ticked] = {}) -> SignUp:
        """`given` has each row that the organiser has seen, by its index."""
        entrants, in_doubt, answered = [], [], []
        unknown: list[str] = []
        for index, row in sorted(enumerate(self.rows), key=lambda each: each[1].candidate.line):
            found = row.candidate
            if found.doubt and index not in given:
                in_doubt.append(found.name)
                continue
            ticked = given.get(index, Ticked(found.names, found.choice, found.team))
            # That the site doesn't know a name is no answer of the organiser's: the account may yet be made.
            asked = row.must_choose or found.posted or (found.doubt and not row.unknown_to_site)
            names = tuple(filter(None, map(str.strip, ticked.members)))
            if ticked.choice == "out":
                if found.choice == "out" and not set(map(name_key, names)) <= found.keys:
                    raise BadInput(f"You changed the name on line {found.line}, but left it as “Not a player”.")
                if (asked and not (row.unknown_to_site and found.choice == "out")) or found.choice != "out":
                    answered += _answers(row, Answer("", found.name, "out", members=found.names))
                elif row.signed_up_as:  # removed earlier: the list has them, and they stay removed
                    entrants.append(found.entrant)
                continue
            if len(names) != self.team_size:
                what = "the name" if self.team_size == 1 else plural(self.team_size, "member")
                raise BadInput(f"Type {what} for line {found.line}, or choose “Not a player”.")
            chosen = replace(_called(found, names), team=ticked.team, choice=ticked.choice)
            renamed = row.signed_up_as and (chosen.keys, chosen.team) != (found.keys, found.team)
            if asked or (names, chosen.team, chosen.choice) != (found.names, found.team, found.choice):
                was = row.signed_up_as if renamed else None
                answered += _answers(row, Answer("", chosen.name, chosen.choice, was, names))
            for members in row.displaces:
                if chosen.keys & set(map(name_key, members)):
                    answered.append(Answer(question_of(members), joined(members), "out", members=members))
            entrants.append(chosen.entrant)
            unknown += (name for name in row.unknown_to_site if name_key(name) in chosen.keys)
        return SignUp(tuple(entrants), tuple(in_doubt), tuple(answered), tuple(unknown))


def _answers(row: Row, answer: Answer) -> list[Answer]:
    """The same answer to each of the row's questions. For a poster, also that they have written at all."""
    first, *others = row.questions
    if row.candidate.posted:
        others += map(_has_posted, row.candidate.names)
    return [replace(answer, question=first), *(replace(answer, question=each, signed_up_as=None) for each in others)]


def _has_posted(name: str) -> str:
    return question_of([name], "posted")


def _picked(text: str, number: int) -> str:
    return question_of([text], f"picked {number}")


def _questions(found: Candidate) -> tuple[str, ...]:
    if found.posted and not found.left:
        return tuple(question_of([said], "said") for said in found.said)
    return (
        question_of(
            [*(found.names if found.name else [found.text]), *found.said], found.choice, found.left, found.reserve
        ),
    )


def _latest(questions: Iterable[str], earlier: Mapping[str, Answered]) -> Answered | None:
    """The answer to the last of these, if all have been answered."""
    given = [earlier.get(fingerprint(question)) for question in questions]
    return given[-1] if all(given) else None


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
    t, earlier, whole = stored.t, answers(stored), _as_one(lists)
    t.require("signup")
    known, as_read = t.by_name(), {each.keys for each in whole.candidates}
    rows, notes = [], []
    for each in whole.candidates:
        questions = _questions(each)
        mended = _mended(each, t, known, _latest(questions, earlier))
        if each.team and name_key(each.team) != name_key(mended.team):
            notes.append(f"The list has {mended.name} as {each.team}. The name stays; to change it, rename the team.")
        rows.append(Row(each if mended.keys != each.keys and mended.keys in as_read else mended, questions))
    rows += [row for row in _picked_earlier(whole.lines, earlier) if row.candidate.keys not in as_read]
    if whole.ignored_columns:
        notes.append(f"Columns that were ignored: {join_words(whole.ignored_columns)}.")
    if client:
        rows, from_site = judged_by_the_site(rows, whole.unsure, client, t.rules.team_size)
        notes += from_site
    if not rows:
        why = whole.why_nobody if whole.lines else "It is empty."
        raise BadInput(" ".join(["No name was found in that.", why, *notes]))
    return TickList(tuple(rows), whole.lines, tuple(notes), t.rules.team_size)


def _as_one(lists: Sequence[SignupList]) -> SignupList:
    """A paste and a file together, the lines of the second numbered on from those of the first."""
    whole, *others = lists
    for found in others:
        by = max((each.line for each in whole.lines), default=0)
        candidates = []
        for each in found.candidates:
            offer = each.offer._replace(line=each.offer.line + by) if each.offer else None
            more_lines = tuple(line + by for line in each.more_lines)
            candidates.append(replace(each, line=each.line + by, more_lines=more_lines, offer=offer))
        whole = SignupList(
            (*whole.lines, *(Text(line + by, text) for line, text in found.lines)),
            tuple(once_each([*whole.candidates, *candidates])),
            (*whole.unsure, *(Text(line + by, text) for line, text in found.unsure)),
            (*whole.ignored_columns, *found.ignored_columns),
        )
    return whole


def _mended(found: Candidate, t: Tournament, known: Mapping[str, Player], answer: Answered | None) -> Candidate:
    """A name that was put right, in an answer or by a rename, must not be looked up as the stranger's that it is."""
    if answer and answer.choice != "out":
        found = _called(found, answer.members)
        found = replace(found, team="" if answer.name == joined(found.names) else answer.name)
    found = _called(found, [_present_name(known, name) for name in found.names])
    team = known.get(name_key(found.names[0]))
    if found.posted and team and team.is_listed and len(found.members) < len(team.members):
        found = _called(found, t.accounts([team.id]))  # what a member writes alone is about their team
    player = signed_up(t, known, found.names)
    if player and name_key(found.team) in map(name_key, player.former_names):
        found = replace(found, team=player.name if player.has_own_name else "")
    return found


def _picked_earlier(lines: Iterable[Text], earlier: Mapping[str, Answered]) -> list[Row]:
    rows = []
    for line, text in lines:
        for number in count():
            answer = _latest([_picked(text, number)], earlier)
            if not answer:
                break
            if answer.choice != "out":
                team = "" if answer.name == joined(answer.members) else answer.name
                found = Candidate(tuple(map(Entrant, answer.members)), line, text, answer.choice, team)
                rows.append(Row(found, (_picked(text, number),)))
    return rows


def way_to_settle(t: Tournament, found: Candidate) -> Command:
    """For a doubt that was left open: the command that would act on it."""
    player = signed_up(t, t.by_name(), found.names)
    if player and player.is_listed:
        return MakeReserve(player.name) if found.reserve and not found.left else Remove(player.name)
    if t.rules.team_size == 1:
        return Add(found.name, score=found.members[0].score, premium=found.members[0].premium, reserve=found.reserve)
    members = (*found.names, *[BLANK] * (t.rules.team_size - len(found.names)))
    return Add(found.team or joined(members), member=members if found.team else (), reserve=found.reserve)


def _present_name(known: Mapping[str, Player], name: str) -> str:
    member = known[name_key(name)].member_called(name) if name_key(name) in known else None
    return member.name if member and name_key(member.name) != name_key(name) else name


def _settled(row: Row, t: Tournament, known: Mapping[str, Player], earlier: Mapping[str, Answered]) -> Row:
    answer = _latest(row.questions, earlier)
    player = signed_up(t, known, row.candidate.names)
    if player:
        return _of_known_player(row, player, answer)
    found = row.candidate
    if answer and (answer.choice == "out" or set(map(name_key, answer.members)) == found.keys):
        found = replace(found, choice=answer.choice, doubt=None)
    elif found.posted and not found.doubt and any(_latest([_has_posted(name)], earlier) for name in found.names):
        found = found.asked("They wrote in an earlier paste too. Are they playing?")
    holders = (known.get(name_key(name)) for name in (*found.names, found.name))
    rivals = list(dict.fromkeys(each for each in holders if each and each.is_listed))
    if rivals and (found.doubt or found.choice != "out"):
        others = join_words([each.name for each in rivals])
        doubt = f"This shares a name with {others}. Entering it removes any team that has one of its members."
        found = found.asked(f"{found.doubt or ''} {doubt}".strip())
    must_choose = bool(found.doubt) and found.choice != "out"
    displaces = tuple(tuple(t.accounts([each.id])) for each in rivals)
    found_on_site = row.found_on_site and not rivals
    return replace(row, candidate=found, must_choose=must_choose, displaces=displaces, found_on_site=found_on_site)


def _of_known_player(row: Row, player: Player, answer: Answered | None) -> Row:
    """Someone who has signed up stays as they are. Anything new that is said by them or of them is brought up."""
    found = row.candidate
    now: Choice = "reserve" if player.reserve else "entered"
    if not player.is_listed:
        now = "out"
    if not found.team and player.has_own_name:
        found = replace(found, team=player.name)
    row = replace(row, candidate=found, signed_up_as=player.name, found_on_site=False)
    answered = answer is not None and answer.choice == now
    if found.posted and not answer:
        was = "have signed up already" if player.is_listed else f"were {player.listing} earlier"
        asked = found.asked(f"They {was}, and this has a new message. Are they playing?")
        must_choose = bool(found.doubt) or now == "out"
        return replace(row, candidate=asked if must_choose else replace(asked, choice=now), must_choose=must_choose)
    if not answered and now != "out":
        if found.doubt and (found.left or (found.said and not answer)):
            return replace(row, must_choose=True)
        if found.reserve and player.listing == "entered":
            doubt = "This player is entered, and the list has them among the reserves."
            return replace(row, candidate=found.asked(doubt), must_choose=True)
    if answered or found.doubt or now == "out" or found.posted:
        return replace(row, candidate=replace(found, choice=now, doubt=None))
    return row
