"""The pieces that posts are put together from."""

from collections.abc import Iterator, Sequence

from middleground.engine.model.board import Board, Round
from middleground.engine.model.game import Game
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.forecast.exact.needs import needs
from middleground.present.corrections import public_record
from middleground.present.forum import bbcode as bb
from middleground.present.forum.bbcode import Block
from middleground.present.views.chances import Prospects, advice_sentence, odds_note, odds_sheet
from middleground.present.views.games import MatchView, between_names, manner, sections
from middleground.present.views.ledger import LEDGER_KEY, closing_lines, ledger_sheet
from middleground.present.views.rulebook import rulebook
from middleground.present.views.stage import final_count, verdict_sentence
from middleground.present.views.status import standings_sheet
from middleground.readers.cases import write_takeover


def titled(title: str, blocks: list[Block]) -> list[Block]:
    return ["", bb.bold(title), *blocks] if blocks else []


def rules(t: Tournament) -> list[Block]:
    return [block for article in rulebook(t) for block in titled(article.heading, bb.points(article.points))]


def entrants(t: Tournament) -> list[Block]:
    entered, waiting = t.listed_as("entered"), t.listed_as("waiting")
    lists: list[list[Block]] = [
        [f"{number}. {bb.player(each.name)}" for number, each in enumerate(players, 1)]
        for players in (entered, waiting)
    ]
    return [*titled(f"Players ({len(entered)})", lists[0] or ["Nobody yet."]), *titled("Reserves", lists[1])]


def ring(t: Tournament) -> list[Block]:
    seats: list[Block] = [f"{number}. {bb.player(name)}" for number, name in enumerate(t.names(t.seats), 1)]
    return titled("The ring, in which the last seat borders the first", seats)


def standings(t: Tournament) -> list[Block]:
    return titled("Standings", [bb.table(standings_sheet(t))])


def games(t: Tournament, round: Round) -> list[Block]:
    return [
        block
        for section in sections(t, round)
        for block in titled(section.heading, [_match_view(t, view) for view in section.matches])
    ]


def _match_view(t: Tournament, view: MatchView) -> str:
    match = view.match
    joint = between_names(match)
    where = f" on {bb.text(view.games[0].map)}" if match.is_group and not match.stage else ""
    summary = f": {bb.bold(view.summary)}" if view.summary else ""
    links = ", ".join(filter(None, (_game(t, game, len(view.games) > 1) for game in view.games)))
    return f"{match.label}: {joint.join(map(bb.player, view.players))}{where}{summary}{f' ({links})' if links else ''}"


def _game(t: Tournament, game: Game, in_set: bool) -> str:
    link = bb.game(game.number) if game.number else ""
    if not game.result or not in_set:
        return link
    outcome = "void" if game.winner is None else bb.text(t.name_of(game.winner)) + manner(game.result)
    return f"{link} {outcome}".strip()


def results(t: Tournament, round: Round) -> list[Block]:
    """A closed round's games and its ledger."""
    assert round.closing
    ledger: list[Block] = [] if round.stage else [bb.table(ledger_sheet(t, round.closing)), LEDGER_KEY]
    outcome = [bb.text(line) for line in closing_lines(t, round, round.closing)]
    return [*games(t, round), *titled("Ledger", ledger), "", *outcome]


def count(t: Tournament, board: Board) -> list[Block]:
    return titled("Final count", [f"{bb.player(t.name_of(each))}: {words}" for each, words in final_count(t, board)])


def verdict(t: Tournament) -> list[Block]:
    sentence = verdict_sentence(t, t.board.verdict)
    return ["", bb.bold(sentence), *count(t, t.board)] if sentence else []


def targets(t: Tournament) -> list[Block]:
    return titled("Targets", list(_targets(t)))


def _targets(t: Tournament) -> Iterator[Block]:
    for holder, target in t.board.targets.items():
        name = bb.player(t.name_of(holder))
        if target.player is None:
            yield f"{name} has no bombardment: it was waived."
        elif not t.current:
            yield f"{name} will bombard {bb.player(t.name_of(target.player))}."
    for holder in choosing_holders(t):
        yield f"{bb.player(t.name_of(holder))}: name your target within {plural(t.rules.target_hours, 'hour')}."


def chances(t: Tournament, prospects: Prospects | None) -> list[Block]:
    needed = [need for need in needs(t) if t.board.is_in(need.player)]
    safe = [need.player for need in needed if need.fate == "safe" and not need.title and not t.moment.stage]
    lines: list[Block] = [
        f"{bb.player(t.name_of(need.player))} {bb.text(need.text)}." for need in needed if need.player not in safe
    ]
    if safe:
        lines.append(
            f"Safe this round: {bb.text(join_words(t.names(safe)))}." if lines else "Everyone is safe this round."
        )
    blocks = titled("What each player needs", lines)
    if prospects:
        advice = [bb.text(advice_sentence(t, each)) for each in prospects.advice]
        blocks += [
            "",
            bb.spoiler("Odds", [bb.table(odds_sheet(t, prospects.odds)), odds_note(prospects.odds), *advice]),
        ]
    return blocks


def record(t: Tournament) -> list[Block]:
    return titled("Corrections and rulings", bb.points(public_record(t)))


def past_rounds(t: Tournament) -> list[Block]:
    closed = [round for round in reversed(t.rounds) if round.closing]
    return titled("Past rounds", [bb.spoiler(round.title.capitalize(), results(t, round)[1:]) for round in closed])


def rescue(t: Tournament, record: Sequence[str]) -> list[Block]:
    """Each piece of the record has a spoiler of its own, so that a split post never cuts one."""
    how = "Copy this whole post with its spoilers open, and paste it into Middleground's Take over. Nothing is lost."
    blocks: list[Block] = [""]
    for piece in record:
        blocks.append(
            bb.spoiler("The record, for an organiser taking over", [how, bb.Wrapped("code", piece.split("\n"))])
        )
    if t.seats:
        blocks.append(bb.spoiler("The position alone", [bb.Wrapped("code", write_takeover(t).split("\n"))]))
    return blocks
