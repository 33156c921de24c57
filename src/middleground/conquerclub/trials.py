"""Trying the site before we have a game there, to learn whether sync and check will understand it.

A *trial* asks the site for one thing and says in plain words how that went. Other people's finished games serve as
the *sample*: they show how the site describes a game, and they give a number, a tournament and players that must exist.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Literal, NamedTuple

from middleground.conquerclub.api.client import Client
from middleground.conquerclub.api.errors import FaultyXml, Interrupted, SiteError, TurnedAway
from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.labels import label_text
from middleground.engine.model.rules import GameSettings, Rules
from middleground.engine.text import did_you_mean, join_words, name_key, plural, quoted

MOST_NAMES = 5
FIRST_IDS = range(1, 11)  # to ask for, where no player's name is known

# Only "fails" means that sync can't work. "Look" is for anything else that the organiser should know.
Verdict = Literal["works", "look", "fails", "not tried"]


class Outcome(NamedTuple):
    verdict: Verdict
    words: str


class Trial(NamedTuple):
    title: str
    verdict: Verdict
    words: str


def run_trial(title: str, attempt: Callable[[], Outcome], on_error: Verdict) -> Trial:
    try:
        return Trial(title, *attempt())
    except SiteError as error:
        return Trial(title, on_error, error.message)


def own_list(client: Client, name: str | None, begun: bool) -> Outcome:
    """Ask for a tournament's games exactly as sync does. With no tournament, any name will do."""
    listed = client.tournament_games(name or "Middleground")
    if name is None:
        return Outcome("works", "The site answers when it is asked for a tournament's games.")
    ours = [game for game in listed if label_text(game.tournament, name) is not None]
    if not ours:
        return Outcome("works", f"The site answers, and has no game of {quoted(name, 100)} so far.")
    count = f"{plural(len(ours), 'game')} of {quoted(name, 100)}"
    if begun:
        return Outcome("works", f"The site lists {count}.")
    return Outcome(
        "look",
        f"The site already has {count}, though you have opened no round. If an earlier tournament had that name, "
        "give this one a name of its own on the site.",
    )


class Sample(NamedTuple):
    games: Sequence[SiteGame]
    outcome: Outcome


def take_sample(client: Client) -> Sample:
    """Some finished games, and whether they can be read as sync would read ours."""
    try:
        sample = client.some_finished_games()
    except (FaultyXml, Interrupted, TurnedAway) as error:  # a list this large may fail where ours wouldn't
        return Sample((), Outcome("not tried", f"The site gave no games to try it on. {error.message}"))
    except SiteError as error:
        return Sample((), Outcome("fails", error.message))
    return Sample(sample, _judge_sample(sample))


def _judge_sample(sample: Sequence[SiteGame]) -> Outcome:
    if not sample:
        return Outcome("not tried", "The site listed no games to try it on.")
    names = _names_in(sample)
    if not names:
        return Outcome("fails", "The site's games name no players, so sync can't tell whose they are.")
    if all(name.isdecimal() for name in names):
        return Outcome("fails", "The site gives numbers in place of players' names, so sync can't tell who played.")
    finished = [game for game in sample if game.state == "finished"]
    won = [game for game in finished if game.winners]
    if not finished:
        return Outcome("not tried", "The site's games can be read, but none had finished, so no winner was seen.")
    if not won:
        return Outcome("fails", "No finished game shows a winner, so sync can't record results.")
    words = f"Read {plural(len(sample), 'game')}. Game {won[0].number} was won by {join_words(won[0].winners)}."
    doubts = []
    unread = _unread_settings(sample)
    if unread:
        doubts.append(f"These settings are missing or not understood: {join_words(unread)}.")
    if not any(game.map or game.random_map for game in sample):
        doubts.append("No game shows its map, so sync won't notice a wrong one.")
    if not any(game.ended for game in finished):
        doubts.append("No game shows when it ended, so sync can't tell an earlier tournament's games by their date.")
    return Outcome("look" if doubts else "works", " ".join([words, *doubts]))


