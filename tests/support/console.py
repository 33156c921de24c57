"""Using the console over HTTP, as a browser would."""

import html
import re

CONSOLE = "/t/winter-ring/console/"

_BLOCK = r"(?:p|li|h[1-6]|td|th|dt|dd|div|summary)"
_LAYOUT = re.compile(r"(<textarea.*?</textarea>)|\s*\n +", re.S)


def without_layout(page):
    """The page without its templates' line breaks and indents, so that no test depends on how they are formatted."""
    page = _LAYOUT.sub(lambda found: found[1] or " ", page)
    page = re.sub(rf"(<{_BLOCK}\b[^>]*>) ", r"\1", page)
    return re.sub(rf" (</{_BLOCK}>)", r"\1", page)


def fields(reply):
    """The hidden fields of a page's first form, as the browser would send them back."""
    body = re.search(r"<main.*?(<form.*?</form>)", reply.text, re.S)[1]
    return {
        name: html.unescape(value) for name, value in re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', body)
    }


def do(client, action, **form):
    return client.post(f"{CONSOLE}do/{action}/", form, follow=True)


def confirm(client, action, **form):
    """Through its preview."""
    return do(client, action, **fields(do(client, action, **form)))


def take_over(client, **form):
    """Through its preview."""
    seen = re.search(r'name="seen" value="(\w+)"', client.post("/take-over/", form).text)[1]
    return client.post("/take-over/", form | {"seen": seen}, follow=True)


def synced(client):
    """Through the preview too, if it is the first sync."""
    reply = do(client, "sync")
    return confirm(client, "record-sync") if "Preview the sync" in reply.text else reply


def said(reply):
    return html.unescape(reply.text)
