"""Private messages to players."""

from collections.abc import Sequence

from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import possible_targets
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.forum import bbcode as bb
from middleground.present.views.chances import Prospects, advice_sentence
from middleground.present.views.games import versus


def target_message(t: Tournament, holder: PlayerId, prospects: Prospects | None = None, link: str = "") -> str:
    silence = "one will be drawn for you" if t.rules.silent_holder == "draw" else "the bombardment is waived"
    choices = [f"{t.name_of(each)} ({plural(t.board.ring[each], 'territory')})" for each in possible_targets(t, holder)]
    advice = [advice_sentence(t, each) for each in (prospects.advice if prospects else ()) if each.holder == holder]
    lines = [
        f"Hello {t.name_of(holder)},",
        f"You hold the middle in {t.name}, so you get a bombardment. Whom do you target? The deadline is "
        f"{plural(t.rules.target_hours, 'hour')} from the close of the round, after which {silence}.",
        "\n".join(f"- {choice}" for choice in choices),
        *advice,
        f"Reply to me, or choose on your own page: {link}" if link else "Just reply with a name.",
    ]
    return bb.text("\n\n".join(lines))


def unjoined_message(t: Tournament, player: PlayerId, games: Sequence[Game]) -> str:
    listing = "\n".join(
        f"- {f'{bb.game(game.number)} ' if game.number else ''}{game.match.label}: {bb.text(versus(t, game))}"
        for game in games
    )
    lines = [
        bb.text(f"Hello {t.name_of(player)},"),
        bb.text(f"You have {plural(len(games), 'game')} to join in {t.name}:"),
        listing,
        f"The deadline is {plural(t.rules.join_hours, 'hour')} from the invitation. After it a 1v1 game is forfeited, "
        "and a game of several players is made again without you. If an invitation has lapsed, tell me and I will "
        "send another.",
    ]
    return "\n\n".join(lines)
