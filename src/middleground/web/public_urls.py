"""The routes of a tournament's public pages. Publishing uses these alone, as the rest are slow to load."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from middleground.web.pages import pictures, public

_LOOK = r"(?P<look>(?:light|dark)(?:-small)?)"

_round = [
    path("", public.tournament, name="tournament"),
    path("map.png", pictures.picture_png),
    path("map.svg", pictures.picture),
    re_path(rf"^map-{_LOOK}\.svg$", pictures.picture),
]

TOURNAMENT: list[URLPattern | URLResolver] = [
    *_round,
    path("round/<int:round>/", include(_round)),
    re_path(rf"^(?P<name>chart|odds)-{_LOOK}\.svg$", pictures.picture),
    path("example.png", pictures.picture_of_the_example, name="example"),
    path("replay.gif", pictures.replay),
    path("chart.png", pictures.picture_png, {"name": "chart"}),
    re_path(r"^(?P<path>pictures/[0-9-]{1,30}\.png)$", pictures.picture_of_a_moment),
    path("players/<int:player>/", public.player, name="player"),
    path("rules/", public.rules, name="rules"),
    path("draws/", public.draws, name="draws"),
    path("log/", public.log, name="log"),
    path("export.json", public.export, name="export"),
    re_path(r"^(?P<name>standings|games|ledger)\.csv$", public.table),
]

urlpatterns = [path("t/<slug:slug>/", include(TOURNAMENT))]
