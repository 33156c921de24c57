"""Previews of commands that rest on what the site showed, each saying how old that knowledge is."""

from collections.abc import Sequence
from datetime import timedelta

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.findings import Finding
from middleground.engine.model.commands import Bombard, GoTo
from middleground.engine.model.events import Checked, Events, Recorded, Remade
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.sheet import Hint, Preview
from middleground.present.views.clock import SilentHolder, duration
from middleground.present.views.games import result_words, versus
from middleground.present.views.narrative import tell


def sync_age(age: timedelta | None) -> Hint:
    if age is None:
        return Hint("The site has never been synced, so nothing is known of what has happened there.", GoTo("sync"))
    return Hint(f"The last sync was {duration(age)} ago. What has happened since is not known here.", GoTo("sync"))


def forfeit_preview(before: Tournament, after: Tournament, name: str, age: Hint) -> Preview:
    lines = []
    for id, was in before.games.items():
        game = after.games[id]
        if game.result != was.result:
            lines.append(f"{id}, {versus(before, was)}: {result_words(after, game.result)}.")
        elif game != was:
            lines.append(f"{id} is to be made again, without {join_words(after.names(game.absent))}.")
    title = f"{before.player(name).name} didn't join in time"
    return Preview(title, lines, f"Settle {plural(len(lines), 'game')} this way", instead=age)


def unplayed_preview(after: Tournament, events: Events, on_site: Sequence[SiteGame], age: Hint) -> Preview | None:
    """For a forfeit or a void. It warns of each game that the site showed as begun. None if nothing would change."""
    games = [after.games[event.game] for event in events if isinstance(event, Recorded)]
    if not games:
        return None
    states = {site.number: site.state for site in on_site}
    lines, warnings = [], []
    for game in games:
        lines.append(f"{game.id}, {versus(after, game)}: {result_words(after, game.result)}.")
        state = states.get(game.number or 0, "waiting")
        if state != "waiting":
            seen = "being played" if state == "active" else "finished"
            warnings.append(f"The last sync saw {game.id} {seen} on the site. Its result there would not count.")
    title = f"{'Void' if games[0].winner is None else 'Forfeit'} {plural(len(games), 'game')}"
    return Preview(title, lines, title, instead=age, warnings=warnings)


def remake_preview(before: Tournament, events: Events, on_site: Sequence[SiteGame], age: Hint) -> Preview:
    game = next(before.games[event.game] for event in events if isinstance(event, Remade))
    lines = tell(before, events)
    if game.number:
        lines.append(f"Site game {game.number} is retired for good: no result of it will count.")
    begun = any(site.number == game.number and site.state != "waiting" for site in on_site)
    warnings = [f"{game.id} has begun on the site. Such a game is not remade for a no-show (R14)."] if begun else []
    return Preview(f"Remake {game.id}", lines, f"Remake {game.id}", instead=age, warnings=warnings)


def imposed_target_preview(t: Tournament, command: Bombard, silent: Sequence[SilentHolder], age: Hint) -> Preview:
    """The drawn target is not shown, or declining it would be a way to choose."""
    holder = t.player(command.holder)
    if command.draw:
        title, lines = f"Draw {holder.name}'s target", ["The seed picks one of the other players."]
    else:
        title, lines = f"Waive {holder.name}'s bombardment", ["They bombard nobody this time."]
    named, warnings = t.board.targets.get(holder.id), []
    if named and named.player is not None:
        warnings.append(f"That takes the place of their target, {t.name_of(named.player)}.")
    for each in silent:
        if each.player == holder.id:
            deadline = (
                f"{'past' if each.overdue else 'still within'} the {plural(t.rules.target_hours, 'hour')} allowed"
            )
            lines.append(f"They have had {duration(each.waited)} to name one, which is {deadline}.")
    return Preview(title, lines, title, instead=age, warnings=warnings)


def result_preview(after: Tournament, game: Game, findings: Sequence[Finding]) -> Preview | None:
    """Only for a result that does more than it seems to."""
    warnings = [
        f"{finding.message} A result entered here settles that, and the game counts as it is."
        for finding in findings
        if finding.game == game.id and finding.number == game.number and finding.kind != "undone"
    ]
    if game.winner is not None and game.match.is_group and after.board.has_withdrawn(game.winner):
        follows = "it is played again among the others" if game.match.stage else "nobody holds this middle"
        warnings.append(f"{after.name_of(game.winner)} has dropped out. If they won, {follows} (R8).")
    if not warnings:
        return None
    return Preview(f"{game.id}: {result_words(after, game.result)}", [], "Record it", warnings=warnings)


def sync_preview(after: Tournament, summary: str, events: Events, findings: Sequence[Finding]) -> Preview:
    of_games = tuple(event for event in events if not isinstance(event, Checked))
    lines = ["Compare a few of these with the site.", *tell(after, of_games)] if events else []
    lines += [f"To settle afterwards: {finding.message}" for finding in findings]
    return Preview(f"A sync would record {summary}", lines, "Record this")
