"""The JSON API: public reads, and commands sent with a token."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import wraps
from typing import Annotated, Any, get_type_hints

import msgspec
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError
from ninja.params.functions import Query
from ninja.security import HttpBearer
from pydantic import BaseModel, create_model, model_validator

import middleground
from middleground.app.access import tokens
from middleground.app.access.accounts import run_by
from middleground.app.agenda import checklist, tasks
from middleground.app.commands import AnyCommand, Outcome, execute, preview, require_same_preview
from middleground.app.stored import StoredTournament, load
from middleground.app.tournaments.catalogue import summaries, summary_data
from middleground.engine.errors import BadInput, Refusal
from middleground.engine.model import commands as c
from middleground.engine.model.rules import MAX_ROUND
from middleground.engine.text import did_you_mean, quoted
from middleground.present.sheet import Preview
from middleground.present.views.games import games_data, rounds_numbered
from middleground.present.views.history import log_data
from middleground.store.models import Token
from middleground.web.api_schemas import Exact, Game, NewResult, NewTarget, Problem, Status, Summary, Written
from middleground.web.caching import public
from middleground.web.problems import refused

Position = Annotated[int | None, Query(ge=1, le=10**9)]
Fingerprint = Annotated[str, Query(max_length=64)]

_PREVIEWS = (
    "It needs a token for every command. One that is hard to take back first answers with a preview and changes "
    "nothing: send it again with that `position` and `fingerprint`. It is then refused if it would now do "
    "something else."
)
COMMANDS = (
    c.ChangeRules,
    c.SignUp,
    c.Add,
    c.Edit,
    c.Replace,
    c.Remove,
    c.MakeReserve,
    c.Rename,
    c.Waive,
    c.Start,
    c.Open,
    c.MarkCreated,
    c.Bombard,
    c.RecordResult,
    c.Link,
    c.Unlink,
    c.Remake,
    c.Void,
    c.InviteAgain,
    c.Extend,
    c.MarkAsked,
    c.MarkDone,
    c.Forfeit,
    c.Withdraw,
    c.Close,
    c.NumberGames,
    c.RecordScore,
    c.Accept,
    c.Unaccept,
    c.Settle,
    c.Ignore,
    c.Correct,
    c.Ruling,
    c.Undo,
    c.Introduce,
    c.Note,
)


class TournamentToken(HttpBearer):
    def __init__(self, every_command: bool = False) -> None:
        super().__init__()
        self.every_command = every_command

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found = tokens.find("api", token)
        if found and self.every_command and not found.every_command:
            raise HttpError(403, "This token is for results and targets. Make one for every command, under Settings.")
        return found


class Docs(Swagger):
    template = "api.html"


api = NinjaAPI(
    title="Middleground",
    version=middleground.__version__,
    description="Anyone can read. To write, make a token in a tournament's settings and send it as a bearer token.",
    urls_namespace="api",
    docs=Docs({"validatorUrl": None, "deepLinking": False, "defaultModelsExpandDepth": -1}),
)


def _with_an_exact_query(view: Callable[..., Any]) -> Callable[..., Any]:
    """Refuse a query parameter that the route doesn't take, or one that is given twice."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> Any:
        known = [name for name, value in arguments.items() if name != "slug" and not isinstance(value, BaseModel)]
        for name, values in request.GET.lists():
            if name not in known:
                raise BadInput(f"This route has no parameter called {quoted(name)}.{did_you_mean(name, known)}")
            if len(values) > 1:
                raise BadInput(f"The parameter {name} is given more than once.")
        return view(request, **arguments)

    return checked


api.add_decorator(_with_an_exact_query)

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
    return tasks.status(load(slug))


@api.get("/tournaments/{slug}/games", response={200: list[Game], **_REFUSED})
def games(request: HttpRequest, slug: str, round: Annotated[int, Query(ge=0, le=MAX_ROUND)] = 0) -> Any:
    """A round's games. Round 0 is the current one."""
    stored = load(slug)
    return games_data(stored.t, rounds_numbered(stored.t, round or None), checklist.states(stored))


@api.get("/tournaments/{slug}/log", response={200: list[dict[str, Any]], **_REFUSED})
def log(request: HttpRequest, slug: str) -> Any:
    """Every action, as `log --json` gives them."""
    return _log_json(request, slug)


