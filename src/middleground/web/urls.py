"""Every route, with the public ones from public_urls.py. docs/web.md says which of them programs may rely on."""

from django.urls import URLPattern, URLResolver, include, path

from middleground.web import public_urls
from middleground.web.api import api
from middleground.web.forms import starting
from middleground.web.pages import (
    accounts,
    acting,
    console,
    doctor,
    downloads,
    health,
    home,
    notifications,
    owner,
    planning,
    private,
    publishing,
)

_tournament: list[URLPattern | URLResolver] = [
    *public_urls.TOURNAMENT,
    *(
        path("console/" if name == "today" else f"console/{name}/", console.page, {"name": name}, name=name)
        for name in console.PAGES
    ),
    path("console/sync-status/", console.sync_status, name="sync-status"),
    path("console/doctor/", doctor.for_tournament, name="doctor"),
    path("console/export.json", downloads.whole_export, name="whole-export"),
    path("console/publishing/", publishing.publishing, name="publishing"),
    path("console/notifications/", notifications.notifications, name="notifications"),
    path("console/agenda.ics", downloads.calendar, name="calendar"),
    path("console/game/<slug:id>/", console.game, name="game"),
    path("console/do/<slug:name>/", acting.act),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.start, {"kind": starting.New}, name="new"),
    path("practice/", home.start, {"kind": starting.Practice}, name="practice"),
    path("import/", home.start, {"kind": starting.Import}, name="import"),
    path("take-over/", home.start, {"kind": starting.TakeOver}, name="take-over"),
    path("plan/", planning.plan, name="plan"),
    path("plan/rules/", planning.meaning, name="plan-rules"),
    path("doctor/", doctor.alone, name="doctor-alone"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("server/", owner.server, name="server"),
    path("enter/<str:token>/", accounts.enter, name="enter"),
    path("join/<str:token>/", accounts.join, name="join"),
    path("p/<str:token>/", private.private, name="private"),
    path("t/<slug:slug>/", include(_tournament)),
    path("api/v1/", api.urls),
    path("health", health.health),
]

handler400 = "middleground.web.problems.bad_request"
handler403 = "middleground.web.problems.forbidden"
handler404 = "middleground.web.problems.not_found"
handler500 = "middleground.web.problems.server_error"
