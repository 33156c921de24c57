"""A whole tournament as one JSON file: see docs/data.md."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from middleground.engine.audit import audit
from middleground.engine.errors import BadInput, Refusal
from middleground.engine.history.log import Action, replay
from middleground.engine.text import MAX_TITLE, clean
from middleground.files.text import MEGABYTE, decode
from middleground.store.codec import FORMAT_VERSION, check_version, event_data, read_event

MAX_ARCHIVE = 20 * MEGABYTE
MAX_EVENTS = 50_000
MAX_DEPTH = 16


@dataclass(frozen=True, slots=True)
class Archive:
    slug: str
    log: Sequence[Action]


class _Entry(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    position: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    by: str
    command: str
    undoes: int | None = None
    events: list[dict[str, Any]] = []


class _File(msgspec.Struct):
    name: str
    slug: str
    sha256: str
    log: list[Any]


def action_data(action: Action) -> dict[str, Any]:
    events = [event_data(event) for event in action.events]
    entry = _Entry(action.position, action.at.astimezone(UTC), action.by, action.command, action.undoes, events)
    data: dict[str, Any] = msgspec.to_builtins(entry)
    return data


def write_archive(archive: Archive) -> bytes:
    """The export, with one action a line so that people can read it and tools can compare two."""
    rows = [action_data(action) for action in archive.log]
    head = {
        "format": "middleground",
        "version": FORMAT_VERSION,
        "name": replay(archive.log).name,
        "slug": archive.slug,
        "sha256": _checksum(rows),
    }
    fields = "".join(f"  {_json(key)}: {_json(value)},\n" for key, value in head.items())
    actions = ",\n".join(f"    {_json(row)}" for row in rows)
    return f'{{\n{fields}  "log": [\n{actions}\n  ]\n}}\n'.encode()


def read_archive(data: bytes) -> Archive:
    """Read an export, and refuse it unless every event holds under the rules and the checksum matches."""
    file = _parse(data)
    archive = Archive(file.slug, [_action(place, entry) for place, entry in enumerate(file.log, 1)])
    if sum(len(action.events) or 1 for action in archive.log) > MAX_EVENTS:
        raise BadInput(f"The archive is too long: the limit is {MAX_EVENTS:,} events.")
    if fault := audit(archive.log):
        raise BadInput(str(fault))
    if _checksum(file.log) != file.sha256 or replay(archive.log).name != file.name:
        raise BadInput("The archive has been changed or damaged since it was exported: its checksum doesn't match.")
    return archive


def _parse(data: bytes) -> _File:
    too_deep = BadInput(f"The file is nested too deeply to be an archive: the limit is {MAX_DEPTH} levels.")
    try:
        document = msgspec.json.decode(decode(data, MAX_ARCHIVE))
    except RecursionError:
        raise too_deep from None
    except msgspec.DecodeError as error:
        raise BadInput(f"The file is cut short, damaged, or not a Middleground export at all ({error}).") from None
    level = [document]
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise too_deep
    if not isinstance(document, dict) or document.get("format") != "middleground":
        raise BadInput("The file is not a Middleground archive. `export` writes one.")
    if type(version := document.get("version")) is not int or version < 1:
        raise BadInput("The archive is damaged: it has no format version.")
    check_version(version, "The archive")
    try:
        return msgspec.convert(document, _File)
    except msgspec.ValidationError as error:
        raise BadInput(f"The archive is damaged ({error}).") from None


def _action(place: int, data: Any) -> Action:
    try:
        entry = msgspec.convert(data, _Entry)
        if not 2000 <= entry.at.year < 3000:
            raise BadInput("its date is impossible")
        by, command = clean(entry.by, "author", 2 * MAX_TITLE), clean(entry.command, "command", MAX_TITLE)
        events = tuple(map(read_event, entry.events))
        return Action(entry.position, entry.at.astimezone(UTC), by, command, events, entry.undoes)
    except (msgspec.ValidationError, Refusal) as error:
        raise BadInput(f"Action {place} of the archive is damaged: {str(error).rstrip('.')}.") from None


def _checksum(rows: list[Any]) -> str:
    # Over the data, not the bytes: an editor may change the line ends, the indentation or the encoding.
    return sha256(json.dumps(rows, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
