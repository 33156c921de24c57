"""The public pages as plain files: the front page and all that it leads to, with every link made relative."""

import posixpath
import re
from inspect import unwrap
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.utils.safestring import mark_safe

from middleground.app.publishing.site import MADE
from middleground.app.stored import StoredTournament
from middleground.web.pages.public import PAGES, page_html

# Users' text can't match, as its quotes are escaped.
_LINK = re.compile(r'(?P<attribute>\b(?:href|src|srcset))="(?P<path>/(?!/)[^"?#]*)[^"#]*(?P<fragment>[^"]*)"')


def render_site(stored: StoredTournament) -> dict[str, bytes]:
    """Each file by its name. All are made from the one state given, however the tournament moves meanwhile."""
    front = reverse("tournament", args=[stored.slug])
    files: dict[str, bytes] = {}
    waiting = [front]
    while waiting:
        path = waiting.pop()
        name = _file_name(path, front)
        if name in files:
            continue
        files[name] = _content(stored, path)
        if name.endswith(".html"):
            html = files[name].decode()
            waiting += [link["path"] for link in _LINK.finditer(html)]
            files[name] = _with_relative_links(html, name, front).encode()
    return files


def _file_name(path: str, front: str) -> str:
    if path.startswith(static("")):
        return f"static/{posixpath.basename(path)}"
    name = path.removeprefix(front)
    assert name != path, f"A public page links to {path}, which is not public."
    return f"{name}index.html" if path.endswith("/") else name


def _content(stored: StoredTournament, path: str) -> bytes:
    if path.startswith(static("")):
        return Path(str(finders.find(path.removeprefix(static(""))))).read_bytes()
    route = resolve(path)
    parts = {key: value for key, value in route.kwargs.items() if key != "slug"}
    if route.url_name in PAGES:
        context = PAGES[route.url_name](stored, **parts) | {"made": mark_safe(MADE), "odds_due": False}
        return page_html(stored, route.url_name, context).encode()
    return bytes(unwrap(route.func)(stored, **parts).content)


def _with_relative_links(html: str, name: str, front: str) -> str:
    def relative(link: re.Match[str]) -> str:
        target = posixpath.relpath(f"/{_file_name(link['path'], front)}", posixpath.dirname(f"/{name}"))
        return f'{link["attribute"]}="{target}{link["fragment"]}"'

    return _LINK.sub(relative, html)
