"""Using the console over HTTP, as a browser would."""

import html
import re

CONSOLE = "/t/winter-ring/console/"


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
