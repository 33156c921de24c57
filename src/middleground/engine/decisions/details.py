"""Changing what is known of someone who has signed up: their name, their score and membership, or a waiver (R13).

A member's *details* are their score and membership, either claimed or read from the site. A *pass* is the site's word
that they met the entry rule, and it stands even if their score then falls.
"""

from dataclasses import replace

from middleground.engine.decisions import teams
from middleground.engine.decisions.admission import admit, admit_if_mended, admit_waiting
from middleground.engine.errors import AgainstRules, BadInput, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, Rename, Replace
from middleground.engine.model.events import Checked, Events, Listed, LookedUp, Renamed, Waived
from middleground.engine.model.player import AND, MAX_SCORE, Member, Player, eligibility, failing, passes
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_name, clean_reason, name_key, tidy


def edit(
    t: Tournament, name: str, score: int | None = None, premium: bool | None = None, site_id: int | None = None
) -> Events:
    """Give a member new details, and let them in if the old ones had kept them out. Nobody is removed for them."""
    member = t.member(name)
    decision = Decision(t, *update(t, member, score, premium, site_id))
    admit_if_mended(decision, member.player)
    return decision.events


def update(t: Tournament, member: Member, score: int | None, premium: bool | None, site_id: int | None) -> Events:
    """The events that give a member new details, which came from the site if `site_id` is given. None keeps one."""
    from_site = site_id is not None
    new = member
    if score is not None and (from_site or score != member.score):
        new = replace(new, score=checked_score(score), score_from_site=from_site)
    if premium is not None:
        new = replace(new, premium=premium)
    if from_site:
        new = replace(new, site_id=site_id)
    elif new == member:
        return ()
    confirmed = from_site and passes(t.rules, score, premium)
    new = replace(new, passed=confirmed or _pass_stands(t, member, new.site_id))
    events: Events = ()
    if from_site and member.unknown_to_site:
        events += (LookedUp(member.player, True, member.number),)
    if new != member:
        events += (_checked(new),)
    return events


def judge_again(t: Tournament) -> Events:
    """R13: under a changed entry rule no earlier pass stands, unless the site's own figures meet that rule too."""
    events = []
    for each in t.members(t.players):
        passed = each.score_from_site and passes(t.rules, each.score, each.premium)
        if passed != each.passed:
            events.append(_checked(replace(each, passed=passed)))
    return tuple(events)


def mark_unknown_to_site(t: Tournament, name: str) -> Events:
    """Note that the site knows no account of this name. A rename clears it, and so do details from the site."""
    member = t.member(name)
    return () if member.unknown_to_site else (LookedUp(member.player, False, member.number),)


def checked_score(score: int | None) -> int | None:
    if score is not None and not 0 <= score <= MAX_SCORE:
        raise BadInput(f"A score must be from 0 to {MAX_SCORE:,}, not {score}.")
    return score


def _checked(new: Member) -> Checked:
    return Checked(new.player, new.score, new.premium, new.site_id, new.passed, new.score_from_site, new.number)


def _pass_stands(t: Tournament, member: Member, site_id: int | None) -> bool:
    """R13: new details undo a pass, unless the member is seated or the site confirmed it for this same account."""
    if member.player in t.seats:
        return eligibility(t.rules, member) == "passed"
    return member.passed and site_id is not None and site_id == member.site_id


def rename(t: Tournament, name: str, new_name: str) -> Events:
    """Rename a member, or a team if `name` is the team's. A team with an empty name is called by its members."""
    player = t.player(name)
    change = teams.one_change(player, tidy(new_name).split(AND))
    if change:
        raise BadInput(
            f"That is a list of members, and not a name. To respell {change.old}, rename only them. "
            "If someone else takes their place, replace them.",
            Rename(change.old, change.new),
        )
    return renaming(t, player, player.member_called(name), new_name)


def renaming(t: Tournament, player: Player, member: Member | None, new_name: str) -> Events:
    """The events that rename a member, or the team itself if `member` is None. A name in use is refused."""
    old_name = member.name if member else player.name
    new_name = clean_name(new_name) if member else teams.called(new_name, t.accounts([player.id]))
    if new_name == old_name:
        return ()
    other = t.now_called(new_name)
    only_respelled = name_key(new_name) == name_key(old_name)
    if other and not only_respelled and (other.is_listed or t.rules.team_size == 1):
        namesake = other.member_called(new_name) or other
        raise Conflict(f"There is already a player called {namesake.name}.")
    decision = Decision(t, Renamed(player.id, new_name, member.number if member else None))
    teams.require_unique_name(decision.t, player.id)
    return decision.events


def after_rename(t: Tournament, was: Member) -> Events:
    """Forget a member's details and waiver, since their new name is another account's.

    They are kept if the site didn't know the old name, which was then only misspelt, and once the member is seated.
    """
    now = t.players[was.player].member(was.number)
    if was.is_misspelt or was.player in t.seats or name_key(now.name) == name_key(was.name):
        return ()
    decision = Decision(t)
    if (was.score, was.premium, was.site_id) != (None, None, None):
        decision.add(Checked(was.player, None, None, None, passed=False, member=was.number))
    if was.waiver:
        decision.add(Waived(was.player, "", was.number))
    return decision.events


def waive(t: Tournament, name: str, reason: str) -> Events:
    """Excuse a member or a whole team from F1, with a reason on the record (R13).

    This lets in one who was left out or removed.
    """
    player = t.player(name)
    if t.phase != "signup" and not player.is_listed:
        raise WrongPhase(
            f"{player.name} was {player.listing} and sign-up is over, so a waiver alone can't let them in.",
            Replace(BLANK, player.name, waiver=reason),
        )
    teams.require_listable(t, player)
    decision = Decision(t, *waivers(t.rules, player.member_called(name) or player, reason))
    if t.phase == "signup":
        admit_waiting(decision)
        if player.listing != "waiting":
            decision.add(*admit(decision.t, decision.t.players[player.id]))
    return decision.events


def waivers(rules: Rules, who: Player | Member, reason: str) -> Events:
    """The events of a waiver. A team's goes to the members who need one, or to all if none does."""
    members = [who] if isinstance(who, Member) else (failing(rules, who) or who.members)
    return tuple(Waived(each.player, clean_reason(reason), each.number) for each in members)


def withdraw_waiver(t: Tournament, member: Member) -> Events:
    """Take a waiver away. Someone who was entered only because of it is left out."""
    if not member.waiver:
        return ()
    if member.player in t.seats:
        raise AgainstRules(f"{member.name} was seated with this waiver, so it stays on the record (R13).")
    decision = Decision(t, Waived(member.player, "", member.number))
    player = decision.t.players[member.player]
    if player.listing == "entered" and eligibility(t.rules, player) == "fails":
        decision.add(Listed(player.id, "left_out"))
        admit_waiting(decision)
    return decision.events
