"""Numbering a round's games from pasted text, when the site's API is down."""

from dataclasses import replace

from middleground.app.stored import now
from middleground.conquerclub.matching.numbering import Numbering, by_order, by_players
from middleground.conquerclub.matching.unlinked import was_played
from middleground.engine.model.tournament import Tournament
from middleground.present.site.cards import creation_order
from middleground.readers.finder import read_numbers


def numbering(t: Tournament, text: str) -> Numbering:
    pasted = read_numbers(text.encode(errors="replace"))
    if pasted.games and t.rounds:
        return by_players(t, pasted.games, now())
    t.require("playing")
    # A game that was played before it had a number here was made in its turn all the same.
    unplayed = {id: replace(game, result=None) for id, game in t.games.items() if was_played(game) and not game.number}
    in_order = creation_order(replace(t, games={**t.games, **unplayed}))
    return by_order(t, [t.games[game.id] for game in in_order], pasted.numbers)
