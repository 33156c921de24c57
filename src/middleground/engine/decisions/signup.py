"""Who is entered, who waits and who is left out (F1, R13, R18).

An *entrant* is what a list or a form says. Once listed it is a *player*: one seat, with one *member* or several.
A player is *entered*, *waiting* for room, or *left out* by the entry rule. A *reserve* waits by choice, and comes in
only when someone leaves a full field. A member's *pass* is the site's word that they met the entry rule, and it stands
even if their score then falls.
"""

from collections.abc import Iterable
from dataclasses import replace

from middleground.engine.decisions import teams
from middleground.engine.errors import AgainstRules, BadInput, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, Rename, Replace, Withdraw
from middleground.engine.model.events import Checked, Events, Listed, LookedUp, NewMember, Renamed, SignedUp, Waived
from middleground.engine.model.player import (
    AND,
    MAX_SCORE,
    Entrant,
    Listing,
    Member,
    Player,
    PlayerId,
    eligibility,
    failing,
    joined,
    passes,
    shortfall,
)
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_name, clean_reason, name_key, tidy

MAX_ENTRANTS = 2000


def sign_up(t: Tournament, entrants: Iterable[Entrant]) -> Events:
    """Enter a list of people or teams, as far as the entry rule and the size of the field allow.

    The list can be given again as it grows: known players get their new details, or a team its new name, and whoever
    was removed stays removed.
    """
    t.require("signup")
    decision = Decision(t)
    admit_waiting(decision)
    known = t.by_name()
    for entrant in entrants:
        player = teams.known_team(decision.t, entrant, known)
        if not player:
            event = newcomer(decision.t, entrant)
            decision.add(event)
            player = decision.t.players[event.player]
            known |= dict.fromkeys(map(name_key, player.names), player)
        elif player.is_listed:
            _listed_again(decision, decision.t.players[player.id], entrant)
            known[name_key(decision.t.name_of(player.id))] = player
    return decision.events


def _listed_again(decision: Decision, was: Player, entrant: Entrant) -> None:
    """Take the new details of a player who is on a list again, and move them in or out to match."""
    rules = decision.t.rules
    decision.add(*_new_team_name(decision.t, was, entrant))
    for member, given in teams.details_for(rules, was, entrant):
        score, premium = given.score, given.premium
        if member.score_from_site and given.site_id is None:  # a list's claim never replaces what the site said
            score, premium = None, premium if member.premium is None else None
        decision.add(*_update(decision.t, member, score, premium, given.site_id))
    player = decision.t.players[was.id]
    if player.listing == "entered":
        # With these details they would never have been entered. One who had passed is left to the organiser.
        if any(eligibility(rules, was.member(each.number)) == "unchecked" for each in failing(rules, player)):
            decision.add(Listed(player.id, "left_out"))
            admit_waiting(decision)
    elif entrant.reserve:
        decision.add(*_list(player, "waiting", reserve=True))
    else:
        decision.add(*admit(decision.t, player))


def _new_team_name(t: Tournament, team: Player, entrant: Entrant) -> Events:
    """The same members under a new name are the same team, renamed. Given with no name, it keeps its own."""
    members = [each.name for each in entrant.members]
    if not members or teams.called(entrant.name, members) == joined(members):
        return ()
    if name_key(entrant.name) == name_key(team.name):
        return ()
    return renaming(t, team, None, entrant.name)


def add(t: Tournament, entrant: Entrant, waiver: str | None = None) -> Events:
    """Enter one person or team. Unlike a list, this brings back someone removed and promotes someone waiting."""
    if t.phase != "signup":
        raise WrongPhase(
            "Sign-up is over. If no game exists yet, undo the start. Or give the newcomer a no-show's seat (R15).",
            Replace(BLANK, entrant.name),
        )
    known = already_listed(t, entrant)
    if known and known.listing == "entered":
        raise Conflict(f"{known.name} is already entered.")
    decision = Decision(t)
    if not known or known.listing != "waiting":
        admit_waiting(decision)
    player = enrol(decision, entrant, waiver)
    decision.add(*_list(player, "waiting", reserve=True) if entrant.reserve else admit(decision.t, player))
    return decision.events


def already_listed(t: Tournament, entrant: Entrant) -> Player | None:
    """The player that the organiser means by one entrant. Any member's name is enough."""
    by_name = None if entrant.members else t.now_called(entrant.name)
    if by_name and len(by_name.members) == t.rules.team_size:
        return by_name
    return teams.known_team(t, entrant, t.by_present_name())


