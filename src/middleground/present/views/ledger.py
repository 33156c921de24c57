"""Where every territory came from and went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from middleground.engine.model.board import Closing, Moment, Round
from middleground.engine.model.events import Ruled
from middleground.engine.model.game import Game, Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score
from middleground.engine.model.settlement import LedgerLine
from middleground.engine.model.tournament import Correction, Tournament
from middleground.engine.text import join_words, plural
from middleground.present.sheet import Sheet
from middleground.present.views.games import manner, match_summary, result_words, set_score
from middleground.present.views.narrative import because, intervention_words, ruling_words
from middleground.present.views.stage import verdict_sentence

LEDGER_HEADINGS = ("Player", "Start", "Won", "Lost", "Destroyed", "Created", "Round loss", "End", "")
LEDGER_KEY = (
    "Won and lost are sets. Destroyed: by bombardment, if any was left. Created: for a neighbour, when there was none "
    "to give. Round loss: what everyone loses when a round ends."
)


@dataclass(frozen=True, slots=True)
class Movement:
    change: int
    text: str
    rule: str = ""
    games: Sequence[Game] = ()

    @property
    def signed(self) -> str:
        return f"{self.change:+}" if self.change else ""


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    movements: Sequence[Movement]


def ledger_sheet(t: Tournament, closing: Closing) -> Sheet:
    return Sheet(
        LEDGER_HEADINGS,
        [
            (
                t.name_of(line.player),
                *(line.start, line.won, line.lost, line.destroyed, line.created, line.loss, line.end),
                _fate(closing, line),
            )
            for line in closing.ledger
        ],
    )


def _fate(closing: Closing, line: LedgerLine) -> str:
    board = closing.after
    if board.has_withdrawn(line.player):
        return f"dropped out; {line.vanished} vanished" if line.vanished else "dropped out"
    if line.player in board.holders:
        return "holds the middle"
    return "out" if _went_out(closing, line) else ""


def _went_out(closing: Closing, line: LedgerLine) -> bool:
    return not closing.after.is_in(line.player) and not closing.after.has_withdrawn(line.player)


def closing_lines(t: Tournament, round: Round, closing: Closing) -> list[str]:
    """Who went out, who holds the middle, and the verdict."""
    board, lines = closing.after, []
    if not round.stage:
        out = [line.player for line in closing.ledger if _went_out(closing, line)]
        lines.append(f"Out: {join_words(t.names(out))}." if out else "Nobody goes out.")
        lines.append(f"Holding the middle: {join_words(t.names(board.holders)) or 'nobody'}.")
    return lines + [sentence for sentence in [verdict_sentence(t, board.verdict)] if sentence]


def correction_words(t: Tournament, correction: Correction) -> str:
    game = correction.game
    now = f"is now {result_words(t, correction.result)}" if correction.result else "now has no result"
    return f"Correction: {game.id} was {result_words(t, game.result)}, and {now}. {because(correction.reason)}"


def rulings(t: Tournament) -> list[str]:
    """Everything that the organiser has decided over the games' heads."""
    waivers = [(each.name, each.waiver) for player in t.listed_as("entered") for each in player.members if each.waiver]
    ruled = [each.event for each in t.interventions if isinstance(each.event, Ruled)]
    return [
        *(f"The entry rule is waived for {name}. {because(reason)}" for name, reason in waivers),
        *(correction_words(t, correction) for correction in t.corrections),
        *(intervention_words(t, event) for event in ruled),
    ]


def explain(t: Tournament, player: PlayerId) -> list[Chapter]:
    """The changes add up to the player's territories now."""
    if player not in t.seats:
        return []
    land = t.opening.ring[player]
    how = Movement(land, "Held when the tournament was taken over", "R17")
    start = how if t.order == "position" else Movement(land, "Starting territories", "F2")
    chapters = [Chapter("Start", [start, *_interventions(t, player, Moment(t.first_round - 1, 0, True), land)])]
    land = sum(each.change for each in chapters[0].movements)
    for round in t.rounds:
        movements = list(_interventions(t, player, Moment(round.number, round.stage, False), land))
        movements += _in_round(t, player, round)
        land += sum(each.change for each in movements)
        later = list(_interventions(t, player, Moment(round.number, round.stage, True), land))
        land += sum(each.change for each in later)
        if movements or later:
            state = f"ends with {plural(land, 'territory')}" if round.closing else "being played"
            chapters.append(Chapter(f"{round.title.capitalize()}: {state}", movements + later))
    elsewhere = [
        Movement(0, correction_words(t, each))
        for each in t.corrections
        if player not in each.game.match.players or each.game.id not in t.games
    ]
    return [*chapters, Chapter("Other corrections", elsewhere)] if elsewhere else chapters


