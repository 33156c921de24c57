"""Commands that show the tournament and change nothing."""

from itertools import groupby
from typing import Annotated

import typer

from middleground import app
from middleground.cli.agenda import show_agenda
from middleground.cli.app import Json, command
from middleground.cli.command_lines import line_to_run
from middleground.cli.context import load
from middleground.cli.output import heading, hint_words, local_time, say, show_json, show_sheet
from middleground.conquerclub.matching.labels import site_label
from middleground.engine.model.commands import Remake
from middleground.engine.model.game import Game
from middleground.engine.model.progress import silent_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.corrections import pending_lines, set_aside_lines
from middleground.present.site.states import STATE_WORDS, GameState, GameStates, round_tally
from middleground.present.views import explain as explaining
from middleground.present.views import games as listing
from middleground.present.views.entrants import entrants_sheet, entry_words
from middleground.present.views.history import log_data
from middleground.present.views.narrative import entries
from middleground.present.views.stage import count_lines, stage, verdict_sentence
from middleground.present.views.status import by_place, standing_note, standings_sheet

PANEL = "Reading"


@command(PANEL, "status")
def status(json: Json = False) -> None:
    """Show the standings and the agenda."""
    from middleground.store.backup import make_up_daily_backup
    from middleground.store.database import connected

    stored = load()
    t = stored.t
    no_backup = make_up_daily_backup(connected(), stored.log[-1].at)
    if no_backup:
        say(f"Warning: {no_backup}")
    if json:
        show_json(app.agenda.tasks.status(stored))
        return
    heading(f"{t.name}: {stage(t)}")
    if t.players:
        show_sheet(standings_sheet(t) if t.seats else entrants_sheet(t))
    for line in filter(None, [verdict_sentence(t, t.board.verdict), *count_lines(t, t.board)]):
        print(line)
    for line in pending_lines(t):
        print(line)
    report = app.site.last_sync.last_report(stored)
    if t.current and not stored.practice:
        print(f"\nGames: {round_tally(t, app.agenda.checklist.states(stored, report))}.")
    print()
    show_agenda(app.agenda.tasks.tasks_of(stored, report))


@command(PANEL, "games --round 2")
def games(
    round: Annotated[int | None, typer.Option(metavar="N", help="An earlier round, with its tie-break.")] = None,
    json: Json = False,
) -> None:
    """Show the checklist for creating the round's games on the site."""
    stored = load()
    t = stored.t
    rounds = listing.rounds_numbered(t, round)
    states = app.agenda.checklist.states(stored)
    if json:
        show_json(listing.games_data(t, rounds, states))
        return
    if not rounds:
        say(f"No round has been opened. Next: {hint_words(app.agenda.tasks.tasks_of(stored)[0].hint)}")
        return
    if stored.practice:
        print("This is a practice, so there is nothing to create.")
    else:
        print(f"Tournament on the site: {t.site_name or t.name}")
    print(*(f"{kind}: {words}" for kind, words in listing.settings_lines(t)), sep="\n")
    for each in rounds:
        for section in listing.sections(t, each):
            heading(f"\n{section.heading} ({each.title})")
            for view in section.matches:
                _show_match_view(t, view, states)
    if t.current in rounds:
        for holder in silent_holders(t):
            print(f"\nNot listed yet: the bombardment by {t.name_of(holder)}, who has named no target.")
        for game, names in listing.games_with_dropouts(t):
            remake = Remake(game.id, reason="drop-out")
            print(f"\n{names} dropped out. Unless {game.id} has begun: {line_to_run(remake)}")
    for line in set_aside_lines(t):
        print(f"\n{line}")


def _show_match_view(t: Tournament, view: listing.MatchView, states: GameStates) -> None:
    seats, settings = t.accounts_of(view.to_seat), view.to_seat.settings
    facts = [plural(len(view.games), "game"), f"{len(seats)} players"]
    if settings.seats_each > 1:
        facts.append(f"{settings.armies} armies each")
    if not view.maps_differ:
        facts.append(f"map {view.to_seat.map}")
    print(f'Label "{site_label(t, view.match)}": {view.versus} ({", ".join(facts)})')
    if seats != list(view.players):
        sides = [", ".join(side) for side in listing.sides_of(t, view.to_seat)]
        print(f"    Invite {' | '.join(sides)}")

    def words(game: Game) -> str:
        own_map = f"map {game.map}  " if view.maps_differ else ""
        return own_map + _state_words(t, game, states[game.id])

    for shared_words, alike in groupby(view.games, words):
        print(f"    {', '.join(game.id for game in alike)}  {shared_words}")


def _state_words(t: Tournament, game: Game, state: GameState) -> str:
    number = f"#{game.number}  " if game.number else ""
    if game.result:
        return number + listing.result_words(t, game.result)
    return number + STATE_WORDS[state]


@command(PANEL, "explain zorq")
def explain(player: Annotated[str, typer.Argument(metavar="PLAYER")]) -> None:
    """Show every territory that a player has won and lost, with the game and the rule."""
    t = load().t
    found = t.player(player)
    if found.id not in t.seats:
        print(f"{found.name} has no seat: {entry_words(t, found)}.")
        return
    for chapter in explaining.explain(t, found.id):
        heading(chapter.title)
        for each in chapter.movements:
            played = ", ".join(f"{game.id} #{game.number}" if game.number else game.id for game in each.games)
            rule = f" ({each.rule})" if each.rule else ""
            print(f"{each.signed:>4}  {each.text}{rule}" + (f" [{played}]" if played else ""))
    standing = next(each for each in by_place(t) if each.player == found.id)
    facts = [f"place {standing.place}", plural(standing.territories, "territory"), standing_note(t, standing)]
    print(f"\n{found.name} now: {', '.join(filter(None, facts))}.")


@command(PANEL, "log")
def log(json: Json = False) -> None:
    """Show the full record: who did what, and when."""
    stored = load()
    if json:
        show_json(log_data(stored.log))
        return
    for entry in entries(stored.log):
        action = entry.action
        undone = " (undone)" if entry.undone else ""
        heading(f"{action.position}. {local_time(action.at)}, {action.by}: {action.command}{undone}")
        print(*(f"    {line}" for line in entry.lines), sep="\n")
