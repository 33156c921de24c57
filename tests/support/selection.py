"""The two markers that say which tests a shorter run leaves out.

A test gets its marker from its fixtures or its file, and every Hypothesis test is slow. Others are marked by hand.
"""

import pytest
from hypothesis import is_hypothesis_test

_HEAVY_FIXTURES = {"browser", "postgres_server"}
_LONG_RANDOM_PLAY = {
    "test_careless_organiser.py",
    "test_outputs_agree.py",
    "test_properties.py",
    "test_random_organiser.py",
    "test_round_labels.py",
    "test_signups_generated.py",
}
_SLOW_FIXTURES = {"host", "server"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes over half a second. `make quick` leaves it out")
    config.addinivalue_line("markers", "heavy: browser, PostgreSQL, kills or long random play. Slow, and on one Python")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if fixtures & _HEAVY_FIXTURES or item.path.name in _LONG_RANDOM_PLAY:
            item.add_marker("heavy")
        if fixtures & _SLOW_FIXTURES or item.get_closest_marker("heavy") or is_hypothesis_test(item.obj):
            item.add_marker("slow")
