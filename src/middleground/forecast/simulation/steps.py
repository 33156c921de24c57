"""The rules once more, for a whole batch of tournaments at a time. Tests hold them to the engine's."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from middleground.engine.decisions.pairing import TIEBREAK_GAMES
from middleground.engine.model.rules import Rules
from middleground.forecast.simulation.draws import Draws
from middleground.forecast.simulation.seats import (
    Mask,
    Numbers,
    count,
    first_seat,
    from_ahead,
    last_seat,
    ones,
    or_nobody,
    times_named,
)


@dataclass(frozen=True, slots=True)
class Rings:
    """A batch of tournaments between rounds. One that is over has an empty ring."""

    land: Numbers
    alive: Mask
    holders: Numbers  # rows of seat numbers


@dataclass(frozen=True, slots=True)
class Results:
    """The games of one round."""

    swing: Numbers  # sets won less sets lost
    targets: Numbers  # a row of seat numbers for each bombardment
    hit: Mask
    middle: Numbers  # a row of seat numbers for each middle game


class Bombardments(NamedTuple):
    targets: Numbers
    hit: Mask


class Settled(NamedTuple):
    after: Rings
    leaders: Mask  # only in the tournaments that end with this round


def play_games(rules: Rules, rings: Rings, draws: Draws) -> Results:
    targets, hit = bombard(rings.holders, rings.alive, draws)
    return Results(fight_borders(rules, rings, draws), targets, hit, fight_middles(rules, rings, draws))


def with_borders(rules: Rules, rings: Rings) -> Mask:
    """Who fights a border this round (R2). Whoever has no neighbour has none."""
    seated = rings.alive if rules.landless_holder == "stays" else rings.land > 0
    return seated & (count(seated) > 1)


def fight_borders(rules: Rules, rings: Rings, draws: Draws) -> Numbers:
    """F3, F10: everyone plays the player behind them, and so is played by the one ahead."""
    fighting = with_borders(rules, rings)
    won_behind = ones(draws.beats_behind(fighting, rules.games_per_border))
    lost_ahead = from_ahead(won_behind, 1, fighting)
    return (won_behind - lost_ahead) * 2 * ones(fighting)


def bombard(holders: Numbers, alive: Mask, draws: Draws) -> Bombardments:
    """Each holder's target, and whether it is hit (F5)."""
    targets = draws.targets(holders, alive)
    return Bombardments(targets, draws.beats("bombardments", holders, targets))


def groups_of(entrants: Mask, seats: int) -> Numbers:
    """F11, R4: as few groups as the seats allow."""
    return -(-count(entrants) // seats)  # rounded up, with no sum that could overflow the narrow integers


def fight_middles(rules: Rules, rings: Rings, draws: Draws) -> Numbers:
    """The winner of each middle game (F4)."""
    return draws.group_winners(rings.alive, groups_of(rings.alive, rules.group_size))


def land_after_games(rings: Rings, results: Results) -> Numbers:
    """R1, F12: start + sets won − sets lost − hits taken, not below 0."""
    hits = times_named(or_nobody(results.targets, results.hit), len(rings.land))
    return _not_below_0(rings.land + results.swing - hits)


def after_loss(rules: Rules, land: Numbers, holds: Mask) -> Numbers:
    """Territories after the end-of-round loss (F7)."""
    loss = land.dtype.type(rules.attrition)
    return _not_below_0(land - (ones(~holds) * loss if rules.middle_spares_attrition else loss))


def settle(rules: Rules, rings: Rings, results: Results, final: bool, returning: Numbers | None) -> Settled:
    """The survivors, and the leaders of each tournament that ends here. `returning` is land given by a ruling."""
    holds = times_named(results.middle, len(rings.land)) > 0
    before_loss = land_after_games(rings, results)
    land = after_loss(rules, before_loss, holds)
    if returning is not None:
        land += returning
    alive = (land > 0) | holds  # F7, F8
    survivors = count(alive)
    ends = rings.alive.any(axis=0) & ((survivors <= 1) | final)  # F13
    after = Rings(land, alive, results.middle)
    if not ends.any():
        return Settled(after, np.zeros_like(alive))
    # R3: the middle counts as one. F15, R10: with no survivor, the count is from just before the loss.
    counts = land + ones(holds) + (before_loss + 1) * ones(rings.alive & (survivors == 0))
    return Settled(after, (counts == counts.max(axis=0)) & ends)


def clear_finished(rings: Rings, going: Mask) -> Rings:
    return Rings(rings.land * ones(going), rings.alive & going, or_nobody(rings.holders, going))


def break_ties(tied: Mask, draws: Draws, heat_size: int) -> Numbers:
    """F14, R11: games of up to `heat_size` while more than two are tied, and then a set. The champion's seat."""
    stage = 0
    several = count(tied) > 2
    while several.any():
        stage += 1
        playing = tied & several
        winners = draws.at(f"heat {stage}").group_winners(playing, groups_of(playing, heat_size))
        tied = (tied & ~several) | (times_named(winners, len(tied)) > 0)
        several = count(tied) > 2
    first, last = first_seat(tied)[None], last_seat(tied)[None]
    first_wins = draws.at("tie-break").beats("set", first, last, TIEBREAK_GAMES)
    champion: Numbers = (last + (first - last) * ones(first_wins))[0]
    return champion


def _not_below_0(land: Numbers) -> Numbers:
    return land * ones(land > 0)
