"""The events that each command calls for. This runs under the lock, so it never uses the network or asks anything."""

from random import Random
from typing import assert_never

from middleground.app.agenda import deadlines, targets
from middleground.app.agenda.checklist import ticked_games
from middleground.app.commands.members import edit, entrant_of, replacement
from middleground.app.commands.seating import start, take_over
from middleground.app.signup.answers import question_of, remember, signed_up
from middleground.app.site.last_sync import RecordCheck, RecordSync, answers_to_findings
from middleground.app.site.numbering import numbering
from middleground.app.stored import StoredTournament
from middleground.app.thread.steps import mark_done, set_thread
from middleground.app.tournaments.preferences import change_preferences, preferences
from middleground.app.tournaments.same_name import require_free_name
from middleground.conquerclub.matching.players import check_players
from middleground.conquerclub.matching.reconcile import reconcile
from middleground.conquerclub.matching.timeline import timeline_of
from middleground.engine.decisions import bombardment, creation, details, own_words, results, rounds, signup
from middleground.engine.decisions.correction import correct
from middleground.engine.decisions.interventions import make_ruling, withdraw
from middleground.engine.decisions.practice import play_games
from middleground.engine.decisions.scores import record_score
from middleground.engine.errors import AgainstRules, BadInput, Conflict, Refusal, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model import commands as c
from middleground.engine.model.events import Events
from middleground.engine.model.player import Player, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.usage import check_usage
from middleground.engine.text import name_key, plural
from middleground.present.views.targets import aims
from middleground.readers.remarks import without_remark

_OfPlayers = (
    c.SignUp | c.MakeReserve | c.Add | c.Edit | c.Replace | c.Remove | c.Rename | c.Waive | c.Start | c.TakeOver
)
_OfRounds = c.Open | c.Close | c.Bombard | c.ChooseOwnTarget | c.Withdraw | c.Correct | c.Ruling | c.PlayByChance
_OfGames = c.RecordResult | c.RecordResults | c.Link | c.Unlink | c.Remake | c.Void | c.MarkCreated
_ByHand = c.RecordScore | c.NumberGames
_OfTheSite = RecordSync | RecordCheck | c.Accept | c.Unaccept | c.Settle | c.Ignore
_OfDeadlines = c.InviteAgain | c.Extend | c.Forfeit | c.MarkAsked
_OfTheWhole = c.ChangeRules | c.SetOptions | c.MarkDone | c.Introduce | c.Note
Decided = _OfTheWhole | _OfPlayers | _OfRounds | _OfGames | _ByHand | _OfTheSite | _OfDeadlines
AnyCommand = Decided | c.Undo  # an undo has no events: it names the action that it takes back


