import pytest

from middleground.engine.errors import BadInput
from middleground.files.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_is_decoded_with_plain_line_ends(encoding):
    assert decode("Zoë\r\nO’Neil\rzorq".encode(encoding)) == "Zoë\nO’Neil\nzorq"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["£uke", "name,score\n★Ace★,1712\nBo,1712", "™Tom\n★Ace★\nO’Neil", "Ωmega", ""])
def test_short_text_with_symbols_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data", ["Zoë".encode("utf-16-le"), "Ann".encode("utf-16-be"), "Ann".encode("utf-16")[:-1], b"a\x81b\xeb"]
)
def test_text_in_no_clear_encoding_is_refused(data):
    with pytest.raises(BadInput, match="Save it again as UTF-8"):
        decode(data)


def test_a_database_is_refused_in_words_that_suit_the_web_app_too():
    with pytest.raises(BadInput, match="whole database") as refusal:
        decode(b"SQLite format 3\0")
    assert "--" not in refusal.value.message
