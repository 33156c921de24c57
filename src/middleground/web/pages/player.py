"""What a page about one player shows, public or private."""

from typing import Any, NamedTuple

from middleground.app.odds import odds_now_or_soon
from middleground.app.stored import StoredTournament
from middleground.engine.errors import NotFound
from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import neighbours
from middleground.engine.model.tournament import Tournament
from middleground.forecast.exact.needs import needs
from middleground.present.agenda.deadlines import waiting_holders
from middleground.present.views.chances import advice_sentence, advice_sheet, odds_note
from middleground.present.views.clock import date_and_zone
from middleground.present.views.explain import explain
from middleground.present.views.games import sections
from middleground.present.views.status import by_place, standing_note


class _Neighbour(NamedTuple):
    player: PlayerId
    land: int
    dropped_out: bool  # they keep their seat until the round closes (R8)


def player_context(stored: StoredTournament, player: PlayerId) -> dict[str, Any]:
    t = stored.t
    if player not in t.seats:
        raise NotFound("No such player has a seat in this tournament.")
    standing = next(each for each in by_place(t) if each.player == player)
    holders = waiting_holders(t, stored.log, stored.log[-1].at)
    deadline = next((each.deadline for each in holders if each.player == player), None)
    playing = standing.status == "alive" and t.phase != "finished"
    return {
        "standing": standing,
        "team": t.players[player],
        "target_deadline": date_and_zone(deadline) if deadline else "",
        "note": standing_note(t, standing),
        "chapters": explain(t, player),
        "neighbours": _neighbours(t, player) if playing else [],
        "sections": sections(t, t.current, player) if t.current else [],
        **(_prospects(stored, player) if playing else {}),
    }


def _neighbours(t: Tournament, player: PlayerId) -> list[_Neighbour]:
    board = t.board
    beside = neighbours(t.rules, board.ring, player)
    return [_Neighbour(each, board.ring[each], board.has_withdrawn(each)) for each in beside]


def _prospects(stored: StoredTournament, player: PlayerId) -> dict[str, Any]:
    t, odds = stored.t, odds_now_or_soon(stored)
    context: dict[str, Any] = {
        "need": next((each for each in needs(t) if each.player == player), None),
        "odds_due": odds.due,
    }
    found = odds.prospects
    if found:
        context |= {
            "chance": next(each for each in found.odds.players if each.player == player),
            "odds_note": odds_note(found.odds),
        }
        for advice in found.advice:
            if advice.holder == player:
                context |= {"advice": advice_sentence(t, advice), "advice_sheet": advice_sheet(t, advice)}
    return context
