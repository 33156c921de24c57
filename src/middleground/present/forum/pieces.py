"""The pieces that posts are put together from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from middleground.engine.model.board import Board, Round
from middleground.engine.model.places import Standing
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
from middleground.present.rules.rulebook import rulebook
from middleground.present.sheet import Cell, Sheet
from middleground.present.views.chances import Prospects, advice_sentence, odds_note, odds_sheet
from middleground.present.views.clock import date_and_zone
from middleground.present.views.ledger import LEDGER_KEY, ledger_sheet
from middleground.present.views.stage import final_count
from middleground.present.views.status import by_place, standing_note
from middleground.present.views.story import live_news
from middleground.present.views.teams import for_teams, in_short, noun, verb
from middleground.readers.cases import write_takeover


def paragraph(sentences: Sequence[str]) -> list[Block]:
    return ["", bb.text(" ".join(sentences))] if sentences else []


def news(sentences: Sequence[str]) -> list[Block]:
    """The first sentence is the headline."""
    return ["", " ".join([bb.bold(sentences[0]), *map(bb.text, sentences[1:])])] if sentences else []


def picture(address: str) -> list[Block]:
    return [f"[bigimg]{address}[/bigimg]"] if address else []


def folded(title: str, blocks: Sequence[Block]) -> list[Block]:
    return [bb.spoiler(title, blocks)] if blocks else []


def intro(t: Tournament) -> list[Block]:
    """It is one block, so that a split post never cuts it."""
    return [self_contained(t.intro), ""] if t.intro else []


def notes(t: Tournament, *rounds: int) -> list[Block]:
    noted = [number for number in dict.fromkeys(rounds) if number in t.round_notes]
    return [
        block
        for number in noted
        for block in titled(f"From the organiser, on round {number}", [self_contained(t.round_notes[number])])
    ]


def rules(t: Tournament, page: str, fold_detail: bool) -> list[Block]:
    """`page` is the public page, which has the example's picture. The forum may not nest spoilers."""
    blocks: list[Block] = []
    for article in rulebook(t):
        points = [*bb.points(article.points), *picture(f"{page}example.png" if page and article.is_example else "")]
        if fold_detail and article.is_detail:
            blocks += ["", bb.spoiler(article.heading, points)]
        else:
            blocks += titled(article.heading, points)
    return blocks


def entrants(t: Tournament) -> list[Block]:
    entered, waiting = t.listed_as("entered"), t.listed_as("waiting")
    lists: list[list[Block]] = [
        [f"{number}. {with_members(t, each.id)}" for number, each in enumerate(players, 1)]
        for players in (entered, waiting)
    ]
    heading = f"{noun(t.rules).capitalize()}s ({len(entered)})"
    return [*titled(heading, lists[0] or ["Nobody yet."]), *titled("Reserves", lists[1])]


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


def standings(t: Tournament) -> list[Block]:
    """A table of those who are in, and below it a line for those who left together."""
    live, placed = live_news(t), by_place(t)
    ends = {line.player: [line.end] for line in live.ledger} if live else {}
    rows: list[list[Cell]] = [
        [each.place, each.name, each.territories, *ends.get(each.player, ()), _mark(t, each)]
        for each in placed
        if each.status == "alive"
    ]
    blocks = _table(t, Sheet(["#", "Player", "Land", *(["Live"] if live else []), ""], rows))
    if live and rows:
        blocks.append("Live: the territories that would be left if the round closed now.")
    gone = (each for each in placed if each.status != "alive")
    for (place, note), together in groupby(gone, lambda each: (each.place, standing_note(t, each))):
        words = note.capitalize() if t.winner is None else f"Place {place}, {note}"
        blocks.append(bb.text(f"{words}: {join_words(each.name for each in together)}."))
    return titled("Standings", blocks)


def _table(t: Tournament, sheet: Sheet) -> list[Block]:
    return bb.table(for_teams(t, sheet))


def _mark(t: Tournament, standing: Standing) -> str:
    """Short enough for a phone's code box."""
    if standing.player in (*t.board.verdict.leaders, *t.board.verdict.finalists):
        return standing_note(t, replace(standing, holds_middle=False))
    return "middle" if standing.holds_middle else ""


def results(t: Tournament, round: Round) -> list[Block]:
    """A closed round's games and its ledger."""
    assert round.closing
    ledger = [] if round.stage else [*_table(t, ledger_sheet(t, round.closing)), LEDGER_KEY]
    return [*games(t, round), *titled("Ledger", ledger)]


def count(t: Tournament, board: Board) -> list[Block]:
    return titled("Final count", [f"{named(t, each)}: {words}" for each, words in final_count(t, board)])


def targets(t: Tournament, deadline: datetime | None) -> list[Block]:
    return titled("Targets", list(_targets(t, deadline)))


def _targets(t: Tournament, deadline: datetime | None) -> Iterator[Block]:
    fired = {game.match.holder for game in t.games_of(t.current) if game.result} if t.current else set()
    for holder, target in t.board.targets.items():
        name = named(t, holder)
        if target.player is None:
            yield f"{name} {'have' if t.rules.team_size > 1 else 'has'} no bombardment: it was waived."
        elif holder not in fired:
            yield f"{name} {verb(t.rules, 'bombard')} {named(t, target.player)}."
    if choosing := [with_members(t, holder) for holder in choosing_holders(t)]:
        when = f"by {date_and_zone(deadline)}" if deadline else f"within {plural(t.rules.target_hours, 'hour')}"
        yield f"{join_words(choosing)}: name your target {when}."


def chances(t: Tournament, prospects: Prospects | None) -> list[Block]:
    """Players who need the same share a line."""
    by_need: dict[str, list[str]] = {}
    for need in needs(t):
        if t.board.is_in(need.player):
            by_need.setdefault(need.text, []).append(named(t, need.player))
    lines: list[Block] = [
        f"{'Each of ' if names[1:] else ''}{join_words(names)} {bb.text(in_short(t, text + '.'))}"
        for text, names in by_need.items()
    ]
    if len(lines) == 1 and len(t.board.contenders) > 1:
        lines = [bb.text(f"Everyone {next(iter(by_need))}.")]
    blocks = folded(f"What each {noun(t.rules)} needs", lines)
    if prospects:
        advice = [bb.text(advice_sentence(t, each)) for each in prospects.advice]
        blocks += folded("Odds", [*_table(t, odds_sheet(t, prospects.odds)), odds_note(prospects.odds), *advice])
    return blocks


def record(t: Tournament) -> list[Block]:
    return titled("Corrections and rulings", bb.points(public_record(t)))


def rescue(t: Tournament, record: Sequence[str]) -> list[Block]:
    """Each piece of the record has a spoiler of its own, so that a split post never cuts one."""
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
