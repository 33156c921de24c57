"""The tick list: what a paste holds, beside what the site, earlier answers and the tournament say of each name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from middleground.app.answers import answers, question_of
from middleground.app.stored import StoredTournament
from middleground.conquerclub.api.client import Client
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.records import SitePlayer
from middleground.engine.errors import BadInput
from middleground.engine.model.commands import Add, Answer, Command, MakeReserve, Remove, SignUp
from middleground.engine.model.player import Entrant, Player
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key
from middleground.readers.signups import Candidate, SignupList
from middleground.readers.signups.candidates import Choice


@dataclass(frozen=True, slots=True)
class Row:
    """One possible player. While the candidate has a doubt, nothing is done about them without an answer."""

    candidate: Candidate
    question: str
    site_id: int | None = None
    unknown_to_site: bool = False
    signed_up: bool = False
    must_choose: bool = False  # no answer is safe enough to be filled in


@dataclass(frozen=True, slots=True)
class TickList:
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()

    def against(self, stored: StoredTournament) -> "TickList":
        """With each row as the tournament and the earlier answers now have it."""
        known, earlier = stored.t.by_name(), answers(stored.slug)
        rows = (_settled(row, known.get(name_key(row.candidate.name)), earlier.get(row.question)) for row in self.rows)
        return replace(self, rows=tuple(rows))

    def command(self, given: Mapping[int, tuple[str, Choice]] = {}) -> SignUp:
        """`given` has the name and the choice for each row that the organiser has seen, by its index."""
        entrants, in_doubt, answered, unknown = [], [], [], []
        for index, row in enumerate(self.rows):
            found = row.candidate
            if found.doubt and index not in given:
                in_doubt.append(found.name)
                continue
            name, choice = given.get(index, (found.name, found.choice))
            if choice != "out" and not name.strip():
                raise BadInput(f"Type the name for line {found.line}, or choose “Not a player”.")
            same = name_key(name) == name_key(found.name)
            # That the site doesn't know a name is no answer of the organiser's: the account may yet be made.
            asked = row.must_choose or (found.doubt and not row.unknown_to_site)
            if choice == "out" and (asked or found.choice != "out"):
                answered.append(Answer(row.question, found.name, choice))
            elif choice != "out" and (asked or (name, choice) != (found.name, found.choice)):
                answered.append(Answer(row.question, name, choice, found.name if row.signed_up and not same else None))
            if choice != "out" and (same or not row.site_id):
                entrants.append(Entrant(name, found.score, found.premium, choice == "reserve", row.site_id))
            elif choice != "out":  # the site's details were someone else's
                entrants.append(Entrant(name, reserve=choice == "reserve"))
            if same and row.unknown_to_site:
                unknown.append(name)
        return SignUp(tuple(entrants), tuple(in_doubt), tuple(answered), tuple(unknown))


def tick_list(stored: StoredTournament, lists: Sequence[SignupList], client: Client | None = None) -> TickList:
    """To be used `against` the tournament. With a `client` the site judges what is a name, if it answers."""
    stored.t.require("signup")
    earlier, notes = answers(stored.slug), []
    by_question = {
        question_of(each.name or each.text, each.choice, each.left, each.reserve): each
        for found in lists
        for each in found.candidates
    }
    known, as_read = stored.t.by_name(), {name_key(each.name) for each in by_question.values()}
    rows = []
    for question, each in by_question.items():
        # A name that was put right, in an answer or by a rename, must not be looked up as the stranger's that it is.
        name = earlier[question].name if question in earlier else each.name
        name = known[name_key(name)].name if name_key(name) in known else name
        rows.append(Row(each if name_key(name) in as_read else replace(each, name=name), question))
    if ignored := [heading for found in lists for heading in found.ignored_columns]:
        notes.append(f"Columns that were ignored: {join_words(ignored)}.")
    if client:
        try:
            rows = _judged_by_the_site(rows, client.players(_names(rows)))
        except SiteError as error:
            notes.append(f"The names were not checked on the site. {error.message}")
    return TickList(tuple(rows), tuple(notes))


def way_to_settle(t: Tournament, found: Candidate) -> Command:
    """For a doubt that was left open: the command that does what its line seems to say."""
    if t.now_called(found.name) and (found.left or found.reserve):
        return Remove(found.name) if found.left else MakeReserve(found.name)
    return Add(found.name, score=found.score, premium=found.premium, reserve=found.reserve)


def _names(rows: Iterable[Row]) -> list[str]:
    names = (name for row in rows for name in (row.candidate.name, row.candidate.as_written))
    return list(dict.fromkeys(filter(None, names)))


def _judged_by_the_site(rows: Iterable[Row], accounts: Iterable[SitePlayer]) -> list[Row]:
    by_name, judged = {name_key(account.name): account for account in accounts}, []
    for _, group in groupby(rows, lambda row: (row.candidate.line, row.candidate.text, row.candidate.doubt)):
        readings = [(row, by_name.get(name_key(row.candidate.name))) for row in group]
        top = readings[0][0]
        first = top.candidate
        if whole := by_name.get(name_key(first.as_written)):
            first = replace(first, choice="reserve" if first.reserve else "entered")
            readings = [(top, whole)]
        # A line that was likely a player's is settled if just one of its readings is an account.
        settled = first.choice != "out" and not first.about_intent and sum(bool(each) for _, each in readings) == 1
        for row, account in readings:
            found = row.candidate
            if account:
                premium = found.premium if account.premium is None else account.premium
                score = found.score if account.score is None else account.score
                found = replace(found, name=account.name, score=score, premium=premium)
                found = replace(found, choice=first.choice, doubt=None) if settled else found
                judged.append(replace(row, candidate=found, site_id=account.id))
            elif not settled:
                doubt = found.doubt if found.choice == "out" else "The site knows no player of this name."
                judged.append(replace(row, candidate=replace(found, choice="out", doubt=doubt), unknown_to_site=True))
    return judged


def _settled(row: Row, player: Player | None, earlier: Answer | None) -> Row:
    """Someone who has signed up stays as they are, unless the line newly says otherwise and the organiser agrees."""
    found = row.candidate
    if not player:
        if earlier and name_key(earlier.name) == name_key(found.name):
            return replace(row, candidate=replace(found, choice=earlier.choice, doubt=None))
        return replace(row, must_choose=bool(found.doubt) and found.choice != "out" and not row.site_id)
    now: Choice = "out" if player.listing in ("removed", "replaced") else "reserve" if player.reserve else "entered"
    row, answered = replace(row, signed_up=True), earlier is not None and earlier.choice == now
    if not answered and now != "out" and (found.left or (found.reserve and player.listing == "entered")):
        doubt = found.doubt if found.left else "This player is entered, and the list has them among the reserves."
        return replace(
            row, candidate=replace(found, doubt=doubt or "This player seems to have left."), must_choose=True
        )
    if answered or found.doubt or now == "out":
        return replace(row, candidate=replace(found, choice=now, doubt=None))
    return row
