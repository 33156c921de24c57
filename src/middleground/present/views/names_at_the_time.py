"""What players were called at each point of the log. Events name them by id, and names change."""

from middleground.engine.model import events as e
from middleground.engine.model.player import MemberId, PlayerId, joined
from middleground.engine.model.tournament import Tournament


class Names:
    """The names of players and their members, as far as the log has been read."""

    def __init__(self) -> None:
        self.of_player: dict[PlayerId, str] = {}
        self.of_member: dict[MemberId, str] = {}  # those who were replaced included
        self._members: dict[PlayerId, list[int]] = {}  # each team's present members, by their numbers

    @classmethod
    def now(cls, t: Tournament) -> "Names":
        names = cls()
        for player in t.players.values():
            names.of_player[player.id] = player.name
            names.of_member |= {member.id: member.name for member in player.all_members}
            names._members[player.id] = [member.number for member in player.members]
        return names

    def of(self, player: PlayerId, member: int | None = None) -> str:
        """A player's name, or that of one of its members."""
        return self.of_player[player] if member is None else self.of_member[MemberId(player, member)]

    def with_members(self, player: PlayerId) -> str:
        """Such as `Foxes (Ann & Bo)`, or only the name if that already lists them."""
        name, members = self.of_player[player], self._joined_members(player)
        return name if name == members else f"{name} ({members})"

    def meet_newcomers(self, events: e.Events) -> None:
        """Learn the names of those whom these events bring in."""
        for event in events:
            if isinstance(event, e.SignedUp):
                self.of_player[event.player] = event.name
                self._members[event.player] = list(range(len(event.people)))
                for number, each in enumerate(event.people):
                    self.of_member[MemberId(event.player, number)] = each.name
            elif isinstance(event, e.MemberReplaced):
                self.of_member[MemberId(event.player, event.number)] = event.newcomer.name

    def follow(self, events: e.Events) -> None:
        """Take in all that these events do to names: who is new, who is renamed and who is replaced."""
        for event in events:
            self.meet_newcomers((event,))
            if isinstance(event, e.Renamed | e.MemberReplaced):
                self._change(event)

    def _change(self, event: e.Renamed | e.MemberReplaced) -> None:
        team = event.player
        is_called_by_members = self.of_player[team] == self._joined_members(team)
        if isinstance(event, e.MemberReplaced):
            self._members[team] = [event.number if each == event.member else each for each in self._members[team]]
        elif event.member is None:
            self.of_player[team] = event.name
            return
        else:
            self.of_member[MemberId(team, event.member)] = event.name
        if is_called_by_members:
            self.of_player[team] = self._joined_members(team)

    def _joined_members(self, player: PlayerId) -> str:
        return joined(self.of(player, number) for number in self._members[player])
