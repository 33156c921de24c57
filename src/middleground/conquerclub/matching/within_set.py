"""Which game of a set each of its site games is. A result entered by hand must never be counted a second time.

A set's games have the same players, so only their maps and winners tell them apart. The site games are first grouped
by map. In each group, a result entered by hand takes a site game with the same winner, and the rest pair off in order.
A site game is *held*, which is left unlinked for now, if linking it might count a result twice.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from middleground.conquerclub.matching.faults import has_wrong_map
from middleground.conquerclub.matching.unlinked import DrawnMatch, UnlinkedGame, never_played, was_played
from middleground.engine.decisions.scores import can_swap
from middleground.engine.model.game import Game


class Link(NamedTuple):
    game: Game
    site_game: UnlinkedGame


class PerhapsEntered(NamedTuple):
    """A result entered by hand, and a game on another map whose site game has the same winner."""

    entered: Game
    game: Game
    site_game: UnlinkedGame


@dataclass
class SetLinks:
    linked: list[Link] = field(default_factory=list)
    # A result entered by hand that no site game bears out, and the game held back for it.
    held: list[Link] = field(default_factory=list)
    perhaps_entered: list[PerhapsEntered] = field(default_factory=list)
    extra: list[UnlinkedGame] = field(default_factory=list)


@dataclass
class MapGroup:
    """A set's unnumbered games on one map, and as many site games for them, or fewer."""

    games: list[Game] = field(default_factory=list)
    site_games: list[UnlinkedGame] = field(default_factory=list)

    @property
    def has_room(self) -> bool:
        return len(self.site_games) < len(self.games)


class Grouped(NamedTuple):
    groups: list[MapGroup]
    left_over: list[UnlinkedGame]


def link_within_set(drawn: DrawnMatch, site_games: list[UnlinkedGame]) -> SetLinks:
    groups, extra = group_by_map(drawn, site_games)
    links = SetLinks(extra=extra)
    for group in groups:
        _link(links, list(group.games), sorted(group.site_games, key=lambda one: one.number))
    _hold_wins_perhaps_entered(links, drawn)
    return links


def group_by_map(drawn: DrawnMatch, site_games: list[UnlinkedGame]) -> Grouped:
    """Each site game goes to the games with its map (R21), or else to any that lack one."""
    groups: dict[str, MapGroup] = {}
    for game in drawn.unnumbered:
        groups.setdefault(game.map, MapGroup()).games.append(game)
    maps_differ = len({game.map for game in drawn.games}) > 1
    left = sorted(site_games, key=lambda one: (_gives_way(drawn, one), one.number))
    for by_map in (maps_differ, False):
        for one in list(left):
            vacant = [game for game in drawn.unnumbered if groups[game.map].has_room]
            suited = [game for game in vacant if not (by_map and has_wrong_map(game, one.site))]
            if suited:
                game = min(suited, key=lambda game: (game.id != _own_game(one), never_played(game)))
                groups[game.map].site_games.append(one)
                left.remove(one)
    return Grouped(list(groups.values()), left)


def _link(links: SetLinks, unnumbered: list[Game], left: list[UnlinkedGame]) -> None:
    def take(game: Game, unlinked: UnlinkedGame | None) -> None:
        if unlinked:
            links.linked.append(Link(game, unlinked))
            unnumbered.remove(game)
            left.remove(unlinked)

    for game in list(unnumbered):
        take(game, next((one for one in left if _own_game(one) == game.id), None))
    for game in [game for game in unnumbered if was_played(game)]:
        take(game, next((one for one in left if one.winner == game.winner), None))

    by_hand = [game for game in unnumbered if was_played(game)]
    finished = [one for one in left if one.site.state == "finished"]
    if by_hand and len(by_hand) < len(unnumbered) and len(finished) < len(unnumbered):
        # Any game still running could turn out to be the one that was entered.
        links.held = list(map(Link, by_hand, finished))
        open = [game for game in unnumbered if not game.result]
        links.linked += map(Link, open, finished[len(by_hand) :])
        return

    # A forfeited or void game may never have been made, so it takes a site game only if one is to spare.
    unplayed = [game for game in unnumbered if never_played(game)]
    for game in unplayed[max(0, len(unnumbered) - len(left)) :]:
        take(game, next((one for one in left if one.site.state == "waiting"), None))
    spared = [game for game in unplayed if game in unnumbered][: len(unnumbered) - len(left)]
    links.linked += map(Link, [game for game in unnumbered if game not in spared], left)


def _hold_wins_perhaps_entered(links: SetLinks, drawn: DrawnMatch) -> None:
    """A win may have been entered for the wrong map. Both games stay unlinked, so that the next sync looks again."""
    for entered in (game for game in drawn.unnumbered if was_played(game) and not can_swap(game)):
        if any(game == entered and one.winner == entered.winner for game, one in links.linked):
            continue
        for game, one in links.linked:
            if not game.result and game.map != entered.map and one.winner == entered.winner:
                links.perhaps_entered.append(PerhapsEntered(entered, game, one))
                links.linked = [link for link in links.linked if link.game not in (entered, game)]
                break


def _own_game(unlinked: UnlinkedGame) -> str | None:
    """The id of the game that a site game was linked to before a sync was undone, or that its label names."""
    return unlinked.was or unlinked.label.game


def _gives_way(drawn: DrawnMatch, unlinked: UnlinkedGame) -> bool:
    """Whether a site game gives way to a later one: it has other players, or is amiss and hasn't begun."""
    amiss = unlinked.misseated or not unlinked.all_sides_ours or bool(drawn.wrong_settings(unlinked))
    return not drawn.fits(unlinked) or (unlinked.site.state == "waiting" and amiss)
