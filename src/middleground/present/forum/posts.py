"""The thread's title and posts. Each is complete without a picture."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from middleground.engine.errors import WrongPhase
from middleground.engine.model.board import Round
from middleground.engine.model.commands import GoTo
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.forum import bbcode as bb
from middleground.present.forum import pieces
from middleground.present.forum.bbcode import Block
from middleground.present.forum.games import games
from middleground.present.forum.round_lines import round_lines
from middleground.present.forum.title import title
from middleground.present.report.rounds import RoundReport, report_now, report_of, reports
from middleground.present.views.chances import Prospects
from middleground.present.views.games import rounds_numbered
from middleground.present.views.stage import stage
from middleground.present.views.story import Story, latest_stories, story, story_beside

PITCH = "Take territories from your two neighbours, fight everyone for the middle, and be the last one standing."


@dataclass(frozen=True, slots=True)
class Extras:
    picture: str = ""
    page: str = ""  # the public page, where other people can reach it
    prospects: Prospects | None = None
    round: int | None = None  # for `results`; the default is the last one closed
    record: Sequence[str] = ()  # for `first`: the whole tournament, packed
    target_deadline: datetime | None = None  # for holders who have yet to name one
    replay: str = ""  # for `final`: the address of the replay
    changes: Sequence[str] = ()  # since the last close: replacements, renames, remakes and more time
    own_deadlines: Mapping[PlayerId, datetime] = field(default_factory=dict)  # in place of `target_deadline`


@dataclass(frozen=True, slots=True)
class PostKind:
    label: str
    write: Callable[[Tournament, Extras], list[Block]]
    fits: Callable[[Tournament], bool] = lambda _: True
    needs: str = ""  # what the tournament lacks when it doesn't fit


def current_kind(t: Tournament) -> str:
    if t.phase == "signup":
        return "signups"
    if t.phase == "finished":
        return "final"
    if t.current:
        return "update" if any(game.result for game in t.games_of(t.current)) else "pairings"
    return "results" if t.rounds else "opening"


def write_post(t: Tournament, kind: str, extras: Extras) -> list[str]:
    """Write a post, in as many parts as the forum's limit on length calls for."""
    if not KINDS[kind].fits(t):
        raise WrongPhase(f"That post needs {KINDS[kind].needs}.", GoTo("post"))
    return bb.parts(KINDS[kind].write(t, extras))


def _heading(t: Tournament, about: str) -> str:
    return bb.bold(f"{t.name}: {about}")


def _links(extras: Extras) -> list[Block]:
    blocks = pieces.picture(extras.picture)
    if extras.page:
        blocks.append(f"Follow it live: {extras.page}")
    return blocks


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


def _as_it_stands(t: Tournament, extras: Extras, title: str = "Standings") -> list[Block]:
    return [*pieces.standings(t, report_now(t), title), *pieces.count(t, t.board), *_looking_ahead(t, extras)]


def _looking_ahead(t: Tournament, extras: Extras, with_needs: bool = True) -> list[Block]:
    """Give the ring and the targets, any corrections behind them, and then the detail in spoilers."""
    open_games: list[Block] = []
    if t.current:
        working = ["", pieces.draws_link(extras.page)] if extras.page else []
        open_games = pieces.folded(f"The games of {t.current.title}", [*games(t, t.current), *working])
    return [
        *pieces.ring(t, t.board),
        *pieces.targets(t, extras.target_deadline, extras.own_deadlines),
        *bb.titled("Changes", bb.points(extras.changes)),
        *_links(extras),
        *pieces.record(t),
        "",
        *open_games,
        *(pieces.needed(t) if with_needs else []),
        *pieces.odds(t, extras.prospects),
    ]


def _folded_results(t: Tournament, reports: Iterable[RoundReport]) -> list[Block]:
    blocks: list[Block] = []
    for report in reports:
        blocks += pieces.folded(f"The results of {report.round.title}", pieces.results(t, report))
    return blocks


def _told(story: Story, first: Sequence[str] = (), last: Sequence[str] = ()) -> list[Block]:
    """Make a paragraph of a story and the sentences around it. A headline that opens it is in bold."""
    sentences = [*first, *story.sentences, *last]
    return pieces.news(sentences) if story.headline and not first else pieces.paragraph(sentences)