def decide(command: Decided, stored: StoredTournament) -> Events:
    t = stored.t
    check_usage(command)
    match command:
        case c.ChangeRules(rules):
            return creation.change_rules(t, rules)
        case c.SetOptions():
            return _set_options(stored, command)
        case c.MarkDone(step):
            return mark_done(stored, step)
        case c.Introduce(text):
            return own_words.introduce(t, text)
        case c.Note(text):
            return own_words.note(t, text, command.round)
        case c.SignUp():
            return _sign_up(t, command) + remember(stored, command.answers)
        case c.MakeReserve(name):
            return _make_reserve(stored, name)
        case c.Add(name):
            return signup.add(t, entrant_of(t, command, name, command.reserve), command.waiver)
        case c.Edit():
            return edit(t, command)
        case c.Replace():
            return replacement(stored, command)
        case c.Remove(name):
            return signup.remove(t, name)
        case c.Rename(name, new_name):
            return edit(t, c.Edit(name, new_name=new_name))
        case c.Waive(name):
            return details.waive(t, name, command.reason)
        case c.Start():
            return start(t, command)
        case c.TakeOver():
            return take_over(t, command)
        case c.Open():
            return rounds.open_round(t, command.final)
        case c.Close():
            decision = Decision(t, *rounds.close_round(t))
            targets.name_early_targets(stored, decision)
            return decision.events
        case c.Bombard():
            return _bombard(t, command)
        case c.ChooseOwnTarget(holder, target, round):
            _require_own_choice(stored, command)
            return _bombard(t, c.Bombard(t.name_of(holder), target, round=round))
        case c.Withdraw(name):
            return withdraw(t, name)
        case c.Correct(game, winner):
            return correct(t, game, winner, command.reason, command.forfeit, command.clear)
        case c.Ruling(player):
            territories = command.give - command.take + command.return_with
            return make_ruling(t, command.reason, player, territories, returns=bool(command.return_with))
        case c.PlayByChance():
            require_practice(stored)
            return play_games(t, Random(f"{t.seed}|{t.moment}"))
        case c.NumberGames(text):
            return results.link_all(t, numbering(t, text).numbers)
        case c.RecordResult() | c.RecordScore():
            return _record(t, without_remark(t, command))
        case c.RecordResults():
            return _record_all(t, command)
        case c.Link(game, number):
            decision = Decision(t)
            if command.move and t.numbers.get(number) not in (None, t.game(game).id):
                decision.add(*results.unlink(t, number))
            return decision.events + answers_to_findings(stored).link(decision.t, game, number)
        case c.Unlink(game):
            return results.unlink(t, game)
        case c.Remake(game):
            return results.remake(t, game, command.reason, command.without)
        case c.Void(game):
            return results.void(t, game, command.reason)
        case c.MarkCreated() | c.MarkAsked():
            return ()
        case RecordSync(snapshot):
            return reconcile(t, snapshot, timeline_of(stored.log)).events
        case RecordCheck(players, asked):
            return check_players(t, players, asked).events
        case c.Accept(numbers):
            return answers_to_findings(stored).accept(numbers, command.always)
        case c.Unaccept(fault):
            return results.stop_excusing(t, fault)
        case c.Settle(placings):
            return answers_to_findings(stored).settle(placings)
        case c.Ignore(numbers):
            return answers_to_findings(stored).ignore(numbers)
        case c.Forfeit(name):
            return deadlines.forfeit_unjoined(stored, name)
        case c.InviteAgain(name):
            return deadlines.invite_again(stored, name)
        case c.Extend(name):
            return deadlines.extend(stored, name, command.hours)
        case _:
            assert_never(command)


def require_practice(stored: StoredTournament) -> None:
    if not stored.practice:
        raise WrongPhase("Only a practice tournament can play itself.")


def _set_options(stored: StoredTournament, command: c.SetOptions) -> Events:
    t = stored.t
    if command.name and name_key(command.name) != name_key(t.name) and not stored.practice:
        require_free_name(command.name)
    decision = Decision(t, *creation.retitle(t, command.name, command.site_name))
    decision.add(*set_thread(stored, command.thread))
    if command.intro is not None:
        decision.add(*own_words.introduce(decision.t, command.intro))
    return decision.events + change_preferences(preferences(stored), decision.t, command)


def _make_reserve(stored: StoredTournament, name: str) -> Events:
    """Make a player a reserve, and answer their line of the list so, or the next paste would enter them again."""
    events = signup.make_reserve(stored.t, name)
    player = stored.t.player(name)
    members = tuple(stored.t.accounts([player.id]))
    return events + remember(stored, [c.Answer(question_of(members), player.name, "reserve", members=members)])


def _sign_up(t: Tournament, command: c.SignUp) -> Events:
    """Those who leave go first, so that their places are free for the rest of the list."""
    decision = Decision(t)
    for answer in command.answers:
        if answer.signed_up_as:
            _put_names_right(decision, decision.t.player(answer.signed_up_as), answer)
    renamed = decision.t
    known = renamed.by_name()
    for answer in command.answers:
        was = signed_up(renamed, known, answer.members or [answer.name])
        if was is None:
            continue
        choice, listing = answer.choice, decision.t.players[was.id].listing
        if choice == "out" and listing not in ("removed", "replaced"):
            decision.add(*signup.remove(decision.t, was.name))
        elif choice == "reserve" or (choice == "entered" and listing == "removed"):
            decision.add(*signup.make_reserve(decision.t, was.name))  # from where the list admits them, if it says so
    decision.add(*signup.sign_up(decision.t, command.entrants))
    for name in command.unknown_to_site:
        if decision.t.now_called(name):
            decision.add(*details.mark_unknown_to_site(decision.t, name))
    return decision.events


