"""The words that differ when a seat holds a team."""

from middleground.engine.model.player import Player
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.present.sheet import Cell, Sheet

# The longest name, in characters, that suits a table on a phone, a thread's title and a sentence.
IN_TABLE, IN_TITLE, IN_SENTENCE = 24, 32, 45


def noun(rules: Rules) -> str:
    return "team" if rules.team_size > 1 else "player"


def duel(rules: Rules) -> str:
    """A game of two sides: `1v1`, or `2v2` for pairs."""
    return f"{rules.team_size}v{rules.team_size}"


def verb(rules: Rules, stem: str) -> str:
    """`Ann leads`, and `Ann & Bo lead`."""
    return stem if rules.team_size > 1 else f"{stem}s"


def short_name(player: Player, longest: int) -> str:
    """Give a player's name. A team that is called by its members is `Ann & co.` if the whole would be too long."""
    if len(player.name) <= longest or player.has_own_name or len(player.members) == 1:
        return player.name
    return f"{player.members[0].name} & co."


def in_short(t: Tournament, sentence: str) -> str:
    """Put teams' short names in place of their whole ones in a sentence."""
    if t.rules.team_size == 1:
        return sentence
    for player in t.seats:
        sentence = sentence.replace(t.name_of(player), short_name(t.players[player], IN_SENTENCE))
    return sentence.replace("& co..", "& co.")


def for_teams(t: Tournament, sheet: Sheet) -> Sheet:
    """A table with a column of players, with its heading and names fitted to teams."""
    short: dict[Cell, Cell] = {t.name_of(player): short_name(t.players[player], IN_TABLE) for player in t.seats}
    headings = [noun(t.rules).capitalize() if heading == "Player" else heading for heading in sheet.headings]
    rows = []
    for row in sheet.rows:
        rows.append([short.get(cell, cell) for cell in row])
    return Sheet(headings, rows)
