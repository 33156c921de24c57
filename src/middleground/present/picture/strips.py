"""Joining PNG strips into one PNG, with only one strip's pixels in memory at a time."""

import struct
import zlib
from collections.abc import Iterable

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PIXEL = 4  # bytes: red, green, blue and alpha
_NONE, _SUB, _UP, _AVERAGE, _PAETH = range(5)  # how a row is predicted, in its first byte


def stacked(strips: Iterable[bytes], width: int, height: int) -> bytes:
    """The strips, from the top down. Each is an 8-bit RGBA PNG of this width."""
    packer, row, packed = zlib.compressobj(4), 1 + width * _PIXEL, []
    for strip in strips:
        rows = memoryview(zlib.decompress(_image_data(strip)))
        packed += [packer.compress(_standing_alone(bytearray(rows[:row]))), packer.compress(rows[row:])]
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    data = b"".join([*packed, packer.flush()])
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def _standing_alone(row: bytearray) -> bytearray:
    """A strip's first row, which takes the row above it to be zeros, rewritten so as not to look there."""
    if row[0] == _AVERAGE:
        for at in range(1 + _PIXEL, len(row)):
            row[at] = (row[at] + row[at - _PIXEL] // 2) % 256
    row[0] = _SUB if row[0] in (_SUB, _PAETH) else _NONE
    return row


def _image_data(png: bytes) -> bytes:
    at, parts = len(_SIGNATURE), []
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            parts.append(png[at + 8 : at + 8 + length])
        at += 12 + length
    return b"".join(parts)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
