"""The log in sentences: an *entry* for each action, with players named as they were at the time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from middleground.engine.history.log import LIFT, Action
from middleground.engine.model import events as e
from middleground.engine.model.board import stage_title
from middleground.engine.model.game import Result
from middleground.engine.model.player import MemberId, PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import Verdict
from middleground.engine.text import join_words, plural
from middleground.present.views.names_at_the_time import Names
from middleground.present.views.outcomes import manner
from middleground.present.views.rulings import because, ruling_words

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
    """Tell the actions after a position. The earlier ones are read too, for their names."""
    undone = {action.undoes for action in log}
    names, told = Names(), []
    for action in log:
        names.meet_newcomers(action.events)
        if action.position > after:
            told.append(Entry(action, _lines(log, action, names), action.position in undone))
        if action.position not in undone:
            names.follow(action.events)
    return told


def _lines(log: Sequence[Action], action: Action, names: Names) -> list[str]:
    if action.undoes is None:
        return _Narrator(names).tell(action.events)
    if action.command == LIFT:
        return [f"Lifted the sync of action {action.undoes}, to undo what came before it."]
    return [f"Undid action {action.undoes} ({log[action.undoes - 1].command})."]


def tell(t: Tournament, events: e.Events) -> list[str]:
    """Put events into sentences, with players named as they are now."""
    names = Names.now(t)
    names.meet_newcomers(events)
    return _Narrator(names).tell(events)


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
    """Tells the events of one action. `names` are as they were before it, with its newcomers."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.just_renamed: dict[MemberId, str] = {}  # so far in this action

    def tell(self, events: e.Events) -> list[str]:
        if events and isinstance(events[0], e.Corrected):  # the rest only plays forward again
            lines = self.sentences(events[:1])
            if any(isinstance(event, e.Closed) for event in events):
                lines.append("The rounds from there on were settled again.")
            return lines
        lines = self.sign_ups(events)
        for forfeited, run in groupby(events, _is_dropout_forfeit):
            if forfeited:
                lines.append(f"Forfeited: {join_words(event.game for event in run if isinstance(event, e.Recorded))}.")
            else:
                lines += self.sentences(run)
        return lines

    def sign_ups(self, events: e.Events) -> list[str]:
        """A line for each list that players end up on. One who is admitted or seated at once never really waited."""
        listings = {event.player: event.listing for event in events if isinstance(event, e.SignedUp | e.Listed)}
        seated = {event.newcomer for event in events if isinstance(event, e.Replaced)}
        lines = []
        for listing, words in _LISTINGS.items():
            players = [player for player in listings if listings[player] == listing and player not in seated]
            if players:
                lines.append(f"{words}: {join_words(map(self.names.with_members, players))}.")
        answers = [event for event in events if isinstance(event, e.Answered)]
        if answers:
            lines.append(f"Settled {plural(len(answers), 'line')} of the sign-up list, for later pastes too.")
        return lines

    def sentences(self, events: Iterable[e.Event]) -> list[str]:
        return [sentence for sentence in map(self.sentence, events) if sentence]

    def name(self, player: PlayerId | None) -> str:
        return "" if player is None else self.names.of(player)

    def listed(self, players: Iterable[PlayerId]) -> str:
        return join_words(map(self.name, players))

    def member(self, event: e.Checked | e.LookedUp | e.Waived) -> str:
        return self.just_renamed.get(MemberId(event.player, event.member)) or self.names.of(event.player, event.member)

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
                if event.member is not None:
                    self.just_renamed[MemberId(event.player, event.member)] = event.name
                was = self.names.of(event.player, event.member)
                return f"{'A player' if was == event.name else was} is now called {event.name}."
            case e.Waived() if not event.reason:
                return f"The entry rule is no longer waived for {self.member(event)}."
            case e.Waived():
                return f"Waived the entry rule for {self.member(event)}. {because(event.reason)}"
            case e.MemberReplaced():
                return self.member_replaced(event)
            case e.Seated():
                return self.seated(event)
            case e.Replaced():
                labels = join_words(match.label for match in event.matches)
                games = f" Their matches are {labels}; any that is new must be created." if labels else ""
                return f"{self.name(event.newcomer)} takes the seat of {self.name(event.player)}.{games}"
            case e.Withdrew():
                return f"{self.name(event.player)} dropped out."
            case e.Ruled():
                return ruling_words(event, self.name(event.player))
            case e.SignedUp() | e.Listed() | e.Answered():
                return None  # told together, by `sign_ups`
            case e.Opened():
                games = plural(sum(len(match.games) for match in event.matches), "game")
                final = ", the final round" if event.final and not event.stage else ""
                return f"Opened {stage_title(event.round, event.stage)}{final}: {games}."
            case e.Targeted() if event.target is None:
                return f"The bombardment by {self.name(event.holder)} is waived."
            case e.Targeted():
                how = {"drawn": ", drawn by lot", "only": ", the only possible target"}.get(event.how, "")
                game = f" ({event.match.label})" if event.match else ""
                return f"{self.name(event.holder)} bombards {self.name(event.target)}{how}{game}."
            case e.Linked():
                on_map = f", on {event.site_map}" if event.site_map else ""
                return f"{event.game} is site game {event.number}{on_map}."
            case e.Unlinked():
                return f"{event.game} is not site game {event.number}, which is free for another game."
            case e.Recorded():
                reason = f" {because(event.result.reason)}" if event.result.reason else ""
                return f"{event.game}: {self.result(event.result)}.{reason}"
            case e.Remade():
                without = f" without {self.listed(event.without)}" if event.without else ""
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
                who = self.names.of(event.player, event.member)
                return f"Invited {who} again, to {plural(len(event.games), 'game')} (R23)."
            case e.Extended():
                return self.extended(event)
            case e.Ignored():
                return f"Site game {event.number} is no part of the tournament."
            case e.Closed():
                return self.closed(event)
            case e.Decided():
                return self.verdict(event.verdict)
            case e.Corrected():
                return f"Corrected {event.game}: {self.result(event.result)}. {because(event.reason)}"
            case e.Lapsed():  # the preview names it, and nothing happens
                return None
            case _:
                assert_never(event)

    def seated(self, event: e.Seated) -> str:
        words = {
            "drawn": "Drew the ring",
            "kept": "Seated the ring in sign-up order",
            "position": f"Took over before round {event.round}",
        }
        return f"{words[event.order]}, with the seed {event.seed}: {self.listed(player for player, _ in event.ring)}."

    def extended(self, event: e.Extended) -> str:
        what = []
        if event.games:
            what.append("join their games")
        if event.target:
            what.append("name a target")
        return f"Gave {self.name(event.player)} {plural(event.hours, 'more hour')} to {join_words(what)} (R23)."

    def member_replaced(self, event: e.MemberReplaced) -> str:
        old = self.names.of_member.get(MemberId(event.player, event.member), "a member")
        parts = [f"{event.newcomer.name} takes the place of {old} in {self.name(event.player)}."]
        if event.begun:
            parts.append(f"{old} stays in the {plural(len(event.begun), 'game')} already begun.")
        if event.waiver:
            parts.append(f"The entry rule is waived. {because(event.waiver)}")
        return " ".join(parts)

    def closed(self, event: e.Closed) -> str:
        settled = event.settlement
        staying = {*dict(settled.ring), *settled.verdict.leaders}
        out = [line.player for line in settled.ledger if line.player not in staying]
        parts = [f"Closed {stage_title(event.round, event.stage)}."]
        if out:
            parts.append(f"Leaving the ring: {self.listed(out)}.")
        if settled.holders and not event.stage:
            parts.append(f"Holding the middle: {self.listed(settled.holders)}.")
        if settled.verdict.outcome != "continue":
            parts.append(self.verdict(settled.verdict))
        return " ".join(parts)

    def verdict(self, verdict: Verdict) -> str:
        match verdict.outcome:
            case "continue":
                return "Play goes on."
            case "winner":
                return f"{self.listed(verdict.leaders)} wins the tournament."
            case "tiebreak":
                return f"Tied: {self.listed(verdict.leaders)}."
            case "abandoned":
                return "Abandoned."
            case _:
                assert_never(verdict.outcome)

    def result(self, result: Result | None) -> str:
        if not result:
            return "its result is cleared"
        return "void" if result.winner is None else f"won by {self.name(result.winner)}{manner(result.how)}"
