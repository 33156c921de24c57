"""A closed round's ledger, and the public record of corrections and rulings."""

from middleground.engine.model.events import Ruled
from middleground.engine.model.settlement import LedgerLine
from middleground.engine.model.tournament import Correction, Tournament
from middleground.engine.text import join_words
from middleground.present.report.rounds import RoundReport
from middleground.present.sheet import Sheet
from middleground.present.views.games import result_words
from middleground.present.views.rulings import because, intervention_words
from middleground.present.views.stage import verdict_sentence

LEDGER_HEADINGS = ("Player", "Start", "Won", "Lost", "Destroyed", "Created", "Round loss", "End", "")
LEDGER_KEY = (
    "Won and lost are sets. Destroyed: by bombardment, if any was left. Created: for a neighbour, when there was none "
    "to give. Round loss: what everyone loses when a round ends."
)


def ledger_sheet(t: Tournament, report: RoundReport) -> Sheet | None:
    """The ledger as a table. There is none until the round has closed, or for a tie-break."""
    if not report.ledger:
        return None
    rows = []
    for line in report.ledger:
        figures = (line.start, line.won, line.lost, line.destroyed, line.created, line.loss, line.end)
        rows.append((t.name_of(line.player), *figures, _fate(report, line)))
    return Sheet(LEDGER_HEADINGS, rows)


def _fate(report: RoundReport, line: LedgerLine) -> str:
    assert report.count
    if report.board.has_withdrawn(line.player):
        return f"dropped out; {line.vanished} vanished" if line.vanished else "dropped out"
    if line.player in report.count.holders:
        return "holds the middle"
    return "out" if line.player in report.count.out else ""


def closing_lines(t: Tournament, report: RoundReport) -> list[str]:
    """Say who went out, who holds the middle, and the verdict."""
    lines = []
    if report.count:
        out = join_words(t.names(report.count.out))
        lines.append(f"Out: {out}." if out else "Nobody goes out.")
        lines.append(f"Holding the middle: {join_words(t.names(report.count.holders)) or 'nobody'}.")
    verdict = verdict_sentence(t, report.board.verdict)
    return [*lines, verdict] if verdict else lines


def correction_words(t: Tournament, correction: Correction) -> str:
    game = correction.game
    now = f"is now {result_words(t, correction.result)}" if correction.result else "now has no result"
    return f"Correction: {game.id} was {result_words(t, game.result)}, and {now}. {because(correction.reason)}"


def rulings(t: Tournament) -> list[str]:
    """List the organiser's waivers of the entry rule, corrections and rulings, each with its reason."""
    lines = []
    for member in t.members(player.id for player in t.listed_as("entered")):
        if member.waiver:
            lines.append(f"The entry rule is waived for {member.name}. {because(member.waiver)}")
    lines += [correction_words(t, correction) for correction in t.corrections]
    lines += [intervention_words(t, each.event) for each in t.interventions if isinstance(each.event, Ruled)]
    return lines
