from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client, override_settings

from middleground.app.access.accounts import owner
from tests.support.browser import chromium, find_chromium
from tests.support.console import without_layout
from tests.support.needs import lacking
from tests.support.server import serving


class _Browser(Client):
    def request(self, **request):
        reply = super().request(**request)
        if reply.get("Content-Type", "").startswith("text/html"):
            reply.text = without_layout(reply.text)
        return reply


@pytest.fixture
def visitor(database, monkeypatch):
    """`visitor()` is a stranger in this process, and `visitor(user)` is signed in."""

    def visit(user=None, **options):
        client = _Browser(headers={"host": "127.0.0.1"}, **options)
        if user:
            client.force_login(user)
        return client

    cache.clear()
    monkeypatch.setattr("middleground.web.forms.site.SYNC_WAIT", 120)  # so that a sync is done when its page comes
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):  # for speed alone
        yield visit


@pytest.fixture
def organiser(visitor):
    """The owner, who runs every tournament that has no other organiser."""
    return visitor(owner())


@pytest.fixture
def rival(database):
    return User.objects.create_user("Rival")


@pytest.fixture
def server(database, site, tmp_path):
    with serving(tmp_path / "server.log") as running:
        its_key = Path(f"{database}.secret").read_text(encoding="ascii")
        with override_settings(SECRET_KEY=its_key):  # so that a link made by a test works there
            yield running
    assert "Traceback" not in running.log.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        lacking("Chromium is not installed, so the browser tests were not run.")
    with pytest.MonkeyPatch.context() as patch, chromium() as running:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
        yield running


@pytest.fixture
def page(browser, server):
    """Signed in as the owner. A script error, or anything that the security policy blocks, fails the test."""
    trouble = []
    with browser.new_context(base_url=server.url, timezone_id="Asia/Tokyo", locale="en-GB") as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: trouble.append(error.error.message))
        context.on("console", lambda said: trouble.append(said.text) if "Content Security" in said.text else None)
        opened = context.new_page()
        opened.goto(server.sign_in)
        yield opened
    assert not trouble
