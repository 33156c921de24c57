"""What Posts advises about the picture."""

import pytest

from middleground.app.publishing.notes import SETUP, STATUS, Setup, Status
from tests.support.play import Table
from tests.support.stored import stored

PUBLISHED = Setup("https://git.example.org/ring.git", "https://pages.example.org/")


@pytest.mark.parametrize(
    ("setup", "status", "advised"),
    [(Setup(), Status(), True), (PUBLISHED, Status(), False), (PUBLISHED, Status(failure="Refused."), True)],
)
def test_an_image_host_is_advised_only_while_publishing_supplies_no_picture(organiser, setup, status, advised):
    saved = stored(Table())
    SETUP.put(saved.slug, setup)
    STATUS.put(saved.slug, status)
    assert ("image host" in organiser.get("/t/winter-ring/console/posts/").text) == advised
