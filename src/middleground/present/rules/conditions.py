"""What the site asks of a tournament. It is known from one source, so it only ever gives warnings."""

from middleground.engine.model.rules import Rules
from middleground.engine.text import join_words, plural
from middleground.present.views.teams import noun

FEWEST_PLAYERS, FEWEST_TEAMS = 16, 8
FEWEST_HOURS_TO_JOIN = 24
HIGHEST_ENTRY_SCORE = 2000
ROUND_LIMITS = (0, 20, 30, 50, 100)

HOW_TO_ASK = (
    "To create a tournament's games you need privileges from the site's Tournament Directors. Ask for them by private "
    "message once sign-up is full. "
    f"They expect at least {FEWEST_PLAYERS} players or {FEWEST_TEAMS} teams, each with a post in the thread. "
    f"Half the places must be open to anyone, with no entry score above {HIGHEST_ENTRY_SCORE}. "
    f"Players get {FEWEST_HOURS_TO_JOIN} hours or more to join a game, the winner plays three games or more, and the "
    "design ends within a year. Check their announcement in the forum, since this may have changed."
)


def warnings(rules: Rules, players: int | None = None) -> list[str]:
    """`players` is the size of the field, or else the cap is judged."""
    found = []
    fewest = FEWEST_TEAMS if rules.team_size > 1 else FEWEST_PLAYERS
    field = rules.max_players if players is None else players
    if field < fewest:
        found.append(f"The site's directors expect at least {plural(fewest, noun(rules))}, and this has {field}.")
    if rules.join_hours < FEWEST_HOURS_TO_JOIN:
        found.append(f"The site's directors expect {FEWEST_HOURS_TO_JOIN} hours or more to join a game.")
    if rules.min_score > HIGHEST_ENTRY_SCORE:
        found.append(f"The site's directors allow no entry score above {HIGHEST_ENTRY_SCORE}.")
    for limit in sorted({rules.one_v_one.round_limit, rules.middle.round_limit} - set(ROUND_LIMITS)):
        choices = join_words((str(each or "none") for each in ROUND_LIMITS), "or")
        found.append(f"The site's form has no round limit of {limit} for a game: it offers {choices}.")
    return found
