"""A position of the wrong shape is refused in the organiser's words."""

import pytest

from middleground.engine.errors import BadInput
from middleground.readers.cases import read_takeover


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1, 2]", "This can't be read as a position"),
        ('{"round": 2}', "This has no ring"),
        ('{"round": "two", "ring": []}', "round must be a whole number"),
        ('{"round": 2, "ring": [["Ann"]]}', "ring[0] has a value that it can't take"),
    ],
)
def test_the_refusal_names_the_place_and_quotes_no_library(text, cause):
    with pytest.raises(BadInput) as refused:
        read_takeover(text.encode())
    assert refused.value.message.startswith(cause)
    assert "`" not in refused.value.message
