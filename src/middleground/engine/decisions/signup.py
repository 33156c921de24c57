"""Who is entered, who waits and who is left out (F1, R13)."""

from collections.abc import Iterable
from dataclasses import replace

from middleground.engine.errors import AgainstRules, BadInput, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, Replace, Withdraw
from middleground.engine.model.events import Checked, Events, Listed, Renamed, SignedUp, Waived
from middleground.engine.model.player import MAX_SCORE, Entrant, Listing, Player, eligibility, passes, shortfall
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_name, clean_reason, name_key

MAX_ENTRANTS = 2000


def sign_up(t: Tournament, entrants: Iterable[Entrant]) -> Events:
    """Enter a list of people, as far as the entry rule and the size of the field allow.

    The list can be given again as it grows: known names get their new details, and whoever was removed stays removed.
    """
    t.require("signup")
    decision = Decision(t)
    known = t.by_name()
    for entrant in entrants:
        key = name_key(entrant.name)
        if key not in known:
            event = newcomer(decision.t, entrant)
            decision.add(event)
            known[key] = decision.t.players[event.player]
            continue
        id = known[key].id
        if decision.t.players[id].listing in ("removed", "replaced"):
            continue
        decision.add(*_update(decision.t, decision.t.players[id], entrant.score, entrant.premium))
        player = decision.t.players[id]
        if player.listing == "entered" and eligibility(t.rules, player) == "fails":
            decision.add(Listed(id, "left_out"))
        elif not entrant.reserve:
            decision.add(*admit(decision.t, player))
        elif player.listing == "left_out":
            decision.add(Listed(id, "waiting"))
    return decision.events


def add(t: Tournament, entrant: Entrant, waiver: str | None = None) -> Events:
    """Enter one person. Unlike a list, this brings back someone removed and promotes someone waiting."""
    if t.phase != "signup":
        raise WrongPhase(
            "Sign-up is over. If no game exists yet, undo the start. Or give the newcomer a no-show's seat (R15).",
            Replace(BLANK, entrant.name),
        )
    known = t.now_called(entrant.name)
    if known and known.listing == "entered":
        raise Conflict(f"{known.name} is already entered.")
    decision = Decision(t)
    player = enrol(decision, entrant, waiver)
    if not entrant.reserve:
        decision.add(*admit(decision.t, player))
    return decision.events


def enrol(decision: Decision, entrant: Entrant, waiver: str | None) -> Player:
    """Put one eligible entrant on the waiting list, from which they are admitted or take a seat."""
    t = decision.t
    if known := t.now_called(entrant.name):
        id = known.id
        decision.add(*_update(t, known, entrant.score, entrant.premium), *_list(known, "waiting"))
    else:
        event = newcomer(t, replace(entrant, reserve=True))
        id = event.player
        decision.add(event)
    if waiver:
        decision.add(Waived(id, clean_reason(waiver)))
    player = decision.t.players[id]
    if eligibility(t.rules, player) == "fails":
        why = shortfall(t.rules, player.score, player.premium)
        raise AgainstRules(f"{player.name} {why} (F1). To let them in all the same, give a reason to waive the rule.")
    return player


def remove(t: Tournament, name: str) -> Events:
    player = t.player(name)
    if t.phase != "signup":
        raise WrongPhase("The ring has been seated, so a player who leaves is a drop-out.", Withdraw(player.name))
    if player.listing in ("removed", "replaced"):
        raise Conflict(f"{player.name} has already been {player.listing}.")
    decision = Decision(t, Listed(player.id, "removed"))
    if player.listing == "entered" and not _has_room(t):
        waiting = [each for each in t.listed_as("waiting") if eligibility(t.rules, each) != "fails"]
        decision.add(*(Listed(each.id, "entered") for each in waiting[:1]))
    return decision.events


def edit(
    t: Tournament, name: str, score: int | None = None, premium: bool | None = None, site_id: int | None = None
) -> Events:
    """New details for a player; None keeps the old one. Nobody is removed for them, but one left out may come in."""
    player = t.player(name)
    decision = Decision(t, *_update(t, player, score, premium, site_id))
    if t.phase == "signup" and player.listing == "left_out":
        decision.add(*admit(decision.t, decision.t.players[player.id]))
    return decision.events


def rename(t: Tournament, name: str, new_name: str) -> Events:
    player, new_name = t.player(name), clean_name(new_name)
    if (other := t.now_called(new_name)) and other.id != player.id:
        raise Conflict(f"There is already a player called {other.name}.")
    return () if new_name == player.name else (Renamed(player.id, new_name),)


def waive(t: Tournament, name: str, reason: str) -> Events:
    """R13: let a player in without F1, with a reason on the record."""
    player = t.player(name)
    decision = Decision(t, Waived(player.id, clean_reason(reason)))
    if t.phase == "signup" and player.listing == "left_out":
        decision.add(*admit(decision.t, decision.t.players[player.id]))
    return decision.events


def newcomer(t: Tournament, entrant: Entrant) -> SignedUp:
    if len(t.players) >= MAX_ENTRANTS:
        raise BadInput(f"A tournament can list at most {MAX_ENTRANTS:,} names, the waiting list included.")
    score, premium = _checked_score(entrant.score), entrant.premium
    listing: Listing = "entered" if _has_room(t) and not entrant.reserve else "waiting"
    if shortfall(t.rules, score, premium) and not entrant.reserve:
        listing = "left_out"
    passed = passes(t.rules, score, premium)
    return SignedUp(t.remembered.last_player + 1, clean_name(entrant.name), listing, score, premium, passed)


def admit(t: Tournament, player: Player) -> Events:
    """Enter someone who waits or was left out, as far as F1 and the size of the field allow."""
    if player.listing == "entered":
        return ()
    if eligibility(t.rules, player) == "fails":
        return _list(player, "left_out")
    return _list(player, "entered" if _has_room(t) else "waiting")


def _update(
    t: Tournament, player: Player, score: int | None, premium: bool | None, site_id: int | None = None
) -> Events:
    score = player.score if score is None else _checked_score(score)
    premium = player.premium if premium is None else premium
    site_id = player.site_id if site_id is None else site_id
    if (score, premium, site_id) == (player.score, player.premium, player.site_id):
        return ()
    return (Checked(player.id, score, premium, site_id, player.passed or passes(t.rules, score, premium)),)


def _list(player: Player, listing: Listing) -> Events:
    return () if player.listing == listing else (Listed(player.id, listing),)


def _has_room(t: Tournament) -> bool:
    return len(t.listed_as("entered")) < t.rules.max_players


def _checked_score(score: int | None) -> int | None:
    if score is not None and not 0 <= score <= MAX_SCORE:
        raise BadInput(f"A score must be from 0 to {MAX_SCORE:,}, not {score}.")
    return score
