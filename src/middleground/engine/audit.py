"""Checking a log against the rules: each decision is made again and must give the same events.

An action may hold several decisions. The first event of each, its *lead*, says what was asked for. The decision is made
again from that, and the events that it gives must be the next ones in the action.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import assert_never

from middleground.engine.decisions import (
    bombardment,
    creation,
    deadlines,
    details,
    options,
    own_words,
    replacement,
    results,
    seating,
    signup,
    teams,
)
from middleground.engine.decisions.correction import correction, play_forward
from middleground.engine.decisions.interventions import make_ruling, withdraw
from middleground.engine.decisions.rounds import close_round, open_round
from middleground.engine.decisions.scores import swap
from middleground.engine.errors import AgainstRules, Refusal
from middleground.engine.history.apply import apply
from middleground.engine.history.log import Action
from middleground.engine.model import events as e
from middleground.engine.model.player import Entrant, eligibility, passes
from middleground.engine.model.position import Position, seat_name
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_NAME, clean, clean_name, clean_reason

_DIFFERS = {
    e.Seated: "the ring is not the one that the seed and the rules give",
    e.Opened: "the games are not the ones that the ring and the seed give",
    e.Targeted: "the target is not the one that the rules and the seed give",
    e.Closed: "the ledger or the verdict is not what the results give",
}


@dataclass(frozen=True, slots=True)
class Fault:
    position: int
    event: int  # within its action, from 1
    kind: str
    reason: str

    def __str__(self) -> str:
        return f"Action {self.position}, event {self.event} ({self.kind}) doesn't hold: {self.reason.rstrip('.')}."


def audit(log: Sequence[Action]) -> Fault | None:
    """The first event of a log that the rules would not have given, or None if all of it holds."""
    t = Tournament()
    standing: list[Action] = []
    # Undos go back to the last checkpoint that stands and apply the rest. A state for every action would fill memory.
    step = 1 + len(log) // 100
    checkpoints = [t]  # the tournament after every `step` standing actions
    for position, action in enumerate(log, 1):
        if action.position != position:
            return Fault(position, 1, action.command, f"the action here is numbered {action.position}")
        if action.undoes is not None:
            if action.events or len(standing) < 2 or action.undoes != standing.pop().position:
                return Fault(position, 1, "undo", "it doesn't take back the last action that stood")
            continue
        if standing and log[position - 2].undoes is not None:  # once for a whole run of undos
            last = len(standing) // step
            del checkpoints[last + 1 :]
            since = chain.from_iterable(each.events for each in standing[last * step :])
            t = replace(apply(checkpoints[last], since), remembered=t.remembered)
        checked = _audit_action(t, action)
        if isinstance(checked, Fault):
            return checked
        t = checked
        standing.append(action)
        if len(standing) % step == 0:
            checkpoints.append(t)
    return None if t.name else Fault(1, 1, "Created", "it is missing")


def _audit_action(t: Tournament, action: Action) -> Tournament | Fault:
    def fault(index: int, event: e.Event, reason: str) -> Fault:
        return Fault(action.position, index + 1, type(event).__name__, reason)

    if not action.events:
        return Fault(action.position, 1, action.command, "the action has no events")
    done = 0
    taken_over = any(isinstance(event, e.Seated) and event.order == "position" for event in action.events)
    while done < len(action.events):
        lead = action.events[done]
        try:
            expected = decide_again(t, lead, taken_over)
        except Refusal as refusal:
            return fault(done, lead, refusal.message)
        except KeyError:
            return fault(done, lead, "it names a player who never signed up")
        if not expected:
            return fault(done, lead, "it repeats what was already on the record")
        for index, event in enumerate(expected, done):
            if index == len(action.events):
                return fault(index, event, "the rules call for it, and it is missing")
            if action.events[index] != event:
                return fault(index, action.events[index], _DIFFERS.get(type(event), "it is not what the rules give"))
        t = apply(t, expected)
        done += len(expected)
    return t


def decide_again(t: Tournament, event: e.Event, taken_over: bool = False) -> e.Events:
    """The events that the rules give for the decision that `event` begins."""
    if isinstance(event, e.Created) == bool(t.name):
        raise AgainstRules("A log begins with the tournament's creation, and has only one.")
    match event:
        case e.Created():
            return creation.create(event.name, event.rules)
        case e.RulesChanged():
            return creation.change_rules(t, event.rules)[:1]  # the changes to the list are checked one by one
        case e.Retitled():
            return creation.retitle(t, event.name, event.site_name or "")
        case e.Introduced():
            return own_words.introduce(t, event.text)
        case e.Noted():
            return own_words.note(t, event.text, event.round)
        case e.OptionsSet():
            return options.set_options(event)
        case e.Answered():
            t.require("signup")
            for member in event.members:
                clean_name(member)
            return (event,)
        case e.SignedUp() | e.Checked() | e.Listed() | e.Waived():
            return _sign_up_again(t, event, taken_over)
        case e.LookedUp():
            return (e.LookedUp(event.player, event.found, t.players[event.player].member(event.member).number),)
        case e.Renamed(id, new_name, number):
            renamed = None if number is None else t.players[id].member(number)
            return details.renaming(t, t.players[id], renamed, new_name)
        case e.MemberReplaced(id, number, _, new):
            entrant = Entrant(new.name, new.score, new.premium, site_id=new.site_id)
            waiting = {*t.games, *t.suspended.games} - set(event.begun)  # only the site knew which were
            return replacement.replace_member(t, t.players[id].member(number).name, entrant, event.waiver, waiting)[:1]
        case e.Seated():
            return seating.with_seed_source(_seat_again(t, event), event.seed_source)  # only the organiser knew
        case e.Replaced():
            return replacement.replace_player(t, t.name_of(event.player), Entrant(t.name_of(event.newcomer)))
        case e.Opened():
            return open_round(t, event.final)
        case e.Targeted():
            return _aim_again(t, event)
        case e.Linked():
            return results.link(t, event.game, event.number, event.site_map)
        case e.Unlinked():
            return results.unlink(t, event.game)
        case e.Recorded(game, result):
            if result.winner is None:
                return results.void(t, game, result.reason or "")
            return results.record(t, game, t.name_of(result.winner), result.how == "forfeit", source=result.source)
        case e.Remade():
            return results.remake(t, event.game, event.reason, t.names(event.without))
        case e.Swapped():
            return swap(t, event.first, event.second)
        case e.Accepted():
            return results.accept(t, event.number)
        case e.Excused() if event.taken_back:
            return results.stop_excusing(t, event.fault)
        case e.Excused():
            return results.excuse(t, event.fault, event.number)
        case e.Overruled():  # only the site knew the order
            return (replace(event, proposed=event.proposed and clean(event.proposed, "match's id", MAX_NAME)),)
        case e.Invited(id, games, number):
            invited = t.players[id] if number is None else t.players[id].member(number)
            return deadlines.invite_again(t, invited.name, games)
        case e.Extended(id, hours, games):
            return deadlines.extend(t, t.name_of(id), hours, games)
        case e.Ignored():
            return results.ignore(t, event.number)
        case e.Withdrew():
            return withdraw(t, t.name_of(event.player))
        case e.Closed():
            return close_round(t)
        case e.Corrected(game, result, reason):
            winner = t.name_of(result.winner) if result and result.winner is not None else None
            expected = correction(t, game, winner, reason, bool(result and result.how == "forfeit"), clear=not result)
            return play_forward(t, replace(expected, exact=event.exact))
        case e.Ruled():
            name = None if event.player is None else t.name_of(event.player)
            return make_ruling(t, event.reason, name, event.territories, event.effect == "returns")
        case e.Decided() | e.Lapsed():
            raise AgainstRules("Nothing before it calls for it.")
        case _:
            assert_never(event)


def _sign_up_again(t: Tournament, event: e.SignedUp | e.Checked | e.Listed | e.Waived, taken_over: bool) -> e.Events:
    # Whom to list is the organiser's choice; F1 is checked again when the ring is seated. A pass needs figures that
    # meet F1, but not the site's word for them, since format 1 let a claimed pass stand too.
    if isinstance(event, e.Waived):
        reason = event.reason and clean_reason(event.reason)
        return (e.Waived(event.player, reason, t.players[event.player].member(event.member).number),)
    if isinstance(event, e.Checked):
        details.checked_score(event.score)
        member = t.players[event.player].member(event.member)
        may_pass = eligibility(t.rules, member) == "passed" or passes(t.rules, event.score, event.premium)
        return (replace(event, passed=event.passed and may_pass),)
    if t.seats and (event.listing != "waiting" or event.player in t.seats):
        t.require("signup")
    if event.listing == "entered" and not t.has_room:
        raise AgainstRules("The field is full.")
    if isinstance(event, e.Listed):
        teams.require_listable(t, t.players[event.player])
        return (event,)
    members = [Entrant(each.name, each.score, each.premium, site_id=each.site_id) for each in event.people]
    entrant = Entrant.team(members, event.name, event.reserve)
    if teams.known_team(t, entrant, t.by_present_name()):
        raise AgainstRules("There is already a player of that name.")
    expected = signup.newcomer(t, entrant)
    people = tuple(
        replace(each, passed=taken_over or (said.passed and passes(t.rules, said.score, said.premium)))
        for each, said in zip(expected.people, event.people, strict=True)
    )
    return (e.SignedUp.of(expected.player, expected.name, event.listing, people, event.reserve),)


def _seat_again(t: Tournament, event: e.Seated) -> e.Events:
    if event.order != "position":
        return seating.start(t, event.seed, keep_order=event.order == "kept")
    t.require("signup")
    ring = tuple((t.name_of(player), land) for player, land in event.ring)
    Position(event.round, ring, tuple(t.names(event.holders))).check(t.rules)
    if [player.id for player in t.listed_as("entered")] != list(dict(event.ring)):
        raise AgainstRules("The position doesn't seat the players who signed up with it.")
    seated = seating.seat(t, event.seed, "position", event.round, dict(event.ring), event.holders)
    if len(event.names) != len(ring):
        raise AgainstRules("The position doesn't have one name for each seat.")
    return (replace(seated, names=tuple(seat_name(t.rules, name) for name in event.names)),)  # as they were first drawn


def _aim_again(t: Tournament, event: e.Targeted) -> e.Events:
    holder = t.name_of(event.holder)
    if event.target is None:
        return bombardment.waive_bombardment(t, holder)
    if event.how == "drawn":
        return bombardment.draw_target(t, holder)
    return bombardment.name_target(t, holder, t.name_of(event.target))
