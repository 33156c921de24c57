"""A thread, copied from its pages or its print view. Replies are shown, and not understood.

A *post* runs from its *byline*, which names the poster, to the poster's profile or the next post. Each poster is one
candidate, with all of their messages. They are certain only if they wrote once, that whole message is a plain yes,
and they didn't start the thread.
"""

import re
from dataclasses import dataclass, field, replace

from middleground.engine.model.player import Entrant
from middleground.engine.text import name_key
from middleground.readers.signups.candidates import Candidate, SignupList, shown
from middleground.readers.signups.lines import Line
from middleground.readers.signups.lists import read_list
from middleground.readers.signups.teams import team_in
from middleground.readers.signups.words import POLITE, RANK, YES, pattern

_BYLINE = pattern(r"(?:(?:\w+ )?post(?:ed)? ?)?by:? (.{1,64}?) (?:»|(?:on|-)(?= .*(?:\d:\d\d|\d{4}| ago))) ?(.*)")
_PRINTED_DATE = pattern(r"(?:post ?)?posted: ?(.*)")
_PROFILE = pattern(r"user avatar|top|(?:posts|joined):\s.*|page \d+ of \d+|all times are .*|powered by phpbb.*")
_AFTER_TEAM = pattern(rf"(?: (?:are in|will play))?(?:(?=[ ,.!]){POLITE})?$")


@dataclass(slots=True)
class Post:
    poster: str
    date: str
    byline: int
    reply: bool  # its subject begins with "Re:"
    lines: list[Line] = field(default_factory=list)

    @property
    def message(self) -> str:
        return "\n".join({line.at: line.shown for line in self.lines}.values())

    @property
    def words(self) -> str:
        """The message without its markup, unless some of it is quoted or struck out."""
        if any(line.quoted or line.struck for line in self.lines):
            return self.message
        return " ".join(line.text for line in self.lines).replace("’", "'")


def read_thread(lines: list[Line], organiser: str, size: int, title: str) -> SignupList:
    """The list in the first post, if there is one, and then the posters. Text without posts is only a list."""
    top, *posts = _posts(lines)
    if not posts:
        return read_list(lines, size, title)
    first = next((post for post in posts if not post.reply), None)
    starters = {name_key(organiser), name_key(first.poster if first else "")}
    opening = first.lines if first and (len(first.lines) > 1 or any(post.reply for post in posts)) else []
    listed = read_list([*top.lines, *opening], size, title, in_thread=True)
    by_poster: dict[str, list[Post]] = {}
    for post in posts:
        by_poster.setdefault(name_key(post.poster), []).append(post)
    on_the_list = {line.at for line in opening if listed.candidates}
    posters = []
    for key, own in by_poster.items():
        if own == [first] and any(key in each.keys for each in listed.candidates):
            continue  # they put themselves on their own list
        found = _poster(own, key in starters, size, set(by_poster))
        posters.append(replace(found, more_lines=tuple(at for at in found.more_lines if at not in on_the_list)))
    return replace(listed, candidates=(*listed.candidates, *posters))


def _posts(lines: list[Line]) -> list[Post]:
    """What stands above the first post, and then each post without its subject and its poster's profile."""
    posts, ended = [Post("", "", 0, False)], False
    for at, line in enumerate(lines):
        date = _PRINTED_DATE.fullmatch(lines[at - 1].text) if at else None
        byline = _BYLINE.fullmatch(f"{line.text} » {date[1]}" if date else line.text)
        if byline and not line.quoted:
            heading = lines[max(0, at - (2 if date else 1)) : at]
            reply = bool(heading) and heading[0].text.startswith("Re:")
            if date or reply:
                posts[-1].lines = [each for each in posts[-1].lines if each not in heading]
            posts.append(Post(shown(byline[1]), shown(byline[2]), line.at, reply))
            ended = False
            continue
        if len(posts) > 1:
            ranked = re.sub(rf"(?i)^{RANK} ", "", line.text) == posts[-1].poster != line.text
            above_profile = line.text == posts[-1].poster and any(
                _PROFILE.fullmatch(each.text) for each in lines[at + 1 : at + 2]
            )
            ended |= ranked or above_profile or bool(_PROFILE.fullmatch(line.text))
        if not ended:
            posts[-1].lines.append(line)
    return posts


def _poster(posts: list[Post], started: bool, size: int, posters: set[str]) -> Candidate:
    lines = []
    for post in posts:
        lines += [post.byline, *(line.at for line in post.lines)]
    found = Candidate(
        (Entrant(posts[0].poster),),
        posts[0].byline,
        "\n".join(post.message for post in posts),
        said=tuple(f"{post.poster}, {post.date}\n{post.message}" for post in posts),
        posted=True,
        more_lines=tuple(dict.fromkeys(lines[1:])),
    )
    plain = bool(YES.fullmatch(posts[0].words))
    for post in posts if size > 1 else ():
        label, names, whole = _team_in(post, posters)
        if len(names) == size:
            found, plain = replace(found, members=tuple(map(Entrant, names)), team=label), whole
    if started:
        return replace(found.asked("This is the organiser, or started the thread. Are they playing?"), choice="out")
    if len(posts) > 1:
        return found.asked(f"They wrote {len(posts)} times. Are they playing?")
    return found if plain else found.asked("This is not just a plain yes. Are they playing?")


def _team_in(post: Post, posters: set[str]) -> tuple[str, list[str], bool]:
    """A team's own name and members, and whether the message is no more than a plain yes that names them."""
    text = post.words[:500]
    yes = YES.match(text)
    rest = text[yes.end() :].lstrip(":- ") if yes else text
    rest = re.sub(r"(?i)^(?:with|w/) ", "me & ", rest)
    label, people, _ = team_in(Line(post.byline, "", ""), _AFTER_TEAM.sub("", rest, count=1))
    names = [post.poster if each.name.lower() in ("me", "myself", "i") else each.name for each in people]
    if len(names) > 1 and all(names) and name_key(post.poster) in map(name_key, names):
        sure = not label and bool(yes or " are in" in text)
        for name, person in zip(names, people, strict=True):
            ordinary_word = re.fullmatch("[a-z ]+", name) and not person.tagged and name_key(name) not in posters
            sure &= not ordinary_word and (name == post.poster or not person.alone().doubt)
            sure &= not (person.notes or person.details.reserve)
        return label, names, sure
    partners = re.findall(r"(?i)\b(?:with|partner(?: is|:)) (?:\[player\]([^\[]+)|@?([\w*/-]+))", text)
    return "", [post.poster, *("".join(each) for each in partners[-1:])], False
