"""A tournament while events are being applied to it."""

from dataclasses import replace
from typing import Any

from middleground.engine.game import Game, Match
from middleground.engine.player import PlayerId
from middleground.engine.tournament import Tournament


class Draft:
    """The large tables are copied once and then changed in place, which keeps a replay linear."""

    def __init__(self, t: Tournament) -> None:
        self.players = dict(t.players)
        self.games = dict(t.games)
        self.numbers = dict(t.numbers)
        self.shelved = dict(t.shelf.games)
        self.seated_as = dict(t.past.seated_as)
        self.past_matches = set(t.past.matches)
        self.past_results = set(t.past.results)
        self.t = replace(
            t,
            players=self.players,
            games=self.games,
            numbers=self.numbers,
            shelf=replace(t.shelf, games=self.shelved),
            past=replace(t.past, seated_as=self.seated_as, matches=self.past_matches, results=self.past_results),
        )

    def set(self, **changes: Any) -> None:
        self.t = replace(self.t, **changes)

    def set_board(self, **changes: Any) -> None:
        self.set(board=replace(self.t.board, **changes))

    def set_shelf(self, **changes: Any) -> None:
        self.set(shelf=replace(self.t.shelf, **changes))

    def set_round(self, **changes: Any) -> None:
        self.set(rounds=(*self.t.rounds[:-1], replace(self.t.rounds[-1], **changes)))

    def set_player(self, player: PlayerId, **changes: Any) -> None:
        self.players[player] = replace(self.players[player], **changes)

    def set_game(self, id: str, **changes: Any) -> None:
        self.games[id] = replace(self.games[id], **changes)

    def add_games(self, match: Match) -> None:
        """A game that a correction shelved comes back as it was."""
        for id in match.games:
            if shelved := self.shelved.pop(id, None):
                absent = tuple(player for player in shelved.absent if player in match.players)
                self.games[id] = replace(shelved, match=match, absent=absent)
            else:
                self.games[id] = Game(id, match, match.map)

    def drop_games(self, match: Match) -> None:
        for id in match.games:
            self.unlink(id)
            del self.games[id]

    def unlink(self, id: str) -> None:
        if (number := self.games[id].number) is not None:
            del self.numbers[number]
            self.set_game(id, number=None, site_map=None)
