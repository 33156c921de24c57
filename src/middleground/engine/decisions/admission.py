"""Who gets a place in the field, and who must wait for one (F1, R13).

A player is *entered*, *waiting* for room, or *left out* by the entry rule. A *reserve* waits by choice, and comes in
only when someone leaves a full field.
"""

from collections.abc import Iterable

from middleground.engine.errors import AgainstRules
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Events, Listed
from middleground.engine.model.player import Listing, Member, Player, PlayerId, eligibility, shortfall
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament


def admit(t: Tournament, player: Player) -> Events:
    """Enter someone who is not entered, as far as F1 and the size of the field allow."""
    if player.listing == "entered":
        return ()
    if eligibility(t.rules, player) == "fails":
        return _list_as(player, "left_out")
    return _list_as(player, "entered" if t.has_room else "waiting")


def hold_in_reserve(player: Player) -> Events:
    return _list_as(player, "waiting", reserve=True)


def admit_waiting(decision: Decision) -> None:
    """Give any free places to those who are waiting for room, in sign-up order. Reserves go on waiting."""
    t = decision.t
    room = t.rules.max_players - len(t.listed_as("entered"))
    waiting = [player for player in _eligible_waiting(t) if not player.reserve]
    decision.add(*(Listed(player.id, "entered") for player in waiting[:room]))


def admit_reserve(decision: Decision) -> None:
    """Give one place to the first who is waiting, even a reserve."""
    waiting = _eligible_waiting(decision.t)
    if waiting:
        decision.add(Listed(waiting[0].id, "entered"))


def admit_if_mended(decision: Decision, player: PlayerId) -> None:
    """During sign-up, let in a player who was left out and now meets F1."""
    if decision.t.phase == "signup":
        admit_waiting(decision)
        if decision.t.players[player].listing == "left_out":
            decision.add(*admit(decision.t, decision.t.players[player]))


def require_eligible(rules: Rules, members: Iterable[Member]) -> None:
    for each in members:
        if eligibility(rules, each) == "fails":
            why = shortfall(rules, each.score, each.premium)
            raise AgainstRules(f"{each.name} {why} (F1). To let them in all the same, give a reason to waive the rule.")


def _eligible_waiting(t: Tournament) -> list[Player]:
    return [player for player in t.listed_as("waiting") if eligibility(t.rules, player) != "fails"]


def _list_as(player: Player, listing: Listing, reserve: bool = False) -> Events:
    if player.listing == listing and player.reserve == reserve:
        return ()
    return (Listed(player.id, listing, reserve),)
