"""A tournament in memory beside a site in memory, with the real reply reader between them."""

from datetime import timedelta

import middleground as mg
from middleground.app.site.answers import Answers
from middleground.cli.command_lines import command_line
from middleground.conquerclub.api.replies import read_page
from middleground.conquerclub.matching.reconcile import reconcile
from middleground.conquerclub.matching.snapshot import as_recorded, take_snapshot
from middleground.conquerclub.matching.timeline import timeline_of
from middleground.engine.audit import audit
from middleground.present.agenda.waiting import waiting
from middleground.present.site.causes import proposals
from tests.support.play import Table
from tests.support.site import Site


class Pair:
    def __init__(self, table):
        self.table = table
        self.site = Site(page_size=10_000, clock=lambda: self.now.timestamp())
        self.snapshot = None
        self._now = None

    @property
    def now(self):
        """The site's clock, which follows the log until the test waits."""
        return self._now or self.table.log[-1].at

    @classmethod
    def playing(cls, players=4, **rules):
        """Round 1 is open. B1 is Ann v Bo, and B2 is Bo v Cy."""
        return cls(Table.seated(players, **rules).open())

    @property
    def t(self):
        return self.table.t

    def create(self, id, label=None, winner=None, **options):
        number = self.site.create_for(self.t, id, label, **options)
        return self.site.finish(number, winner) if winner else number

    def create_set(self, match, label=None, winners=(None, None, None)):
        return [self.create(f"{match}-1", label, winner) for winner in winners]

    def sync(self, players=(), audited=True, **options):
        """The findings. Every sync must leave a log that holds, and nothing for a second one to do."""
        games = read_page(self.site.saved()).games
        position = len(self.table.log)
        self.snapshot = take_snapshot(
            self.t, games, self.now, self.snapshot, players=players, position=position, **options
        )
        self.last = reconcile(self.t, self.snapshot, timeline_of(self.table.log))
        self.table.do(lambda _: self.last.events)
        self.snapshot = as_recorded(self.snapshot, self.t, len(self.table.log))
        again = reconcile(self.t, self.snapshot, timeline_of(self.table.log))
        assert (again.events, again.findings) == ((), self.last.findings)
        assert not audited or audit(self.table.log) is None
        return self.last.findings

    @property
    def answers(self):
        return Answers(self.t, self.snapshot, timeline_of(self.table.log))

    def proposed(self):
        """After a sync, the match that is proposed for each site game in doubt."""
        return {placing.number: placing.match for placing in proposals(self.sync()).placings}

    def take_proposals(self):
        placings = proposals(self.sync()).placings
        self.table.do(lambda _: self.answers.settle(placings))

    def kinds(self, **options):
        return [(finding.kind, finding.number) for finding in self.sync(**options)]

    def numbers(self, match):
        return [game.number for game in self.t.games.values() if game.match.label == match]

    def winners(self, match):
        games = [game for game in self.t.games.values() if game.match.label == match]
        return [game.winner and self.t.name_of(game.winner) for game in games]

    def next_round(self):
        """The rest of the round is forfeited, so that it calls for no site game."""
        while games := mg.needed_games(self.t):
            self.table.do(mg.record, games[0].id, self.t.name_of(games[0].players[0]), forfeit=True)
        for holder in mg.silent_holders(self.t):
            self.table.do(mg.waive_bombardment, self.t.name_of(holder))
        self.table.close().open()

    def waiting(self, hours=0):
        self._now = self.now + timedelta(hours=hours)
        return waiting(self.t, self.table.log, self.snapshot, self.now, self.last.perhaps_created)


def commands(finding):
    return [command_line(remedy) for remedy in finding.remedies]
