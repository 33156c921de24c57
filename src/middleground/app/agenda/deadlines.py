"""The commands about a player's time to join: a second invitation, more time, and the forfeit (R14, R23)."""

from middleground.app.agenda.checklist import states
from middleground.app.site.last_sync import Report, last_report
from middleground.app.stored import StoredTournament, now
from middleground.engine.decisions import deadlines, results
from middleground.engine.errors import WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Events
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.present.agenda.joining import invite_at
from middleground.present.agenda.waiting import Wait


def invite_again(stored: StoredTournament, name: str) -> Events:
    """Record a second invitation to a player's games.

    Where only some invitations have run out it is to those, since one that still stands can't have been sent again.
    """
    run_out = set()
    for wait in _waits_of(stored.t, last_report(stored), name):
        at = invite_at(wait)
        if at and at <= now():
            run_out.add(wait.game)
    games = _games_to_join(stored, name)
    return deadlines.invite_again(stored.t, name, [id for id in games if id in run_out] or games)


def extend(stored: StoredTournament, name: str, hours: int) -> Events:
    return deadlines.extend(stored.t, name, hours, _games_to_join(stored, stored.t.player(name).name))


def _games_to_join(stored: StoredTournament, name: str) -> list[str]:
    """Those that the last sync saw a player or one member missing from, and those of theirs that it hasn't seen."""
    t, report = stored.t, last_report(stored)
    player = t.player(name)
    missing_from = {wait.game for wait in _waits_of(t, report, name)}
    state = states(stored, report)
    own = [game.id for game in needed_games(t) if player.id in game.players]
    created = [id for id in own if id in missing_from or state[id] in ("ticked", "numbered")]
    # An organiser who neither ticks nor syncs has games on the site that aren't known here.
    return created or [id for id in own if state[id] == "uncreated" and report.at is None]


def _waits_of(t: Tournament, report: Report, name: str) -> list[Wait]:
    player = t.player(name)
    member = player.member_called(name)
    waits: list[Wait] = []
    for each in report.waiting.unjoined:
        if each.player == player.id and (member is None or member.name == each.name):
            waits += each.games
    return waits


def forfeit_unjoined(stored: StoredTournament, name: str) -> Events:
    """Settle each game that the player has left unjoined past the deadline (R14).

    It is forfeited, remade without them, or void if the opponent hasn't joined either (R7).
    """
    t, player = stored.t, stored.t.player(name)
    decision = Decision(t)
    for id, waits in _overdue_games(stored, player.id).items():
        game = t.games[id]
        no_shows = [each for each in game.players if each in waits]
        if game.match.is_group:
            decision.add(*results.remake(decision.t, id, "not joined in time", t.names(no_shows)))
        elif len(no_shows) == 2:
            decision.add(*results.void(decision.t, id, "neither player joined in time"))
        else:
            decision.add(*results.record(decision.t, id, t.name_of(game.match.opponent(player.id)), forfeit=True))
    if not decision.events:
        raise WrongPhase(f"{player.name} has no game that is overdue to be joined.", GoTo("sync"))
    return decision.events


def not_invited_again(stored: StoredTournament, name: str) -> str | None:
    """A warning, for a forfeit that the agenda would not have proposed."""
    t = stored.t
    for waits in _overdue_games(stored, t.player(name).id).values():
        for player, wait in waits.items():
            if wait.invited_again is None:
                return f"{t.name_of(player)} has had no second invitation, which is due before a forfeit (R23)."
    return None


def _overdue_games(stored: StoredTournament, player: PlayerId) -> dict[str, dict[PlayerId, Wait]]:
    """The player's games in which everyone who is missing has run out of time, each with who that is."""
    missing: dict[str, dict[PlayerId, Wait]] = {game.id: {} for game in needed_games(stored.t)}
    still_has_time = set()
    for member in last_report(stored).waiting.unjoined:
        for wait in member.games:
            missing[wait.game][member.player] = wait
            if not wait.overdue:
                still_has_time.add(wait.game)
    return {id: waits for id, waits in missing.items() if player in waits and id not in still_has_time}
