"""One candidate for a player who is mentioned more than once. Whatever one mention says against another is asked."""

from collections import Counter
from dataclasses import replace

from middleground.engine.text import name_key
from middleground.readers.signups.candidates import Candidate
from middleground.readers.signups.words import Details


def once_each(mentions: list[Candidate]) -> list[Candidate]:
    """Each in the place of their surest mention. What is said of one member alone is said of their team."""
    found: dict[int, Candidate] = {}
    places: dict[frozenset[str], int] = {}
    for at, each in sorted(enumerate(mentions), key=lambda pair: _unsureness(pair[1])):
        first = places.get(each.keys)
        if first is None or (found[first].offer and found[first].offer != each.offer):  # an offer stays whole
            found[at] = each
            for key in each.keys:
                places.setdefault(each.keys, at)
                places.setdefault(frozenset({key}), at)
        else:
            found[first] = _merged(found[first], each)
    return _in_one_team_each([found[at] for at in sorted(found)])


def _unsureness(each: Candidate) -> tuple[bool, ...]:
    return (len(each.members) == 1, bool(each.offer), each.posted, bool(each.doubt))


def _merged(first: Candidate, again: Candidate) -> Candidate:
    more = tuple(at for at in dict.fromkeys((*first.more_lines, *again.lines)) if at != first.line)
    both = replace(first, more_lines=more, team=first.team or again.team)
    if again.left:  # struck from the reserves alone, they have moved up
        return both if again.reserve and not first.reserve else both.as_left(f"See line {again.line}. {again.doubt}")
    if again.posted:
        both = replace(both, text=f"{first.text}\n{again.text}", said=(*first.said, *again.said), posted=True)
        return both.asked(again.doubt) if again.doubt else both
    if again.said and not first.offer:
        return both.asked(f"They are also on line {again.line}, with “{again.said[0]}”. Are they playing?", *again.said)
    if first.reserve != again.reserve:
        return both.asked(f"They are among both the players and the reserves. See line {again.line}.")
    if again.team and name_key(again.team) != name_key(both.team):
        return both.asked(f"Line {again.line} calls this team {again.team}.")
    members = []
    for one in first.members:
        other = next((each for each in again.members if name_key(each.name) == name_key(one.name)), one)
        details = Details(one.score, one.premium)
        if not details.take(other.score, other.premium):
            return both.asked(f"Line {again.line} has this player with another score or membership.")
        members.append(replace(one, score=details.score, premium=details.premium))
    return replace(both, members=tuple(members))


def _in_one_team_each(found: list[Candidate]) -> list[Candidate]:
    """R18: no person and no name belongs to two teams."""
    uses: Counter[str] = Counter()
    for team in found:
        if len(team.members) > 1 and not team.left:
            uses.update(map(name_key, team.names if team.team in ("", *team.names) else (*team.names, team.team)))
    checked = []
    for each in found:
        twice = [name for name in (*each.names, each.team) if uses[name_key(name)] > 1 and not each.left]
        checked.append(each.asked(f"{twice[0]} is in the list more than once.") if twice else each)
    return checked
