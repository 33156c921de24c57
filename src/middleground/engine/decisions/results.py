"""Recording what happened to a game: its site number, its winner, a void, a remake."""

from collections.abc import Iterable, Mapping

from middleground.engine.errors import AgainstRules, BadInput, Conflict, NotFound, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import BLANK, Correct, Link, RecordResult, Unlink
from middleground.engine.model.events import Accepted, Events, Excused, Ignored, Linked, Recorded, Remade, Unlinked
from middleground.engine.model.game import MAX_NUMBER, Game, Result, Source
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_TITLE, clean, clean_reason, join_words, name_key, quoted

_HOW = {"played": "in play", "forfeit": "by forfeit", "dropout": "by a drop-out", "walkover": "as the only player left"}

MAX_FAULT = 1000  # characters: it may name a dozen outsiders


def record(
    t: Tournament,
    game: str | int,
    winner: str,
    forfeit: bool = False,
    number: int | None = None,
    source: Source = "hand",
) -> Events:
    """Give a game to its winner, and attach its site `number` if given.

    The same result again changes nothing. One that differs in its winner, or in being a forfeit, is refused.
    """
    found = find_game(t, game)
    result = Result(player_of(t, found, winner), "forfeit" if forfeit else "played", source)
    linked = () if number is None else link(t, found.id, number)
    return linked + _give(t, found, result, found.number if number is None else number)


def void(t: Tournament, game: str | int, reason: str) -> Events:
    """End a game with no winner, as when neither player joined it (R7)."""
    found = find_game(t, game)
    return _give(t, found, Result(None, "void", reason=clean_reason(reason)), found.number)


def link(t: Tournament, game: str | int, number: int, site_map: str | None = None) -> Events:
    """Attach a site game's number to one of ours, with the map that the site picked if that is known."""
    found = find_game(t, game)
    _check_number(number)
    if number in t.retired:
        raise Conflict(f"Site game {number} was retired for good when its game was remade.")
    if t.numbers.get(number, found.id) != found.id:
        move = Link(found.id, number, move=True) if found.number is None else Unlink(found.id)
        raise Conflict(f"The site number {number} already belongs to {t.numbers[number]}.", move)
    if found.number not in (None, number):
        raise Conflict(f"{found.id} already has the site number {found.number}.", Unlink(found.id))
    site_map = clean(site_map, "map name", MAX_TITLE) if site_map else found.site_map
    return () if (number, site_map) == (found.number, found.site_map) else (Linked(found.id, number, site_map),)


def link_all(t: Tournament, numbers: Mapping[str, int]) -> Events:
    """Attach each of these site numbers, which are by game id."""
    events: Events = ()
    for game, number in numbers.items():
        events += link(t, game, number)
    return events


def unlink(t: Tournament, game: str | int) -> Events:
    """Take a wrong site number off a game, and free it for another.

    A suspended game can't be corrected, so a result that it got from that site game goes with the number.
    """
    t.require("ready", "playing", "finished")
    found = t.game(game, or_suspended=True)
    if found.number is None:
        raise WrongPhase(f"{found.id} has no site number.")
    _refuse_if_it_gave_a_result(t, found.number)
    return (Unlinked(found.id, found.number),)


def remake(t: Tournament, game: str | int, reason: str, without: Iterable[str] = ()) -> Events:
    """Put a game back on the checklist, and retire its site number for good.

    A middle or tie-break game of several is remade `without` the named no-shows, and without drop-outs (R14).
    """
    found = find_game(t, game)
    if found.result:
        raise Conflict(f"{found.id} has a result. Clear it first.", Correct(found.id, clear=True, reason=BLANK))
    if t.round_of(found.match).closing:
        raise WrongPhase(f"{found.id} no longer matters: its round is closed.")
    no_shows = {player_of(t, found, name) for name in without}
    if no_shows and not found.match.is_group:
        raise AgainstRules("A no-show forfeits a 1v1 game (R14).", RecordResult(found.id, BLANK, forfeit=True))
    absent = tuple(player for player in found.players if player in no_shows or t.board.has_withdrawn(player))
    if found.number is None and not absent:
        raise WrongPhase(f"{found.id} has no site game to retire: it is still on the checklist.")
    decision = Decision(t, Remade(found.id, clean_reason(reason), absent))
    left = decision.t.games[found.id].players
    if len(left) < 2:
        result = Result(left[0], "walkover") if left else Result(None, "void", reason="no player was left")
        decision.add(Recorded(found.id, result, None))
    return decision.events


