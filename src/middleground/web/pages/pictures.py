"""The pictures that anyone can see."""

from functools import lru_cache

from django.http import HttpResponse

from middleground.app.odds import shown
from middleground.app.publishing.post_links import pictured
from middleground.app.stored import StoredTournament
from middleground.engine.errors import NotFound
from middleground.present.picture import Theme, odds_svg, png, ring_svg, territories_svg
from middleground.present.picture.replay import replay_gif
from middleground.present.picture.scene_building import replay_scenes
from middleground.present.rules.example import example
from middleground.web.caching import public

# One picture can have several addresses, and outlast many revisions of its tournament.
_png = lru_cache(maxsize=16)(png)
_gif = lru_cache(maxsize=4)(replay_gif)


@public
def picture_png(stored: StoredTournament, name: str = "map", round: int | None = None) -> HttpResponse:
    svg = ring_svg(stored.t, round) if name == "map" else territories_svg(stored.t)
    return HttpResponse(_png(svg), "image/png")


@public
def picture(stored: StoredTournament, name: str = "map", look: str = "light", round: int | None = None) -> HttpResponse:
    t = stored.t
    theme: Theme = "dark" if look.startswith("dark") else "light"
    compact = look.endswith("small")
    if name == "map":
        svg = ring_svg(t, round, theme, compact)
    elif name == "chart":
        svg = territories_svg(t, theme, compact)
    else:
        history = shown(stored).history
        if not history:
            raise NotFound("There are no odds to draw just now.")
        svg = odds_svg({player: t.name_of(player) for player in t.seats}, history, theme, compact)
    return HttpResponse(svg, "image/svg+xml")


@public
def replay(stored: StoredTournament) -> HttpResponse:
    return HttpResponse(_gif(replay_scenes(stored.t)), "image/gif")


@public
def picture_of_the_example(stored: StoredTournament) -> HttpResponse:
    return HttpResponse(_png(ring_svg(example(stored.t.rules), 1)), "image/png")


@public
def picture_of_a_moment(stored: StoredTournament, path: str) -> HttpResponse:
    svg = ring_svg(pictured(stored, path))
    return HttpResponse(_png(svg), "image/png")
