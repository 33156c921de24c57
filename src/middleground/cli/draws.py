"""The command that shows every draw with its working."""

from middleground.cli.app import Json, command
from middleground.cli.context import load
from middleground.cli.output import heading, show_json, show_sheet
from middleground.cli.reading import PANEL
from middleground.present.sheet import Sheet
from middleground.present.views.draws import HOW_TO_CHECK, chapters, draws_data, provenance


@command(PANEL, "draws")
def draws(json: Json = False) -> None:
    """Show every draw so far, with each text that was hashed, its hash and the result."""
    stored = load()
    t = stored.t
    if json:
        show_json(draws_data(t, stored.log))
        return
    if t.seats:
        heading(f"The seed: {t.seed}")
        print(HOW_TO_CHECK)
    print(*provenance(t, stored.log), sep="\n")
    for chapter in chapters(t, stored.log):
        for each in chapter.draws:
            heading(f"\n{chapter.title}: {each.title}")
            print(*each.notes, sep="\n")
            rows = [(ticket.name, ticket.result, ticket.hash, ticket.text) for ticket in each.tickets]
            show_sheet(Sheet(("Name", "Result", "Hash", "Text"), rows))