def _interventions(t: Tournament, player: PlayerId, moment: Moment, land: int) -> Iterator[Movement]:
    for each in t.interventions:
        event = each.event
        if event.player != player:
            continue
        if isinstance(event, Ruled):
            # A return takes effect when its round has closed.
            when = each.moment._replace(closed=True) if event.effect == "returns" else each.moment
            if when == moment and moment <= t.moment:
                land += event.territories
                yield Movement(event.territories, ruling_words(event, t.name_of(player)))
        elif each.moment == moment:
            # In a round, the ledger says what vanished.
            vanished = land if moment.closed or moment.stage else 0
            land -= vanished
            yield Movement(-vanished, "Dropped out", "R8")


def _in_round(t: Tournament, player: PlayerId, round: Round) -> Iterator[Movement]:
    line = next((each for each in round.closing.ledger if each.player == player), None) if round.closing else None
    unspent = {("border", 1): line.won, ("border", -1): line.lost, ("bombardment", -1): line.destroyed} if line else {}
    for match in round.matches:
        if player not in match.players:
            continue
        games = [t.games[id] for id in match.games]
        change, text, rule = _in_match(t, player, match)
        # Only what the ledger holds: nothing yet in an open round, nor for a result that came after the close.
        if unspent.get((match.kind, change)):
            unspent[match.kind, change] -= 1
        else:
            change = 0
        yield Movement(change, text, rule, games)
        for correction in t.corrections:
            if correction.game.id in match.games:
                yield Movement(0, correction_words(t, correction))
    if line and round.closing:
        yield from _at_close(t, line, round.closing)


def _in_match(t: Tournament, player: PlayerId, match: Match) -> tuple[int, str, str]:
    state, tiebreak = score(t, match), bool(match.stage)
    if match.is_group:
        outcome = match_summary(t, match) or "no result yet"
        return 0, f"{'Tie-break' if tiebreak else 'Middle game'}: {outcome}", "F14" if tiebreak else "F4"
    opponent, first = t.name_of(match.opponent(player)), player == match.players[0]
    if match.holder:
        hit = state.winner == match.players[0]
        result, outcome = t.games[match.games[0]].result, "no result yet"
        if result:
            outcome = "void" if result.winner is None else ("a hit" if hit else "a miss") + manner(result)
        return -1 if hit and not first else 0, f"Bombarded {'' if first else 'by '}{opponent}: {outcome}", "F5"
    change = 0 if state.winner is None else 1 if state.winner == player else -1
    verb = {1: "Beat", -1: "Lost to", 0: "Drew with" if state.decided else "Playing"}[change]
    figures = set_score(t, match, player, ", ")
    if tiebreak:
        return 0, f"{verb} {opponent} in the tie-break{figures}", "F14"
    return change, f"{verb} {opponent}{figures}", "F3"


def _at_close(t: Tournament, line: LedgerLine, closing: Closing) -> Iterator[Movement]:
    board = closing.after
    if line.created:
        yield Movement(line.created, "Created, having too few to give", "F12")
    if line.vanished:
        yield Movement(-line.vanished, "Vanished with the drop-out", "R8")
    if line.loss:
        yield Movement(-line.loss, "End-of-round loss", "F7")
    if line.player in board.holders and t.rules.middle_spares_attrition:
        yield Movement(0, "Spared the end-of-round loss by winning the middle")
    if line.player in board.holders and not line.end:
        yield Movement(0, "Stays in with no territory, holding the middle", "F8")
    if _went_out(closing, line):
        yield Movement(0, "Out, with no territory left", "F7")
