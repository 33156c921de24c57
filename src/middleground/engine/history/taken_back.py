"""The log as the public gets it: with a numbered mark in place of words that were taken back.

A *text* is anything that an organiser typed: the introduction, a note, a reason, a name or an address.
Every use of one text gets the same mark, and no two texts share one. The rules only ever ask whether two texts are
equal, so the marked log verifies just as the whole one does. The exception is a name that a draw used, which stays.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from middleground.engine.history.log import Action, standing
from middleground.engine.model import events as e
from middleground.engine.model.game import Result
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key

Reword = Callable[[str], str]

_MARK = re.compile(r"\(taken back [0-9]+\)")


def public_log(log: Sequence[Action], t: Tournament) -> Sequence[Action]:
    """`t` is the tournament that the log gives. The public log gives the same one."""
    texts = dict.fromkeys(_texts(log))
    staying = _still_said(log, t)
    if staying.issuperset(texts):
        return log
    staying |= _names_in_draws(log) | _respelled_names(log)
    marks = {}
    for number, text in enumerate(texts, 1):
        if text not in staying and not is_mark(text):
            marks[text] = f"(taken back {number})"
    if not marks:
        return log
    return [_reworded(action, lambda text: marks.get(text, text)) for action in log]


def is_mark(text: str) -> bool:
    return bool(_MARK.fullmatch(text))


def same_action(one: Action, other: Action) -> bool:
    """Whether two copies of a record have the same action here. Either may have a mark where the other has words."""
    if one == other:
        return True
    if _reworded(one, lambda _: "") != _reworded(other, lambda _: ""):
        return False
    pairs = zip(_texts([one]), _texts([other]), strict=False)
    return all(first == second or is_mark(first) or is_mark(second) for first, second in pairs)


def _still_said(log: Sequence[Action], t: Tournament) -> set[str]:
    """The texts of the actions that stand, less any introduction, note, waiver or address since replaced or cleared."""
    said = {t.intro, *t.round_notes.values()}
    for player in t.players.values():
        said.update(member.waiver for member in player.all_members if member.waiver)
    picture = thread = ""
    for action in standing(log):
        for event in action.events:
            if isinstance(event, e.MemberReplaced):
                said.add(event.newcomer.name)
            elif isinstance(event, e.OptionsSet):
                picture = picture if event.picture is None else event.picture
                thread = thread if event.thread is None else event.thread
            elif not isinstance(event, e.Introduced | e.Noted | e.Waived):
                said.update(_texts_of(event))
    return said | {picture, thread}


def _names_in_draws(log: Sequence[Action]) -> set[str]:
    """The players' names as they stood whenever a seat was given, even if that was undone."""
    names: set[str] = set()
    stack: list[Action] = []
    for action in log:
        if action.undoes is not None:
            stack.pop()
            continue
        stack.append(action)
        if action.has(e.Seated, e.Replaced):
            names.update(_names(stack))
    return names


def _respelled_names(log: Sequence[Action]) -> set[str]:
    """Names that differ only in case or spacing. To the rules they are one, and marks would be two."""
    names = set(_names(log))
    spellings = Counter(map(name_key, names))
    return {name for name in names if spellings[name_key(name)] > 1}


def _names(actions: Iterable[Action]) -> list[str]:
    names = []
    for action in actions:
        for event in action.events:
            if isinstance(event, e.SignedUp | e.Renamed):
                names += _texts_of(event)
            elif isinstance(event, e.MemberReplaced):
                names.append(event.newcomer.name)
    return names


def _texts(actions: Iterable[Action]) -> list[str]:
    texts = []
    for action in actions:
        for event in action.events:
            texts += _texts_of(event)
    return texts


def _texts_of(event: e.Event) -> list[str]:
    texts = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    _with_texts(event, collect)
    return texts


def _reworded(action: Action, reword: Reword) -> Action:
    return replace(action, events=tuple(_with_texts(event, reword) for event in action.events))


def _with_texts(event: e.Event, reword: Reword) -> e.Event:
    """The event with each of its texts reworded. An empty text says nothing, and stays empty."""
    match event:
        case e.Linked():  # with results, nearly all of a log, so they come first
            return event
        case e.Recorded():
            return replace(event, result=_result(event.result, reword)) if event.result.reason else event
        case e.Introduced() | e.Noted() if event.text:
            return replace(event, text=reword(event.text))
        case e.Waived() | e.Remade() | e.Ruled() if event.reason:
            return replace(event, reason=reword(event.reason))
        case e.Corrected():
            return replace(event, reason=reword(event.reason), result=event.result and _result(event.result, reword))
        case e.Created() | e.Renamed():
            return replace(event, name=reword(event.name))
        case e.Retitled():
            return replace(event, name=reword(event.name), site_name=event.site_name and reword(event.site_name))
        case e.SignedUp():
            members = tuple(replace(member, name=reword(member.name)) for member in event.members)
            return replace(event, name=reword(event.name), members=members)
        case e.Answered() if event.name:
            return replace(event, name=reword(event.name), members=tuple(map(reword, event.members)))
        case e.OptionsSet(picture=picture, thread=thread):
            return replace(event, picture=picture and reword(picture), thread=thread and reword(thread))
        case e.MemberReplaced():
            newcomer = replace(event.newcomer, name=reword(event.newcomer.name))
            return replace(event, newcomer=newcomer, waiver=event.waiver and reword(event.waiver))
    return event


def _result(result: Result, reword: Reword) -> Result:
    return replace(result, reason=result.reason and reword(result.reason))
