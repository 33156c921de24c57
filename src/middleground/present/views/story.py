"""What happened in a round, in a few sentences."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from middleground.engine.model.board import Board, Closing, Round
from middleground.engine.model.game import Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score
from middleground.engine.model.settlement import LedgerLine, Settlement
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.views.stage import verdict_sentence
from middleground.present.views.status import live_count
from middleground.present.views.teams import in_short, verb

MOST_NAMED = 6
MOST_TOLD = 3  # bombardments, or players going out, that get a sentence each


def story(t: Tournament, round: Round) -> list[str]:
    """Who leads, who went out and how, the middle, the bombardments and who is on the brink; so far, if it is open."""
    if round.stage:
        verdict = verdict_sentence(t, board_after(t, round).verdict) if round.closing else ""
        return [verdict] if verdict else []
    told = _of_closed(t, round, round.closing) if round.closing else _of_open(t, round)
    in_full = verdict_sentence(t, board_after(t, round).verdict)
    return [sentence if sentence == in_full else in_short(t, sentence) for sentence in told if sentence]


def latest_news(t: Tournament) -> Round | None:
    """The round whose story is the news: the last one closed, until the open one has a count of its own."""
    closed = [round for round in t.rounds if round.closing]
    return closed[-1] if closed and not live_news(t) else t.current


def live_news(t: Tournament) -> Settlement | None:
    """The live count, once it is worth telling: when more than a drop-out has decided a match."""
    matches = t.current.matches if t.current else ()
    decided = [t.games[id] for match in matches if score(t, match).decided for id in match.games]
    return live_count(t) if any(game.result and game.result.how != "dropout" for game in decided) else None


def board_after(t: Tournament, round: Round) -> Board:
    """With the drop-outs and rulings that came before the next round opened."""
    later = (each.opening for each in t.rounds if (each.number, each.stage) > (round.number, round.stage))
    return next(later, t.board)


def _of_closed(t: Tournament, round: Round, closing: Closing) -> Iterator[str]:
    board = board_after(t, round)
    goes_on = board.verdict.outcome == "continue"
    yield _lead(t, board.ring, board.holders) if goes_on else verdict_sentence(t, board.verdict)
    yield from _exits(t, round, closing)
    yield _dropouts(t, round, board)
    yield _middle(t, closing.after.holders, closing.after.ring) or "Nobody holds the middle."
    yield from _bombardments(t, round, closing.ledger)
    brink = [player for player, land in board.ring.items() if 0 < land <= max(t.rules.attrition, 1)]
    if goes_on and brink:
        left = join_words(map(str, sorted({board.ring[player] for player in brink})), "or")
        yield f"{_are(t, brink)} on the brink, with only {left} left."


def _of_open(t: Tournament, round: Round) -> Iterator[str]:
    live = live_news(t)
    if live and (lead := _lead(t, dict(live.ring), live.holders)):
        yield f"As things stand, {lead}"
    yield _dropouts(t, round, t.board)
    if not live:
        return
    yield _middle(t, live.holders, {})
    yield from _bombardments(t, round, live.ledger)
    staying = {*dict(live.ring), *live.verdict.leaders}
    if brink := [player for player in t.board.contenders if player not in staying]:
        yield f"{_are(t, brink)} on the brink, and would be out if the round closed now."


def _lead(t: Tournament, ring: Mapping[PlayerId, int], holders: Collection[PlayerId]) -> str:
    """As in the standings, the middle counts as one."""
    counts = {player: land + (player in holders) for player, land in ring.items()}
    if not counts:
        return ""
    most, *lower = sorted(set(counts.values()), reverse=True)
    leaders = [player for player in counts if counts[player] == most]
    with_middle = any(leader in holders for leader in leaders)
    if len(leaders) > 1:
        count = f"{most}, the middle counting as one" if with_middle else plural(most, "territory")
        return f"{_named(t, leaders)} {'share the lead' if lower else 'are level'} on {count}."
    held = plural(ring[leaders[0]], "territory") + (" and the middle" if with_middle else "")
    chasers = [player for player in counts if lower and counts[player] == lower[0]]
    ahead = f", {most - lower[0]} ahead of {_named(t, chasers, MOST_TOLD)}" if chasers else ""
    return f"{_named(t, leaders)} {verb(t.rules, 'lead')} with {held}{ahead}."


def _exits(t: Tournament, round: Round, closing: Closing) -> Iterator[str]:
    board = closing.after
    out = [line for line in closing.ledger if not board.is_in(line.player) and not board.has_withdrawn(line.player)]
    by_cause: dict[str, list[PlayerId]] = {}
    for line in out:
        by_cause.setdefault(_cause(t, round, line, with_names=len(out) <= MOST_TOLD), []).append(line.player)
    for cause, players in by_cause.items():
        yield f"{_are(t, players)} out, {cause}."


def _cause(t: Tournament, round: Round, line: LedgerLine, with_names: bool) -> str:
    def victors(matches: list[Match]) -> str:
        own = (score(t, match).winner for match in matches if line.player in match.players)
        return _named(t, [winner for winner in own if winner is not None and winner != line.player])

    blows = []
    if line.lost > 1:
        blows.append("losing both borders")
    elif line.lost:
        blows.append(f"losing to {victors(round.matches_of('border'))}" if with_names else "losing a border")
    if line.destroyed:
        aimed = [match for match in round.matches_of("bombardment") if match.holder != line.player]
        blows.append(f"taking a hit from {victors(aimed)}" if with_names else "taking a hit")
    if blows:
        return f"after {join_words(blows)}"
    return "as the end-of-round loss took all they had" if line.loss else "with no territory and no middle"


def _dropouts(t: Tournament, round: Round, board: Board) -> str:
    gone = [player for player in round.opening.contenders if board.has_withdrawn(player)]
    return f"{_named(t, gone)} dropped out." if gone else ""


def _middle(t: Tournament, holders: Sequence[PlayerId], ring: Mapping[PlayerId, int]) -> str:
    if not holders:
        return ""
    took = f"{_named(t, holders)} took {'a middle each' if holders[1:] else 'the middle'}"
    if saved := [holder for holder in holders if ring.get(holder) == 0]:
        return f"{took}, which keeps {_named(t, saved) if len(saved) < len(holders) else 'them'} in with no territory."
    return f"{took}."


def _bombardments(t: Tournament, round: Round, ledger: Sequence[LedgerLine]) -> Iterator[str]:
    decided = [match for match in round.matches_of("bombardment") if score(t, match).decided]
    unspent = {line.player: line.destroyed for line in ledger}
    if len(decided) > MOST_TOLD:
        yield f"{len(decided)} bombardments destroyed {plural(sum(unspent.values()), 'territory')}."
        return
    for match in decided:
        holder, target = match.players
        result = t.games[match.games[0]].result
        assert result
        if result.winner is None:
            effect = "was void"
        elif result.winner != holder:
            effect = "missed"
        elif unspent[target]:
            unspent[target] -= 1
            effect = "destroyed a territory"
        else:
            effect = "hit, but found nothing left to destroy"
        manner = "" if result.how in ("played", "void") else ", by forfeit"
        by, of = _named(t, [holder]), _named(t, [target])
        whose = f"The bombardment of {of} by {by}" if t.rules.team_size > 1 else f"{by}'s bombardment of {of}"
        yield f"{whose} {effect}{manner}."


def _named(t: Tournament, players: Collection[PlayerId], most: int = MOST_NAMED) -> str:
    return join_words(t.names(players), most=most)


def _are(t: Tournament, players: Collection[PlayerId]) -> str:
    return f"{_named(t, players)} {'are' if len(t.members(players)) > 1 else 'is'}"
