"""The shapes of the JSON that the API takes and gives."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel, BeforeValidator, ConfigDict

from middleground.engine.model.game import MAX_NUMBER
from middleground.engine.model.player import MAX_JOINED_NAME
from middleground.present.site.states import GameState

Name = Annotated[str, Field(min_length=1, max_length=MAX_JOINED_NAME)]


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
    members: list[str]
    projected: int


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
    label: str
    seats: list[str]
    created: bool
    state: GameState


def _add_example(schema: dict[str, Any]) -> None:
    """The docs page would make up a value for every optional field too, and that would be recorded."""
    schema["examples"] = [{name: name.upper() for name in schema.get("required", ())}]


class Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra=_add_example)


class NewResult(Exact):
    game: Annotated[str, Field(min_length=1, max_length=200, description="An id, or a site number.")]
    winner: Name
    forfeit: Annotated[bool, Field(strict=True)] = False
    number: Whole | None = None


class NewTarget(Exact):
    holder: Name
    target: Name
    round: Whole | None = Field(None, description="If given, it is refused for any other round's bombardment.")


class Written(Schema):
    changed: bool
    position: int
    summary: list[str]
    preview: bool = False
    table: list[list[str | int]] = []
    fingerprint: str = Field("", description="Of what a preview took from the last sync. Send it back to confirm.")
