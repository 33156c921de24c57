"""The public pages as plain files: the front page and all that it leads to, with every link made relative."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from inspect import unwrap
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import get_urlconf, resolve, reverse, set_urlconf
from django.utils.safestring import mark_safe

from middleground.app.publishing.reuse import Reuse
from middleground.app.publishing.site import MADE
from middleground.app.stored import StoredTournament
from middleground.engine.history.log import Action
from middleground.engine.model.events import Event, Linked, Recorded
from middleground.present.picture.scene_building import replay_scenes, scene_of
from middleground.present.rules.example import example
from middleground.store.export import action_data
from middleground.web import public_urls
from middleground.web.pages import pictures, public
from middleground.web.pages.public import PAGES, page_html

_LOOKS = ("light", "dark", "light-small", "dark-small")

# Users' text can't match, as its quotes are escaped.
_LINK = re.compile(r'(?P<attribute>\b(?:href|src|srcset))="(?P<path>/(?!/)[^"?#]*)[^"#]*(?P<fragment>[^"]*)"')


def render_site(stored: StoredTournament, reuse: Reuse) -> dict[str, bytes]:
    """Each file by its name. All are made from the one state given, however the tournament moves meanwhile."""
    with _only_public_routes():
        front = reverse("tournament", args=[stored.slug])
        files: dict[str, bytes] = {}
        waiting = [front]
        while waiting:
            path = waiting.pop()
            name = _file_name(path, front)
            if name in files:
                continue
            source = _source(stored, path)
            data = reuse.take(name, source) if source else None
            if data is None:
                data = _content(stored, path)
                if name.endswith(".html"):
                    html = data.decode()
                    waiting += [link["path"] for link in _LINK.finditer(html)]
                    data = _with_relative_links(html, name, front).encode()
            elif name.endswith(".html"):  # an earlier round's, which links only its map beyond what the front page does
                waiting += [f"{path}map-{look}.svg" for look in _LOOKS]
            if source:
                reuse.stamp(name, source, data)
            files[name] = data
        return files


@contextmanager
def _only_public_routes() -> Iterator[None]:
    before = get_urlconf()
    set_urlconf(public_urls.__name__)
    try:
        yield
    finally:
        set_urlconf(before)


def _source(stored: StoredTournament, path: str) -> str | None:
    """All that a slow file is made from. None for a file that is made every time."""
    if path.startswith(static("")):
        return None
    t, route = stored.t, resolve(path)
    round = route.kwargs.get("round")
    if route.func in (pictures.picture, pictures.picture_png) and route.kwargs.get("name", "map") == "map":
        return repr(scene_of(t, round))
    if route.func is pictures.replay:
        return repr(replay_scenes(t))
    if route.func is pictures.picture_of_the_example:
        return repr(scene_of(example(t.rules), 1))
    if route.func is public.tournament and round is not None:
        return repr((stored.slug, [action_data(action) for action in _log_for_round(stored, round)]))
    return None


def _log_for_round(stored: StoredTournament, round: int) -> Sequence[Action]:
    """The log, without any last actions that only number games of a later round or give their results in play."""
    t, log = stored.t, list(stored.log)
    if t.current is None or t.current.number <= round:
        return log
    later = {game.id for game in t.games_of(t.current)}

    def is_later_play(event: Event) -> bool:
        if isinstance(event, Recorded):
            return event.game in later and event.result.how == "played"
        return isinstance(event, Linked) and event.game in later

    while log[-1].events and all(map(is_later_play, log[-1].events)):
        log.pop()
    return log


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
