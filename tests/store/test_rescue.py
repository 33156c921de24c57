import bz2
import re
from base64 import b64encode
from hashlib import sha256
from random import Random

import pytest

from middleground.engine.errors import BadInput
from middleground.store import rescue
from middleground.store.export import Archive, write_archive
from middleground.store.rescue import read_rescue, write_rescue
from tests.support.play import Table, names

ARCHIVE = Archive(
    "winter-ring", Table.seated(["Zoë", "[/code]", *names(5)]).stumble_on(Random(2), 60).undo().log, {"R2-B1": 40}
)


def post(block):
    return f"[b]Winter Ring[/b]\nR1-B1: Ann v Bo\n[spoiler=The record][code]{block}[/code][/spoiler]\nGood luck!"


def block_holding(data):
    packed = b64encode(data).decode().rstrip("=")
    heading = f"checksum {sha256(packed.encode()).hexdigest()[:32]} length {len(packed)} characters"
    return f"BEGIN MIDDLEGROUND RECORD\n{heading}\n{packed}\nEND MIDDLEGROUND RECORD"


@pytest.fixture
def block():
    (only,) = write_rescue(ARCHIVE)
    return only


@pytest.fixture
def pieces(monkeypatch, block):
    monkeypatch.setattr(rescue, "PIECE_LENGTH", len(block) // 3)
    blocks = write_rescue(ARCHIVE)
    assert [re.search(r"piece (\d of \d)", each)[1] for each in blocks] == ["1 of 3", "2 of 3", "3 of 3"]
    return blocks


def test_a_block_is_short_lines_that_can_make_no_tag_smiley_or_link(block):
    assert re.fullmatch(r"([A-Za-z0-9+/ ]{1,76}\n)+", block + "\n")
    assert len(block) < len(write_archive(ARCHIVE)) / 4


@pytest.mark.parametrize(
    "copied",
    [
        post,
        lambda text: "Winter Ring\nThe record\nCode: Select all\n    " + text.replace("\n", "\r\n    "),
        lambda text: text.replace("characters\n", "characters\nCODE: SELECT ALL\n"),
        lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\u200b\n\n"),
        lambda text: text.replace("\n", " "),
        lambda text: "> " + text.replace("\n", "\n> "),
        lambda text: f"{text}\n{text}",
        lambda text: f"{text[:300]}\n{text}",
        lambda text: f"Players: BEGIN MIDDLEGROUND RECORD, END MIDDLEGROUND RECORD\n{text}",
    ],
)
def test_a_block_reads_however_it_was_copied(block, copied):
    assert read_rescue(copied(block)) == ARCHIVE


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 1, 2, 0)])
def test_pieces_read_in_any_order(pieces, order):
    assert read_rescue("\n".join(post(pieces[each]) for each in order)) == ARCHIVE


@pytest.mark.parametrize("text", ["", post("Ann 4"), "Winter Ring\nThe record: Show"])
def test_text_with_no_block_gives_none(text):
    assert read_rescue(text) is None


@pytest.mark.parametrize("lost", [slice(-1, None), slice(9, None), slice(1, None), slice(0, 5), slice(5, 7)])
def test_a_block_that_lacks_lines_is_cut(block, lost):
    lines = block.split("\n")
    del lines[lost]
    with pytest.raises(BadInput, match="cut short"):
        read_rescue(post("\n".join(lines)))


def test_any_changed_character_is_noticed(block):
    for at in Random(1).sample([each for each, character in enumerate(block) if character.isalnum()], 200):
        with pytest.raises(BadInput, match="damaged" if block.index("characters") < at < block.rindex("END") else None):
            read_rescue(block[:at] + ("8" if block[at] == "9" else "9") + block[at + 1 :])


def test_a_missing_piece_is_named_and_a_cut_one_is_not_called_missing(pieces):
    with pytest.raises(BadInput, match=r"lacks piece 1 and 3.*another part"):
        read_rescue(post(pieces[1]))
    for cut in (pieces[1][:-100], pieces[1][100:]):
        with pytest.raises(BadInput, match="cut short"):
            read_rescue(pieces[0] + cut + pieces[2])


def test_an_older_record_beside_a_newer_is_not_chosen_silently(block):
    (older,) = write_rescue(Archive("winter-ring", ARCHIVE.log[:-2]))
    with pytest.raises(BadInput, match="different times"):
        read_rescue(older + block[:500])


def test_a_record_is_verified_like_an_import():
    forged = write_archive(ARCHIVE).replace(b'"order": "kept"', b'"order": "drawn"')
    with pytest.raises(BadInput, match="doesn't hold"):
        read_rescue(block_holding(bz2.compress(forged)))
    with pytest.raises(BadInput, match="damaged"):
        read_rescue(block_holding(b"not compressed"))


def test_a_record_is_never_unpacked_past_the_limit(monkeypatch):
    monkeypatch.setattr(rescue, "MAX_ARCHIVE", 1000)
    monkeypatch.setattr(rescue, "read_archive", len)
    assert read_rescue(block_holding(bz2.compress(b" " * 1_000_000))) == 1001
