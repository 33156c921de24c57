import pytest

from middleground.readers.tables import unguard, whole_number


@pytest.mark.parametrize(
    "text", ["1712", "1,712", "1.712", "1 712", "1'712", "1712.0", "1712,00", "1,712.00", "１７１２"]
)
def test_a_whole_number_can_be_written_in_many_ways(text):
    assert whole_number(text) == 1712


@pytest.mark.parametrize("text", ["", "17.12", "1712.5", "1,71", "0.712", "1,712.345", "-5", "²", "1e3", "9" * 5000])
def test_anything_else_is_no_whole_number(text):
    assert whole_number(text) is None


def test_only_a_spreadsheet_guard_is_taken_off_a_name():
    assert list(map(unguard, ["'=1+1", "'@a", "'-a", "'+a", "'tis"])) == ["=1+1", "@a", "-a", "+a", "'tis"]
