"""Previews of commands that rest on what the site showed, each saying how old that knowledge is."""

from collections.abc import Sequence
from datetime import timedelta

from middleground.conquerclub.api.records import SiteGame, SitePlayer
from middleground.conquerclub.matching.findings import Finding
from middleground.engine.model.commands import Bombard, GoTo
from middleground.engine.model.events import Checked, Events, Ignored, Linked, Recorded, Remade, Renamed
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural
from middleground.present.agenda.deadlines import SilentHolder
from middleground.present.sheet import Hint, Preview, Sheet
from middleground.present.site.causes import Cause
from middleground.present.views.clock import duration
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
    """Preview a forfeit or a void, warning of each game that the site showed as begun. None if nothing changes."""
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
    """Preview a drawn or waived bombardment. The target is not shown, or declining it would be a way to choose."""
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
            deadline = f"{'past' if each.overdue else 'still within'} their time"
            lines.append(f"They have had {duration(each.waited)} to name one, which is {deadline}.")
    return Preview(title, lines, title, instead=age, warnings=warnings)


def result_preview(after: Tournament, game: Game, findings: Sequence[Finding]) -> Preview | None:
    """Warn of a result that would settle a finding, or give a game to a drop-out. Any other needs no preview."""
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


def sync_preview(after: Tournament, summary: str, events: Events, causes: Sequence[Cause]) -> Preview:
    renames = tuple(event for event in events if isinstance(event, Renamed))
    lines = ["Compare a few of these with the site.", *tell(after, renames)] if events else []
    lines += [f"To settle afterwards: {cause.title}" for cause in causes]
    return Preview(f"A sync would record {summary}", lines, "Record this", games_touched(after, events))


def settle_preview(after: Tournament, count: int, events: Events) -> Preview:
    others = tuple(event for event in events if not isinstance(event, Linked | Recorded | Checked))
    title = f"Settle {plural(count, 'site game')}"
    return Preview(title, tell(after, others), title, games_touched(after, events))


def games_touched(after: Tournament, events: Events) -> Sheet | None:
    """The games that these events number or decide, with their players, to compare with the site."""
    ids = dict.fromkeys(event.game for event in events if isinstance(event, Linked | Recorded))
    rows = []
    for id in ids:
        game = after.games[id]
        result = result_words(after, game.result) if game.result else ""
        rows.append((str(game.number), game.id, versus(after, game), game.site_map or game.map, result))
    return Sheet(("Site game", "Game", "Players", "Map", "Result"), rows) if rows else None


def ignored_warning(before: Tournament, events: Events) -> str | None:
    linked = [event.number for event in events if isinstance(event, Ignored) and event.number in before.numbers]
    if not linked:
        return None
    games = join_words((f"{number} was {before.numbers[number]}" for number in linked), most=6)
    return f"Warning: site game {games}. That link is gone, so a game with no result is to be created again."


def rename_warnings(
    before: Tournament, renamed: Renamed, on_site: Sequence[SitePlayer], results: Sequence[Recorded]
) -> list[str]:
    if renamed.member is None:
        return []
    old = before.players[renamed.player].member(renamed.member).name
    warnings = []
    if results:
        games = join_words((event.game for event in results), most=6)
        warnings.append(f"Games that {renamed.name} played will count as {old}’s. The next sync records {games}.")
    if name_key(old) != name_key(renamed.name) and any(name_key(each.name) == name_key(old) for each in on_site):
        warnings.append(f"When it was last asked, the site had an account called {old}, so this may be somebody else.")
    return warnings
