"""The thread's title and posts. Each is complete without a picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from middleground.engine.errors import WrongPhase
from middleground.engine.model.board import Round
from middleground.engine.model.commands import GoTo
from middleground.engine.model.progress import needed_games
from middleground.engine.model.rules import MAX_PLAYERS
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.forum import bbcode as bb
from middleground.present.forum import pieces
from middleground.present.forum.bbcode import Block
from middleground.present.forum.games import games
from middleground.present.views.chances import Prospects
from middleground.present.views.games import rounds_numbered
from middleground.present.views.stage import period, stage, verdict_sentence
from middleground.present.views.story import board_after, latest_news, story

MAX_THREAD_TITLE = 60
PITCH = "Take territories from your two neighbours, fight everyone for the middle, and be the last one standing."


@dataclass(frozen=True, slots=True)
class Extras:
    picture: str = ""
    page: str = ""  # the public page, where other people can reach it
    prospects: Prospects | None = None
    round: int | None = None  # for `results`; the default is the last one closed
    record: Sequence[str] = ()  # for `first`: the whole tournament, packed
    target_deadline: datetime | None = None  # for holders who have yet to name one


@dataclass(frozen=True, slots=True)
class PostKind:
    label: str
    write: Callable[[Tournament, Extras], list[Block]]
    fits: Callable[[Tournament], bool] = lambda _: True
    needs: str = ""  # what the tournament lacks when it doesn't fit


def title(t: Tournament) -> str:
    """A long name is cut, and never the stage. A title is not read as BBCode, but it is pasted beside some."""
    entered, places = len(t.listed_as("entered")), t.rules.max_players
    if t.phase == "finished":
        tag = f"({bb.without_tags(_cut(stage(t), MAX_THREAD_TITLE * 2 // 3))})"
    elif t.phase == "signup" and places < MAX_PLAYERS:
        tag = f"[{entered}/{places}]" if t.has_room else "[Full]"
    else:
        tag = f"[{period(t)}]"
    return f"{bb.without_tags(_cut(t.name, MAX_THREAD_TITLE - len(tag) - 1))} {tag}"


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"


def current_kind(t: Tournament) -> str:
    if t.phase == "signup":
        return "signups"
    if t.phase == "finished":
        return "final"
    if t.current:
        return "update" if any(game.result for game in t.games_of(t.current)) else "pairings"
    return "results" if t.rounds else "opening"


def write_post(t: Tournament, kind: str, extras: Extras) -> list[str]:
    """In as many parts as the forum's limit calls for."""
    if not KINDS[kind].fits(t):
        raise WrongPhase(f"That post needs {KINDS[kind].needs}.", GoTo("post"))
    return bb.parts(KINDS[kind].write(t, extras))


def _heading(t: Tournament, about: str) -> str:
    return bb.bold(f"{t.name}: {about}")


def _links(extras: Extras) -> list[Block]:
    return [*pieces.picture(extras.picture), *([f"Follow it live: {extras.page}"] if extras.page else [])]


def _opening(t: Tournament, extras: Extras) -> list[Block]:
    team = f" with the {t.rules.team_size} names of your team" if t.rules.team_size > 1 else ""
    return [
        *pieces.intro(t),
        _heading(t, "how it works"),
        *pieces.paragraph([PITCH] if t.seats else [PITCH, f"To sign up, reply in this thread{team}."]),
        *pieces.rules(t, extras.page, fold_detail=True),
        *(pieces.ring(t, t.opening) or pieces.entrants(t)),
        *_links(extras),
        *pieces.record(t),
    ]


def _signups(t: Tournament, extras: Extras) -> list[Block]:
    return [_heading(t, "sign-ups"), *pieces.entrants(t), *_links(extras), *pieces.record(t)]


def _as_it_stands(t: Tournament, extras: Extras) -> list[Block]:
    """The standings and the ring, any corrections behind them, and then the detail in spoilers."""
    open_games = pieces.folded(f"The games of {t.current.title}", games(t, t.current)) if t.current else []
    return [
        *pieces.standings(t),
        *pieces.count(t, t.board),
        *pieces.ring(t, t.board),
        *pieces.targets(t, extras.target_deadline),
        *_links(extras),
        *pieces.record(t),
        "",
        *open_games,
        *pieces.chances(t, extras.prospects),
    ]


def _folded_results(t: Tournament, round: Round) -> list[Block]:
    return pieces.folded(f"The results of {round.title}", pieces.results(t, round))


