"""What each player needs from the round being played. Exact, and without NumPy.

It takes every open game to get a winner, named targets to stand, and nobody else to drop out.
"""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.game import Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.forecast.exact.conditions import Condition, condition, in_words
from middleground.forecast.exact.extremes import Extremes
from middleground.forecast.outlook import in_play, open_set, outlook, still_in_heat

Survival = Literal["safe", "out", "depends"]
Title = Literal["clinched", "possible", "gone"]


@dataclass(frozen=True, slots=True)
class Need:
    player: PlayerId
    fate: Survival
    title: Title | None  # in the final round only
    text: str  # a sentence without its subject


def needs(t: Tournament) -> list[Need]:
    """What each player needs from the round being played or about to open, in seat order."""
    if t.phase in ("signup", "finished"):
        return []
    now = in_play(t)
    if not now.current:
        return _last_one_left(t, now)
    if now.current.stage:
        return _in_tiebreak(now)
    extremes = Extremes(outlook(now))
    return [_in_round(now, extremes, player) for player in now.board.ring]


def _to_stay_in(t: Tournament, extremes: Extremes, player: PlayerId) -> Condition | Survival:
    """The condition on which a player stays in, or "safe" or "out" where that is already certain."""
    # A ruling that returns a player leaves someone in the ring, so F15 can't apply.
    wipeout = not t.board.returning and extremes.can_keep_all_to(min(0, extremes.best[player]))
    if extremes.worst[player] >= 1 or (wipeout and extremes.worst[player] >= extremes.best_rival(player)):
        return "safe"
    if extremes.best[player] < 1 and not wipeout:
        return "out"
    return condition(player, extremes.players[player], t.rules.attrition, wipeout)


def _in_round(t: Tournament, extremes: Extremes, player: PlayerId) -> Need:
    if player not in extremes.players:
        return _dropped_out(t, player, extremes.outlook.final)
    needed = _to_stay_in(t, extremes, player)
    fate: Survival
    if isinstance(needed, Condition):
        fate = "depends"
        text = in_words(needed, t.name_of)
    else:
        fate = needed
        text = "is safe" if fate == "safe" else "is out when the round closes"
    if not extremes.outlook.final:
        return Need(player, fate, None, text)
    if extremes.worst[player] > extremes.best_rival(player):
        return Need(player, fate, "clinched", "has clinched the title")
    if extremes.worst[player] == extremes.best_rival(player):
        return Need(player, fate, "possible", "is sure of a tie-break for the title at least")
    if extremes.can_lead(player):
        return Need(player, fate, "possible", f"can still win the title, and {text}")
    return Need(player, fate, "gone", text if fate == "out" else f"can no longer win the title, but {text}")


def _dropped_out(t: Tournament, player: PlayerId, final: bool) -> Need:
    if player in t.board.returning:
        return Need(player, "safe", None, "returns by a ruling when the round closes")
    return Need(player, "out", "gone" if final else None, "has dropped out")


def _last_one_left(t: Tournament, finished: Tournament) -> list[Need]:
    """R9, R11: drop-outs have decided it, and only the close is missing."""
    final = bool(t.current and t.current.final and not t.current.stage)
    title: Title | None = "clinched" if final else None
    rivals = t.board.verdict.leaders or t.board.ring
    found = []
    for player in t.seats:
        if player == finished.winner:
            found.append(Need(player, "safe", title, "wins the title: their rivals have dropped out"))
        elif player in rivals:
            found.append(_dropped_out(t, player, final))
    return found


def _in_tiebreak(t: Tournament) -> list[Need]:
    playing: dict[PlayerId, Match] = {}
    for each in t.rounds[-1].matches:
        playing |= dict.fromkeys(each.players, each)
    tied = set(t.board.contenders)
    # With one match for all who are tied, coming through it is winning the title.
    deciding = any(tied <= set(match.players) for match in t.rounds[-1].matches)

    def need(player: PlayerId) -> Need:
        if player not in tied:
            return _dropped_out(t, player, final=False)
        if player not in playing:
            return _through(player, deciding)
        match = playing[player]
        return _in_heat(t, match, player, deciding) if match.is_group else _in_set(t, match, player)

    return [need(player) for player in t.board.verdict.leaders]


def _through(player: PlayerId, deciding: bool) -> Need:
    text = "has clinched the title" if deciding else "is through to the next stage of the tie-break"
    return Need(player, "safe", None, text)


def _in_heat(t: Tournament, heat: Match, player: PlayerId, deciding: bool) -> Need:
    left = still_in_heat(t, heat)
    if player not in left:
        return Need(player, "out", None, "is out of the tie-break")
    if len(left) == 1:
        return _through(player, deciding)
    game = "the tie-break game" if deciding else "their heat"
    again = " when it is played again" if t.games[heat.games[0]].result else ""
    return Need(player, "depends", None, f"must win {game}{again}")


def _in_set(t: Tournament, match: Match, player: PlayerId) -> Need:
    so_far = open_set(t, match)
    swings = so_far.swings(player)
    if swings == [1]:
        return _through(player, deciding=True)
    if swings == [-1]:
        return Need(player, "out", None, "is out of the tie-break")
    against = f"against {t.name_of(so_far.opponent(player))}"
    if swings == [0]:
        return Need(player, "depends", None, f"must win the set {against} when it is played again")
    lead = so_far.lead if player == so_far.first else -so_far.lead
    wins = min(so_far.open, (so_far.open - lead) // 2 + 1)
    games = "the last game" if so_far.open == 1 else f"{wins} of the {so_far.open} games left"
    if swings[-1] == 0:
        return Need(player, "depends", None, f"must win {games} {against} to have the set played again")
    return Need(player, "depends", None, f"takes the title by winning {games} {against}")
