"""The pieces that posts are put together from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from middleground.engine.model.board import Board
from middleground.engine.model.places import Standing
from middleground.engine.model.player import Player, PlayerId
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.settlement import borders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.forecast.exact.needs import needs
from middleground.present.corrections import public_record
from middleground.present.forum import bbcode as bb
from middleground.present.forum.bbcode import Block, titled
from middleground.present.forum.games import games
from middleground.present.forum.markup import self_contained
from middleground.present.forum.names import named, with_members
from middleground.present.report.rounds import RoundReport, report_now
from middleground.present.rules.rulebook import rulebook
from middleground.present.sheet import Sheet
from middleground.present.views.chances import Prospects, advice_sentence, odds_note, odds_sheet
from middleground.present.views.clock import date_and_zone
from middleground.present.views.ledger import LEDGER_KEY, ledger_sheet
from middleground.present.views.stage import final_count
from middleground.present.views.status import by_place, live_figure, live_key, standing_note
from middleground.present.views.teams import for_teams, in_short, noun, verb
from middleground.readers.cases import write_takeover


def paragraph(sentences: Sequence[str]) -> list[Block]:
    return ["", bb.text(" ".join(sentences))] if sentences else []


def news(sentences: Sequence[str]) -> list[Block]:
    """Make a paragraph whose first sentence is in bold."""
    return ["", " ".join([bb.bold(sentences[0]), *map(bb.text, sentences[1:])])] if sentences else []


def picture(address: str) -> list[Block]:
    return [f"[bigimg]{address}[/bigimg]"] if address else []


def folded(title: str, blocks: Sequence[Block]) -> list[Block]:
    return [bb.spoiler(title, blocks)] if blocks else []


def intro(t: Tournament) -> list[Block]:
    """Give the organiser's introduction as one block, so that a split post never cuts it."""
    return [self_contained(t.intro), ""] if t.intro else []


def notes(t: Tournament, *rounds: int) -> list[Block]:
    """Give the organiser's notes on these rounds, each once."""
    blocks: list[Block] = []
    for number in dict.fromkeys(rounds):
        if number in t.round_notes:
            blocks += titled(f"From the organiser, on round {number}", [self_contained(t.round_notes[number])])
    return blocks


def rules(t: Tournament, page: str, fold_detail: bool) -> list[Block]:
    """Write out the rules. `page` is the address of the public page, which has the worked example's picture.

    `fold_detail` puts the finer points in spoilers. Leave it off inside a spoiler, as the forum may not nest them.
    """
    blocks: list[Block] = []
    for article in rulebook(t):
        points = [*bb.points(article.points), *picture(f"{page}example.png" if page and article.is_example else "")]
        if page and article.is_draw:
            points.append(draws_link(page))
        if fold_detail and article.is_detail:
            blocks += ["", bb.spoiler(article.heading, points)]
        else:
            blocks += titled(article.heading, points)
    return blocks


def draws_link(page: str) -> str:
    return f"Check any draw: {page}draws/"


def entrants(t: Tournament) -> list[Block]:
    entered, waiting = t.listed_as("entered"), t.listed_as("waiting")
    heading = f"{noun(t.rules).capitalize()}s ({len(entered)})"
    return [*titled(heading, _numbered(t, entered) or ["Nobody yet."]), *titled("Reserves", _numbered(t, waiting))]


def _numbered(t: Tournament, players: Sequence[Player]) -> list[Block]:
    return [f"{number}. {with_members(t, each.id)}" for number, each in enumerate(players, 1)]


def ring(t: Tournament, board: Board) -> list[Block]:
    """Each player between their neighbours. A drop-out's seat stays empty until the round closes."""
    seats = [player for player, _ in borders(t.rules, board.ring)]
    if not seats or board.verdict.outcome != "continue":
        return []
    names = ["(empty seat)" if board.has_withdrawn(player) else with_members(t, player) for player in seats]
    first = names[0] if board.has_withdrawn(seats[0]) else named(t, seats[0])
    closing = ", on two borders" if len(seats) == 2 else f" ↔ back to {first}"
    if t.rules.team_size > 1:  # a line each, or nobody could tell where one team ends
        return titled("The ring", [names[0], *(f"↔ {name}" for name in names[1:]), closing.lstrip(", ")])
    return titled("The ring", [" ↔ ".join(names) + closing])


def standings(t: Tournament, report: RoundReport, title: str = "Standings") -> list[Block]:
    """Give a table of those who are in, and below it a line for each group who left together."""
    board, live = report.board, report.live
    placed = by_place(t, board)
    rows = []
    for each in placed:
        if each.status == "alive":
            live_cells = [live_figure(live, each.player)] if live else []
            rows.append([each.place, each.name, each.territories, *live_cells, _mark(t, each, board)])
    headings = ["#", "Player", "Land", "Live", ""] if live else ["#", "Player", "Land", ""]
    if not live and board.verdict.outcome == "continue" and len(rows) == len(placed) > 1 and _all_alike(placed):
        land = plural(placed[0].territories, "territory")
        return titled(title, [f"Each of the {len(placed)} {noun(t.rules)}s has {land}."])
    blocks = _table(t, Sheet(headings, rows))
    if live and rows:
        blocks.append(live_key(live))
    gone = (each for each in placed if each.status != "alive")
    for (place, note), together in groupby(gone, lambda each: (each.place, standing_note(t, each, board))):
        words = f"Place {place}, {note}" if board.verdict.outcome == "winner" else note.capitalize()
        blocks.append(bb.text(f"{words}: {join_words(each.name for each in together)}."))
    return titled(title, blocks)


