"""Running a tournament again."""

from middleground.app.stored import load, now
from middleground.app.tournaments.catalogue import store_log
from middleground.app.tournaments.preferences import Preferences, change_preferences, preferences
from middleground.engine.decisions.creation import create
from middleground.engine.decisions.own_words import introduce, note
from middleground.engine.history.apply import Decision
from middleground.engine.history.log import Action
from middleground.engine.model.commands import SetOptions
from middleground.engine.model.tournament import Tournament
from middleground.present.forum.invitation import LastEdition
from middleground.store.database import exclusively
from middleground.store.notes import TournamentNote

LAST_EDITION = TournamentNote("last edition", LastEdition)


def next_edition(name: str, like: str, by: str, slug: str | None = None, organiser: int | None = None) -> str:
    """A tournament with the rules, words and odds options of the one whose slug is `like`. Gives its slug."""
    stored = load(like)
    last, options = stored.t, preferences(stored)
    decision = Decision(Tournament(), *create(name, last.rules))
    decision.add(*introduce(decision.t, last.intro))
    for round, text in last.round_notes.items():
        if round <= (last.rules.round_limit or round):  # the limit may have been lowered since it was written
            decision.add(*note(decision.t, text, round))
    same_odds = SetOptions(odds=options.odds, exponent=options.exponent)
    decision.add(*change_preferences(Preferences(), decision.t, same_odds))
    with exclusively("slugs"):
        slug = store_log([Action(1, now(), by, "new", decision.events)], slug, organiser)
        if last.seats:
            LAST_EDITION.put(slug, LastEdition.of(last))
    return slug
