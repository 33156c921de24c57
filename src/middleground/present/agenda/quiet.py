"""What the agenda says when there is nothing to do: until about when, and which games the round waits for."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from middleground.conquerclub.api.records import SiteGame
from middleground.engine.model.game import Game, Match
from middleground.engine.model.progress import needed_games, score
from middleground.engine.text import join_words
from middleground.present.agenda.joining import invite_at
from middleground.present.agenda.task import Situation, Task
from middleground.present.agenda.words import capitalised, day, match_name

# Guesses, as nobody has figures for how long games last. They only shape "until about".
USUAL_ROUNDS = 10
USUAL_PACE = timedelta(days=1)  # for one round of a game, until it has shown its own


def nothing_to_do(situation: Situation, later: Sequence[Task], now: datetime, nothing: str) -> Task:
    t = situation.t
    if t.phase == "finished":
        return Task("wait", "The tournament is over, and nothing is left to do.", False, "wait")
    on_site = {site.number: site for site in situation.snapshot.games} if situation.snapshot else {}
    needed = needed_games(t)
    open_games: dict[Match, list[Game]] = {}
    for game in needed:
        open_games.setdefault(game.match, []).append(game)
    times = [task.due for task in later]
    for member in situation.unjoined:
        times += map(invite_at, member.games)
    ends = [_likely_end(situation, game, on_site.get(game.number or 0), now) for game in needed]
    times.append(max(ends, default=None))
    until = min((at for at in times if at and at > now), default=None)
    return Task(
        "wait",
        f"{nothing} to do until about {day(until)}." if until else f"{nothing} to do for now.",
        False,
        "wait",
        until,
        games=tuple(game.id for game in needed),
        details=tuple(_progress(situation, match, games, on_site) for match, games in open_games.items()),
    )


def _likely_end(situation: Situation, game: Game, site: SiteGame | None, now: datetime) -> datetime:
    began = situation.ticked_at.get(game.id, now)
    played, pace = 0, USUAL_PACE
    if site and situation.snapshot:
        began = min(began, situation.snapshot.first_seen[site.number].at)
        played = site.round
        if played > 2:
            pace = max((situation.snapshot.at - began) / played, USUAL_PACE / 4)
    rounds = min(max(USUAL_ROUNDS, played + 2), game.settings.round_limit or played + USUAL_ROUNDS)
    return max(began + pace * rounds, now + USUAL_PACE)


def _progress(situation: Situation, match: Match, games: list[Game], on_site: dict[int, SiteGame]) -> str:
    """Such as "Ann v Bo, 1–0: in rounds 7 and 9 of 20"."""
    t = situation.t
    title = capitalised(match_name(t, match))
    wins = score(t, match).wins
    if match.is_set and any(wins):
        title += f", {wins[0]}–{wins[1]}"
    shown = [on_site[game.number] for game in games if game.number in on_site]
    rounds = [str(site.round) for site in shown if site.state == "active" and site.round]
    unbegun = sum(site.state == "waiting" for site in shown)
    parts = []
    if rounds:
        limit = games[0].settings.round_limit
        noun = "round" if len(rounds) == 1 else "rounds"
        out_of = f" of {limit}" if limit else ""
        parts.append(f"in {noun} {join_words(rounds)}{out_of}")
    if unbegun:
        parts.append("not begun" if unbegun == len(games) else f"{unbegun} not begun")
    if not parts:
        parts.append("being played" if shown else "no result yet")
    return f"{title}: {', '.join(parts)}"