def _unread_settings(sample: Sequence[SiteGame]) -> list[str]:
    """The settings that no game states, and those with a code that the reader found no word for."""
    unread = []
    for setting in fields(GameSettings):
        if setting.name == "armies":  # the site doesn't state it
            continue
        words = setting.name.replace("_", " ")
        values = {game.settings[setting.name] for game in sample if setting.name in game.settings}
        codes = sorted(value for value in values if not value.islower())
        if setting.name == "round_limit":
            codes = [code for code in codes if not code.isdecimal()]
        if not values:
            unread.append(words)
        elif codes:
            unread.append(f"{words} ({join_words(map(quoted, codes), most=3)})")
    return unread


def by_number(client: Client, sample: Sequence[SiteGame]) -> Outcome:
    if not sample:
        return Outcome("not tried", "There was no game to ask for.")
    number = sample[0].number
    if client.numbered_games([number]):
        return Outcome("works", f"Game {number} was found.")
    return Outcome("fails", f"The site listed game {number}, but doesn't find it by that number.")


def by_tournament(client: Client, sample: Sequence[SiteGame]) -> Outcome:
    """An empty list for our own name proves little, so look for a game that is known to be there."""
    known = [game for game in sample if game.tournament]
    if not known:
        return Outcome("not tried", "There was no tournament's game to look for.")
    # The site joins a name and a label with " - ", and either may hold that too. With just one, the name is certain.
    game = min(known, key=lambda each: each.tournament.count(" - "))
    name = game.tournament.partition(" - ")[0]
    if client.first_games_of(name):
        return Outcome("works", f"The games of {quoted(name, 100)} were found.")
    is_certain = name == game.tournament
    return Outcome(
        "fails" if is_certain else "look",
        f"Game {game.number} is listed under {quoted(game.tournament, 100)}, but a search for {quoted(name, 100)} "
        "finds nothing. Give sync your games' numbers, if it doesn't find them.",
    )


def players(client: Client, entrants: Sequence[str], sample: Sequence[SiteGame]) -> Outcome:
    names = [*entrants[:MOST_NAMES], *_names_in(sample)[:MOST_NAMES]]
    found = client.players(names) if names else client.players(ids=FIRST_IDS)
    if not found and not names:
        return Outcome("not tried", "The site answers, but there was no known player to ask for.")
    if not found:
        return Outcome("look", f"The site knows none of {join_words(names, most=3)}. Check the spellings.")
    ours = set(map(name_key, entrants))
    player = max(found, key=lambda each: name_key(each.name) in ours)
    if player.score is None or player.premium is None:
        lacking = "score" if player.score is None else "membership"
        return Outcome("look", f"{player.name} was found, but with no {lacking}. You will have to enter that yourself.")
    membership = "a premium" if player.premium else "a free"
    return Outcome("works", f"{player.name} has a score of {player.score} and {membership} membership.")


def maps(client: Client, rules: Rules) -> Outcome:
    listed = {name_key(each.title): each for each in client.maps()}
    titles = _maps_of(rules)
    troubles = []
    for title in titles:
        on_site = listed.get(name_key(title))
        if on_site is None:
            nearest = did_you_mean(title, (each.title for each in listed.values()))
            troubles.append(f"The site has no map called {title}.{nearest}")
        elif on_site.closed:
            troubles.append(f"{title} is closed.")
    if troubles:
        advice = "The rules can be changed until the ring is seated. Later, use another map and accept that game."
        return Outcome("look", " ".join([*troubles, advice]))
    return Outcome("works", f"The site has all of the rules' {plural(len(titles), 'map')}.")


def _maps_of(rules: Rules) -> list[str]:
    titles = list(rules.one_v_one_maps or [rules.one_v_one_map])
    for each in rules.middle_maps:
        if each.fewest <= rules.middle_seats:
            titles += each.maps
    return [title for title in dict.fromkeys(titles) if name_key(title) != "random"]


def _names_in(games: Sequence[SiteGame]) -> list[str]:
    names: list[str] = []
    for game in games:
        names += game.names
    return list(dict.fromkeys(names))
