"""A tournament while events are being applied to it."""

from dataclasses import replace
from typing import Any

from middleground.engine.model.game import Game, Match, games_for, without
from middleground.engine.model.player import Member, PlayerId, joined
from middleground.engine.model.tournament import Tournament


class WorkingCopy:
    """A tournament that events change in place. `t` is the tournament so far.

    The large tables are copied once, at the start, and `t` shares them. Copying them for each event would make a replay
    quadratic.
    """

    def __init__(self, t: Tournament) -> None:
        self.players = dict(t.players)
        self.games = dict(t.games)
        self.numbers = dict(t.numbers)
        self.suspended_games = dict(t.suspended.games)
        self.seated_as = dict(t.remembered.seated_as)
        self.remembered_matches = set(t.remembered.matches)
        self.remembered_results = set(t.remembered.results)
        self.t = replace(
            t,
            players=self.players,
            games=self.games,
            numbers=self.numbers,
            suspended=replace(t.suspended, games=self.suspended_games),
            remembered=replace(
                t.remembered, seated_as=self.seated_as, matches=self.remembered_matches, results=self.remembered_results
            ),
        )

    def set(self, **changes: Any) -> None:
        self.t = replace(self.t, **changes)

    def set_board(self, **changes: Any) -> None:
        self.set(board=replace(self.t.board, **changes))

    def set_suspended(self, **changes: Any) -> None:
        self.set(suspended=replace(self.t.suspended, **changes))

    def set_round(self, **changes: Any) -> None:
        self.set(rounds=(*self.t.rounds[:-1], replace(self.t.rounds[-1], **changes)))

    def set_player(self, player: PlayerId, **changes: Any) -> None:
        self.players[player] = replace(self.players[player], **changes)

    def set_member(self, player: PlayerId, number: int, **changes: Any) -> None:
        def changed(members: tuple[Member, ...]) -> tuple[Member, ...]:
            return tuple(replace(each, **changes) if each.number == number else each for each in members)

        team = self.players[player]
        self.set_members(player, changed(team.members), changed(team.former_members))

    def set_members(self, player: PlayerId, members: tuple[Member, ...], former: tuple[Member, ...]) -> None:
        """A team with no name of its own follows its members' names (R18)."""
        team = self.players[player]
        self.set_player(player, members=members, former_members=former)
        if not team.has_own_name:
            self.set_name(player, joined(member.name for member in members))

    def set_name(self, player: PlayerId, name: str) -> None:
        team = self.players[player]
        if name != team.name:
            self.set_player(player, name=name, former_names=(*team.former_names, team.name))

    def games_with(self, id: str) -> dict[str, Game]:
        """The table that has this game: the suspended ones, or the others."""
        return self.games if id in self.games else self.suspended_games

    def set_game(self, id: str, **changes: Any) -> None:
        self.games[id] = replace(self.games[id], **changes)

    def add_games(self, match: Match) -> None:
        """A game that a correction suspended comes back as it was."""
        for game in games_for(match, self.t.rules):
            suspended = self.suspended_games.pop(game.id, None)
            if suspended:
                absent = suspended.absent if self.t.suspended.by_format_1 else without(match.players, suspended.players)
                game = replace(suspended, match=match, players=without(match.players, absent))
            self.games[game.id] = game

    def drop_games(self, match: Match) -> None:
        for id in match.games:
            self.unlink(id)
            del self.games[id]

    def unlink(self, id: str) -> None:
        """Take the site number off a game, suspended or not."""
        games = self.games_with(id)
        number = games[id].number
        if number is not None:
            del self.numbers[number]
            games[id] = replace(games[id], number=None, site_map=None)
        if not games[id].result:  # it has not begun after all, so it is for the present members (R20)
            games[id] = replace(games[id], former_members=())
