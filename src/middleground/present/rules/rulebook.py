"""A tournament's rules in plain words, from its actual settings, for its first post and its page of rules.

The rules are a list of *articles*, each a heading with some points. What the published format leaves open, and this
program decides, has an article of its own. The numbered clauses that messages cite are in `clauses.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from middleground.engine.model.rules import MAX_PLAYERS, Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.rules.clauses import RULINGS_HEADING
from middleground.present.rules.example import example_points
from middleground.present.rules.recipe import recipe
from middleground.present.views.games import settings_lines
from middleground.present.views.teams import duel, noun

# The numbers of games are the simulator's means, and a test holds them to it.
PRESET_WORDS = {
    "classic": "The published rules: three games a border, eight rounds. About 225 games for 16 players.",
    "single": "One game a border. About 90 games for 16 players.",
    "last-standing": (
        "One game a border, no round limit, and the middle spares you the end-of-round loss. "
        "About 105 games for 16 players."
    ),
    "doubles": "Teams of two, and one game a border. About 50 games for 8 teams.",
    "polymorphic": "One game a border, in which each player has two armies. About 90 games for 16 players.",
}


@dataclass(frozen=True, slots=True)
class Article:
    heading: str
    points: Sequence[str]
    is_example: bool = False  # it has a picture
    is_detail: bool = False  # a newcomer can play without it
    is_draw: bool = False  # it links to the page of draws


def rulebook(t: Tournament) -> list[Article]:
    rules = t.rules
    settings = [f"{games}: {words}." for games, words in settings_lines(t)]
    return [
        Article("Entry", [entry_rule(rules), *_teams(rules)]),
        Article("Each round", [*_each_round(rules), *_armies(rules)]),
        Article("Winning", _winning(rules)),
        Article("How many games at once", [_games_at_once(rules)]),
        Article(f"An example with six {noun(rules)}s", example_points(rules), is_example=True),
        Article("Game settings", [*settings, _one_v_one_maps(rules), *_middle_maps(rules)]),
        Article(RULINGS_HEADING, _rulings(rules)),
        Article("The draw", recipe(t), is_detail=True, is_draw=True),
    ]


def entry_rule(rules: Rules) -> str:
    needs = ["premium membership"] if rules.premium_required else []
    if rules.min_score:
        needs.append(f"a score of at least {rules.min_score}")
    who = "Every member needs" if rules.team_size > 1 else "You need"
    entry = f"{who} {join_words(needs)} when you sign up." if needs else "Anyone may enter."
    if rules.max_players < MAX_PLAYERS:
        places = "places for teams" if rules.team_size > 1 else "places"
        entry += f" There are {rules.max_players} {places}; later sign-ups wait in order."
    return entry


def _teams(rules: Rules) -> list[str]:
    if rules.team_size == 1:
        return []
    return [
        f"You enter as a team of {rules.team_size}, with or without a team name. Nobody is in two teams.",
        "A team has one seat in the ring and shares its territories. Every member plays in each of its games.",
    ]


def _armies(rules: Rules) -> list[str]:
    if rules.one_v_one.game_type != "polymorphic":
        return []
    return [
        f"Borders, bombardments and a tie-break of two are polymorphic: you play {rules.one_v_one.armies} armies, and "
        "so does your opponent. In the middle and in larger tie-breaks you have one."
    ]


def _one_v_one_maps(rules: Rules) -> str:
    if not rules.one_v_one_maps:
        return f"Map for {duel(rules)} and tie-break games: {rules.one_v_one_map}."
    return (
        f"Each {duel(rules)} and tie-break game has its map drawn: {join_words(rules.one_v_one_maps, 'or')}. A set "
        "repeats none until all have been used, and a game that is made again keeps its map."
    )


def _middle_maps(rules: Rules) -> list[str]:
    """A line for each list of maps that some middle game could need. A list goes by seats, and a team has several."""
    lines = []
    for each in rules.middle_maps:
        sizes = [size for size in range(2, rules.group_size + 1) if each.fewest <= size * rules.team_size <= each.most]
        if sizes:
            span = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else str(sizes[0])
            lines.append(f"Middle games of {span} {noun(rules)}s: {join_words(each.maps, 'or')}.")
    return lines


def _each_round(rules: Rules) -> list[str]:
    games, player, kind = rules.games_per_border, noun(rules), duel(rules)
    land = plural(rules.starting_territories, "territory")
    contest = f"one {kind} game" if games == 1 else f"a best-of-{games} set of {kind} games"
    loss = f"everyone loses {plural(rules.attrition, 'territory')}" if rules.attrition else "there is no further loss"
    if rules.attrition and rules.middle_spares_attrition:
        loss += ", except whoever has just won the middle"
    return [
        f"{player.capitalize()}s sit in a ring, with {land} each to begin with.",
        f"You play {contest} against each neighbour, and the winner takes a territory from the loser. The winner gains "
        "one even if the loser has none left.",
        f"Everyone also plays one game for the middle, which holds {rules.group_size} {player}s. With more in, groups "
        "are drawn, and each has a middle of its own.",
        f"Win the middle, and next round you name any other {player} and bombard them in one {kind} game. If you win "
        "it, one of their territories is destroyed. If you lose it, it costs you nothing.",
        f"When the round ends, {loss}.",
        "With no territory you are out, and your neighbours meet. But if you just won the middle, you stay in.",
        f"The last two {player}s share two borders. With the middle and the bombardment, that is {2 * games + 2} games "
        "a round.",
    ]


def _winning(rules: Rules) -> list[str]:
    if rules.round_limit:
        end = f"After round {rules.round_limit}"
    else:
        end = "There is no round limit, but the organiser may call a final round. After it"
    return [
        f"The last {noun(rules)} left wins.",
        f"{end}, the most territories wins. A middle won in that round counts as one more.",
        "The same count decides it if a round puts out everyone left.",
        "Two who tie at the top play a best-of-3 set. Three or more play one game together, with heats first if "
        f"there are over {rules.heat_size}.",
    ]


def _games_at_once(rules: Rules) -> str:
    borders = 2 * rules.games_per_border
    return (
        f"Expect {borders + 1}: {borders} on your borders and one for the middle. Each bombardment that you make or "
        "face adds one."
    )


def _rulings(rules: Rules) -> list[str]:
    landless = "keep your seat and fight on" if rules.landless_holder == "stays" else "play no border"
    silence = "one is drawn for you" if rules.silent_holder == "draw" else "you lose the bombardment"
    return [
        f"Join each game within {plural(rules.join_hours, 'hour')}. Otherwise you forfeit a {duel(rules)} game, and a "
        f"game of several {noun(rules)}s is made again without you. First you get a second invitation, with 24 hours "
        "to take it up, and the organiser may give you more time.",
        *_team_rulings(rules),
        f"If you hold the middle, name your target within {plural(rules.target_hours, 'hour')}. Otherwise {silence}.",
        "You can give a target as soon as you have won the middle. It stays private until the round closes.",
        "Everything is counted together when the round closes, so nobody is out in mid-round.",
        f"If you hold the middle with no territory, you {landless}.",
        "If a round puts out everyone left, the count is the one just before the end-of-round loss.",
        "A game that can no longer change its set doesn't hold up the round. A void game has no winner.",
        f"If you drop out, you forfeit your unfinished {duel(rules)} games and your territories vanish.",
    ]


def _team_rulings(rules: Rules) -> list[str]:
    if rules.team_size == 1:
        return []
    return [
        "A team has not joined a game until every member has.",
        "For games not yet begun, a member may be replaced by someone who meets the entry rule and has been in no "
        "other team.",
    ]
