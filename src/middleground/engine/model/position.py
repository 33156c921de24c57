"""A position written down by name: where a hand-run tournament stands, or a case begins."""

from dataclasses import dataclass

from middleground.engine.errors import AgainstRules
from middleground.engine.model.draws import group_sizes
from middleground.engine.model.player import MAX_JOINED_NAME
from middleground.engine.model.rules import MAX_PLAYERS, MAX_ROUND, MAX_TERRITORIES, Rules
from middleground.engine.text import MAX_NAME, clean, name_key, plural, quoted

MAX_HELD = MAX_PLAYERS * MAX_TERRITORIES


@dataclass(frozen=True, slots=True)
class Position:
    """Where a tournament stands between rounds: each name with its territories in seat order, and the holders."""

    round: int  # the next to open
    ring: tuple[tuple[str, int], ...]
    holders: tuple[str, ...] = ()
    members: tuple[tuple[str, tuple[str, ...]], ...] = ()  # of each team whose name doesn't list them
    seated_as: tuple[tuple[str, str], ...] = ()  # for each renamed player, the name that the draws use

    def seat_of(self, name: str) -> int:
        for seat, (seated, _) in enumerate(self.ring):
            if name_key(seated) == name_key(name):
                return seat
        raise AgainstRules(f"{quoted(name)} is not in the ring.")

    def check(self, rules: Rules) -> None:
        """Refuse a position that these rules could not have led to (R17)."""
        limit = rules.round_limit or MAX_ROUND
        if not 1 <= self.round <= limit:
            raise AgainstRules(f"The round must be from 1 to {limit}, not {self.round} (R17).")
        if not 2 <= len(self.ring) <= rules.max_players:
            raise AgainstRules(f"The ring must have 2 to {rules.max_players} players, not {len(self.ring)} (R17).")
        if self.round == 1 and self.holders:
            raise AgainstRules("Nobody holds the middle in round 1 (R17).")
        if len(self.holders) > len(group_sizes(rules.max_players, rules.group_size)):
            raise AgainstRules(f"No round has as many as {plural(len(self.holders), 'holder')}.")
        holders = {self.seat_of(name) for name in self.holders}
        if len(holders) < len(self.holders):
            raise AgainstRules("A holder is named twice.")
        for seat, (given, land) in enumerate(self.ring):
            name = seat_name(rules, given)
            if self.seat_of(name) != seat:
                raise AgainstRules(f"{name} is in the ring twice.")
            if not 0 <= land <= MAX_HELD:
                raise AgainstRules(f"{name} can't have {land} territories.")
            if not land and seat not in holders:
                raise AgainstRules(f"{name} has no territory and doesn't hold the middle (R17).")


def seat_name(rules: Rules, text: str) -> str:
    """A name in the ring. A team that is called by its members may have a longer one than any account."""
    return clean(text, "name", MAX_NAME if rules.team_size == 1 else MAX_JOINED_NAME)