def enrol(decision: Decision, entrant: Entrant, waiver: str | None) -> Player:
    """Put one eligible entrant on the waiting list, from which they are admitted or take a seat."""
    t = decision.t
    known = already_listed(t, entrant)
    if known:
        id = known.id
        decision.add(*_new_team_name(t, known, entrant))
        teams.require_listable(decision.t, decision.t.players[id])
        for member, given in teams.details_for(t.rules, known, entrant):
            decision.add(*_update(t, member, given.score, given.premium, given.site_id))
        if known.listing != "waiting":
            decision.add(Listed(id, "waiting", entrant.reserve))
    else:
        event = replace(newcomer(t, entrant), listing="waiting")
        id = event.player
        decision.add(event)
    if waiver:
        decision.add(*_waivers(t.rules, decision.t.players[id], waiver))
    player = decision.t.players[id]
    require_eligible(t.rules, player.members)
    return player


def require_eligible(rules: Rules, members: Iterable[Member]) -> None:
    for each in members:
        if eligibility(rules, each) == "fails":
            why = shortfall(rules, each.score, each.premium)
            raise AgainstRules(f"{each.name} {why} (F1). To let them in all the same, give a reason to waive the rule.")


def remove(t: Tournament, name: str) -> Events:
    player = t.player(name)
    if t.phase != "signup":
        raise WrongPhase("The ring has been seated, so a player who leaves is a drop-out.", Withdraw(player.name))
    if not player.is_listed:
        raise Conflict(f"{player.name} has already been {player.listing}.")
    decision = Decision(t, Listed(player.id, "removed"))
    admit_waiting(decision)
    if not t.has_room and decision.t.has_room:  # a reserve is for just this: a gap in a full field
        decision.add(*(Listed(each.id, "entered") for each in _eligible_waiting(decision.t)[:1]))
    return decision.events


def make_reserve(t: Tournament, name: str) -> Events:
    """Move a player to the reserves. If they were entered, their place goes to the first who is waiting for room."""
    t.require("signup")
    player = t.player(name)
    teams.require_listable(t, player)
    decision = Decision(t, *_list(player, "waiting", reserve=True))
    admit_waiting(decision)
    return decision.events


def edit(
    t: Tournament, name: str, score: int | None = None, premium: bool | None = None, site_id: int | None = None
) -> Events:
    """Give a member new details, which came from the site if `site_id` is given. None keeps the old one.

    Nobody is removed for their details, but someone whom they had kept out comes in.
    """
    member = t.member(name)
    decision = Decision(t, *_update(t, member, score, premium, site_id))
    admit_if_mended(decision, member.player)
    return decision.events


def admit_if_mended(decision: Decision, player: PlayerId) -> None:
    """During sign-up, let in a player who was left out and now meets F1."""
    if decision.t.phase == "signup":
        admit_waiting(decision)
        if decision.t.players[player].listing == "left_out":
            decision.add(*admit(decision.t, decision.t.players[player]))


def mark_unknown_to_site(t: Tournament, name: str) -> Events:
    """Note that the site knows no account of this name. A rename clears it, and so do details from the site."""
    member = t.member(name)
    return () if member.unknown_to_site else (LookedUp(member.player, False, member.number),)


def rename(t: Tournament, name: str, new_name: str) -> Events:
    """Rename a member, or a team if `name` is the team's. A team with an empty name is called by its members."""
    player = t.player(name)
    change = teams.one_change(player, tidy(new_name).split(AND))
    if change:
        raise BadInput(
            f"That is a list of members, and not a name. To respell {change.old}, rename only them. "
            "If someone else takes their place, replace them.",
            Rename(*change),
        )
    return renaming(t, player, player.member_called(name), new_name)


def renaming(t: Tournament, player: Player, member: Member | None, new_name: str) -> Events:
    """The events that rename a member, or the team itself if `member` is None. A name in use is refused."""
    new_name = clean_name(new_name) if member else teams.called(new_name, t.accounts([player.id]))
    if new_name == (member or player).name:
        return ()
    other = t.now_called(new_name)
    is_own = name_key(new_name) == name_key((member or player).name)
    if other and not is_own and (other.is_listed or t.rules.team_size == 1):
        raise Conflict(f"There is already a player called {(other.member_called(new_name) or other).name}.")
    decision = Decision(t, Renamed(player.id, new_name, member.number if member else None))
    teams.require_unique_name(decision.t, player.id)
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
    decision = Decision(t, *_waivers(t.rules, player.member_called(name) or player, reason))
    if t.phase == "signup":
        admit_waiting(decision)
        if player.listing != "waiting":
            decision.add(*admit(decision.t, decision.t.players[player.id]))
    return decision.events