def _pairings(t: Tournament, extras: Extras) -> list[Block]:
    """One reply for the round that has closed and the one that has opened."""
    round, last = t.rounds[-1], t.rounds[-2:-1]
    final = ", and it is the final round" if round.final and not round.stage else ""
    call = [
        f"{round.title.capitalize()} is open{final}.",
        f"Please join your games within {plural(t.rules.join_hours, 'hour')} of being invited.",
    ]
    return [
        _heading(t, join_words([*(f"results of {each.title}" for each in last), f"pairings for {round.title}"])),
        *pieces.news([sentence for each in last for sentence in story(t, each)]),
        *pieces.paragraph([*call, *story(t, round)]),
        *pieces.notes(t, *(each.number for each in t.rounds[-2:])),
        *_as_it_stands(t, extras),
        *(block for each in last for block in _folded_results(t, each)),
    ]


def _so_far(t: Tournament, round: Round) -> list[str]:
    left = len(needed_games(t))
    return [*story(t, round), f"{plural(left, 'game')} still to finish." if left else "No game is still needed."]


def _update(t: Tournament, extras: Extras) -> list[Block]:
    round = t.rounds[-1]
    return [
        _heading(t, f"{round.title} so far"),
        *pieces.news(_so_far(t, round)),
        *pieces.notes(t, round.number),
        *_as_it_stands(t, extras),
    ]


def _results(t: Tournament, extras: Extras) -> list[Block]:
    round = _closed_round(t, extras.round)
    if round is t.rounds[-1]:
        after = _as_it_stands(t, extras)
    else:  # as it stood then, without what was only of use before the next round
        then = replace(t, board=board_after(t, round), rounds=t.rounds[: t.rounds.index(round) + 1])
        ring = pieces.ring(then, then.board)
        after = [*pieces.standings(then), *pieces.count(then, then.board), *ring, *pieces.record(t), ""]
    return [
        _heading(t, f"results of {round.title}"),
        *pieces.news(story(t, round)),
        *pieces.notes(t, round.number),
        *after,
        *_folded_results(t, round),
    ]


def _closed_round(t: Tournament, number: int | None) -> Round:
    if number is None:
        return next(round for round in reversed(t.rounds) if round.closing)
    if not (round := rounds_numbered(t, number)[0]).closing:
        raise WrongPhase(f"Round {number} is still being played.", GoTo("post update"))
    return round


def _latest_story(t: Tournament) -> list[str]:
    """Drop-outs can end a tournament that has had no round."""
    if round := latest_news(t):
        return story(t, round)
    return [verdict_sentence(t, t.board.verdict) or "The ring is seated, and play is about to begin."]


def _final(t: Tournament, extras: Extras) -> list[Block]:
    return [
        _heading(t, "the final result"),
        *pieces.news(_latest_story(t)),
        *pieces.notes(t, t.round),
        *_as_it_stands(t, extras),
        *(block for round in t.rounds if round.number == t.round for block in _folded_results(t, round)),
        "",
        "Thank you all for playing.",
    ]


def _past_round(t: Tournament, round: Round, with_story: bool) -> Block:
    told = pieces.paragraph(story(t, round)) if with_story else []
    noted = [] if round.stage or round.number == t.round_at_hand else pieces.notes(t, round.number)
    return bb.spoiler(round.title.capitalize(), [*told, *noted, "", *pieces.results(t, round)][1:])


def _first(t: Tournament, extras: Extras) -> list[Block]:
    if not t.seats:
        return [*_opening(t, extras), *pieces.rescue(t, extras.record)]
    closed = [round for round in reversed(t.rounds) if round.closing]
    told = latest_news(t)
    news = _so_far(t, told) if told and not told.closing else _latest_story(t)
    return [
        *pieces.intro(t),
        _heading(t, stage(t) if t.winner is None else f"won by {t.name_of(t.winner)}"),
        *pieces.news(news),
        *pieces.notes(t, t.round_at_hand),
        *_as_it_stands(t, extras),
        *bb.titled("Past rounds", [_past_round(t, round, with_story=round is not told) for round in closed]),
        "",
        bb.spoiler("Rules", [PITCH, *pieces.rules(t, extras.page, fold_detail=False)]),
        *pieces.rescue(t, extras.record),
    ]


KINDS: Mapping[str, PostKind] = {
    "first": PostKind("Whole first post", _first),
    "title": PostKind("Thread title", lambda t, _: [title(t)]),
    "opening": PostKind("Opening post", _opening),
    "signups": PostKind("Sign-up list", _signups),
    "pairings": PostKind("Results and pairings", _pairings, lambda t: t.current is not None, "an open round"),
    "update": PostKind("Interim update", _update, lambda t: t.current is not None, "an open round"),
    "results": PostKind("Round results", _results, lambda t: any(each.closing for each in t.rounds), "a closed round"),
    "final": PostKind("Final post", _final, lambda t: t.phase == "finished", "a finished tournament"),
}
