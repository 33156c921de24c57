"""Events as JSON, the same in the database and in an archive."""

import re
from functools import lru_cache
from typing import Any

import msgspec

from middleground.engine.errors import BadInput
from middleground.engine.model import events as e
from middleground.engine.model.events import Event, Events
from middleground.engine.text import quoted

FORMAT_VERSION = 3

# The stored name of each event. A class may be renamed, but a tag never changes.
TAGS: dict[type[Event], str] = {
    e.Created: "created",
    e.RulesChanged: "rules_changed",
    e.Retitled: "retitled",
    e.Introduced: "introduced",
    e.Noted: "noted",
    e.OptionsSet: "options_set",
    e.Answered: "answered",
    e.SignedUp: "signed_up",
    e.Checked: "checked",
    e.Listed: "listed",
    e.Renamed: "renamed",
    e.Waived: "waived",
    e.Seated: "seated",
    e.Replaced: "replaced",
    e.Opened: "opened",
    e.Targeted: "targeted",
    e.Linked: "linked",
    e.Recorded: "recorded",
    e.Remade: "remade",
    e.Swapped: "swapped",
    e.Accepted: "accepted",
    e.Excused: "excused",
    e.Overruled: "overruled",
    e.Invited: "invited",
    e.Extended: "extended",
    e.Ignored: "ignored",
    e.Withdrew: "withdrew",
    e.Closed: "closed",
    e.Decided: "decided",
    e.Corrected: "corrected",
    e.Ruled: "ruled",
    e.LookedUp: "looked_up",
    e.Unlinked: "unlinked",
    e.Lapsed: "lapsed",
    e.MemberReplaced: "member_replaced",
}
_CLASSES = {tag: event_class for event_class, tag in TAGS.items()}


def event_data(event: Event) -> dict[str, Any]:
    return {"type": TAGS[type(event)], **msgspec.to_builtins(event)}


def read_event(data: dict[str, Any]) -> Event:
    tag = data.get("type")
    if not isinstance(tag, str) or tag not in _CLASSES:
        raise BadInput(f"there is no event of type {quoted(str(tag))}")
    try:
        event: Event = msgspec.convert(data, _CLASSES[tag])
    except msgspec.ValidationError as error:
        raise BadInput(f"the {tag} event is malformed{place_of(error)}") from None
    return event


def place_of(error: msgspec.ValidationError) -> str:
    """The field that msgspec complains of, as the end of a sentence. Empty if it names none."""
    named = re.search(r"(?:field `|at `\$\.)([^`]+)", str(error))
    return f", at {quoted(named[1])}" if named else ""


def dump_events(events: Events) -> str:
    return msgspec.json.encode([event_data(event) for event in events]).decode()


@lru_cache(maxsize=8192)  # a server reads the same rows for every page, and events are frozen
def load_events(text: str) -> Events:
    return tuple(map(read_event, msgspec.json.decode(text)))


def check_version(version: int, what: str) -> None:
    """Refuse data that a newer release wrote. `what` names the data, as the start of a sentence."""
    if version > FORMAT_VERSION:
        raise BadInput(
            f"{what} is in format version {version}, and this Middleground reads up to version {FORMAT_VERSION}. "
            "Install a newer release to open it."
        )
