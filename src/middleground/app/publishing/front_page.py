"""The page at the root of a branch that we made, which lists its tournaments."""

from collections.abc import Collection
from hashlib import sha256
from html import escape
from urllib.parse import quote

import msgspec

from middleground.app.publishing.site import MANIFEST, RECORD, Read
from middleground.engine.text import alphabetical

FRONT_PAGE = "index.html"
NO_JEKYLL = ".nojekyll"

_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Tournaments</title>
<style>
body {{ max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.5 system-ui, sans-serif; }}
a {{ display: inline-block; padding: 0.6rem 0; overflow-wrap: anywhere; }}
</style>
<h1>Tournaments</h1>
<ul>
{items}
</ul>
</html>
"""


class _Record(msgspec.Struct):
    name: str


def front_page(names: Collection[str], read: Read) -> bytes | None:
    """Write the page for a branch whose root has these names. None if the root is somebody else's.

    It is ours if it has our page, unedited. It is also ours if it has only what we put on a new branch.
    """
    folders = [name for name in names if read(f"{name}/{MANIFEST}") is not None]
    if set(names) - set(folders) != {NO_JEKYLL} and not _is_ours(read(FRONT_PAGE) or b""):
        return None
    titles = {folder: _title(read, folder) for folder in sorted(folders)}
    items = []
    for folder in sorted(titles, key=lambda each: alphabetical(titles[each])):
        items.append(f'<li><a href="{quote(folder)}/">{escape(titles[folder])}</a></li>')
    return _signed(_PAGE.format(items="\n".join(items)).encode())


def _title(read: Read, folder: str) -> str:
    try:
        return msgspec.json.decode(read(f"{folder}/{RECORD}") or b"", type=_Record).name
    except (msgspec.DecodeError, UnicodeError):  # another tournament's damage doesn't stop this one
        return folder


def _signed(page: bytes) -> bytes:
    checksum = sha256(page).hexdigest()[:16]
    return page + f"<!-- Middleground keeps this page up to date until you edit it. {checksum} -->\n".encode()


def _is_ours(data: bytes) -> bool:
    return data == _signed(data.rpartition(b"<!--")[0])
