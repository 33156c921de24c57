"""Events as JSON, the same in the database and in an archive."""

import re
from typing import Any, get_args

import msgspec

from middleground.engine.errors import BadInput
from middleground.engine.model.events import Event, Events
from middleground.engine.text import quoted

FORMAT_VERSION = 1

_NAMES = {kind: re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Event)}
_KINDS = {name: kind for kind, name in _NAMES.items()}


def event_data(event: Event) -> dict[str, Any]:
    return {"type": _NAMES[type(event)], **msgspec.to_builtins(event)}


def read_event(data: dict[str, Any]) -> Event:
    name = data.get("type")
    if not isinstance(name, str) or name not in _KINDS:
        raise BadInput(f"there is no event of type {quoted(str(name))}")
    try:
        event: Event = msgspec.convert(data, _KINDS[name])
    except msgspec.ValidationError as error:
        raise BadInput(f"the {name} event is malformed ({error})") from None
    return event


def dump_events(events: Events) -> str:
    return msgspec.json.encode([event_data(event) for event in events]).decode()


def load_events(text: str) -> Events:
    return tuple(map(read_event, msgspec.json.decode(text)))


def check_version(version: int, what: str) -> None:
    if version > FORMAT_VERSION:
        raise BadInput(
            f"{what} is in format version {version}, and this Middleground reads up to version {FORMAT_VERSION}. "
            "Install a newer release to open it."
        )
