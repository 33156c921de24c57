"""Programs that some tests need and a machine may lack."""

import os

import pytest


def lacking(note):
    """Skip, with a plain note. CI sets MIDDLEGROUND_NO_SKIPS, and then this is a failure."""
    if os.environ.get("MIDDLEGROUND_NO_SKIPS"):
        pytest.fail(f"This test may not be skipped here: {note}")
    pytest.skip(note)
