"""The message that invites one edition's players to the next."""

from dataclasses import dataclass

from middleground.engine.model.tournament import Tournament
from middleground.present.forum import bbcode as bb
from middleground.present.rules.rulebook import entry_rule


@dataclass(frozen=True, slots=True)
class LastEdition:
    name: str
    champion: str | None
    accounts: tuple[str, ...]  # of everyone who had a seat

    @classmethod
    def of(cls, t: Tournament) -> "LastEdition":
        accounts: list[str] = []
        for player in t.seats:
            accounts += [member.name for member in t.players[player].all_members]
        return cls(t.name, None if t.winner is None else t.name_of(t.winner), tuple(accounts))


def invitation(t: Tournament, last: LastEdition) -> str:
    won = f", which {last.champion} won" if last.champion else ""
    team = f" Name your team of {t.rules.team_size} when you do." if t.rules.team_size > 1 else ""
    lines = [
        "Hello,",
        f"Thank you for playing in {last.name}{won}. Sign-up is open for the next edition, {t.name}.",
        entry_rule(t.rules),
        f"To take part, reply in its thread or to this message.{team}",
    ]
    return bb.text("\n\n".join(lines))