def _pairings(t: Tournament, extras: Extras) -> list[Block]:
    """Write one reply for the round that has closed and the one that has opened."""
    *earlier, now = reports(t)
    closed, round = earlier[-1:], now.round
    subjects = [f"results of {each.round.title}" for each in closed] + [f"pairings for {round.title}"]
    blocks: list[Block] = [_heading(t, join_words(subjects))]
    for each in closed:
        blocks += _told(story_beside(t, each, now))
    final = ", and it is the final round" if round.final and not round.stage else ""
    call = [
        f"{round.title.capitalize()} is open{final}.",
        f"Please join your games within {plural(t.rules.join_hours, 'hour')} of being invited.",
    ]
    return [
        *blocks,
        *_told(story(t, now), first=call),
        *pieces.notes(t, *(each.number for each in t.rounds[-2:])),
        *round_lines(t, now),
        *pieces.standings(t, now),
        *pieces.count(t, t.board),
        *_looking_ahead(t, extras, with_needs=False),
        *_folded_results(t, closed),
    ]


def _games_left(t: Tournament) -> str:
    left = len(needed_games(t))
    return f"{plural(left, 'game')} still to finish." if left else "No game is still needed."


def _update(t: Tournament, extras: Extras) -> list[Block]:
    now = report_now(t)
    return [
        _heading(t, f"{now.round.title} so far"),
        *pieces.news([*story(t, now).sentences, _games_left(t)]),
        *pieces.notes(t, now.round.number),
        *_as_it_stands(t, extras),
    ]


def _results(t: Tournament, extras: Extras) -> list[Block]:
    """Write a round as it closed. Until the next one opens, go on to what has happened since and what is to come."""
    round = _closed_round(t, extras.round)
    report = report_of(t, round)
    since = story(t, report_now(t)) if round is t.rounds[-1] else None
    blocks = [
        _heading(t, f"results of {round.title}"),
        *_told(story(t, report)),
        *pieces.notes(t, round.number),
        *pieces.standings(t, report),
        *pieces.count(t, report.board),
    ]
    if since is None:
        blocks += [*pieces.ring(t, report.board), *pieces.record(t), ""]
    elif since.sentences:
        blocks += [
            *bb.titled(since.title, [bb.text(" ".join(since.sentences))]),
            *_as_it_stands(t, extras, "Standings now"),
        ]
    else:
        blocks += _looking_ahead(t, extras)
    return [*blocks, *_folded_results(t, [report])]


def _closed_round(t: Tournament, number: int | None) -> Round:
    if number is None:
        return next(round for round in reversed(t.rounds) if round.closing)
    round = rounds_numbered(t, number)[0]
    if not round.closing:
        raise WrongPhase(f"Round {number} is still being played.", GoTo("post update"))
    return round


def _latest_news(t: Tournament, stories: Sequence[Story]) -> list[Block]:
    """Tell the latest stories, the newest first, so that the post opens with how things stand now."""
    if not stories:
        return pieces.news([_games_left(t) if t.current else "The ring is seated, and play is about to begin."])
    *older, newest = stories
    blocks = _told(newest, last=[_games_left(t)] if newest.report.state == "open" else [])
    for each in older:
        blocks += bb.titled(each.title, [bb.text(" ".join(each.sentences))])
    return blocks


def _final(t: Tournament, extras: Extras) -> list[Block]:
    last_round = [each for each in reports(t) if each.state == "closed" and each.round.number == t.round]
    return [
        _heading(t, "the final result"),
        *_latest_news(t, latest_stories(t)),
        *pieces.congratulation(t),
        *pieces.notes(t, t.round),
        *_as_it_stands(t, extras),
        *_folded_results(t, last_round),
        *(["", "The whole tournament, a round at a time:", *pieces.picture(extras.replay)] if extras.replay else []),
        "",
        "Thank you all for playing.",
    ]


def _past_round(t: Tournament, report: RoundReport, already_told: Sequence[Story]) -> Block:
    round = report.round
    told = story(t, report).sentences
    blocks: list[Block] = []
    if all(each.sentences != told for each in already_told):
        blocks += pieces.paragraph(told)
    if not round.stage and round.number != t.round_at_hand:
        blocks += pieces.notes(t, round.number)
    blocks += ["", *pieces.results(t, report)]
    return bb.spoiler(round.title.capitalize(), blocks[1:])  # without the blank line at the top


def _first(t: Tournament, extras: Extras) -> list[Block]:
    if not t.seats:
        return [*_opening(t, extras), *pieces.rescue(t, extras.record)]
    stories = latest_stories(t)
    closed = [each for each in reversed(reports(t)) if each.state == "closed"]
    return [
        *pieces.intro(t),
        _heading(t, stage(t) if t.winner is None else f"won by {t.name_of(t.winner)}"),
        *_latest_news(t, stories),
        *pieces.notes(t, t.round_at_hand),
        *_as_it_stands(t, extras),
        *bb.titled("Past rounds", [_past_round(t, report, stories) for report in closed]),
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
