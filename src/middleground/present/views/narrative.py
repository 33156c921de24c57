"""The log in sentences.

Events name players by id, and names change. So a `_Narrator` reads the log from its start, learning names as it goes,
and tells each action with the names of its time.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from middleground.engine.history.log import LIFT, Action
from middleground.engine.model import events as e
from middleground.engine.model.board import stage_title
from middleground.engine.model.game import Result
from middleground.engine.model.player import PlayerId, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import Verdict
from middleground.engine.text import join_words, plural
from middleground.present.views.outcomes import manner

_LISTINGS = {
    "entered": "Entered",
    "waiting": "On the waiting list",
    "left_out": "Left out by the entry rule (F1)",
    "removed": "Removed",
    "replaced": "Replaced",
}


@dataclass(frozen=True, slots=True)
class Entry:
    action: Action
    lines: Sequence[str]
    undone: bool


def entries(log: Sequence[Action], after: int = 0) -> list[Entry]:
    """The actions after a position, with players named as they were at the time."""
    undone = {action.undoes for action in log}
    narrator, told = _Narrator(), []
    for action in log:
        if action.position > after:
            if action.undoes is None:
                lines = list(narrator.tell(action.events))
            elif action.command == LIFT:
                lines = [f"Lifted the sync of action {action.undoes}, to undo what came before it."]
            else:
                lines = [f"Undid action {action.undoes} ({log[action.undoes - 1].command})."]
            told.append(Entry(action, lines, action.position in undone))
        narrator.learn(action.events, renames=action.position not in undone)
    return told


def tell(t: Tournament, events: e.Events) -> list[str]:
    """Put events into sentences, with players named as they are now."""
    narrator = _Narrator()
    for player in t.players.values():
        narrator.name[player.id] = player.name
        narrator.members[player.id] = [member.number for member in player.members]
        narrator.account |= {member.id: member.name for member in player.all_members}
    return list(narrator.tell(events))


def ruling_words(event: e.Ruled, name: str) -> str:
    land = plural(abs(event.territories), "territory")
    if event.player is None:
        effect = "the record stands"
    elif event.effect == "returns":
        effect = f"{name} returns to their seat from the next round, with {land}"
    else:
        effect = f"{name} {'is given' if event.territories > 0 else 'gives up'} {land}"
    return f"Ruling: {effect}{' and is out' if event.effect == 'out' else ''}. {because(event.reason)}"


def intervention_words(t: Tournament, event: e.Withdrew | e.Ruled) -> str:
    name = "" if event.player is None else t.name_of(event.player)
    return ruling_words(event, name) if isinstance(event, e.Ruled) else f"{name} drops out."


def because(reason: str) -> str:
    return f"Reason: {reason}{'' if reason[-1:] in '.!?' else '.'}"


def _options_set(event: e.OptionsSet) -> str:
    sentences = []
    if event.picture is not None:
        sentences.append("Gave an uploaded picture's address." if event.picture else "Removed the uploaded picture.")
    if event.odds is not None:
        sentences.append(f"Turned odds {'on' if event.odds else 'off'}.")
    if event.post_odds is not None:
        sentences.append(f"Turned odds in posts {'on' if event.post_odds else 'off'}.")
    if event.exponent is not None:
        sentences.append(f"Set how much scores count in the odds to {event.exponent:g}.")
    if event.export_folder:
        sentences.append("Changed the export folder.")
    if event.thread is not None:
        sentences.append("Gave the thread's address." if event.thread else "Removed the thread's address.")
    if event.done == "privileges":
        sentences.append("The privileges to create games were granted.")
    if event.done == "medals":
        sentences.append("Went through the last checklist: the title and the medals.")
    return " ".join(sentences)


def _is_dropout_forfeit(event: e.Event) -> bool:
    return isinstance(event, e.Recorded) and event.result.how == "dropout"


class _Narrator:
    def __init__(self) -> None:
        self.name: dict[PlayerId | None, str] = {None: ""}
        self.account: dict[tuple[PlayerId, int], str] = {}  # by a member's id
        self.members: dict[PlayerId, list[int]] = {}
        self.just_renamed: dict[tuple[PlayerId, int | None], str] = {}  # so far in the action being told

    def learn(self, events: e.Events, renames: bool = False) -> None:
        for event in events:
            if isinstance(event, e.SignedUp):
                self.name[event.player] = event.name
                self.members[event.player] = list(range(len(event.people)))
                self.account |= {(event.player, number): each.name for number, each in enumerate(event.people)}
            elif isinstance(event, e.MemberReplaced):
                self.account[event.player, event.number] = event.newcomer.name
            if renames and isinstance(event, e.Renamed | e.MemberReplaced):
                self.follow(event)

    def follow(self, event: e.Renamed | e.MemberReplaced) -> None:
        """Take in a change of name or of member. A team with no name of its own is renamed with its members."""
        team = event.player
        unnamed = self.name[team] == joined(self.accounts(team))
        if isinstance(event, e.MemberReplaced):
            self.members[team] = [event.number if each == event.member else each for each in self.members[team]]
        elif event.member is None:
            self.name[team], unnamed = event.name, False
        else:
            self.account[team, event.member] = event.name
        if unnamed:
            self.name[team] = joined(self.accounts(team))

    def accounts(self, player: PlayerId) -> list[str]:
        return [self.account[player, number] for number in self.members[player]]

    def member(self, event: e.Checked | e.LookedUp | e.Waived) -> str:
        id = event.player, event.member
        return self.just_renamed.get(id) or self.account[id]

    def with_members(self, player: PlayerId) -> str:
        name, members = self.name[player], joined(self.accounts(player))
        return name if name == members else f"{name} ({members})"

    def tell(self, events: e.Events) -> Iterator[str]:
        self.learn(events)
        self.just_renamed.clear()
        if events and isinstance(events[0], e.Corrected):  # the rest only plays forward again
            yield from filter(None, [self.sentence(events[0])])
            if any(isinstance(event, e.Closed) for event in events):
                yield "The rounds from there on were settled again."
            return
        # Someone admitted or seated in the same action never really waited.
        last = {event.player: event for event in events if isinstance(event, e.SignedUp | e.Listed)}
        seated = {event.newcomer for event in events if isinstance(event, e.Replaced)}
        final = [event for player, event in last.items() if player not in seated]
        for listing, words in _LISTINGS.items():
            players = [event.player for event in final if event.listing == listing]
            if players:
                yield f"{words}: {join_words(map(self.with_members, players))}."
        answers = [event for event in events if isinstance(event, e.Answered)]
        if answers:
            yield f"Settled {plural(len(answers), 'line')} of the sign-up list, for later pastes too."
        for forfeited, run in groupby(events, _is_dropout_forfeit):
            if forfeited:
                yield f"Forfeited: {join_words(event.game for event in run if isinstance(event, e.Recorded))}."
            else:
                yield from filter(None, (map(self.sentence, run)))

    def names(self, players: Iterable[PlayerId]) -> str:
        return join_words(self.name[player] for player in players)

    def sentence(self, event: e.Event) -> str | None:
        match event:
            case e.Created():
                return f"Created {event.name}."
            case e.RulesChanged():
                return "Changed the rules."
            case e.Retitled():
                on_site = f", on the site {event.site_name}" if event.site_name else ""
                return f"Named the tournament {event.name}{on_site}."
            case e.Introduced():
                return f"{'Wrote' if event.text else 'Removed'} the introduction."
            case e.Noted():
                return f"{'Wrote' if event.text else 'Removed'} the note for round {event.round}."
            case e.OptionsSet():
                return _options_set(event)
            case e.Checked():
                membership = {True: "premium", False: "not premium", None: "membership unknown"}[event.premium]
                score = "unknown" if event.score is None else event.score
                return f"{self.member(event)}: score {score}, {membership}."
            case e.LookedUp() if event.found:
                return f"The site knows {self.member(event)} after all."
            case e.LookedUp():
                return f"The site knows no player called {self.member(event)}."
            case e.Renamed():
                self.just_renamed[event.player, event.member] = event.name
                was = self.name[event.player] if event.member is None else self.account[event.player, event.member]
                return f"{'A player' if was == event.name else was} is now called {event.name}."
            case e.Waived() if not event.reason:
                return f"The entry rule is no longer waived for {self.member(event)}."
            case e.Waived():
                return f"Waived the entry rule for {self.member(event)}. {because(event.reason)}"
            case e.MemberReplaced():
                return self.member_replaced(event)
            case e.Seated():
                order = {"drawn": "Drew the ring", "kept": "Seated the ring in sign-up order"}
                seated = order.get(event.order, f"Took over before round {event.round}")
                return f"{seated}, with the seed {event.seed}: {self.names(dict(event.ring))}."
            case e.Replaced():
                labels = join_words(match.label for match in event.matches)
                games = f" Their matches are {labels}; any that is new must be created." if labels else ""
                return f"{self.name[event.newcomer]} takes the seat of {self.name[event.player]}.{games}"
            case e.Withdrew():
                return f"{self.name[event.player]} dropped out."
            case e.Ruled():
                return ruling_words(event, self.name[event.player])
            case e.SignedUp() | e.Listed() | e.Answered():
                return None  # told together, by list
            case e.Opened():
                games = plural(sum(len(match.games) for match in event.matches), "game")
                final = ", the final round" if event.final and not event.stage else ""
                return f"Opened {stage_title(event.round, event.stage)}{final}: {games}."
            case e.Targeted() if event.target is None:
                return f"The bombardment by {self.name[event.holder]} is waived."
            case e.Targeted():
                how = {"drawn": ", drawn by lot", "only": ", the only possible target"}.get(event.how, "")
                game = f" ({event.match.label})" if event.match else ""
                return f"{self.name[event.holder]} bombards {self.name[event.target]}{how}{game}."
            case e.Linked():
                on_map = f", on {event.site_map}" if event.site_map else ""
                return f"{event.game} is site game {event.number}{on_map}."
            case e.Unlinked():
                return f"{event.game} is not site game {event.number}, which is free for another game."
            case e.Recorded():
                reason = f" {because(event.result.reason)}" if event.result.reason else ""
                return f"{event.game}: {self.result(event.result)}.{reason}"
            case e.Remade():
                without = f" without {self.names(event.without)}" if event.without else ""
                return f"{event.game} is to be made again{without}. {because(event.reason)}"
            case e.Swapped():
                return f"{event.first} and {event.second} exchange results, as on the site. The score is the same."
            case e.Accepted():
                return f"Site game {event.number} counts as it is, with any result that we have for it."
            case e.Excused() if event.taken_back:
                return f"No longer accepted on every game: {event.fault}."
            case e.Excused() if event.number is None:
                return f"Accepted on every game, from now on: {event.fault}."
            case e.Excused():
                return f"Accepted for site game {event.number}: {event.fault}."
            case e.Overruled() if event.had_proposal:
                proposal = f"to count it for {event.proposed}" if event.proposed else "to ignore it"
                return f"For site game {event.number}, that is not what was proposed, which was {proposal} (R16)."
            case e.Overruled():
                return f"For site game {event.number}, that is not the order of the site's numbers (R16)."
            case e.Invited():
                who = self.name[event.player] if event.member is None else self.account[event.player, event.member]
                return f"Invited {who} again, to {plural(len(event.games), 'game')} (R23)."
            case e.Extended():
                what = ["join their games"] * bool(event.games) + ["name a target"] * event.target
                return f"Gave {self.name[event.player]} {plural(event.hours, 'more hour')} to {join_words(what)} (R23)."
            case e.Ignored():
                return f"Site game {event.number} is no part of the tournament."
            case e.Closed():
                return self.closed(event)
            case e.Decided():
                return self.verdict(event.verdict) or "Play goes on."
            case e.Corrected():
                return f"Corrected {event.game}: {self.result(event.result)}. {because(event.reason)}"
            case e.Lapsed():  # the preview names it, and nothing happens
                return None
            case _:
                assert_never(event)

    def member_replaced(self, event: e.MemberReplaced) -> str:
        old = self.account.get((event.player, event.member), "a member")
        parts = [f"{event.newcomer.name} takes the place of {old} in {self.name[event.player]}."]
        if event.begun:
            parts.append(f"{old} stays in the {plural(len(event.begun), 'game')} already begun.")
        if event.waiver:
            parts.append(f"The entry rule is waived. {because(event.waiver)}")
        return " ".join(parts)

    def closed(self, event: e.Closed) -> str:
        settled = event.settlement
        staying = {*dict(settled.ring), *settled.verdict.leaders}
        out = [line.player for line in settled.ledger if line.player not in staying]
        parts = [
            f"Closed {stage_title(event.round, event.stage)}.",
            f"Leaving the ring: {self.names(out)}." if out else "",
            f"Holding the middle: {self.names(settled.holders)}." if settled.holders and not event.stage else "",
            self.verdict(settled.verdict),
        ]
        return " ".join(filter(None, parts))

    def verdict(self, verdict: Verdict) -> str:
        who = self.names(verdict.leaders)
        words = {"winner": f"{who} wins the tournament.", "tiebreak": f"Tied: {who}.", "abandoned": "Abandoned."}
        return words.get(verdict.outcome, "")

    def result(self, result: Result | None) -> str:
        if not result:
            return "its result is cleared"
        return "void" if result.winner is None else f"won by {self.name[result.winner]}{manner(result.how)}"
