"""What the organiser is asked about the site games that weren't placed, and what is proposed for each.

The proposal follows the order of the site's numbers (R16): an earlier round first, and then the first set, the second
set and the bombardment. A game for which that leaves no place is proposed to be ignored.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from middleground.conquerclub.matching.faults import has_wrong_map
from middleground.conquerclub.matching.findings import Finding, Question
from middleground.conquerclub.matching.readings import Unplaced
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.conquerclub.matching.unlinked import DrawnMatch, UnlinkedGame, never_played, was_played
from middleground.engine.model.commands import Bombard, Command, Ignore, Link, Placing, Remake
from middleground.engine.model.game import Game
from middleground.engine.model.progress import silent_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, quoted

_MOST_MATCHES_OFFERED = 4
# The others are settled one at a time: a stray may be a game that is yet to be called for.
_WITH_A_PROPOSAL = ("doubt", "extra", "early")


def findings_for(t: Tournament, snapshot: Snapshot, unplaced: Sequence[Unplaced]) -> list[Finding]:
    unbegun = {site.number for site in snapshot.games if site.state == "waiting"} | snapshot.missing
    in_order = sorted(unplaced, key=lambda each: each.unlinked.number)
    proposals = _proposals(t, in_order, unbegun)
    return [_finding(t, each, proposals[each.unlinked.number], unbegun) for each in in_order]


def _proposals(t: Tournament, unplaced: Sequence[Unplaced], unbegun: set[int]) -> dict[int, Placing]:
    taken: set[str] = set()
    rivals = Counter(frozenset(each.likely) for each in unplaced)  # the games still to come that have these readings
    proposals = {}
    for each in unplaced:
        unlinked, likely = each.unlinked, [drawn for drawn in each.likely if drawn.called_for]
        if each.kind == "early" and unlinked.label.round == t.first_round > 1:
            likely = each.possible  # whoever takes over in mid-round opens that round here after its games began
        free, replaceable = [], []
        for drawn in likely:
            free += [game for game in drawn.unnumbered if game.id not in taken]
            replaceable += [game for game in _replaceable(drawn, unbegun) if game.id not in taken]
        wanted = [game for game in free if _was_surely_made(t, game, unlinked)]
        has_spare = rivals[frozenset(each.likely)] > len(wanted)
        rivals[frozenset(each.likely)] -= 1
        games = free if has_spare else wanted
        if not games and unlinked.site.state != "waiting":  # it was made again, because the first never began
            games = replaceable
        if games:
            game = min((one for one in games if one.match == games[0].match), key=lambda one: _misfit(one, unlinked))
            taken.add(game.id)
            proposals[unlinked.number] = Placing(unlinked.number, game.match.label, game.number)
        else:
            proposals[unlinked.number] = Placing(unlinked.number, None)
    return proposals


def _was_surely_made(t: Tournament, game: Game, unlinked: UnlinkedGame) -> bool:
    """Whether a game of ours must be on the site. One that was forfeited, or never needed, may not have been made."""
    if t.round_of(game.match).closing:
        return was_played(game) and unlinked.winner == game.winner
    return not never_played(game)


def _replaceable(drawn: DrawnMatch, unbegun: set[int]) -> list[Game]:
    return [game for game in drawn.games if drawn.is_open and game.number in unbegun and not game.result]


def _finding(t: Tournament, unplaced: Unplaced, proposal: Placing, unbegun: set[int]) -> Finding:
    unlinked, number = unplaced.unlinked, unplaced.unlinked.number
    matches = [drawn for drawn in dict.fromkeys([*unplaced.likely, *unplaced.possible]) if drawn.called_for]
    matches.sort(key=lambda drawn: (drawn.match.label != proposal.match, not drawn.is_open, -drawn.match.round))
    matches = [drawn for drawn in matches if drawn.is_open or drawn.unnumbered][:_MOST_MATCHES_OFFERED]
    remedies: dict[Placing, Command] = {}
    for drawn in matches:
        if drawn.unnumbered:
            game = min(drawn.unnumbered, key=lambda game: _misfit(game, unlinked))
            remedies[Placing(number, drawn.match.label)] = Link(game.id, number)
        running = [game for game in drawn.games if drawn.is_open and game.number and not game.result]
        for game in running if unplaced.kind == "extra" else _replaceable(drawn, unbegun):
            remedies[Placing(number, drawn.match.label, game.number)] = Remake(game.id, reason=replaced_by(number))
    remedies[Placing(number, None)] = Ignore((number,))
    choices = sorted(remedies, key=lambda placing: placing != proposal)

    message = f"Site game {number} ({_described(unlinked)}) {unplaced.why}, so it isn't counted."
    could_be = [remedy.game for remedy in remedies.values() if isinstance(remedy, Link)]
    if could_be:
        message += f" It could be {join_words(could_be, 'or')}."
    aims = _aims(t, unlinked) if unplaced.kind == "stray" else []
    if aims:
        message += " If it is a bombardment, name its target and sync again."
    question = None
    if unplaced.kind in _WITH_A_PROPOSAL:
        beside = []
        for drawn in matches:
            if drawn.is_open and unplaced.kind != "early":
                beside += [game.number for game in drawn.games if game.number]
        question = Question(proposal, tuple(choices), tuple(beside))
    of_ours = unplaced.likely[0].games[-1].id if unplaced.kind == "extra" else None
    commands = (*aims, *(remedies[placing] for placing in choices))
    return Finding(unplaced.kind, message, of_ours, number, commands, _cause(unplaced, aims), question=question)


def replaced_by(number: int) -> str:
    return f"replaced by game {number}"


def _cause(unplaced: Unplaced, aims: list[Bombard]) -> str:
    if unplaced.kind == "early":
        return unplaced.why
    if unplaced.kind == "stray":
        return "" if aims else "on the site are not games that have been called for"
    if unplaced.kind == "outsider":
        return ""
    return f"{_between(unplaced.unlinked)}: a game {unplaced.why}, so it isn't counted."


def _aims(t: Tournament, unlinked: UnlinkedGame) -> list[Bombard]:
    """The targets that would explain a stray game, as a bombardment made before its target was entered here."""
    if len(unlinked.players) != 2 or not all(map(t.board.is_in, unlinked.players)):
        return []
    holders = [holder for holder in silent_holders(t) if holder in unlinked.players]
    return [Bombard(t.name_of(holder), t.name_of(min(unlinked.players - {holder}))) for holder in holders]


class _Misfit(NamedTuple):
    """A sort key: how ill one of a match's games suits a site game."""

    wrong_map: bool
    by_result: int  # 0: the site game bears out its result. 1: it has no result. 2: it has another


def _misfit(game: Game, unlinked: UnlinkedGame) -> _Misfit:
    wrong_map = has_wrong_map(game, unlinked.site)
    if not game.result:
        return _Misfit(wrong_map, 1)
    borne_out = was_played(game) and game.winner == unlinked.winner
    return _Misfit(wrong_map, 0 if borne_out else 2)


def _described(unlinked: UnlinkedGame) -> str:
    label = f"labelled {quoted(unlinked.typed)}" if unlinked.typed else "with no label"
    return f"{_between(unlinked)}, {label}"


def _between(unlinked: UnlinkedGame) -> str:
    names = sorted(unlinked.site.names, key=name_key)
    if len(names) == 2:
        return " v ".join(names)
    return join_words(names, most=3) or "no players yet"
