"""Where each tournament's notifications go. An address holds a password, so it lies in a private file."""

import msgspec

from middleground.store.secret_files import SecretFile


class Address(msgspec.Struct, frozen=True):
    service: str  # such as "Discord": all that is ever shown
    secret: str

    def __repr__(self) -> str:
        return f"Address({self.service})"


_ADDRESSES = SecretFile(".notify", dict[str, Address])  # by slug


def address_of(slug: str) -> Address | None:
    return _ADDRESSES.read().get(slug)


def keep_address(slug: str, address: Address) -> None:
    with _ADDRESSES.changing() as addresses:
        addresses[slug] = address


def forget_address(slug: str) -> None:
    with _ADDRESSES.changing() as addresses:
        addresses.pop(slug, None)
