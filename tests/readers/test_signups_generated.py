"""A known list in a random style, among random rules, settings, headings and game links."""

from random import Random

import pytest

from middleground.readers.signups import read_signups

SYLLABLES = ["zor", "vel", "ka", "dru", "mon", "tal", "qui", "bex", "or", "lin", "wy", "gar"]
NAMES = ["{a}", "{A}", "{a}{n}", "{A} {B}", "{a} {b}", "-{A}-", "{A}_{b}", "{n}{a}", "{a}.{b}", "The {A}", "{a}!"]
MARKS = ["{n}. ", "{n}) ", "{n}.", "{n:02}. ", "{n} - ", "#{n} ", "- ", "* ", "[*]", "• ", "{letter}) ", "S{n}. ", ""]
FORMS = ["{}", "{}", "[player]{}[/player]", "@{}", "[b]{}[/b]", "[color=#00F]{}[/color]"]
NOTES = ["", "", " ({score})", " - {score}", " {score}", "--------{score}", " - Premium", " (away until May)", " paid"]
JOINERS = [" & ", " and ", ", ", " + ", " / ", " with "]
LABELS = ["{1}", "{1}", "{0}: {1}", "{0} - {1}", "{0} ({1})"]
HEADINGS = ["", "", "Players:", "[b]Entrants (9/16)[/b]", "[spoiler=Players]", "Signed up so far -", "The brave:"]
RESERVES = ["Reserves:", "[b]Reserves[/b] - in order", "Waiting list", "Substitutes (first come, first served):"]
SETTINGS = ["Assassin", "Foggy", "Flat Rate", "Manual", "Chained", "5 players", "No Spoils", "Trench", "20 rounds"]
MAPS = ["Classic", "Eurasia", "Feudal War", "Route 66", "Hive", "Pearl Harbor", "World 2.1", "Doodle Earth"]
RULES = [
    *["Join within 48 hours.", "No secret diplomacy", "Ties go to total wins, then kills.", "Be nice", "Premium only"],
    *["The organiser's word is final", "Reserves step in if a player misses two invitations.", "Winner takes all"],
]
TALK = [
    *["Welcome back, everyone!", "Good luck", "Thanks to [player]helper9[/player] for the banner.", "Times are UTC"],
    *["[size=150]Winter Ring[/size]", "Sign up below, and I will add you to the list.", "Host: Harold", "-----"],
]


def name(random):
    first, second = ("".join(random.sample(SYLLABLES, 3)) for _ in range(2))
    return random.choice(NAMES).format(a=first, A=first.title(), b=second, B=second.title(), n=random.randint(2, 99))


def listed(items, mark):
    return "\n".join(mark.format(n=at, letter=chr(96 + at)) + item for at, item in enumerate(items, 1))


def noise(random):
    headings, items = random.choice(
        [
            (["Settings:", "[spoiler=Stage 1 settings]", "Every game uses these:", ""], SETTINGS),
            (["Maps", "[b]Map pool[/b]", "We will play on:", "Round 1", ""], MAPS),
            (["Rules:", "[u]How it works[/u]", ""], RULES),
            (["stage 2", "Games", ""], [f"[game]{number}[/game]" for number in range(14_000_000, 14_000_005)]),
            ([""], [random.choice(TALK)]),
        ]
    )
    items = random.sample(items, min(len(items), random.randint(2, 5)))
    if len(items) == 1:
        return items[0]
    heading = random.choice(headings)
    body = ", ".join(items) if random.random() < 0.15 else listed(items, random.choice(["", "", "- ", "{n}. "]))
    return f"{heading}\n{body}{'[/spoiler]' if 'spoiler' in heading else ''}".strip()


def team(random, size, form, joiner, label):
    """A team as it is written, and its own name with its members'."""
    members, own = [name(random) for _ in range(size)], name(random)
    return label.format(own, joiner.join(map(form, members))), (own if "{0}" in label else None, *members)


def post(seed, size):
    """The text, and whether each of its players is a reserve."""
    random = Random(seed)
    mark, form, note = random.choice(MARKS), random.choice(FORMS), random.choice(NOTES)
    joiner, label = random.choice(JOINERS), random.choice(LABELS) if size > 1 else "{1}"

    def written(member):
        return form.format(member) + note.format(score=random.randint(1000, 3000))

    players = [team(random, size, written, joiner, label) for _ in range(random.randint(3, 20))]
    reserves = [team(random, size, written, joiner, label) for _ in range(random.choice([0, 0, 1, 3]))]

    def block(heading, teams):
        items = [text for text, _ in teams]
        return f"{heading}\n{listed(items, mark)}{'[/spoiler]' if 'spoiler' in heading else ''}".strip()

    blocks = [noise(random) for _ in range(random.randint(0, 4))]
    blocks.append(block(random.choice(HEADINGS), players))
    blocks += [block(random.choice(RESERVES), reserves)] if reserves else []
    blocks += [noise(random) for _ in range(random.randint(0, 2))]
    return "\n\n".join(blocks), {names: False for _, names in players} | {names: True for _, names in reserves}


@pytest.mark.parametrize(("size", "posts"), [(1, 200), (2, 60), (3, 15), (4, 15)])
def test_nothing_but_the_list_is_entered_and_nearly_all_of_it_is_offered(size, posts):
    total = offered = 0
    for seed in range(posts):
        text, known = post(seed, size)
        found = read_signups(text.encode(), team_size=size, title="Winter Ring").candidates
        entered = {((each.team or None, *each.names), each.reserve) for each in found if not each.doubt}
        assert entered <= known.items(), text
        total += len(known)
        offered += len(known.keys() & {(each.team or None, *each.names) for each in found})
    assert offered / total > 0.9
