"""A whole tournament from another organiser: an export, or a first post."""

import re

from middleground.engine.errors import BadInput
from middleground.files.text import decode
from middleground.store.export import MAX_ARCHIVE, Archive, read_archive
from middleground.store.rescue import read_rescue

NO_RECORD = (
    "If it is a first post, the record is missing from it: open its spoilers before you copy, and if the post is in "
    "several parts, copy them all."
)


def read_record(data: bytes) -> Archive:
    text = decode(data, MAX_ARCHIVE)
    if re.match(r"\s*(?:[\[{]\W|\{?$)", text):  # JSON, and not a post's opening tag
        return read_archive(data)
    archive = read_rescue(text)
    if archive:
        return archive
    if has_position(text):
        raise BadInput("This post has no record, only the position before one round. Take over from that position.")
    raise BadInput(f"This is not a Middleground export. {NO_RECORD}")


def has_position(text: str) -> bool:
    return bool(re.search(r'["“]ring["”]\s*:', text))
