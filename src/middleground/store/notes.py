"""What we remember about a tournament that is no part of its record, such as the last sync."""

from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import uuid4

import msgspec
from django.db import OperationalError
from django.db.models import QuerySet

from middleground.store.damage import UNREADABLE, advice_on_note
from middleground.store.database import connected
from middleground.store.errors import StoreError, explained
from middleground.store.log import locked
from middleground.store.models import Note, TournamentRow
from middleground.store.notices import leave_notice

T = TypeVar("T")


@dataclass(frozen=True)
class TournamentNote(Generic[T]):
    """One value for each tournament, of any type that msgspec can write.

    `public`: the public pages show it. `if_lost`: what to tell the organiser when it is damaged and left out. Only a
    note that can be fetched or worked out again has that. Damage to any other is refused, and names a backup.
    """

    key: str
    kind: type[T]
    public: bool = False
    if_lost: str = ""

    def get(self, slug: str) -> T | None:
        try:
            text = self._text(slug)
            return None if text is None else self._read(text)
        except UNREADABLE:
            if self.if_lost:
                leave_notice(slug, self.if_lost)
                return None
            advice = advice_on_note(connected(), slug, self.key, self._read)
            raise StoreError(f"What is kept of the {self.key} of {slug} is damaged. {advice}") from None

    def exists(self, slug: str) -> bool:
        with explained():
            return self._rows(slug).exists()

    def put(self, slug: str, value: T) -> None:
        with locked(slug) as row:
            text = msgspec.json.encode(value).decode()
            # The old value is not read, as it may be damaged.
            if not Note.objects.filter(tournament=row, key=self.key).update(value=text):
                Note.objects.create(tournament=row, key=self.key, value=text)
            if self.public:
                TournamentRow.objects.filter(pk=row.pk).update(revision=uuid4())

    def _rows(self, slug: str) -> QuerySet[Note]:
        return Note.objects.filter(tournament__slug=slug, key=self.key)

    def _text(self, slug: str) -> str | None:
        with explained():
            try:
                return next(iter(self._rows(slug).values_list("value", flat=True)), None)
            except OperationalError as error:
                if "could not decode" in str(error).lower():  # the bytes are no longer UTF-8
                    raise ValueError from error
                raise

    def _read(self, text: str) -> T:
        return msgspec.json.decode(text, type=self.kind)