def _waivers(rules: Rules, who: Player | Member, reason: str) -> Events:
    """A team's waiver goes to the members who need one, or to all if none does."""
    members = [who] if isinstance(who, Member) else failing(rules, who) or who.members
    return tuple(Waived(each.player, clean_reason(reason), each.number) for each in members)


def newcomer(t: Tournament, entrant: Entrant) -> SignedUp:
    """The event that lists someone new: as entered, waiting or left out."""
    if len(t.players) >= MAX_ENTRANTS:
        raise BadInput(f"A tournament can list at most {MAX_ENTRANTS:,} names, the waiting list included.")
    id, name = t.remembered.last_player + 1, teams.team_name(t.rules, entrant)
    members = tuple(new_member(t.rules, each) for each in teams.people(t.rules, entrant))
    listing: Listing = "entered" if t.has_room and not entrant.reserve else "waiting"
    if any(shortfall(t.rules, each.score, each.premium) for each in members) and not entrant.reserve:
        listing = "left_out"
    return SignedUp.of(id, name, listing, members, entrant.reserve)


def new_member(rules: Rules, entrant: Entrant) -> NewMember:
    score = checked_score(entrant.score)
    passed = entrant.site_id is not None and passes(rules, score, entrant.premium)
    return NewMember(clean_name(entrant.name), score, entrant.premium, passed, entrant.site_id)


def admit(t: Tournament, player: Player) -> Events:
    """Enter someone who is not entered, as far as F1 and the size of the field allow."""
    if player.listing == "entered":
        return ()
    if eligibility(t.rules, player) == "fails":
        return _list(player, "left_out")
    return _list(player, "entered" if t.has_room else "waiting")


def admit_waiting(decision: Decision) -> None:
    """Give any free places to those who are waiting for room, in sign-up order. Reserves go on waiting."""
    t = decision.t
    room = t.rules.max_players - len(t.listed_as("entered"))
    waiting = [player for player in _eligible_waiting(t) if not player.reserve]
    decision.add(*(Listed(player.id, "entered") for player in waiting[:room]))


def judge_again(t: Tournament) -> Events:
    """R13: under a changed entry rule no earlier pass stands, unless the site's own figures meet that rule too."""
    events = []
    for each in t.members(t.players):
        passed = each.score_from_site and passes(t.rules, each.score, each.premium)
        if passed != each.passed:
            events.append(_checked(replace(each, passed=passed)))
    return tuple(events)


def _update(t: Tournament, member: Member, score: int | None, premium: bool | None, site_id: int | None) -> Events:
    """The events that give a member new details, which came from the site if `site_id` is given."""
    from_site = site_id is not None
    new = replace(
        member,
        score=member.score if score is None else checked_score(score),
        premium=member.premium if premium is None else premium,
        site_id=site_id if from_site else member.site_id,
    )
    if score is not None and (from_site or score != member.score):
        new = replace(new, score_from_site=from_site)
    if new == member and not from_site:
        return ()
    confirmed = from_site and passes(t.rules, score, premium)
    new = replace(new, passed=confirmed or _pass_stands(t, member, new.site_id))
    events: Events = (LookedUp(member.player, True, member.number),) if from_site and member.unknown_to_site else ()
    return events if new == member else (*events, _checked(new))


def _checked(new: Member) -> Checked:
    return Checked(new.player, new.score, new.premium, new.site_id, new.passed, new.score_from_site, new.number)


def _pass_stands(t: Tournament, member: Member, site_id: int | None) -> bool:
    """R13: new details undo a pass, unless the member is seated or the site confirmed it for this same account."""
    if member.player in t.seats:
        return eligibility(t.rules, member) == "passed"
    return member.passed and site_id is not None and site_id == member.site_id


def _eligible_waiting(t: Tournament) -> list[Player]:
    return [player for player in t.listed_as("waiting") if eligibility(t.rules, player) != "fails"]


def _list(player: Player, listing: Listing, reserve: bool = False) -> Events:
    return () if (player.listing, player.reserve) == (listing, reserve) else (Listed(player.id, listing, reserve),)


def checked_score(score: int | None) -> int | None:
    if score is not None and not 0 <= score <= MAX_SCORE:
        raise BadInput(f"A score must be from 0 to {MAX_SCORE:,}, not {score}.")
    return score
