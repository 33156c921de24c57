"""The thread's title. It stands apart from the posts, which are slow to load, as the agenda reads it."""

from middleground.engine.model.rules import MAX_PLAYERS
from middleground.engine.model.tournament import Tournament
from middleground.present.forum import bbcode as bb
from middleground.present.views.stage import period, stage

MAX_THREAD_TITLE = 60


def title(t: Tournament) -> str:
    """Write the thread's title: the name, cut if it is long, and the stage.

    Tags are taken out of it. The forum doesn't read a title as BBCode, but the title is also pasted into posts.
    """
    entered, places = len(t.listed_as("entered")), t.rules.max_players
    if t.phase == "finished":
        tag = f"({bb.without_tags(_cut(stage(t), MAX_THREAD_TITLE * 2 // 3))})"
    elif t.phase == "signup" and places < MAX_PLAYERS:
        tag = f"[{entered}/{places}]" if t.has_room else "[Full]"
    else:
        tag = f"[{period(t)}]"
    return f"{bb.without_tags(_cut(t.name, MAX_THREAD_TITLE - len(tag) - 1))} {tag}"


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"
