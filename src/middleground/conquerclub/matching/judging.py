"""What follows for each game that has a site number: its map, its faults, its result."""

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.faults import Fault, Known, faults, player_called
from middleground.conquerclub.matching.findings import Finding, FindingKind
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.decisions import results
from middleground.engine.model.commands import Accept, Command, Correct, Ignore, RecordResult, Remake, Rename
from middleground.engine.model.events import Event
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key

_REASONS: dict[FindingKind, str] = {
    "settings": "wrong settings",
    "map": "the wrong map",
    "outsider": "an outsider",
    "seats": "the wrong number of seats",
}


class Judge:
    """Once made, it has the `events` to record and the `findings`. No game's depend on another's."""

    def __init__(self, t: Tournament, known: Known, snapshot: Snapshot) -> None:
        self.events: list[Event] = []
        self.findings: list[Finding] = []
        self._t, self._known = t, known
        self._once = {(number, winner) for _, winner, number in t.remembered.results}
        for site in snapshot.games:
            if game := t.games.get(t.numbers.get(site.number, "")):
                self._judge(game, site)
        for game in needed_games(t):
            if game.number in snapshot.missing:
                remake = Remake(game.id, reason="the site game is gone")
                self._report("missing", game, "is not on the site: it was deleted, or the number is wrong", remake)

    def _judge(self, game: Game, site: SiteGame) -> None:
        t = self._t
        if other_map(game, site) not in (None, game.site_map):
            self.events += results.link(t, game.id, site.number, site.map)
        winner = player_called(self._known, site.winner)
        winner = winner if winner in game.players else None
        accepted = site.number in t.accepted
        if game.result:
            overturned = (site.number, winner) in self._once and any(each.game.id == game.id for each in t.corrections)
            if winner is not None and winner != game.winner and not accepted and not overturned:
                self.findings.append(disagreement(t, game, site.number, winner))
            return
        matters = not t.round_of(game.match).closing
        if not accepted and (found := faults(t, self._known, game, site)):
            if matters:
                self._report_faults(game, site, found)
        elif winner is None:
            if site.state == "finished" and matters:
                self._report_unclear(game, site)
        elif (site.number, winner) in self._once or (game.id, winner, None) in t.remembered.results:
            name = t.name_of(winner)
            text = f"was won by {name}. That result was taken back, so it isn't recorded again"
            self._report("undone", game, text, RecordResult(game.id, name), Ignore((site.number,)))
        else:
            self.events += results.record(t, game.id, t.name_of(winner), source="site")

    def _report_faults(self, game: Game, site: SiteGame, found: list[Fault]) -> None:
        kinds = list(dict.fromkeys(fault.kind for fault in found))
        reason = " and ".join(_REASONS[kind] for kind in kinds)
        held = f"The win of {site.winner} is held back" if site.winner else "Its result will be held back"
        text = f"has {reason} ({'; '.join(fault.text for fault in found)}). {held}"
        settle = (Accept((site.number,)), Remake(game.id, reason=reason), *self._rename(game, site))
        self._report(kinds[0], game, text, *settle)

    def _report_unclear(self, game: Game, site: SiteGame) -> None:
        text = f"was won by {site.winner}, who is not one of its players" if site.winner else "ended with no one winner"
        by_hand = (RecordResult(game.id, name) for name in self._t.names(game.players))
        remake = Remake(game.id, reason="it had no winner among its players")
        self._report("unclear", game, text, *self._rename(game, site), remake, *by_hand)

    def _rename(self, game: Game, site: SiteGame) -> list[Command]:
        """One unknown name in the place of one of ours may be the same player."""
        ids = {name: player_called(self._known, name) for name in site.names}
        strangers = [name for name, id in ids.items() if id is None]
        absent = [player for player in game.players if player not in ids.values()]
        if len(strangers) == len(absent) == 1:
            return [Rename(self._t.name_of(absent[0]), strangers[0])]
        return []

    def _report(self, kind: FindingKind, game: Game, text: str, *settle: Command) -> None:
        self.findings.append(
            Finding(kind, f"{game.id} (site game {game.number}) {text}.", game.id, game.number, settle)
        )


def other_map(game: Game, site: SiteGame) -> str | None:
    """The map that it is played on, if that isn't the one called for by name."""
    return site.map if site.map and name_key(site.map) != name_key(game.map) else None


def disagreement(t: Tournament, game: Game, number: int, winner: PlayerId) -> Finding:
    ours = "is void" if game.winner is None else f"went to {t.name_of(game.winner)}"
    how = " by forfeit" if game.result and game.result.how in ("forfeit", "dropout") else ""
    name = t.name_of(winner)
    message = f"{game.id} {ours}{how} on our record, but {name} won site game {number}. Our record stands."
    correct = Correct(game.id, name, reason=f"the result of site game {number}")
    return Finding("disagreement", message, game.id, number, (correct, Accept((number,))))
