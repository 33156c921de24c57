"""Games and times, as players speak of them."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from middleground.engine.model.game import Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def match_name(t: Tournament, match: Match) -> str:
    """Such as "the second middle game", "Ann’s bombardment of Bo" or "Ann v Bo"."""
    if match.holder is not None:
        return f"{t.name_of(match.holder)}’s bombardment of {t.name_of(match.opponent(match.holder))}"
    if not match.is_group:
        return " v ".join(t.names(match.players))
    noun = "middle game" if match.kind == "middle" else "tie-break game"
    of_its_kind = t.round_of(match).matches_of(match.kind)
    place = [each.label for each in of_its_kind].index(match.label)
    if len(of_its_kind) == 1:
        return f"the {noun}"
    return f"the {_ORDINALS[place]} {noun}" if place < len(_ORDINALS) else f"{noun} {place + 1}"


def own_games(t: Tournament, player: PlayerId, ids: Iterable[str]) -> str:
    """Such as "the middle game and 3 games against zorq"."""
    groups = []
    against: Counter[PlayerId] = Counter()
    for game in (t.games[id] for id in ids):
        if game.match.is_group:
            groups.append(match_name(t, game.match))
        else:
            against[game.match.opponent(player)] += 1
    sets = [f"{plural(count, 'game')} against {t.name_of(opponent)}" for opponent, count in against.items()]
    return join_words(groups + sets)


def capitalised(text: str) -> str:
    """For a phrase of ours. A player's name keeps its own spelling."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "middle game", "tie-break game")) else text


def day(at: datetime) -> str:
    return f"{at:%A} {at.day} {at:%B}"
