"""An emoji can make the forum refuse a post, so the organiser is told before they copy it."""

import pytest

from middleground.present.forum.emoji import emoji_warning
from tests.support.console import CONSOLE, said
from tests.support.play import Table
from tests.support.stored import stored

WARNING = "This text holds 🏆 (trophy). The forum may refuse"


@pytest.fixture
def with_a_trophy(cli):
    stored(Table.seated(4).open())
    cli("set", "--intro", "-", stdin="A 🏆 for the winner, and a 🏆 for the host")


@pytest.mark.parametrize("text", ["Zoë ↔ Иван", "★Ace★ ✅ ［x］", ""])
def test_what_the_forum_can_store_gets_no_warning(text):
    assert emoji_warning(text) == ""


def test_the_terminal_warns_beside_the_post_and_not_in_it(cli, with_a_trophy):
    ran = cli("post", "first")
    assert WARNING in ran.err
    assert WARNING not in ran.out


def test_a_post_that_lacks_the_emoji_gets_no_warning(cli, with_a_trophy):
    assert "emoji" not in cli("post", "title").err


@pytest.mark.parametrize("page", ["", "posts/?kind=first"])
def test_the_pages_warn_beside_the_copy_button(organiser, with_a_trophy, page):
    assert WARNING in said(organiser.get(CONSOLE + page))
