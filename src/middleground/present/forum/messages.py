"""Private messages: to players, and to the site's directors."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urljoin

from middleground.conquerclub.api.addresses import address, api_url
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import possible_targets
from middleground.engine.model.settlement import neighbours
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.forum import bbcode as bb
from middleground.present.views.chances import Prospects, advice_sentence
from middleground.present.views.clock import date_and_zone
from middleground.present.views.games import versus

MAX_ADDRESS = 7900  # the site's request line holds about 8,000 characters
MAX_SUBJECT = 60


@dataclass(frozen=True, slots=True)
class Message:
    to: Sequence[str]  # site accounts
    subject: str
    text: str

    @property
    def address(self) -> str:
        """The site's page for writing a message, filled in. A text too long for an address is left to be pasted."""
        page = urljoin(api_url(), "forum/ucp.php")
        # Without add_to, phpBB drops the subject and the text, even of a message that has no recipient yet.
        query = {"i": "pm", "mode": "compose", "add_to": "1", "subject": self.subject[:MAX_SUBJECT]}
        if self.to:
            query["username_list"] = "\n".join(self.to)
        whole = address(page, query | {"message": self.text})
        return whole if len(whole) <= MAX_ADDRESS else address(page, query)


def target_message(
    t: Tournament, holder: PlayerId, deadline: datetime | None, prospects: Prospects | None = None, link: str = ""
) -> Message:
    """Ask for a target. With no `deadline`, it is to someone who has won the middle of a round that is still open."""
    silence = "one will be drawn for you" if t.rules.silent_holder == "draw" else "the bombardment is waived"
    if deadline:
        asking = (
            f"You hold the middle in {t.name}, so you get a bombardment. Whom do you target? The deadline is "
            f"{date_and_zone(deadline)}, after which {silence}."
        )
    else:
        asking = (
            f"You have won the middle in {t.name}, so you get a bombardment in round {t.round + 1}. Whom do you "
            "target? Tell me now, and that game can begin with the others. Your choice stays private until this round "
            f"closes. You have {plural(t.rules.target_hours, 'hour')} from then, after which {silence}."
        )
    own_neighbours = neighbours(t.rules, t.board.ring, holder)
    choices = []
    for player in possible_targets(t, holder):
        beside = ", your neighbour" if player in own_neighbours else ""
        choices.append(f"- {t.name_of(player)} ({plural(t.board.ring[player], 'territory')}{beside})")
    advice = [each for each in prospects.advice if each.holder == holder] if prospects and deadline else []
    lines = [
        f"Hello {t.name_of(holder)},",
        asking,
        "\n".join(choices),
        *(advice_sentence(t, each) for each in advice),
        f"Reply to me, or choose on your own page: {link}" if link else "Just reply with a name.",
    ]
    return Message(t.accounts([holder]), f"Your target in {t.name}", bb.text("\n\n".join(lines)))


def unjoined_message(t: Tournament, account: str, games: Sequence[Game], deadline: datetime | None = None) -> Message:
    """Ask a player to join their games. `deadline` is the earliest of those games', if a sync has seen them."""
    when = date_and_zone(deadline) if deadline else f"{plural(t.rules.join_hours, 'hour')} from the invitation"
    outcome = "a 1v1 game is forfeited, and a game of several players is made again without you"
    if t.rules.team_size > 1:
        outcome = "your whole team forfeits a game of two teams, and a game of more is made again without your team"
    lines = [
        bb.text(f"Hello {account},"),
        bb.text(f"You have {plural(len(games), 'game')} to join in {t.name}:"),
        "\n".join(_game_line(t, game) for game in games),
        f"The deadline is {when}. After it {outcome}. "
        "An invitation lapses after 24 hours: if yours has, tell me and I will send another.",
    ]
    return Message([account], f"Games to join in {t.name}", "\n\n".join(lines))


def _game_line(t: Tournament, game: Game) -> str:
    players = bb.text(versus(t, game))
    return f"- {bb.game(game.number)} {players}" if game.number else f"- {players}"


def privileges_message(t: Tournament, thread: str = "") -> Message:
    rules, field = t.rules, [player.id for player in t.listed_as("entered")]
    entry = ["premium membership"] if rules.premium_required else []
    if rules.min_score:
        entry.append(f"a score of {rules.min_score} or more")
    lines = [
        "Hello,",
        f"Sign-up is full for my tournament, {t.site_name or t.name}. May I have the privileges to create its games?",
        f"It has {plural(len(t.accounts(field)), 'player')}. Entry needs {join_words(entry) or 'nothing special'}, and "
        f"players have {plural(rules.join_hours, 'hour')} to join each game.",
        "Organiser: (your name on the site)\nCo-host: (their name, or none)\n"
        f"Thread: {thread or '(paste its address)'}",
        "Thank you.",
    ]
    return Message([], f"Privileges for {t.site_name or t.name}", bb.text("\n\n".join(lines)))
