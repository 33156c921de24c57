"""What we remember about a tournament that is no part of its record, such as the last sync."""

from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import uuid4

import msgspec

from middleground.store.errors import explained
from middleground.store.log import locked
from middleground.store.models import Note, TournamentRow

T = TypeVar("T")


@dataclass(frozen=True)
class TournamentNote(Generic[T]):
    """One value for each tournament, of any type that msgspec can write. `public`: the public pages show it."""

    key: str
    kind: type[T]
    public: bool = False

    def get(self, slug: str) -> T | None:
        with explained():
            values = list(Note.objects.filter(tournament__slug=slug, key=self.key).values_list("value", flat=True))
        return msgspec.json.decode(values[0], type=self.kind) if values else None

    def put(self, slug: str, value: T) -> None:
        with locked(slug) as row:
            text = msgspec.json.encode(value).decode()
            Note.objects.update_or_create(tournament=row, key=self.key, defaults={"value": text})
            if self.public:
                TournamentRow.objects.filter(pk=row.pk).update(revision=uuid4())