@public
def _log_json(stored: StoredTournament) -> HttpResponse:
    return JsonResponse(log_data(stored.log), safe=False)


@api.post("/tournaments/{slug}/results", response=_WRITTEN, auth=TournamentToken())
def record_result(
    request: HttpRequest, slug: str, result: NewResult, position: Position = None, fingerprint: Fingerprint = ""
) -> Any:
    """The same result again changes nothing, so a request can safely be repeated. A different one is refused.

    A forfeit that goes against what the last sync saw first answers with a preview, as a command does.
    """
    by = _author(request, slug)
    command = c.RecordResult(result.game, result.winner, forfeit=result.forfeit, number=result.number)
    if result.forfeit:
        return _preview_or_execute(slug, command, by, position, fingerprint)
    return _written(execute(slug, command, by, position))


@api.post("/tournaments/{slug}/targets", response=_WRITTEN, auth=TournamentToken())
def record_target(request: HttpRequest, slug: str, aim: NewTarget) -> Any:
    """A holder's target can change until its game has a number or a result."""
    command = c.Bombard(aim.holder, aim.target, round=aim.round)
    return _written(execute(slug, command, _author(request, slug)))


def _of_exact_types(kind: type[Any], given: object) -> object:
    """Refuse a body whose values aren't exactly of the command's types.

    pydantic alone would take `true` for game number 1, and text that can't be stored.
    """
    msgspec.json.decode(msgspec.json.encode(given), type=kind)  # its errors are ValueErrors, which pydantic reports
    return given


def _body_for(kind: type[Any]) -> type[BaseModel]:
    """Make the schema of a command's request: the command's own fields, and no others."""
    types = get_type_hints(kind)
    body: dict[str, Any] = {}
    for field in fields(kind):
        default = ... if field.default is MISSING else field.default  # to pydantic, `...` means required
        body[field.name] = (types[field.name], default)
    validators: dict[str, Any] = {"check": model_validator(mode="before")(lambda given: _of_exact_types(kind, given))}
    return create_model(kind.__name__, __base__=Exact, __validators__=validators, **body)


def _add_route(kind: type[Any]) -> None:
    """Give a kind of command its route, which previews or executes it."""
    schema = _body_for(kind)

    def run(
        request: HttpRequest,
        slug: str,
        command: schema,  # type: ignore[valid-type]
        position: Position = None,
        fingerprint: Fingerprint = "",
    ) -> Any:
        by = _author(request, slug)
        return _preview_or_execute(slug, kind(**dict(command)), by, position, fingerprint)

    run.__name__, run.__doc__ = kind.verb, _PREVIEWS
    path = f"/tournaments/{{slug}}/commands/{kind.verb}"
    api.post(path, response=_WRITTEN, auth=TournamentToken(every_command=True))(run)


for _kind in COMMANDS:
    _add_route(_kind)


def _author(request: HttpRequest, slug: str) -> str:
    """The name for the log. A token that is not for this tournament is refused."""
    token: Token = getattr(request, "auth")  # noqa: B009 - django-ninja adds it
    own = token.tournament and token.tournament.slug == slug
    if not (own and token.user and run_by(token.user).filter(slug=slug).exists()):
        raise HttpError(403, "This token is not for this tournament.")
    return f"{token.user.username} (by the API)"


def _preview_or_execute(
    slug: str, command: AnyCommand, by: str, position: int | None, fingerprint: str
) -> dict[str, Any]:
    """Give a command's preview, if it has one. A `position` confirms that preview, and the command is executed."""
    if position is None:
        shown = preview(slug, command)
        if shown:
            return _previewed(shown)
    elif fingerprint:
        require_same_preview(fingerprint, preview(slug, command, position))
    return _written(execute(slug, command, by, position))


def _previewed(shown: Preview) -> dict[str, Any]:
    table = [shown.sheet.headings, *shown.sheet.rows] if shown.sheet else []
    summary = [shown.title, *shown.lines, *shown.warnings]
    if shown.instead:
        summary.append(shown.instead.text)
    return {
        "changed": False,
        "position": shown.position,
        "summary": summary,
        "preview": True,
        "table": table,
        "fingerprint": shown.fingerprint,
    }


def _written(outcome: Outcome) -> dict[str, Any]:
    return {"changed": outcome.changed, "position": outcome.after.position, "summary": outcome.summary}
