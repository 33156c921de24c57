"""Settings: the options, the organisers and the API tokens."""

from middleground.app.access import tokens
from middleground.web.console_request import ConsoleRequest
from middleground.web.forms.access import AddOrganiser
from middleground.web.forms.settings import Options
from middleground.web.pages.tabs import Context


def context(console: ConsoleRequest) -> Context:
    return {
        "options": Options(console),
        "add_organiser": AddOrganiser(console),
        "organisers": list(console.row.organisers.order_by("username")) or [console.user],
        "api_tokens": [
            (each, tokens.text_of(each) if each.user == console.user else "")
            for each in tokens.live("api").filter(tournament=console.row).select_related("user")
        ],
    }
