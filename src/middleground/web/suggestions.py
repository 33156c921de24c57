"""A suggested command as a button or a link."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from middleground.engine.errors import Suggestion
from middleground.engine.model import commands as c
from middleground.engine.model.tournament import Tournament
from middleground.present.views.status import next_round_title
from middleground.web.forms.catalogue import FORMS


class _Link(NamedTuple):
    route: str
    label: str


_PLACES: dict[c.Place, _Link] = {
    "list": _Link("home", "See the tournaments"),
    "new": _Link("new", "Create a tournament"),
    "signup": _Link("players", "Paste the sign-ups"),
    "status": _Link("today", "See the next step"),
    "games": _Link("games", "Go to the checklist"),
    "sync": _Link("results", "Go to the results"),
    "post": _Link("posts", "See the posts"),
    "post update": _Link("posts", "Get the update"),
    "post final": _Link("posts", "Get the final post"),
    "notifications": _Link("notifications", "Set up notifications"),
    "publish": _Link("publishing", "Set up publishing"),
}


@dataclass(frozen=True, slots=True)
class Offer:
    label: str
    address: str
    values: dict[str, Any] | None = None  # to post at once; None where there is more to fill in or to look at


def offer(suggestion: Suggestion, slug: str, t: Tournament, position: int, syncing: bool = False) -> Offer:
    """The button or link for a suggestion. With `syncing`, a suggested sync is a button that does it."""
    console = reverse("today", args=[slug])
    match suggestion:
        case c.GoTo("sync") if t.rounds and syncing:
            return Offer("Sync first", f"{console}do/sync/", {})
        case c.GoTo(place):
            page, label = _PLACES[place]
            return Offer(label, reverse(page, args=[] if page in ("home", "new") else [slug]))
        case c.Bombard(target=c.BLANK):
            return Offer("Enter a target", reverse("results", args=[slug]))
        case c.RecordResult(game, c.BLANK):
            return Offer(f"Go to {game}", reverse("game", args=[slug, game]))
        case c.Remove():
            return Offer("Go to the players", reverse("players", args=[slug]))
        case c.SetOptions(thread=c.BLANK):
            return Offer("Give the address", f"{console}do/thread/")
        case c.SetOptions():
            return Offer("Go to the settings", reverse("settings", args=[slug]))
    assert isinstance(suggestion, c.Command)
    address = f"{console}do/{suggestion.verb}/"
    given = FORMS[suggestion.verb].values_for(suggestion)
    values = {key: value for key, value in given.items() if value} | {"position": position}
    if c.BLANK in vars(suggestion).values() or isinstance(suggestion, c.Start | c.Close | c.Extend):
        return Offer(_label(suggestion, t), f"{address}?{urlencode(values, doseq=True)}")
    return Offer(_label(suggestion, t), address, values)


def _label(command: c.Command, t: Tournament) -> str:
    match command:
        case c.Start():
            return "Seat the ring"
        case c.Open():
            return f"Open {next_round_title(t)}"
        case c.Close():
            return "Preview the close"
        case c.Accept(always=True):
            return "Accept this from now on"
        case c.Accept(numbers) if t.numbers.keys().isdisjoint(numbers) and len(numbers) > 1:
            return "Count them"
        case c.Accept(numbers) if len(numbers) > 1:
            return "Accept these"
        case c.Ignore(numbers) if len(numbers) > 1:
            return "Ignore them"
        case c.Unaccept():
            return "Stop accepting it"
        case c.Accept((number,)) if _has_our_result(t, number):
            return "Keep our result"
        case c.Accept():
            return "Accept it"
        case c.Ignore():
            return "Ignore it"
        case c.Link(game, move=True):
            return f"Move the number to {game}"
        case c.Unlink(game):
            return f"Take the number off {game}"
        case c.Link(game):
            return f"It is {game}"
        case c.Remake(game) if command.without or any(map(t.board.has_withdrawn, t.games[game].players)):
            return "Remake it without them"
        case c.Remake(game):
            return f"Remake {game}"
        case c.RecordResult(_, winner):
            return f"Won by {winner}"
        case c.Correct(game, winner):
            return f"Correct it to {winner}" if winner else f"Correct {game}"
        case c.Bombard(holder, None):
            return f"{'Draw' if command.draw else 'Waive'} {holder}’s target"
        case c.Bombard(holder, target):
            return f"{holder} bombards {target}"
        case c.Rename(_, new_name):
            return f"Rename to {new_name}"
        case c.Withdraw(player):
            return f"{player} drops out"
        case c.InviteAgain(c.BLANK):
            return "Record a second invitation"
        case c.InviteAgain():
            return "I have invited them again"
        case c.Extend(player):
            return f"Give {player} more time"
        case c.MarkDone(step):
            return "They are granted" if step == "privileges" else "All done"
        case c.MarkAsked():
            return "I have asked them"
        case c.Forfeit():
            return "Preview the forfeit"
        case c.Undo():
            return "Take back the last sync instead"
        case c.Waive(player):
            return f"Waive the entry rule for {player}"
        case c.Ruling():
            return "Make a ruling"
    return command.verb.capitalize()


def _has_our_result(t: Tournament, number: int) -> bool:
    ours = t.games.get(t.numbers.get(number, ""))
    return bool(ours and ours.result)
