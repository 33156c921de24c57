"""Moving the wins of a set that was entered as a score to the games that the site shows them in."""

from middleground.conquerclub.matching.seats import Accounts, winning_player
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.decisions.scores import can_swap, swap
from middleground.engine.history.apply import Decision


def place_scores(decision: Decision, known: Accounts, snapshot: Snapshot) -> None:
    """Swap results within each such set, until they agree with the site as far as the score allows.

    A win on the site is then new, or a disagreement, only if the score had no such win to spare.
    """
    t = decision.t
    on_site = {t.numbers.get(site.number): winning_player(t, known, site) for site in snapshot.games}
    scored = (game.match for game in t.games.values() if game.result and game.result.source == "score")
    for match in dict.fromkeys(scored):
        ids = [id for id in match.games if can_swap(t.games[id]) and t.games[id].number not in t.accepted]
        for id in ids:
            ours = {each: decision.t.games[each].winner for each in ids}
            winner = on_site.get(id)
            spare = [each for each in ids if ours[each] == winner and on_site.get(each) != winner]
            if winner not in (None, ours[id]) and spare:
                decision.add(*swap(decision.t, id, spare[0]))
