"""Who is entered, who waits and who is left out (F1, R13)."""

from collections.abc import Iterable
from dataclasses import replace

from middleground.engine.errors import AgainstRules, BadInput, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, Replace, Withdraw
from middleground.engine.model.events import Checked, Events, Listed, LookedUp, Renamed, SignedUp, Waived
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
    admit_waiting(decision)
    known = t.by_name()
    for entrant in entrants:
        key = name_key(entrant.name)
        if key not in known:
            event = newcomer(decision.t, entrant)
            decision.add(event)
            known[key] = decision.t.players[event.player]
        elif known[key].listing not in ("removed", "replaced"):
            _listed_again(decision, decision.t.players[known[key].id], entrant)
    return decision.events


def _listed_again(decision: Decision, was: Player, entrant: Entrant) -> None:
    rules, score, premium = decision.t.rules, entrant.score, entrant.premium
    if was.score_from_site and entrant.site_id is None:  # a list's claim never replaces what the site said
        score, premium = None, premium if was.premium is None else None
    decision.add(*_update(decision.t, was, score, premium, entrant.site_id))
    player = decision.t.players[was.id]
    if player.listing == "entered":
        # With these details they would never have been entered. One who had passed is left to the organiser.
        if (eligibility(rules, was), eligibility(rules, player)) == ("unchecked", "fails"):
            decision.add(Listed(player.id, "left_out"))
            admit_waiting(decision)
    elif entrant.reserve:
        decision.add(*_list(player, "waiting", reserve=True))
    else:
        decision.add(*admit(decision.t, player))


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
    if not known or known.listing != "waiting":
        admit_waiting(decision)
    player = enrol(decision, entrant, waiver)
    decision.add(*_list(player, "waiting", reserve=True) if entrant.reserve else admit(decision.t, player))
    return decision.events


def enrol(decision: Decision, entrant: Entrant, waiver: str | None) -> Player:
    """Put one eligible entrant on the waiting list, from which they are admitted or take a seat."""
    t = decision.t
    if known := t.now_called(entrant.name):
        id = known.id
        decision.add(*_update(t, known, entrant.score, entrant.premium, entrant.site_id))
        if known.listing != "waiting":
            decision.add(Listed(id, "waiting", entrant.reserve))
    else:
        event = replace(newcomer(t, entrant), listing="waiting")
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
    admit_waiting(decision)
    if not t.has_room and decision.t.has_room:  # a reserve is for just this: a gap in a full field
        decision.add(*(Listed(each.id, "entered") for each in _eligible_waiting(decision.t)[:1]))
    return decision.events


def make_reserve(t: Tournament, name: str) -> Events:
    """Move a player to the reserves. If they were entered, their place goes to the first who is waiting for room."""
    t.require("signup")
    player = t.player(name)
    decision = Decision(t, *_list(player, "waiting", reserve=True))
    admit_waiting(decision)
    return decision.events


def edit(
    t: Tournament, name: str, score: int | None = None, premium: bool | None = None, site_id: int | None = None
) -> Events:
    """Give a player new details, which came from the site if `site_id` is given. None keeps the old one.

    Nobody is removed for their details, but someone whom they had kept out comes in.
    """
    player = t.player(name)
    decision = Decision(t, *_update(t, player, score, premium, site_id))
    if t.phase == "signup":
        admit_waiting(decision)
        if player.listing == "left_out":
            decision.add(*admit(decision.t, decision.t.players[player.id]))
    return decision.events


def mark_unknown_to_site(t: Tournament, name: str) -> Events:
    """Note that the site knows no player of this name. A rename clears it, and so do details from the site."""
    player = t.player(name)
    return () if player.unknown_to_site else (LookedUp(player.id, found=False),)


def rename(t: Tournament, name: str, new_name: str) -> Events:
    player, new_name = t.player(name), clean_name(new_name)
    if (other := t.now_called(new_name)) and other.id != player.id:
        raise Conflict(f"There is already a player called {other.name}.")
    return () if new_name == player.name else (Renamed(player.id, new_name),)


def waive(t: Tournament, name: str, reason: str) -> Events:
    """Excuse a player from F1, with a reason on the record (R13). This lets in one who was left out or removed."""
    player = t.player(name)
    if t.phase != "signup" and player.listing in ("removed", "replaced"):
        raise WrongPhase(
            f"{player.name} was {player.listing} and sign-up is over, so a waiver alone can't let them in.",
            Replace(BLANK, player.name, waiver=reason),
        )
    decision = Decision(t, Waived(player.id, clean_reason(reason)))
    if t.phase == "signup":
        admit_waiting(decision)
        if player.listing != "waiting":
            decision.add(*admit(decision.t, decision.t.players[player.id]))
    return decision.events


def newcomer(t: Tournament, entrant: Entrant) -> SignedUp:
    """The event that lists someone new: as entered, waiting or left out."""
    if len(t.players) >= MAX_ENTRANTS:
        raise BadInput(f"A tournament can list at most {MAX_ENTRANTS:,} names, the waiting list included.")
    score, premium = checked_score(entrant.score), entrant.premium
    listing: Listing = "entered" if t.has_room and not entrant.reserve else "waiting"
    if shortfall(t.rules, score, premium) and not entrant.reserve:
        listing = "left_out"
    passed = entrant.site_id is not None and passes(t.rules, score, premium)
    id, name = t.remembered.last_player + 1, clean_name(entrant.name)
    return SignedUp(id, name, listing, score, premium, passed, entrant.site_id, entrant.reserve)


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
    for each in t.players.values():
        passed = each.score_from_site and passes(t.rules, each.score, each.premium)
        if passed != each.passed:
            events.append(Checked(each.id, each.score, each.premium, each.site_id, passed, each.score_from_site))
    return tuple(events)


def _update(t: Tournament, player: Player, score: int | None, premium: bool | None, site_id: int | None) -> Events:
    from_site = site_id is not None
    new = replace(
        player,
        score=player.score if score is None else checked_score(score),
        premium=player.premium if premium is None else premium,
        site_id=site_id if from_site else player.site_id,
    )
    if score is not None and (from_site or score != player.score):
        new = replace(new, score_from_site=from_site)
    if new == player and not from_site:
        return ()
    confirmed = from_site and passes(t.rules, score, premium)
    new = replace(new, passed=confirmed or _pass_stands(t, player, new.site_id))
    events: Events = (LookedUp(player.id, found=True),) if from_site and player.unknown_to_site else ()
    if new != player:
        events += (Checked(new.id, new.score, new.premium, new.site_id, new.passed, new.score_from_site),)
    return events


def _pass_stands(t: Tournament, player: Player, site_id: int | None) -> bool:
    """R13: new details undo a pass, unless the player is seated or the site confirmed it for this same account."""
    if player.id in t.seats:
        return eligibility(t.rules, player) == "passed"
    return player.passed and site_id is not None and site_id == player.site_id


def _eligible_waiting(t: Tournament) -> list[Player]:
    return [player for player in t.listed_as("waiting") if eligibility(t.rules, player) != "fails"]


def _list(player: Player, listing: Listing, reserve: bool = False) -> Events:
    return () if (player.listing, player.reserve) == (listing, reserve) else (Listed(player.id, listing, reserve),)


def checked_score(score: int | None) -> int | None:
    if score is not None and not 0 <= score <= MAX_SCORE:
        raise BadInput(f"A score must be from 0 to {MAX_SCORE:,}, not {score}.")
    return score
