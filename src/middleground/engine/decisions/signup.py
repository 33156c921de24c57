"""Signing up: a whole list or one entrant, and taking someone off again (F1, R13, R18).

An *entrant* is what a list or a form says. Once listed it is a *player*: one seat, with one *member* or several.
Whether a player gets a place is in `admission.py`, and changing their name, score or waiver is in `details.py`.
"""

from collections.abc import Iterable
from dataclasses import replace

from middleground.engine.decisions import details, teams
from middleground.engine.decisions.admission import (
    admit,
    admit_reserve,
    admit_waiting,
    hold_in_reserve,
    require_eligible,
)
from middleground.engine.errors import BadInput, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, Replace, Withdraw
from middleground.engine.model.events import Events, Listed, NewMember, SignedUp
from middleground.engine.model.player import (
    Entrant,
    Listing,
    Player,
    eligibility,
    failing,
    joined,
    passes,
    shortfall,
)
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_name, name_key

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
            score = None
            if member.premium is not None:
                premium = None
        decision.add(*details.update(decision.t, member, score, premium, given.site_id))
    player = decision.t.players[was.id]
    if player.listing == "entered":
        # With these details they would never have been entered. One who had passed is left to the organiser.
        if any(eligibility(rules, was.member(each.number)) == "unchecked" for each in failing(rules, player)):
            decision.add(Listed(player.id, "left_out"))
            admit_waiting(decision)
    elif entrant.reserve:
        decision.add(*hold_in_reserve(player))
    else:
        decision.add(*admit(decision.t, player))


def _new_team_name(t: Tournament, team: Player, entrant: Entrant) -> Events:
    """The same members under a new name are the same team, renamed. Given with no name, it keeps its own."""
    members = [each.name for each in entrant.members]
    if not members or teams.called(entrant.name, members) == joined(members):
        return ()
    if name_key(entrant.name) == name_key(team.name):
        return ()
    return details.renaming(t, team, None, entrant.name)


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
    if entrant.reserve:
        decision.add(*hold_in_reserve(player))
    else:
        decision.add(*admit(decision.t, player))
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
            decision.add(*details.update(t, member, given.score, given.premium, given.site_id))
        if known.listing != "waiting":
            decision.add(Listed(id, "waiting", entrant.reserve))
    else:
        event = replace(newcomer(t, entrant), listing="waiting")
        id = event.player
        decision.add(event)
    if waiver:
        decision.add(*details.waivers(t.rules, decision.t.players[id], waiver))
    player = decision.t.players[id]
    require_eligible(t.rules, player.members)
    return player


def remove(t: Tournament, name: str) -> Events:
    player = t.player(name)
    if t.phase != "signup":
        raise WrongPhase("The ring has been seated, so a player who leaves is a drop-out.", Withdraw(player.name))
    if not player.is_listed:
        raise Conflict(f"{player.name} has already been {player.listing}.")
    decision = Decision(t, Listed(player.id, "removed"))
    admit_waiting(decision)
    if not t.has_room and decision.t.has_room:  # a reserve is for just this: a gap in a full field
        admit_reserve(decision)
    return decision.events


def make_reserve(t: Tournament, name: str) -> Events:
    """Move a player to the reserves. If they were entered, their place goes to the first who is waiting for room."""
    t.require("signup")
    player = t.player(name)
    teams.require_listable(t, player)
    decision = Decision(t, *hold_in_reserve(player))
    admit_waiting(decision)
    return decision.events


def newcomer(t: Tournament, entrant: Entrant) -> SignedUp:
    """The event that lists someone new: as entered, waiting or left out."""
    if len(t.players) >= MAX_ENTRANTS:
        raise BadInput(f"A tournament can list at most {MAX_ENTRANTS:,} names, the waiting list included.")
    id, name = t.remembered.last_player + 1, teams.team_name(t.rules, entrant)
    members = tuple(new_member(t.rules, each) for each in teams.people(t.rules, entrant))
    listing: Listing
    if entrant.reserve:
        listing = "waiting"
    elif any(shortfall(t.rules, each.score, each.premium) for each in members):
        listing = "left_out"
    else:
        listing = "entered" if t.has_room else "waiting"
    return SignedUp.of(id, name, listing, members, entrant.reserve)


def new_member(rules: Rules, entrant: Entrant) -> NewMember:
    score = details.checked_score(entrant.score)
    passed = entrant.site_id is not None and passes(rules, score, entrant.premium)
    return NewMember(clean_name(entrant.name), score, entrant.premium, passed, entrant.site_id)