def _put_names_right(decision: Decision, player: Player, answer: c.Answer) -> None:
    names = answer.members or (answer.name,)
    kept = set(map(name_key, names))
    misnamed = [member for member in player.members if name_key(member.name) not in kept]
    present = {name_key(member.name) for member in player.members}
    new = [name for name in names if name_key(name) not in present]
    if len(misnamed) != len(new):
        raise BadInput(f"{player.name} has {plural(len(player.members), 'member')}. Give a name for each.")
    for member, name in zip(misnamed, new, strict=True):
        decision.add(*details.renaming(decision.t, decision.t.players[player.id], member, name))
        decision.add(*details.after_rename(decision.t, member))
    if len(names) > 1:
        own_name = "" if answer.name == joined(names) else answer.name
        decision.add(*details.renaming(decision.t, decision.t.players[player.id], None, own_name))


def _require_own_choice(stored: StoredTournament, command: c.ChooseOwnTarget) -> None:
    """Refuse a holder's own change of target, once the organiser has imposed one or created its game."""
    for aim in aims(stored.t, ticked_games(stored)):
        if aim.holder == command.holder and command.round in (None, aim.round) and (aim.imposed or aim.created):
            why = "has settled your bombardment" if aim.imposed else "has created your bombardment's game"
            raise AgainstRules(f"The organiser {why}. Only they can change it now.")


def _bombard(t: Tournament, command: c.Bombard) -> Events:
    if targets.early_aim(t, command):
        return ()  # it is kept beside the log
    if command.round not in (None, bombardment.bombarding_round(t)):
        raise Conflict(f"That was for the bombardment of round {command.round}, and the tournament has moved on.")
    if command.target is not None:
        return bombardment.name_target(t, command.holder, command.target)
    if command.draw:
        return bombardment.draw_target(t, command.holder)
    return bombardment.waive_bombardment(t, command.holder)


def _record(t: Tournament, command: c.RecordResult | c.RecordScore) -> Events:
    if isinstance(command, c.RecordScore):
        return record_score(t, command.player, command.won, command.lost, command.against, command.match)
    games = [command.game]
    if command.forfeit and command.number is None:
        games = _to_forfeit(t, command.game)
    events: Events = ()
    for id in games:
        events += results.record(t, id, command.winner, command.forfeit, command.number)
    return events


def _to_forfeit(t: Tournament, reference: str) -> list[str]:
    """The games that a forfeit is of: the one named, or the open games of the set that is named."""
    in_set = t.games_labelled(reference)
    if not in_set:
        return [reference]
    still_open = [game.id for game in in_set if not game.result]
    if still_open:
        return still_open
    # The engine then finds that a repeat changes nothing, or refuses anything else.
    forfeited = [game.id for game in in_set if game.result and game.result.how == "forfeit"]
    return forfeited[-1:] or [in_set[-1].id]


def _record_row(t: Tournament, row: c.RecordResult | c.RecordScore) -> Events:
    """Record one row of a table of results.

    A row that only names a winner agrees with their win by forfeit too, so a table can be read again as it grows.
    """
    if isinstance(row, c.RecordResult) and not row.forfeit:
        game = results.find_game(t, row.game)
        if game.winner == results.player_of(t, game, row.winner):
            return () if row.number is None else results.link(t, game.id, row.number)
    return _record(t, row)


def _record_all(t: Tournament, command: c.RecordResults) -> Events:
    if not command.by_line:
        raise BadInput("The file holds no result. Each line is game,winner or game,winner,number, or a score.")
    decision = Decision(t)
    for line, result in command.by_line.items():
        try:
            decision.add(*_record_row(decision.t, without_remark(decision.t, result)))
        except Refusal as refusal:
            raise type(refusal)(f"Line {line}: {refusal.message} Nothing was recorded.", refusal.suggestion) from None
    return decision.events
