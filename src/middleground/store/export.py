"""A whole tournament as one JSON file: see docs/data.md."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from middleground.engine.audit import audit
from middleground.engine.decisions.options import set_options
from middleground.engine.errors import BadInput, Refusal
from middleground.engine.history.log import Action, replay
from middleground.engine.model.events import Answered, Event, Events, OptionsSet
from middleground.engine.text import MAX_TITLE, clean, clean_name
from middleground.files.text import MEGABYTE, decode
from middleground.store.codec import FORMAT_VERSION, check_version, event_data, place_of, read_event

MAX_ARCHIVE = 100 * MEGABYTE
MAX_VALUES = 10_000_000
MAX_DEPTH = 16


@dataclass(frozen=True, slots=True)
class Archive:
    slug: str
    log: Sequence[Action]
    # The organiser's ticks: the log's position when each game or match was ticked as created on the site.
    created: Mapping[str, int] = field(default_factory=dict)
    # Options and sign-up answers from before format 3, whose logs didn't hold them.
    earlier: Events = ()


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
    created: dict[Annotated[str, msgspec.Meta(pattern=r"\A[A-Z0-9-]{1,40}\Z")], Annotated[int, msgspec.Meta(ge=0)]] = {}
    earlier: list[dict[str, Any]] = []


def action_data(action: Action) -> dict[str, Any]:
    events = [event_data(event) for event in action.events]
    entry = _Entry(action.position, action.at.astimezone(UTC), action.by, action.command, action.undoes, events)
    data: dict[str, Any] = msgspec.to_builtins(entry)
    return data


def write_archive(archive: Archive) -> bytes:
    """The export, with one action a line so that people can read it and tools can compare two."""
    rows = [action_data(action) for action in archive.log]
    earlier = [event_data(event) for event in archive.earlier]
    head: dict[str, Any] = {
        "format": "middleground",
        "version": FORMAT_VERSION,
        "name": replay(archive.log).name,
        "slug": archive.slug,
        "sha256": _checksum(rows, archive.created, earlier),
    }
    if archive.created:
        head["created"] = dict(sorted(archive.created.items()))
    if earlier:
        head["earlier"] = earlier
    fields = "".join(f"  {_json(key)}: {_json(value)},\n" for key, value in head.items())
    actions = ",\n".join(f"    {_json(row)}" for row in rows)
    text = f'{{\n{fields}  "log": [\n{actions}\n  ]\n}}\n'
    data = text.encode()
    if len(data) > MAX_ARCHIVE or _values_in(text) > MAX_VALUES:
        raise BadInput(
            "The tournament is too large for an export that could be imported: the limits are "
            f"{MAX_ARCHIVE // MEGABYTE} MB and {MAX_VALUES:,} values. Back up the database instead."
        )
    return data


def read_archive(data: bytes) -> Archive:
    """Read an export, and refuse it unless every event holds under the rules and the checksum matches."""
    file = _parse(data)
    log = [_action(place, entry) for place, entry in enumerate(file.log, 1)]
    archive = Archive(file.slug, log, file.created, tuple(map(_earlier, file.earlier)))
    fault = audit(archive.log)
    if fault:
        raise BadInput(str(fault))
    if _checksum(file.log, file.created, file.earlier) != file.sha256 or replay(archive.log).name != file.name:
        raise BadInput("The archive has been changed or damaged since it was exported: its checksum doesn't match.")
    return archive


def _parse(data: bytes) -> _File:
    too_deep = BadInput(f"The file is nested too deeply to be an archive: the limit is {MAX_DEPTH} levels.")
    text = decode(data, MAX_ARCHIVE)
    if _values_in(text) > MAX_VALUES:
        raise BadInput(f"The file holds too much to be an archive: the limit is {MAX_VALUES:,} values.")
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise too_deep from None
    except msgspec.DecodeError:
        raise BadInput("The file is cut short, damaged, or not a Middleground export at all.") from None
    if _is_too_deep(document):
        raise too_deep
    if not isinstance(document, dict) or document.get("format") != "middleground":
        raise BadInput("The file is not a Middleground archive.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise BadInput("The archive is damaged: it has no format version.")
    check_version(version, "The archive")
    try:
        return msgspec.convert(document, _File)
    except msgspec.ValidationError as error:
        raise BadInput(f"The archive is damaged{place_of(error)}.") from None


def _values_in(text: str) -> int:
    """About how many values the JSON holds, counted without building them."""
    return sum(map(text.count, ",[{"))


def _is_too_deep(document: object) -> bool:
    level = [document]
    for _ in range(MAX_DEPTH):
        inside: list[object] = []
        for value in level:
            if isinstance(value, dict):
                inside += value.values()
            elif isinstance(value, list):
                inside += value
        level = inside
    return any(isinstance(value, dict | list) for value in level)


def _action(place: int, data: Any) -> Action:
    try:
        entry = msgspec.convert(data, _Entry)
        if not 1970 <= entry.at.year < 3000:  # a computer whose clock has been reset writes early dates
            raise BadInput("its date is impossible")
        by, command = clean(entry.by, "author", 2 * MAX_TITLE), clean(entry.command, "command", MAX_TITLE)
        events = tuple(map(read_event, entry.events))
        return Action(entry.position, entry.at.astimezone(UTC), by, command, events, entry.undoes)
    except msgspec.ValidationError as error:
        raise BadInput(f"Action {place} of the archive is damaged{place_of(error)}.") from None
    except Refusal as error:
        raise BadInput(f"Action {place} of the archive is damaged: {error.message.rstrip('.')}.") from None


def _earlier(data: dict[str, Any]) -> Event:
    try:
        event = read_event(data)
        if isinstance(event, OptionsSet):
            set_options(event)
        elif isinstance(event, Answered):
            for name in event.members:
                clean_name(name)
        else:
            raise BadInput("it holds an event that belongs in the log")
    except Refusal as error:
        raise BadInput(f"The archive's list of earlier options is damaged: {error.message.rstrip('.')}.") from None
    return event


def _checksum(rows: list[Any], created: Mapping[str, int], earlier: list[Any]) -> str:
    # Over the data, not the bytes: an editor may change the line ends, the indentation or the encoding.
    covered = rows
    if earlier:
        covered = [rows, dict(created), earlier]
    elif created:
        covered = [rows, dict(created)]
    return sha256(json.dumps(covered, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
