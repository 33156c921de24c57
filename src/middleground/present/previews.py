"""What seating, closing, a drop-out, a ruling or an undo would do, from the tournament before and after."""

from collections.abc import Sequence
from dataclasses import fields

from middleground.engine.history.log import Action
from middleground.engine.model.commands import Undo
from middleground.engine.model.places import standings
from middleground.engine.model.player import eligibility
from middleground.engine.model.rules import GameSettings, Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.report.rounds import report_of
from middleground.present.rules import conditions
from middleground.present.sheet import Hint, Preview, Sheet
from middleground.present.views.games import versus
from middleground.present.views.ledger import closing_lines, ledger_sheet
from middleground.present.views.narrative import entries
from middleground.present.views.outcomes import outcome_words
from middleground.present.views.rulings import intervention_words
from middleground.present.views.stage import count_lines, verdict_sentence
from middleground.present.views.status import standing_note
from middleground.present.views.teams import noun


def start_preview(before: Tournament, after: Tournament) -> Preview:
    """Show who would be seated. The order is not shown, or declining it would be a way to draw again."""
    if after.order == "position":
        rows = [(each.name, each.territories, standing_note(after, each)) for each in standings(after)]
        lines = [
            "A position can't bring the players who are out, earlier rounds, waivers, or anything of the round that it "
            "opens: enter that round's targets, forfeits, drop-outs and rulings again. An export loses nothing, and "
            "nor does a first post that has a record in it."
        ]
        changed = _changed_settings(before.rules, after.rules)
        if changed:
            lines.append(f"It overrides these settings: {'; '.join(changed)}.")
        sheet = Sheet(("Player", "Territories", ""), rows)
        return Preview(f"Take over before round {after.first_round}", lines, "Take over from here", sheet)
    entered = before.listed_as("entered")
    how = "These will be shuffled into a ring" if after.order == "drawn" else "They will sit in this order"
    lines = [f"Sign-up closes and the rules are fixed. {how}: {join_words(p.name for p in entered)}."]
    unchecked = [player.name for player in entered if eligibility(before.rules, player) == "unchecked"]
    if unchecked:
        lines.append(f"Unchecked, as their score or membership is unknown (F1): {join_words(unchecked)}.")
    waiting = before.listed_as("waiting")
    if waiting:
        lines.append(f"Staying on the waiting list: {join_words((player.name for player in waiting), most=12)}.")
    go_ahead = "Seat the ring, the unchecked included" if unchecked else "Seat the ring"
    unknown: list[str] = []
    for player in entered:
        unknown += player.unknown_to_site
    warnings = [f"The site knows no player called {join_words(unknown, 'or')}."] if unknown else []
    warnings += conditions.warnings(before.rules, len(entered))
    return Preview(f"Seat {plural(len(entered), noun(before.rules))}", lines, go_ahead, warnings=warnings)


def _changed_settings(before: Rules | GameSettings, after: Rules | GameSettings) -> list[str]:
    changed = []
    for key in (each.name for each in fields(before)):
        was, now = getattr(before, key), getattr(after, key)
        if isinstance(now, GameSettings):
            changed += [f"{key}.{each}" for each in _changed_settings(was, now)]
        elif was != now:
            changed.append(f"{key}, from {was} to {now}" if isinstance(now, int | str) else key)
    return changed


def close_preview(before: Tournament, after: Tournament) -> Preview:
    round = after.rounds[-1]
    report = report_of(after, round)
    lines = closing_lines(after, report)
    if round.stage:
        lines = [f"{each.match.label}: {outcome_words(after, each)}." for each in report.matches] + lines
    else:
        lines += count_lines(after, report.board)
    for again in after.interventions[len(before.interventions) :]:
        lines.append(f"Then, as before the correction: {intervention_words(after, again.event)}")
    for holder, target in after.board.targets.items():
        if target.player is not None:
            lines.append(f"{after.name_of(holder)} bombards {after.name_of(target.player)} in the next round.")
    if after.board.verdict != report.board.verdict:
        lines.append(_verdict(after))
    return Preview(f"Close {round.title}", lines, f"Close {round.title}", ledger_sheet(after, report))


def withdraw_preview(before: Tournament, after: Tournament) -> Preview:
    player = after.interventions[-1].event.player
    assert player is not None
    name, lines = after.name_of(player), []
    land = plural(before.board.ring.get(player, 0), "territory")
    if not after.current:
        lines.append(f"{name} leaves the ring at once, with {land}. No game is forfeited.")
        aimed = [by for by, target in before.board.targets.items() if target.player == player]
        lines += [f"{after.name_of(holder)} must name a new target." for holder in aimed]
    else:
        games = [game for game in after.games_of(after.current) if player in game.players]
        forfeits = [game for game in games if game.result and not before.games[game.id].result]
        lines.append(f"{name} forfeits {plural(len(forfeits), 'game')}. Record any that have finished first (R8).")
        lines += [
            f"{game.id}, {versus(after, game)}, goes to {after.name_of(game.match.opponent(player))}."
            for game in forfeits
        ]
        lines += [
            f"{game.id} goes on. If it hasn't begun, remake it without them (R14)." for game in games if not game.result
        ]
        if player in before.board.holders and player not in before.board.targets:
            lines.append("Their bombardment lapses.")
        lines.append("Their territories vanish, and the ring closes over their seat, when the round does.")
    if after.board.verdict != before.board.verdict:
        lines.append(_verdict(after))
    return Preview(f"{name} drops out", lines, f"Withdraw {name}")


def ruling_preview(before: Tournament, after: Tournament) -> Preview:
    lines = [intervention_words(after, after.interventions[-1].event)]
    if after.board.verdict != before.board.verdict:
        lines.append(_verdict(after))
    return Preview("Make a ruling", lines, "Make this ruling")


def undo_preview(log: Sequence[Action], before: int) -> Preview:
    """Show what an undo would take back. `log` already has the undo in it, after the position `before`."""
    *syncs, action = (log[each.undoes - 1] for each in log[before:] if each.undoes)
    lines = entries(log[: action.position], action.position - 1)[0].lines
    instead = None
    if syncs:
        text = f"What {plural(len(syncs), 'sync')} recorded since then is judged again, and kept where it still holds."
        instead = Hint(text, Undo())
    title = f"Undo action {action.position}: {action.command}, by {action.by}"
    return Preview(title, lines, "Take this back", instead=instead)


def _verdict(t: Tournament) -> str:
    return verdict_sentence(t, t.board.verdict) or "Play goes on."
