"""The JSON API: public reads, and results and targets written with a token."""

from typing import Annotated, Any, Literal

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from ninja import Field, NinjaAPI, Schema, Swagger
from ninja.errors import HttpError
from ninja.params.functions import Query
from ninja.security import HttpBearer
from pydantic import BeforeValidator

import middleground
from middleground.app import tokens
from middleground.app.accounts import run_by
from middleground.app.actions import Decide, Desk, load
from middleground.app.decisions import name_target_in
from middleground.app.tournaments import summaries, summary_data
from middleground.engine.decisions.results import record
from middleground.engine.errors import Refusal
from middleground.engine.model.game import MAX_NUMBER
from middleground.engine.model.rules import MAX_ROUND
from middleground.engine.text import MAX_NAME
from middleground.present.views.games import games_data, rounds_numbered
from middleground.present.views.history import log_data
from middleground.present.views.narrative import describe
from middleground.present.views.status import status_data
from middleground.store.models import Token
from middleground.web.guards import refused

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]


def _a_number(value: object) -> object:
    # JSON Schema counts 2.0 as an integer, which pydantic's strict mode doesn't; its lax mode takes "2" and true.
    if isinstance(value, str | bool):
        raise ValueError("must be a number")
    return value


Whole = Annotated[int, Field(ge=1, le=MAX_NUMBER), BeforeValidator(_a_number)]


class Problem(Schema):
    detail: str | list[dict[str, Any]]


class Summary(Schema):
    slug: str
    name: str
    phase: str
    stage: str
    players: int
    changed: str


class Player(Schema):
    name: str
    status: Literal["alive", "eliminated", "withdrawn"]
    territories: int
    holds_middle: bool
    place: int


class Status(Schema):
    name: str
    slug: str
    phase: Literal["signup", "ready", "playing", "finished"]
    round: int
    tied: list[str]
    winner: str | None
    players: list[Player]
    seed: str | None
    next: str
    holdups: list[str]


class Game(Schema):
    id: str
    round: int
    kind: Literal["border", "middle", "bombardment", "tiebreak"]
    match: str
    players: list[str]
    map: str
    settings: dict[str, Any]
    number: int | None
    winner: str | None
    needed: bool
    result: str | None
    site_map: str | None


class NewResult(Schema):
    game: Annotated[str, Field(min_length=1, max_length=200, description="An id, or a site number.")]
    winner: Name
    forfeit: Annotated[bool, Field(strict=True)] = False
    number: Whole | None = None


class NewTarget(Schema):
    holder: Name
    target: Name
    round: Whole | None = Field(None, description="If given, it is refused for any other round's bombardment.")


class Written(Schema):
    changed: bool
    position: int
    summary: list[str]


class TournamentToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return tokens.find("api", token)


class Docs(Swagger):
    template = "api.html"


api = NinjaAPI(
    title="Middleground",
    version=middleground.__version__,
    description="Anyone can read. To write, make a token in a tournament's settings and send it as a bearer token.",
    urls_namespace="api",
    docs=Docs({"validatorUrl": None, "deepLinking": False, "defaultModelsExpandDepth": -1}),
)

_REFUSED = dict.fromkeys((404, 422, 503), Problem)
_WRITTEN = {200: Written, **_REFUSED, **dict.fromkeys((400, 401, 403, 409, 413), Problem)}


@api.exception_handler(Refusal)
@api.exception_handler(DatabaseError)
def _refused(request: HttpRequest, error: Any) -> HttpResponse:
    return refused(request, error)


@api.get("/tournaments", response={200: list[Summary], **_REFUSED})
def tournaments(
    request: HttpRequest,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 100,
) -> Any:
    """The most recently changed first."""
    return [summary_data(row) for row in summaries().filter(practice=False)[offset : offset + limit]]


@api.get("/tournaments/{slug}", response={200: Status, **_REFUSED})
def status(request: HttpRequest, slug: str) -> Any:
    """The standings, as `status --json` gives them."""
    found = load(slug)
    return status_data(found.t, found.log, slug)


@api.get("/tournaments/{slug}/games", response={200: list[Game], **_REFUSED})
def games(request: HttpRequest, slug: str, round: Annotated[int, Query(ge=0, le=MAX_ROUND)] = 0) -> Any:
    """A round's games. Round 0 is the current one."""
    t = load(slug).t
    return games_data(t, rounds_numbered(t, round or None))


@api.get("/tournaments/{slug}/log", response={200: list[dict[str, Any]], **_REFUSED})
def log(request: HttpRequest, slug: str) -> Any:
    """Every action, as `log --json` gives them."""
    return log_data(load(slug).log)


@api.post("/tournaments/{slug}/results", response=_WRITTEN, auth=TournamentToken())
def record_result(request: HttpRequest, slug: str, result: NewResult) -> Any:
    """The same result again changes nothing, so a request can safely be repeated. A different one is refused."""
    return _write(
        request, slug, "result", lambda t: record(t, result.game, result.winner, result.forfeit, result.number)
    )


@api.post("/tournaments/{slug}/targets", response=_WRITTEN, auth=TournamentToken())
def record_target(request: HttpRequest, slug: str, aim: NewTarget) -> Any:
    """A holder's target can change until its game has a number or a result."""
    return _write(request, slug, "bombard", lambda t: name_target_in(t, aim.holder, aim.target, aim.round))


def _write(request: HttpRequest, slug: str, command: str, decide: Decide) -> dict[str, Any]:
    token: Token = getattr(request, "auth")  # noqa: B009 - django-ninja adds it
    own = token.tournament and token.tournament.slug == slug
    if not (own and token.user and run_by(token.user).filter(slug=slug).exists()):
        raise HttpError(403, "This token is not for this tournament.")
    change = Desk(slug, f"{token.user.username} (by the API)").act(command, decide)
    summary = describe(change.after.log, change.before.position)
    return {"changed": bool(change.events), "position": change.after.position, "summary": summary}
