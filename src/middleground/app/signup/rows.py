"""A row of the tick list: one candidate, beside what the site and the tournament say of them."""

from dataclasses import dataclass

from middleground.readers.signups import Candidate


@dataclass(frozen=True, slots=True)
class Row:
    """One possible player. While the candidate has a doubt, nothing is done about them without an answer."""

    candidate: Candidate
    questions: tuple[str, ...]  # what the answer is remembered by: the line, or each of a poster's messages
    unknown_to_site: tuple[str, ...] = ()
    found_on_site: bool = False  # in doubt, and one of the accounts that are offered together
    signed_up_as: str | None = None
    must_choose: bool = False  # no answer is safe enough to be filled in
    displaces: tuple[tuple[str, ...], ...] = ()  # the members of each listed team that shares a name with this one
