"""Where each tournament's notifications go. An address holds a password, so it lies in a private file."""

from pathlib import Path

import msgspec

from middleground.files.saving import save
from middleground.store.database import connected, exclusively
from middleground.store.errors import explained


class Address(msgspec.Struct, frozen=True):
    service: str  # such as "Discord": all that is ever shown
    secret: str

    def __repr__(self) -> str:
        return f"Address({self.service})"


def address_of(slug: str) -> Address | None:
    return _stored().get(slug)


def keep_address(slug: str, address: Address) -> None:
    with exclusively("notification addresses"):
        save(_path(), msgspec.json.encode(_stored() | {slug: address}), private=True)


def forget_address(slug: str) -> None:
    with exclusively("notification addresses"):
        stored = _stored()
        if stored.pop(slug, None):
            save(_path(), msgspec.json.encode(stored), private=True)


def _path() -> Path:
    return connected().beside(".notify")


def _stored() -> dict[str, Address]:
    with explained():
        try:
            return msgspec.json.decode(_path().read_bytes(), type=dict[str, Address])
        except (FileNotFoundError, msgspec.DecodeError):  # the agenda then offers to set it up again
            return {}
