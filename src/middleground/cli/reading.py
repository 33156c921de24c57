"""Commands that show the tournament and change nothing."""

from typing import Annotated

import typer

from middleground.cli.app import Json, command
from middleground.cli.context import open_desk
from middleground.cli.output import heading, local_time, say, show_json, show_sheet
from middleground.engine.game import Game
from middleground.engine.progress import silent_holders
from middleground.engine.text import counted
from middleground.engine.tournament import Tournament
from middleground.views import games as listing
from middleground.views.narrative import entries
from middleground.views.stage import count_lines, stage, verdict_sentence
from middleground.views.status import by_place, holdups, next_step, standing_note, standings_sheet, status_data

PANEL = "Reading"


@command(PANEL, "status")
def status(json: Json = False) -> None:
    """Show the standings, what is holding the round up, and what to do next."""
    record = open_desk().load()
    from middleground.services.reminders import reminders
    from middleground.views.entrants import entrants_sheet

    t, warnings = record.t, reminders(record)
    if json:
        show_json(status_data(t, record.log, record.slug))
        for warning in warnings:
            say(f"Warning: {warning}")
        return
    heading(f"{t.name}: {stage(t)}")
    if t.players:
        show_sheet(standings_sheet(t) if t.seats else entrants_sheet(t))
    for line in filter(None, [verdict_sentence(t, t.board.verdict), *count_lines(t, t.board)]):
        print(line)
    if waiting := holdups(t):
        heading("\nWaiting for")
        print(*waiting, sep="\n")
    print("", *(f"Warning: {warning}" for warning in warnings), next_step(t, record.log).advice, sep="\n")


@command(PANEL, "games --round 2")
def games(
    round: Annotated[int | None, typer.Option(metavar="N", help="An earlier round, with its tie-break.")] = None,
    json: Json = False,
) -> None:
    """Show the checklist for creating the round's games on the site."""
    from middleground.views.consequences import set_aside_lines

    record = open_desk().load()
    t = record.t
    rounds = listing.rounds_numbered(t, round)
    if json:
        show_json(listing.games_data(t, rounds))
        return
    if not rounds:
        say(f"No round has been opened. {next_step(t, record.log).advice}")
        return
    print(f"Tournament on the site: {t.site_name or t.name}")
    print(*(f"{kind}: {words}" for kind, words in listing.settings_lines(t)), sep="\n")
    for each in rounds:
        for section in listing.sections(t, each):
            heading(f"\n{section.heading} ({each.title})")
            for fixture in section.fixtures:
                _show_fixture(t, fixture)
    if t.current in rounds:
        for holder in silent_holders(t):
            print(f"\nNot listed yet: the bombardment by {t.name_of(holder)}, who has named no target.")
        for game, names in listing.games_with_dropouts(t):
            print(f"\n{names} dropped out. Unless {game.id} has begun: middleground remake {game.id} --reason drop-out")
    for line in set_aside_lines(t):
        print(f"\n{line}")


def _show_fixture(t: Tournament, fixture: listing.Fixture) -> None:
    size = f"{counted(len(fixture.games), 'game')}, {len(fixture.players)} players, map {fixture.games[0].map}"
    print(f"Label {fixture.match.label}: {fixture.versus} ({size})")
    if fixture.begun or not fixture.needed:
        for game in fixture.games:
            print(f"    {game.id}  {_game_state(t, game, game in fixture.needed)}")
    else:
        print(f"    {', '.join(game.id for game in fixture.games)}  to create")


def _game_state(t: Tournament, game: Game, needed: bool) -> str:
    number = f"#{game.number}  " if game.number else ""
    if game.result:
        return number + listing.result_words(t, game.result)
    return number + ("no longer needed" if not needed else "no result yet" if number else "to create")


@command(PANEL, "explain zorq")
def explain(player: Annotated[str, typer.Argument(metavar="PLAYER")]) -> None:
    """Show every territory that a player has won and lost, with the game and the rule."""
    from middleground.views import ledger
    from middleground.views.entrants import entry_words

    t = open_desk().load().t
    found = t.player(player)
    if found.id not in t.seats:
        print(f"{found.name} has no seat: {entry_words(t, found)}.")
        return
    for chapter in ledger.explain(t, found.id):
        heading(chapter.title)
        for each in chapter.movements:
            played = ", ".join(f"{game.id} #{game.number}" if game.number else game.id for game in each.games)
            print(f"{each.signed:>4}  {each.text}{f' ({each.rule})' * bool(each.rule)}{f' [{played}]' * bool(played)}")
    standing = next(each for each in by_place(t) if each.player == found.id)
    facts = [f"place {standing.place}", counted(standing.territories, "territory"), standing_note(t, standing)]
    print(f"\n{found.name} now: {', '.join(filter(None, facts))}.")


@command(PANEL, "log")
def log(json: Json = False) -> None:
    """Show the full record: who did what, and when."""
    from middleground.formats.archive import log_data

    record = open_desk().load()
    if json:
        show_json(log_data(record.log))
        return
    for entry in entries(record.log):
        action = entry.action
        heading(
            f"{action.position}. {local_time(action.at)}, {action.by}: {action.command}{' (undone)' * entry.undone}"
        )
        print(*(f"    {line}" for line in entry.lines), sep="\n")
