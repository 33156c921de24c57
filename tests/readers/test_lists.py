import pytest

from middleground.engine.errors import BadInput
from middleground.files.text import MAX_FILE
from middleground.readers.lists import MAX_LINES, list_text


def test_marks_left_by_other_programs_are_dropped():
    assert list_text("Ann\u2028Bob\n\ufeffCy\n\x1a".encode()) == "Ann\nBob\nCy"


def test_the_last_line_within_the_limit_is_read():
    assert list_text(b"a\n" * MAX_LINES).count("a") == MAX_LINES


REFUSED = {
    r"\.xls or \.doc.*Save it as \.xlsx": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a PDF.*Save it as": b"%PDF-1.7\n",
    "RTF.*Save it as": b"{\\rtf1\\ansi zorq}",
    "a picture": b"\x89PNG\r\n",
    "a web page": b"\n<!DOCTYPE html><html>",
    "not text": b"\x00\x01\x00\x00\x81",
    "5 MB": b"a" * (MAX_FILE + 1),
    "20,000 lines": b"a\n" * (MAX_LINES + 1),
    "Line 2 holds a run": ("zorq\na" + "\u0301\u0316" * 200).encode(),
}


@pytest.mark.parametrize(("message", "data"), REFUSED.items(), ids=REFUSED)
def test_what_is_no_list_is_refused_with_the_cause(message, data):
    with pytest.raises(BadInput, match=message):
        list_text(data)
