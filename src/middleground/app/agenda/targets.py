"""Targets that are awaited: who has been asked, and those given early, which are private until the close (R24)."""

from dataclasses import dataclass, replace
from datetime import datetime

from middleground.app.stored import StoredTournament, now
from middleground.engine.decisions import bombardment
from middleground.engine.errors import AgainstRules, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Bombard, GoTo
from middleground.engine.model.events import Events, Targeted
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders, middle_winners_to_aim, possible_targets
from middleground.engine.model.tournament import Tournament
from middleground.present.agenda.deadlines import SilentHolder, waiting_holders
from middleground.store.notes import TournamentNote


@dataclass(frozen=True, slots=True)
class Awaited:
    """What is known of one holder's target for one round, before it is named in the log."""

    round: int  # of the bombardment
    holder: PlayerId
    asked: datetime | None = None
    target: PlayerId | None = None


# The log is public, so these can't be in it.
_AWAITED = TournamentNote("targets", list[Awaited])


def awaited(stored: StoredTournament, round: int) -> dict[PlayerId, Awaited]:
    return {each.holder: each for each in _AWAITED.get(stored.slug) or [] if each.round == round}


def asked_at(stored: StoredTournament, round: int) -> dict[PlayerId, datetime]:
    return {holder: each.asked for holder, each in awaited(stored, round).items() if each.asked}


def early_targets(stored: StoredTournament) -> dict[PlayerId, PlayerId]:
    """What the open round's winners of the middle have given, where that player is still in."""
    t, given = stored.t, {}
    winners = middle_winners_to_aim(t)
    if not winners:
        return {}
    for holder, each in awaited(stored, t.round + 1).items():
        if holder in winners and each.target is not None and t.board.is_in(each.target):
            given[holder] = each.target
    return given


def silent_holders_of(stored: StoredTournament) -> list[SilentHolder]:
    if not choosing_holders(stored.t):
        return []
    return waiting_holders(stored.t, stored.log, now(), asked_at(stored, bombardment.bombarding_round(stored.t)))


def early_aim(t: Tournament, command: Bombard) -> Awaited | None:
    """The early target that this command gives. None if it is about the bombardment of the round at hand."""
    if command.target is None or not t.current or command.round not in (None, t.round + 1):
        return None
    holder, target = t.player(command.holder), t.player(command.target)
    if holder.id not in middle_winners_to_aim(t):
        return None
    # Someone who wins the middle twice running has two targets to give. With no round, the first comes first.
    if command.round is None and holder.id in t.board.holders:
        game = bombardment.bombardment_of(t, holder.id)
        if not (game and game.begun) or target.id in game.players:
            return None
    if target.id not in possible_targets(t, holder.id):
        raise AgainstRules(f"{holder.name}’s target must be another player who is still in (R5).")
    return Awaited(t.round + 1, holder.id, target=target.id)


def asking(t: Tournament, name: str) -> Awaited:
    """The target that a message to this player asks for."""
    player = t.player(name)
    if player.id in choosing_holders(t):
        return Awaited(bombardment.bombarding_round(t), player.id, now())
    if player.id in middle_winners_to_aim(t):
        return Awaited(t.round + 1, player.id, now())
    raise WrongPhase(f"No target is awaited from {player.name}.", GoTo("status"))


def keep(stored: StoredTournament, news: Awaited) -> None:
    """Store that a holder was asked, or the early target that they gave.

    A target ends the asking, so that a holder whose target is put out is asked again.
    """
    kept = {(each.round, each.holder): each for each in _AWAITED.get(stored.slug) or []}
    old = kept.get((news.round, news.holder))
    if old and news.target is None:
        news = replace(old, asked=news.asked)
    kept[news.round, news.holder] = news
    _AWAITED.put(stored.slug, list(kept.values()))


def end_asking(stored: StoredTournament, events: Events) -> None:
    """Forget that holders were asked, once these events name their targets.

    Should a target drop out, its holder is then asked afresh.
    """
    answered = {event.holder for event in events if isinstance(event, Targeted)}
    kept = _AWAITED.get(stored.slug) if answered else None
    if kept:
        round = bombardment.bombarding_round(stored.t)
        ended = [
            replace(each, asked=None) if each.round == round and each.holder in answered else each for each in kept
        ]
        _AWAITED.put(stored.slug, ended)


def in_words(t: Tournament, news: Awaited) -> str:
    holder = t.name_of(news.holder)
    if news.target is None:
        return f"{holder} has been asked for a target."
    return (
        f"{holder}’s target for round {news.round} is {t.name_of(news.target)}. It stays private until this round "
        "closes. To change it, name another."
    )


def name_early_targets(stored: StoredTournament, decision: Decision) -> None:
    """Name the early targets, once the round has closed. One who is no longer in is passed over."""
    t = decision.t
    for holder, each in awaited(stored, t.round + 1).items():
        if not t.current and holder in choosing_holders(t) and each.target in possible_targets(t, holder):
            decision.add(*bombardment.name_target(decision.t, t.name_of(holder), t.name_of(each.target)))
