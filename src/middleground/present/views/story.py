"""A round's report, told in a few sentences.

A story begins with its *headline*: who leads, or the verdict. A closed round's story never changes, so a drop-out or a
ruling since then can leave its headline out of date. Whatever shows the present uses `latest_stories`, which then
takes the headline from the round that follows.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.report.changes import Adjusted, Change, DroppedOut
from middleground.present.report.count import Count, Lead, WentOut
from middleground.present.report.matches import Forfeited, MatchReport
from middleground.present.report.rounds import RoundReport, reports
from middleground.present.views.stage import verdict_sentence
from middleground.present.views.teams import in_short, verb

MOST_NAMED = 6
MOST_TOLD = 3  # bombardments, rulings, or players going out, that get a sentence each


@dataclass(frozen=True, slots=True)
class Story:
    """Each part may be empty."""

    report: RoundReport
    headline: str
    events: Sequence[str]
    brink: str = ""

    @property
    def sentences(self) -> list[str]:
        return [sentence for sentence in (self.headline, *self.events, self.brink) if sentence]

    @property
    def title(self) -> str:
        if self.report.state != "coming":
            return f"The story of {self.report.round.title}"
        return f"Since {self.report.previous.title} closed" if self.report.previous else "Since the ring was seated"


def story(t: Tournament, report: RoundReport) -> Story:
    """Tell who leads, who went out and how, the middle, the bombardments and who is on the brink."""
    count = report.count if report.state == "closed" else report.live
    events = _changes(t, report.before, _when_before(report)) + _changes(t, report.during, "")
    brink = ""
    if count:
        if report.state == "closed":
            events += _exits(t, count.out)
        events += _middle(t, report, count)
        events += _bombardments(t, report, count)
        brink = _brink(t, report, count)
    return Story(report, _headline(t, report), [in_short(t, each) for each in events], in_short(t, brink))


def story_beside(t: Tournament, closed: RoundReport, now: RoundReport) -> Story:
    """Tell the last closed round, for showing beside the present standings.

    If those have changed since, what the story said of them is left out.
    """
    told = story(t, closed)
    return replace(told, headline="", brink="") if now.before or now.during else told


def latest_stories(t: Tournament) -> list[Story]:
    """Give the news, oldest first, leaving out a story with nothing to tell.

    It is of the open or coming round and, until that has a live count, of the round before.
    """
    *earlier, now = reports(t)
    stories = [story(t, now)]
    if earlier and not now.live:
        stories.insert(0, story_beside(t, earlier[-1], now))
    return [each for each in stories if each.sentences]


def _headline(t: Tournament, report: RoundReport) -> str:
    if report.live:
        lead = _lead(t, report.live.lead, would=True)
        return lead and f"If the round closed now, {lead}"
    if report.state != "closed" and not report.before and not report.during:
        return ""  # it is as the last round left it
    return verdict_sentence(t, report.board.verdict) or _lead(t, report.lead)


def _lead(t: Tournament, lead: Lead | None, would: bool = False) -> str:
    """Say who leads and by how much, and say so wherever a middle is part of a figure."""
    if not lead:
        return ""
    leaders = _named(t, lead.leaders)
    leader_has_middle = not lead.with_middle.isdisjoint(lead.leaders)
    if len(lead.leaders) > 1:
        if lead.chasers:
            stand = "would share the lead" if would else "share the lead"
        else:
            stand = "would be level" if would else "are level"
        count = f"{lead.count}, the middle counting as one" if leader_has_middle else plural(lead.count, "territory")
        return in_short(t, f"{leaders} {stand} on {count}.")

    sentence = f"{leaders} {'would lead' if would else verb(t.rules, 'lead')} with "
    if leader_has_middle:
        sentence += f"{plural(lead.count - 1, 'territory')} and the middle"
    else:
        sentence += plural(lead.count, "territory")
    if lead.chasers:
        sentence += f", {lead.margin} ahead of {_named(t, lead.chasers, MOST_TOLD)}"
        if lead.with_middle:
            sentence += ", the middle counting as one"
    return in_short(t, sentence + ".")


def _when_before(report: RoundReport) -> str:
    return f" after {report.previous.title}" if report.previous else f" before {report.round.title}"


def _changes(t: Tournament, changes: Sequence[Change], when: str) -> list[str]:
    gone, rulings = [], []
    for change in changes:
        match change:
            case DroppedOut():
                gone.append(change.player)
            case Adjusted():
                rulings.append(f"A ruling{when} {_ruling(t, change)}.")
            case _:
                assert_never(change)
    if len(rulings) > MOST_TOLD:
        rulings = [f"There were {len(rulings)} rulings{when}."]
    return [f"{_named(t, gone)} dropped out{when}.", *rulings] if gone else rulings


def _ruling(t: Tournament, change: Adjusted) -> str:
    name, ruling = t.name_of(change.player), change.ruling
    land = plural(abs(ruling.territories), "territory")
    match ruling.effect:
        case "returns":
            return f"returned {name} with {land}"
        case "out":
            return f"took {land} from {name}, which put them out"
        case "none":
            return f"gave {name} {land}" if ruling.territories > 0 else f"took {land} from {name}"
        case _:
            assert_never(ruling.effect)


def _exits(t: Tournament, out: Mapping[PlayerId, WentOut]) -> list[str]:
    """Players who went out for the same reason share a sentence."""
    by_cause: dict[str, list[PlayerId]] = {}
    for player, each in out.items():
        cause = _cause(t, each, with_names=len(out) <= MOST_TOLD)
        by_cause.setdefault(cause, []).append(player)
    return [f"{_are(t, players)} out, {cause}." for cause, players in by_cause.items()]


def _cause(t: Tournament, out: WentOut, with_names: bool) -> str:
    blows = []
    if len(out.beaten_by) > 1:
        blows.append("losing both borders")
    elif out.beaten_by:
        blows.append(f"losing to {_named(t, out.beaten_by)}" if with_names else "losing a border")
    if out.hit_by:
        blows.append(f"taking a hit from {_named(t, out.hit_by)}" if with_names else "taking a hit")
    if blows:
        return f"after {join_words(blows)}"
    return "as the end-of-round loss took all they had" if out.round_loss else "with no territory and no middle"


def _middle(t: Tournament, report: RoundReport, count: Count) -> list[str]:
    holders, closed = count.holders, report.state == "closed"
    if not holders:
        return ["Nobody holds the middle."] if closed else []
    took = f"{_named(t, holders)} took {'a middle each' if len(holders) > 1 else 'the middle'}"
    saved = [holder for holder in holders if count.survivors[holder] == 0]
    if not saved or not closed:
        return [f"{took}."]
    whom = "them" if len(saved) == len(holders) else _named(t, saved)
    return [f"{took}, which keeps {whom} in with no territory."]


def _bombardments(t: Tournament, report: RoundReport, count: Count) -> list[str]:
    decided = [each for each in report.matches_of("bombardment") if each.decided]
    if len(decided) > MOST_TOLD:
        return [f"{len(decided)} bombardments destroyed {plural(len(count.destroying), 'territory')}."]
    sentences = []
    for each in decided:
        holder, target = t.names(each.match.players)
        whose = f"{holder}'s bombardment of {target}"
        if t.rules.team_size > 1:
            whose = f"The bombardment of {target} by {holder}"
        how = ", by forfeit" if isinstance(each.outcome, Forfeited) else ""
        sentences.append(f"{whose} {_effect(each, count)}{how}.")
    return sentences


def _effect(bombardment: MatchReport, count: Count) -> str:
    match bombardment.shot:
        case "hit":
            if bombardment.match.label in count.destroying:
                return "destroyed a territory"
            return "hit, but found nothing left to destroy"
        case "miss":
            return "missed"
        case "void":
            return "was void"
        case "aimed":
            return "has no result"
        case _:
            assert_never(bombardment.shot)


def _brink(t: Tournament, report: RoundReport, count: Count) -> str:
    if report.state == "open":
        going = count.out
        return f"{_are(t, going)} on the brink, and would be out if the round closed now." if going else ""
    next_loss = max(t.rules.attrition, 1)
    brink = {player: land for player, land in count.survivors.items() if 0 < land <= next_loss}
    if not brink or report.board.verdict.outcome != "continue":
        return ""
    left = join_words(map(str, sorted(set(brink.values()))), "or")
    return f"{_are(t, brink)} on the brink, with only {left} left."


def _named(t: Tournament, players: Collection[PlayerId], most: int = MOST_NAMED) -> str:
    return join_words(t.names(players), most=most)


def _are(t: Tournament, players: Collection[PlayerId]) -> str:
    return f"{_named(t, players)} {'are' if len(t.members(players)) > 1 else 'is'}"