def accept(t: Tournament, number: int) -> Events:
    """Keep a game as we have it, whatever the site shows of it."""
    find_game(t, number)
    return () if number in t.accepted else (Accepted(number),)


def excuse(t: Tournament, fault: str, number: int | None = None) -> Events:
    """Let one site game count in spite of a fault, or with no `number`, every game that has that fault."""
    t.require("ready", "playing", "finished")
    if number is not None:
        find_game(t, number)
    fault = clean(fault, "fault", MAX_FAULT)
    return () if (fault, number) in t.excused else (Excused(fault, number),)


def excused_on_every_game(t: Tournament) -> list[str]:
    return sorted(fault for fault, number in t.excused if number is None)


def stop_excusing(t: Tournament, fault: str) -> Events:
    """A setting's name is enough: "fog" for "fog: no"."""
    always = excused_on_every_game(t)
    meant = [each for each in always if name_key(fault) in (name_key(each), name_key(each.partition(":")[0]))]
    if not meant:
        accepted = f"These are: {join_words(map(quoted, always))}." if always else "No fault is."
        raise NotFound(f"{quoted(fault)} is not accepted on every game. {accepted}")
    return tuple(Excused(each, None, taken_back=True) for each in meant)


def ignore(t: Tournament, number: int) -> Events:
    """A site game that is no part of the tournament. If it was attached to a game, that goes back on the checklist."""
    t.require("ready", "playing", "finished")
    _check_number(number)
    if number in t.ignored:
        return ()
    _refuse_if_it_gave_a_result(t, number)
    return (Ignored(number),)


def _refuse_if_it_gave_a_result(t: Tournament, number: int) -> None:
    game = t.games.get(t.numbers.get(number, ""))
    if game and game.result and game.result.source == "site":
        raise Conflict(
            f"The result of {game.id} came from site game {number}. Clear it first.",
            Correct(game.id, clear=True, reason=BLANK),
        )


def find_game(t: Tournament, reference: str | int) -> Game:
    if not t.games:
        t.require("playing")
    return t.game(reference)


def player_of(t: Tournament, game: Game, name: str) -> PlayerId:
    player = t.player(name)
    if player.id not in game.players:
        raise AgainstRules(f"{player.name} is not in {game.id}: its players are {join_words(t.names(game.players))}.")
    return player.id


def _give(t: Tournament, game: Game, result: Result, number: int | None) -> Events:
    if not game.result:
        return (Recorded(game.id, result, number),)
    if (game.winner, game.result.how) != (result.winner, result.how):
        raise Conflict(
            f"{game.id} {_as_it_stands(t, game.result)}. To change that, correct it.", _correction(t, game, result)
        )
    if result.how == "void" and result.reason != game.result.reason:
        raise Conflict(
            f"{game.id} is already void, for another reason. To change the reason, correct it: clear the result first.",
            Correct(game.id, clear=True, reason=BLANK),
        )
    return ()


def _as_it_stands(t: Tournament, result: Result) -> str:
    if result.winner is None:
        return "is already void"
    return f"was already won by {t.name_of(result.winner)}, {_HOW[result.how]}"


def _correction(t: Tournament, game: Game, result: Result) -> Correct:
    """The command that would give the game this result."""
    if result.winner is None:
        return Correct(game.id, void=True, reason=result.reason or BLANK)
    return Correct(game.id, t.name_of(result.winner), forfeit=result.how == "forfeit", reason=BLANK)


def _check_number(number: int) -> None:
    if not 1 <= number <= MAX_NUMBER:
        raise BadInput(f"A site game number is from 1 to {MAX_NUMBER:,}.")
