"""Rulings, drop-outs and the organiser's reasons, in words."""

from middleground.engine.model.events import Ruled, Withdrew
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural


def ruling_words(event: Ruled, name: str) -> str:
    land = plural(abs(event.territories), "territory")
    if event.player is None:
        effect = "the record stands"
    elif event.effect == "returns":
        effect = f"{name} returns to their seat from the next round, with {land}"
    elif event.territories > 0:
        effect = f"{name} is given {land}"
    else:
        effect = f"{name} gives up {land}"
    if event.effect == "out":
        effect += " and is out"
    return f"Ruling: {effect}. {because(event.reason)}"


def intervention_words(t: Tournament, event: Withdrew | Ruled) -> str:
    name = "" if event.player is None else t.name_of(event.player)
    return ruling_words(event, name) if isinstance(event, Ruled) else f"{name} drops out."


def because(reason: str) -> str:
    full_stop = "" if reason[-1:] in ".!?" else "."
    return f"Reason: {reason}{full_stop}"
