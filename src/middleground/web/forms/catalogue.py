"""Every form of the console, by the name in its address."""

from middleground.web.forms import (
    access,
    agenda,
    by_hand,
    corrections,
    own_words,
    players,
    rounds,
    settings,
    signups,
    site,
    teams,
    thread,
)
from middleground.web.forms.base import ConsoleForm

_ALL: tuple[type[ConsoleForm], ...] = (
    *access.FORMS,
    *agenda.FORMS,
    *by_hand.FORMS,
    *corrections.FORMS,
    *own_words.FORMS,
    *players.FORMS,
    *rounds.FORMS,
    *settings.FORMS,
    *signups.FORMS,
    *site.FORMS,
    *teams.FORMS,
    *thread.FORMS,
)
FORMS = {form.name: form for form in _ALL}
