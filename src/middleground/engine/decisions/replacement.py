"""Giving a newcomer a whole player's seat (R15), or one member's place in a team (R20)."""

from collections.abc import Collection
from dataclasses import replace

from middleground.engine.decisions import admission, pairing, signup, teams
from middleground.engine.decisions.dropouts import forfeit_for_dropouts
from middleground.engine.decisions.seating import draw_name
from middleground.engine.errors import AgainstRules, Conflict
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import Withdraw
from middleground.engine.model.events import Events, MemberReplaced, Replaced
from middleground.engine.model.game import Game, Match
from middleground.engine.model.player import Entrant, Member, Player, PlayerId
from middleground.engine.model.progress import can_replace_players
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_reason, name_key


def replace_player(t: Tournament, name: str, entrant: Entrant, waiver: str | None = None) -> Events:
    """Give a newcomer the seat of a player who has played no game of round 1 (R15). `waiver` excuses them from F1."""
    player = t.player(name)
    _check_replaceable(t, player)
    known = signup.already_listed(t, entrant)
    if known and known.listing == "entered":
        raise Conflict(f"{known.name} is already entered, so can't be the newcomer.")
    decision = Decision(t)
    newcomer = signup.enrol(decision, entrant, waiver)
    matches = _matches_for(decision.t, player.id, newcomer.id)
    decision.add(Replaced(player.id, newcomer.id, draw_name(t, newcomer), matches))
    forfeit_for_dropouts(decision)
    return decision.events


def _check_replaceable(t: Tournament, player: Player) -> None:
    if player.listing != "entered" or (t.seats and not t.board.is_in(player.id)):
        raise AgainstRules(f"{player.name} has no seat to give up.")
    if not can_replace_players(t):
        raise AgainstRules(
            "A player can be replaced only in round 1 (R15). Later they drop out.", Withdraw(player.name)
        )
    for game in t.games.values():
        if player.id in game.players and _took_part(player.id, game):
            raise AgainstRules(f"{game.id} has a result, so it is too late to replace {player.name} (R15).")


def _took_part(player: PlayerId, game: Game) -> bool:
    """Whether a game has a result, other than a void, a drop-out's forfeit or the player's own as a 1v1 no-show."""
    if not game.result or game.result.how in ("void", "dropout"):
        return False
    no_show = game.result.how == "forfeit" and game.winner != player and not game.match.is_group
    return not no_show


def _matches_for(t: Tournament, player: PlayerId, newcomer: PlayerId) -> tuple[Match, ...]:
    """The player's matches of round 1, with the newcomer in their seat.

    They get new labels, since one is never used again for other players. Only a middle that began without the player
    keeps its label (R14).
    """
    if not t.current:
        return ()
    borders, middles = [], []
    for match in t.current.matches:
        if player not in match.players:
            continue
        players = tuple(newcomer if each == player else each for each in match.players)
        if not match.is_group:
            borders.append(pairing.Meeting(players))
        elif _began_without(player, t.games[match.label]):
            middles.append(replace(match, players=players))
        else:
            middles += pairing.label(t, "middle", [pairing.Meeting(players, match.map)], round=1)
    return (*pairing.label(t, "border", borders, round=1), *middles)


def _began_without(player: PlayerId, game: Game) -> bool:
    is_void = game.result is not None and game.winner is None
    return game.begun and player in game.absent and not is_void


def replace_member(
    t: Tournament, name: str, entrant: Entrant, waiver: str | None = None, not_begun: Collection[str] = ()
) -> Events:
    """Give a member's place in a team to a newcomer, for the games not yet begun (R20).

    A game has begun if it has a result or a site number. `not_begun` are the ids of any that are still waiting there.
    """
    old = t.member(name)
    team = t.players[old.player]
    if len(team.members) == 1:
        raise AgainstRules(f"{team.name} plays alone, so there is no team to join (R20).")
    if old not in team.members:
        raise Conflict(f"{old.name} has already been replaced in {team.name}.")
    if not team.is_listed or t.phase == "finished":
        raise AgainstRules(f"{team.name} has no games to come, so its members stay as they were.")
    new = signup.new_member(t.rules, entrant)
    number = _number_in_team(t, team, new.name)
    reason = clean_reason(waiver) if waiver else None
    decision = Decision(t, MemberReplaced(team.id, old.number, number, new, reason, _games_kept(t, old, not_begun)))
    admission.require_eligible(t.rules, [decision.t.players[team.id].member(number)])
    teams.require_unique_name(decision.t, team.id)
    admission.admit_if_mended(decision, team.id)
    return decision.events


def _number_in_team(t: Tournament, team: Player, name: str) -> int:
    """The next number for a newcomer, or the old one for a member who comes back. Anyone else's name is refused."""
    other = t.now_called(name)
    if other and other.id == team.id:
        for former in team.former_members:
            if name_key(former.name) == name_key(name):
                return former.number
        raise Conflict(f"{name} is already in {team.name}, or is its name.")
    if other and (other.is_listed or other.id in t.remembered.seated_as):
        raise AgainstRules(f"{name} has been in {other.name}, so can't join another team (R20).")
    return 1 + max(each.number for each in team.all_members)


def _games_kept(t: Tournament, old: Member, not_begun: Collection[str]) -> tuple[str, ...]:
    """The ids of the games that have begun with this member in them."""
    seat = t.players[old.player].members.index(old)
    ids = []
    for game in (*t.games.values(), *t.suspended.games.values()):
        has_begun = game.result is not None or (game.begun and game.id not in not_begun)
        kept_by_another = any(kept.player == old.player and kept.seat == seat for kept in game.former_members)
        if old.player in game.players and has_begun and not kept_by_another:
            ids.append(game.id)
    return tuple(sorted(ids))
