"""Who meets whom, on which map, under which label.

A *meeting* is some players who must play. It becomes a *match* when it gets a *label*, such as R2-B1, and its games.
A round can be drawn more than once, after an undo or a correction. A label is never given to other players, and the
same players get their old label back, so that their games on the site still count.
"""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from middleground.engine.decisions import drawing
from middleground.engine.model.draws import split
from middleground.engine.model.game import Match, MatchKind
from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import borders
from middleground.engine.model.tournament import Tournament

TIEBREAK_GAMES = 3  # R11

_LETTERS = {"border": "B", "middle": "M", "bombardment": "X", "tiebreak": "T"}


class Meeting(NamedTuple):
    players: tuple[PlayerId, ...]
    map: str | None = None  # None is the 1v1 map, or a draw from the pool


def round_matches(t: Tournament, round: int) -> list[Match]:
    """F3 to F6: a set on each border, the middle games, and the bombardments whose targets are named."""
    middles = []
    for number, group in enumerate(split(drawing.middle_groups(t, round).order, t.rules.group_size), 1):
        middles.append(Meeting(group, drawing.middle_map(t, round, number, len(group)).order[0]))
    aimed = [(holder, target.player) for holder, target in t.board.targets.items() if target.player is not None]
    return [
        *label(t, "border", _one_v_one(borders(t.rules, t.board.ring)), round),
        *label(t, "middle", middles, round),
        *bombardments(t, round, aimed),
    ]


def bombardments(t: Tournament, round: int, aimed: Iterable[tuple[PlayerId, PlayerId]]) -> list[Match]:
    return label(t, "bombardment", _one_v_one(aimed), round)


def tiebreak_matches(t: Tournament, stage: int) -> list[Match]:
    """F14, R11: a set for two, one game for as many as it seats, heats for more. R7: or the games to play again."""
    verdict = t.board.verdict
    if len(verdict.leaders) == 2 and not verdict.replays:
        return label(t, "tiebreak", _one_v_one([verdict.leaders]), t.round, stage, TIEBREAK_GAMES)
    groups = verdict.replays or [verdict.leaders]
    if drawing.needs_heats(t.rules, verdict):
        groups = split(drawing.heats(t, stage).order, t.rules.heat_size)
    return label(t, "tiebreak", _one_v_one(groups), t.round, stage)


def label(
    t: Tournament, kind: MatchKind, meetings: Sequence[Meeting], round: int, stage: int = 0, games: int = 1
) -> list[Match]:
    """Make matches of meetings. One that was drawn before gets its old label, and so its old games."""
    if kind == "border":
        games = t.rules.games_per_border
    prefix = f"R{round}-{_LETTERS[kind]}"
    known = [match for match in t.remembered.matches if match.round == round and match.kind == kind]
    known.sort(key=lambda match: int(match.label.removeprefix(prefix)))
    last_serial = len({match.label for match in known})
    old_labels: dict[object, list[str]] = {}
    for match in known:
        if match.stage == stage and len(match.games) == games:
            old_labels.setdefault(_identity(kind, match.players), []).append(match.label)
    matches: dict[str, Match] = {}
    for players, map in meetings:
        old = old_labels.get(_identity(kind, players), []) + _remade_without(t, kind, round, stage, players)
        free = [each for each in old if each not in matches]
        begun = [each for each in free if each in t.suspended.games and t.suspended.games[each].begun]
        if begun:  # before another label that the same players once had
            name = begun[0]
        elif free:
            name = free[0]
        else:
            last_serial += 1
            name = f"{prefix}{last_serial}"
        ids = _game_ids(name, kind, games)
        maps = () if map else _from_pool(t, round, name, games)
        first_map = maps[0] if maps else (map or t.rules.one_v_one_map)
        matches[name] = Match(name, round, stage, kind, players, first_map, ids, maps)
    return list(matches.values())


def _game_ids(label: str, kind: MatchKind, games: int) -> tuple[str, ...]:
    """A single game has its match's label. A border's are numbered, even if there is only one."""
    if games == 1 and kind != "border":
        return (label,)
    return tuple(f"{label}-{game}" for game in range(1, games + 1))


def _identity(kind: MatchKind, players: tuple[PlayerId, ...]) -> object:
    """What makes two meetings the same: their players, and for a bombardment also which is the holder."""
    return players if kind == "bombardment" else frozenset(players)


def _remade_without(t: Tournament, kind: MatchKind, round: int, stage: int, group: tuple[PlayerId, ...]) -> list[str]:
    """The suspended games that still serve a group, since those whom it has lost were left out of them anyway."""
    return [
        game.id
        for game in t.suspended.games.values()
        if game.absent
        and (game.match.kind, game.match.round, game.match.stage) == (kind, round, stage)
        and set(game.players) <= set(group) <= set(game.match.players)
    ]


def _one_v_one(sides: Iterable[tuple[PlayerId, ...]]) -> list[Meeting]:
    return [Meeting(players) for players in sides]


def _from_pool(t: Tournament, round: int, label: str, games: int) -> tuple[str, ...]:
    """R21: the pool is put in an order for each match. Its games take the maps in turn, and begin again at the end."""
    return tuple(islice(cycle(drawing.pool_maps(t, round, label).order), games))
