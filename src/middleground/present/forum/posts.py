"""The thread's title and posts. Each is complete without a picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from middleground.engine.errors import WrongPhase
from middleground.engine.model.board import Round
from middleground.engine.model.commands import GoTo
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.forum import bbcode as bb
from middleground.present.forum import pieces
from middleground.present.forum.bbcode import Block
from middleground.present.views.chances import Prospects
from middleground.present.views.games import rounds_numbered
from middleground.present.views.stage import period, stage


@dataclass(frozen=True, slots=True)
class Extras:
    picture: str = ""
    page: str = ""  # the public page, where other people can reach it
    prospects: Prospects | None = None
    round: int | None = None  # for `results`; the default is the last one closed
    record: Sequence[str] = ()  # for `first`: the whole tournament, packed


@dataclass(frozen=True, slots=True)
class PostKind:
    label: str
    write: Callable[[Tournament, Extras], list[Block]]
    fits: Callable[[Tournament], bool] = lambda _: True
    needs: str = ""  # what the tournament lacks when it doesn't fit


def title(t: Tournament) -> str:
    """A title is not read as BBCode, but it is pasted beside some."""
    if t.phase == "finished":
        return bb.text(f"{t.name} ({stage(t)})")
    return f"{bb.text(t.name)} [{period(t)}]"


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


def _head(t: Tournament, extras: Extras, about: str) -> list[Block]:
    blocks: list[Block] = [bb.bold(f"{t.name}: {about}")]
    if extras.picture:
        blocks.append(f"[bigimg]{extras.picture}[/bigimg]")
    if extras.page:
        blocks.append(f"Follow it live: {extras.page}")
    return blocks


def _opening(t: Tournament, extras: Extras) -> list[Block]:
    players = pieces.ring(t) if t.seats else ["", "To sign up, reply in this thread.", *pieces.entrants(t)]
    return [*_head(t, extras, "how it works"), *pieces.rules(t), *players, *pieces.record(t)]


def _signups(t: Tournament, extras: Extras) -> list[Block]:
    return [*_head(t, extras, "sign-ups"), *pieces.entrants(t), *pieces.record(t)]


def _in_play(t: Tournament, extras: Extras) -> list[Block]:
    return [
        *pieces.games(t, t.rounds[-1]),
        *pieces.targets(t),
        *pieces.standings(t),
        *pieces.chances(t, extras.prospects),
    ]


def _pairings(t: Tournament, extras: Extras) -> list[Block]:
    round = t.rounds[-1]
    final = "This is the final round. " if round.final and not round.stage else ""
    join = f"{final}Please join your games within {plural(t.rules.join_hours, 'hour')} of being invited."
    return [
        *_head(t, extras, f"pairings for {round.title}"),
        join,
        *pieces.verdict(t),
        *_in_play(t, extras),
        *pieces.record(t),
    ]


def _update(t: Tournament, extras: Extras) -> list[Block]:
    left = f"{plural(len(needed_games(t)), 'game')} still to finish."
    return [*_head(t, extras, f"{t.rounds[-1].title} so far"), left, *_in_play(t, extras), *pieces.record(t)]


def _results(t: Tournament, extras: Extras) -> list[Block]:
    round = _closed_round(t, extras.round)
    assert round.closing
    blocks = [
        *_head(t, extras, f"results of {round.title}"),
        *pieces.results(t, round),
        *pieces.count(t, round.closing.after),
    ]
    if round is t.rounds[-1]:
        blocks += [*pieces.standings(t), *pieces.targets(t), *pieces.chances(t, extras.prospects)]
    return [*blocks, *pieces.record(t)]


def _closed_round(t: Tournament, number: int | None) -> Round:
    if number is None:
        return next(round for round in reversed(t.rounds) if round.closing)
    if not (round := rounds_numbered(t, number)[0]).closing:
        raise WrongPhase(f"Round {number} is still being played.", GoTo("post update"))
    return round


def _final(t: Tournament, extras: Extras) -> list[Block]:
    last = [round for round in t.rounds if round.number == t.round]
    return [
        *_head(t, extras, "the final result"),
        *pieces.verdict(t),
        *pieces.standings(t),
        *(
            block
            for round in last
            for block in ("", bb.spoiler(round.title.capitalize(), pieces.results(t, round)[1:]))
        ),
        *pieces.record(t),
        "",
        "Thank you all for playing.",
    ]


def _first(t: Tournament, extras: Extras) -> list[Block]:
    if not t.seats:
        return [*_opening(t, extras), *pieces.rescue(t, extras.record)]
    now = (
        _in_play(t, extras)
        if t.current
        else [*pieces.standings(t), *pieces.targets(t), *pieces.chances(t, extras.prospects)]
    )
    return [
        *_head(t, extras, stage(t)),
        *pieces.verdict(t),
        *now,
        *pieces.record(t),
        *pieces.past_rounds(t),
        "",
        bb.spoiler("Rules", [*pieces.rules(t)[1:], *pieces.ring(t)]),
        *pieces.rescue(t, extras.record),
    ]


KINDS: Mapping[str, PostKind] = {
    "first": PostKind("Whole first post", _first),
    "title": PostKind("Thread title", lambda t, _: [title(t)]),
    "opening": PostKind("Opening post", _opening),
    "signups": PostKind("Sign-up list", _signups),
    "pairings": PostKind("Pairings", _pairings, lambda t: t.current is not None, "an open round"),
    "update": PostKind("Interim update", _update, lambda t: t.current is not None, "an open round"),
    "results": PostKind("Round results", _results, lambda t: any(each.closing for each in t.rounds), "a closed round"),
    "final": PostKind("Final post", _final, lambda t: t.phase == "finished", "a finished tournament"),
}
