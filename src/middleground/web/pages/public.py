"""What anyone can see, with no sign-in."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.template.loader import render_to_string

from middleground.app.odds import shown
from middleground.app.stored import StoredTournament
from middleground.app.tournaments import exports
from middleground.engine.model.board import Round
from middleground.engine.model.places import Standing
from middleground.engine.model.player import Player
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import alphabetical
from middleground.forecast.exact.needs import needs
from middleground.present.corrections import public_record
from middleground.present.report.rounds import RoundReport, report_now, report_of
from middleground.present.rules import clauses
from middleground.present.rules.rulebook import rulebook
from middleground.present.sheet import Cell, Sheet
from middleground.present.spreadsheet import SHEETS, write_csv
from middleground.present.views import draws as worked
from middleground.present.views import ledger
from middleground.present.views.chances import advice_sentence, odds_note, odds_sheet
from middleground.present.views.games import Section, rounds_numbered, sections
from middleground.present.views.narrative import entries
from middleground.present.views.stage import final_count, stage, verdict_clause, verdict_sentence
from middleground.present.views.status import by_place, live_figure, live_key, standing_note
from middleground.present.views.story import Story, latest_stories, story
from middleground.web.caching import AwaitingOdds, public
from middleground.web.pages.player import player_context


class _Row(NamedTuple):
    """A line of the standings."""

    standing: Standing
    team: Player
    note: str
    live: Cell
    title_odds: float | None


class _RoundCard(NamedTuple):
    round: Round
    sections: list[Section]
    ledger: Sheet | None


def _round_card(t: Tournament, report: RoundReport) -> _RoundCard:
    return _RoundCard(report.round, sections(t, report.round), ledger.ledger_sheet(t, report))


def page_context(stored: StoredTournament) -> dict[str, Any]:
    """What the heading of every page about a tournament needs."""
    return {"t": stored.t, "slug": stored.slug, "stage": stage(stored.t), "position": stored.position}


def page_html(stored: StoredTournament, name: str, context: dict[str, Any]) -> str:
    return render_to_string(f"public/{name}.html", page_context(stored) | {"tab": name} | context)


def _tournament(stored: StoredTournament, round: int | None = None) -> dict[str, Any]:
    t = stored.t
    rounds = rounds_numbered(t, t.round if round is None else round) if t.rounds or round is not None else []
    round_reports = [report_of(t, each) for each in rounds]
    if round is None:
        report, stories = report_now(t), latest_stories(t)
    else:
        report = round_reports[0]
        stories = [story(t, report)]
    board, live = report.board, report.live
    numbers = [each.number for each in t.rounds if not each.stage and each.closing]
    prospects = _prospects(stored) if round is None else {}
    noted = {min(t.round, stories[0].report.round.number) if stories else t.round, t.round_at_hand}
    if round is not None:
        noted = {round}
    titles = prospects.get("titles", {})
    placed = by_place(t, board) if t.seats else []
    accounts = [(member.name, each) for each in placed for member in t.players[each.player].all_members]
    return dict(
        round=round,
        closed=round in numbers,
        numbers=numbers,
        changed=stored.log[-1].at,
        standings=[
            _Row(
                each,
                t.players[each.player],
                standing_note(t, each, board),
                live_figure(live, each.player) if live and each.status == "alive" else "",
                titles.get(each.player),
            )
            for each in placed
        ],
        by_name=sorted(accounts, key=lambda each: alphabetical(each[0])),
        entered=t.listed_as("entered"),
        waiting=t.listed_as("waiting"),
        champion=t.name_of(board.verdict.leaders[0]) if board.verdict.outcome == "winner" else None,
        verdict=verdict_sentence(t, board.verdict),
        verdict_clause=verdict_clause(board.verdict),
        news=_news(t, stories),
        live_key=live_key(live) if live else "",
        notes=[(each, t.round_notes[each]) for each in sorted(noted) if each in t.round_notes],
        count=[(t.name_of(player), words) for player, words in final_count(t, board)],
        rounds=[_round_card(t, each) for each in reversed(round_reports)],
        ledger_key=ledger.LEDGER_KEY,
        rulings=public_record(t),
        **prospects,
    )


def _news(t: Tournament, stories: list[Story]) -> dict[str, str]:
    """Give each story's text by its title, without the verdict, which has a place of its own on the page."""
    news = {}
    for each in stories:
        verdict = verdict_sentence(t, each.report.board.verdict)
        text = " ".join(sentence for sentence in each.sentences if sentence != verdict)
        if text:
            news[each.title] = text
    return news


def _prospects(stored: StoredTournament) -> dict[str, Any]:
    t, odds = stored.t, shown(stored)
    in_danger_first = sorted(needs(t), key=lambda need: need.fate == "safe")
    context: dict[str, Any] = {
        "needs": [need for need in in_danger_first if t.board.is_in(need.player)],
        "odds_due": odds.due,
        "odds_chart": len(odds.history) > 1,
    }
    found = odds.prospects
    if found:
        advice = [advice_sentence(t, each) for each in found.advice]
        context |= {"odds": odds_sheet(t, found.odds), "odds_note": odds_note(found.odds), "advice": advice}
        context["titles"] = {each.player: each.win for each in found.odds.players}
    return context


def _log(stored: StoredTournament) -> dict[str, Any]:
    return {"entries": entries(stored.log)[::-1]}


def _rules(stored: StoredTournament) -> dict[str, Any]:
    listed = {clauses.PUBLISHED_HEADING: clauses.PUBLISHED, clauses.RULINGS_HEADING: clauses.RULINGS}
    return {"articles": rulebook(stored.t), "clauses": listed}


def _draws(stored: StoredTournament) -> dict[str, Any]:
    return {
        "chapters": worked.chapters(stored.t, stored.log),
        "provenance": worked.provenance(stored.t, stored.log),
        "how_to_check": worked.HOW_TO_CHECK,
    }


# What each page shows, by the name of its route and its template.
PAGES: dict[str, Callable[..., dict[str, Any]]] = {
    "tournament": _tournament,
    "player": player_context,
    "log": _log,
    "rules": _rules,
    "draws": _draws,
}


def _page(stored: StoredTournament, name: str, **parts: Any) -> HttpResponse:
    context = PAGES[name](stored, **parts)
    html = page_html(stored, name, context)
    return AwaitingOdds(html) if context.get("odds_due") else HttpResponse(html)


@public
def tournament(stored: StoredTournament, round: int | None = None) -> HttpResponse:
    return _page(stored, "tournament", round=round)


@public
def player(stored: StoredTournament, player: int) -> HttpResponse:
    return _page(stored, "player", player=player)


@public
def log(stored: StoredTournament) -> HttpResponse:
    return _page(stored, "log")


@public
def rules(stored: StoredTournament) -> HttpResponse:
    return _page(stored, "rules")


@public
def draws(stored: StoredTournament) -> HttpResponse:
    return _page(stored, "draws")


@public
def export(stored: StoredTournament) -> HttpResponse:
    return download(exports.export(stored), "application/json", f"{stored.slug}.json")


@public
def table(stored: StoredTournament, name: str) -> HttpResponse:
    return download(write_csv(SHEETS[name](stored.t)), "text/csv; charset=utf-8", f"{stored.slug}-{name}.csv")


def download(data: bytes, kind: str, name: str) -> HttpResponse:
    return HttpResponse(data, kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