def _all_alike(placed: Sequence[Standing]) -> bool:
    """Whether nothing tells these players apart, as before round 1."""
    return len({each.territories for each in placed}) == 1 and not any(each.holds_middle for each in placed)


def _table(t: Tournament, sheet: Sheet) -> list[Block]:
    return bb.table(for_teams(t, sheet))


def _mark(t: Tournament, standing: Standing, board: Board) -> str:
    """Give a note for the standings that is short enough for a phone's code box."""
    if standing.player in board.verdict.leaders or standing.player in board.verdict.finalists:
        return standing_note(t, replace(standing, holds_middle=False), board)
    return "middle" if standing.holds_middle else ""


def results(t: Tournament, report: RoundReport) -> list[Block]:
    """List a closed round's games and its ledger."""
    blocks = games(t, report.round)
    ledger = ledger_sheet(t, report)
    if ledger:
        blocks += titled("Ledger", [*_table(t, ledger), LEDGER_KEY])
    return blocks


def count(t: Tournament, board: Board) -> list[Block]:
    return titled("Final count", [f"{named(t, each)}: {words}" for each, words in final_count(t, board)])


def congratulation(t: Tournament) -> list[Block]:
    """The site's directors wait for one before they give the medals."""
    if t.winner is None:
        return []
    return ["", f"Congratulations to {with_members(t, t.winner)} on winning {bb.text(t.name)}!"]


def targets(t: Tournament, deadline: datetime | None, own: Mapping[PlayerId, datetime]) -> list[Block]:
    """A holder who was given more time has a deadline of their `own`."""
    return titled("Targets", list(_targets(t, deadline, own)))


def _targets(t: Tournament, deadline: datetime | None, own: Mapping[PlayerId, datetime]) -> Iterator[Block]:
    fired = {each.match.holder for each in report_now(t).matches_of("bombardment") if each.decided}
    for holder, target in t.board.targets.items():
        name = named(t, holder)
        if target.player is None:
            yield f"{name} {'have' if t.rules.team_size > 1 else 'has'} no bombardment: it was waived."
        elif holder not in fired:
            yield f"{name} {verb(t.rules, 'bombard')} {named(t, target.player)}."
    by_deadline: dict[datetime | None, list[str]] = {}
    for holder in choosing_holders(t):
        by_deadline.setdefault(own.get(holder, deadline), []).append(with_members(t, holder))
    for at, choosing in by_deadline.items():
        when = f"by {date_and_zone(at)}" if at else f"within {plural(t.rules.target_hours, 'hour')}"
        yield f"{join_words(choosing)}: name your target {when}."


def needed(t: Tournament) -> list[Block]:
    """Say what each player needs. Players who need the same share a line."""
    by_need: dict[str, list[str]] = {}
    for need in needs(t):
        if t.board.is_in(need.player):
            by_need.setdefault(need.text, []).append(named(t, need.player))
    lines: list[Block] = []
    for text, names in by_need.items():
        who = f"Each of {join_words(names)}" if len(names) > 1 else names[0]
        lines.append(f"{who} {bb.text(in_short(t, text + '.'))}")
    if len(lines) == 1 and len(t.board.contenders) > 1:
        lines = [bb.text(f"Everyone {next(iter(by_need))}.")]
    return folded(f"What each {noun(t.rules)} needs", lines)


def odds(t: Tournament, prospects: Prospects | None) -> list[Block]:
    if not prospects:
        return []
    advice = [bb.text(advice_sentence(t, each)) for each in prospects.advice]
    return folded("Odds", [*_table(t, odds_sheet(t, prospects.odds)), odds_note(prospects.odds), *advice])


def record(t: Tournament) -> list[Block]:
    return titled("Corrections and rulings", bb.points(public_record(t)))


def rescue(t: Tournament, record: Sequence[str]) -> list[Block]:
    """Give what another organiser needs to take over. Each piece has its own spoiler, so no split cuts one."""
    how = (
        "Copy this whole post with its spoilers open, and paste it into Middleground's Take over. "
        "It brings the tournament as of this post, and says what you must set up again."
    )
    blocks: list[Block] = [""]
    for piece in record:
        blocks.append(
            bb.spoiler("The record, for an organiser taking over", [how, bb.Wrapped("code", piece.split("\n"))])
        )
    if t.seats:
        blocks.append(bb.spoiler("The position alone", [bb.Wrapped("code", write_takeover(t).split("\n"))]))
    return blocks
