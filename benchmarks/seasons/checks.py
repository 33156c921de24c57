"""What is true of a season, worked out from the site and the pasted text, and never from the agenda."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta

from benchmarks.seasons.world import World
from middleground.engine.model.game import Match
from middleground.engine.model.progress import choosing_holders, needed_games
from middleground.engine.model.tournament import Tournament

_PLAYER = re.compile(r"\[player](.*?)\[/player]")


def held_up(t: Tournament, world: World, closed_at: datetime) -> str:
    """What only the organiser can do for the round to go on. Empty if it waits for players alone."""
    if t.phase == "finished":
        return ""
    if not t.current:
        return "no round is open"
    undecided = [match for match in t.current.matches if not _is_decided(t, world, match)]
    for match in undecided:
        for id in match.games:
            if t.games[id].result:
                continue
            if id not in world.numbers:
                return f"{id} is not on the site"
            for name in world.empty_seats(id):
                return f"{name} has no invitation to {id}"
    holders = t.names(choosing_holders(t))
    for name in holders:
        if (t.round, name) not in world.answers:
            return f"{name} has not been asked for a target"
        if world.now > closed_at + timedelta(hours=t.rules.target_hours):
            return f"{name}'s time to name a target is up"
    return "" if undecided or holders else "the round can be closed"


def _is_decided(t: Tournament, world: World, match: Match) -> bool:
    wins: Counter[str] = Counter()
    left = 0
    for game in (t.games[id] for id in match.games):
        if game.winner is not None:
            wins[t.name_of(game.winner)] += 1
        elif game.result is None and world.winner(game.id):
            wins[world.winner(game.id)] += 1
        elif game.result is None:
            left += 1
    most, second, *_ = [*sorted(wins.values(), reverse=True), 0, 0]
    return left == 0 or most > second + left


def wrong_in_thread(t: Tournament, thread: Mapping[str, str]) -> str:
    """How the first post or the last reply misstates who is in, or whom they play. Empty if neither does."""
    for spot in ("first", "reply"):
        wrong = _wrong_in(t, thread.get(spot, ""))
        if wrong:
            return f"the {spot} post is wrong about {wrong}"
    return ""


def _wrong_in(t: Tournament, post: str) -> str:
    lines = post.split("\n")
    if t.winner is not None:
        is_last = f"won by {t.name_of(t.winner)}" in post or "the final result" in lines[0]
        return "" if is_last else "who won"
    if t.board.verdict.outcome == "continue":
        ring = next((line for line in lines if "↔" in line), "")
        if set(_PLAYER.findall(ring)) != set(t.names(t.board.contenders)):
            return "who is in"
    for game in needed_games(t):
        line = next((line for line in lines if line.startswith(f"{game.match.label}: ")), "")
        playing = [player for player in game.players if not t.board.has_withdrawn(player)]
        if set(_PLAYER.findall(line)) != set(t.names(playing)):
            return f"who plays {game.match.label}"
    return ""
