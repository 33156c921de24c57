"""The notice that tells the players of the organiser's absence."""

from datetime import date

from middleground.engine.model.tournament import Tournament
from middleground.present.forum import bbcode as bb


def away_notice(t: Tournament, until: date, co_host: str = "") -> str:
    when = f"{until:%A} {until.day} {until:%B %Y}"
    sentences = []
    if t.current:
        sentences += [
            f"Please join and play your games of {t.current.title} as usual.",
            "If an invitation lapses meanwhile, you will get another before anything is forfeited.",
        ]
    elif not t.seats:
        sentences.append("You can still sign up by replying here.")
    if co_host:
        sentences.append(f"Until then {co_host} runs the tournament, so write to them about anything.")
    elif t.seats:
        sentences.append("Results will be counted, and the next round opened, when I am back.")
    else:
        sentences.append("I will bring the list up to date when I am back.")
    return f"{bb.bold(f'{t.name}: I am away until {when}')}\n\n{bb.text(' '.join(sentences))}"
