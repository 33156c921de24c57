"""Stand-ins for the site's form for creating a game. The real one is not known, so each is built differently."""

from html import escape
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

from middleground.engine.model.rules import Rules
from tests.support.play import POOL

MAPS = sorted({"Random", *POOL, *(title for each in Rules().middle_maps for title in each.maps)})
TOURNAMENTS = ["Autumn Cup", "Winter Ring", "Winter Ring Juniors"]

# The API's element, then the caption and the choices as {words: value}. A blank form has the first of each.
CHOICES = {
    "to": ("Tournament", {name: name for name in TOURNAMENTS}),
    "seats": ("Number of players", {str(count): str(count) for count in range(12, 1, -1)}),
    "map": ("Map", {title: title for title in MAPS}),
    "game_type": ("Game type", {"Terminator": "C", "Standard": "S", "Doubles": "D", "Polymorphic": "P"}),
    "armies": ("Armies", {"4": "4", "3": "3", "2": "2"}),
    "initial_troops": ("Initial troops", {"Manual": "M", "Automatic": "E"}),
    "play_order": ("Play order", {"Freestyle": "F", "Sequential": "S"}),
    "bonus_cards": ("Spoils", {"Escalating": "2", "No Spoils": "1", "Flat Rate": "3"}),
    "fortifications": ("Reinforcements", {"Unlimited": "M", "Chained": "C", "None": "N"}),
    "war_fog": ("Fog of war", {"No": "N", "Yes": "Y"}),
    "trench_warfare": ("Trench warfare", {"Yes": "Y", "No": "N"}),
    "round_limit": ("Round limit", {"None": "0", "20": "20", "30": "30", "50": "50"}),
    "speed_game": ("Round length", {"5 minutes": "5", "24 hours": "N"}),
    "private": ("Private", {"No": "N", "Yes": "Y"}),  # no card says this
}


class Selects:
    """Labelled selects with telling names, and one box for all the players. It posts to its own address."""

    invites_later = False

    def name(self, key):
        return key

    def words(self, key, words):
        return words

    def html(self):
        rows = "".join(self.row(key, caption, choices) for key, (caption, choices) in CHOICES.items())
        label = f'<p><label>Label <input name="{self.name("label")}" maxlength="40"></label></p>'
        return f'<form method="post">{label}{rows}{self.players()}<button>Create</button></form>'

    def row(self, key, caption, choices):
        options = "".join(f'<option value="{value}">{self.words(key, words)}' for words, value in choices.items())
        return f'<p><label>{caption} <select name="{self.name(key)}">{options}</select></label></p>'

    def players(self):
        return '<p><label>Invite <textarea name="invite"></textarea></label></p>'

    def value(self, posted, key):
        return posted.get(self.name(key), [""])[0]

    def invited(self, posted):
        return [name.strip() for name in posted["invite"][0].split(",")]

    def choose(self, page, key, words):
        page.locator(f'[name="{self.name(key)}"]').select_option(CHOICES[key][1][words])

    def type_names(self, page, names):
        page.locator("[name=invite]").fill(", ".join(names))


class Radios(Selects):
    """An old table of unlabelled radios with meaningless names, and a box for each player, made by a script."""

    def name(self, key):
        return f"f{[*CHOICES, 'label'].index(key)}"

    def words(self, key, words):
        return {"seats": f"{words} players", "play_order": f"{words} (option {len(words)})"}.get(key, words)

    def html(self):
        rows = "".join(self.row(key, caption, choices) for key, (caption, choices) in CHOICES.items())
        return f"""<table><form id="game" method="post" action="player.php?mode=start">{rows}
            <tr><td>Label<td><input name="{self.name("label")}"><tr><td>Invite<td id="boxes">
            <tr><td><input type="submit" value="Create"></form></table>
            <script>
            addEventListener("change", ({{target}}) => {{
              if (target.name === "{self.name("seats")}")
                boxes.innerHTML = '<input name="f99" form="game">'.repeat(target.value);
            }});
            boxes.innerHTML = '<input name="f99" form="game">';
            </script>"""

    def row(self, key, caption, choices):
        radios = "".join(
            f'<input type="radio" name="{self.name(key)}" value="{value}"{"" if at else " checked"}> '
            f"{self.words(key, words)} "
            for at, (words, value) in enumerate(choices.items())
        )
        return f"<tr><td>{caption}<td>{radios}"

    def invited(self, posted):
        return posted["f99"]

    def choose(self, page, key, words):
        page.locator(f'[name="{self.name(key)}"][value="{CHOICES[key][1][words]}"]').check()

    def type_names(self, page, names):
        for at, name in enumerate(names):
            page.locator('[name="f99"]').nth(at).fill(name)


class Checkboxes(Selects):
    """Checkboxes for the map and for yes or no, and no players: they are invited from the Waiting tab."""

    invites_later = True

    def name(self, key):
        return f"game[{key}]"

    def row(self, key, caption, choices):
        box = '<label><input type="checkbox" name="{}" value="{}"{}>{}</label>'.format
        if key == "map":
            boxes = "".join(
                box(self.name(key), title, " checked" if title == "Classic" else "", title) for title in MAPS
            )
            return f"<fieldset><legend>Maps</legend>{boxes}</fieldset>"
        if "Yes" in choices:
            return box(self.name(key), "Y", " checked" if next(iter(choices)) == "Yes" else "", caption)
        return super().row(key, caption, choices)

    def players(self):
        return ""

    def value(self, posted, key):
        return "+".join(posted.get(self.name(key), ["N"]))

    def choose(self, page, key, words):
        if key == "map":
            page.get_by_label("Classic").uncheck()
            page.get_by_label(words, exact=True).check()
        elif "Yes" in CHOICES[key][1]:
            page.locator(f'[name="{self.name(key)}"]').set_checked(words == "Yes")
        else:
            super().choose(page, key, words)


class SeveralAtOnce(Selects):
    """It has a box for how many games to make alike."""

    def players(self):
        return f'{super().players()}<p><label>Number of games <input name="copies" value="2"></label></p>'


class FormPages:
    """Serves `form` as player.php beside a stand-in's API, and creates there what is posted. `seen` is each request."""

    def __init__(self, site, form):
        self.site, self.form, self.seen = site, form, []
        site.pages = self

    def answer(self, request: BaseHTTPRequestHandler):
        query = {key: values[0] for key, values in parse_qs(urlsplit(request.path).query).items()}
        posted = parse_qs(request.rfile.read(int(request.headers.get("Content-Length", 0))).decode())
        self.seen.append((request.command, query))
        search = '<form><input name="q" aria-label="Search"></form>'
        html = (
            f'<!doctype html><link rel="icon" href="data:,"><title>Stand-in</title>{search}{self._page(query, posted)}'
        )
        request.send(html.encode(), Content_Type="text/html; charset=utf-8")

    def _page(self, query, posted):
        match query.get("mode"), bool(posted):
            case "start", False:
                return self.form.html()
            case "start", True:
                numbers = [self._create(posted) for _ in range(int(posted.get("copies", ["1"])[0]))]
                return f"<h1>Created game {numbers[-1]}</h1>{self._waiting()}"
            case "invite", False:
                return self._invitation(int(query["game"]))
            case "invite", True:
                names = [values[0] for key, values in posted.items() if key.startswith("guest")]
                self.site.games[int(posted["game"][0])].seats[: len(names)] = self._seats(names)
                return "<h1>Invited</h1>"
        return self._waiting()

    def _create(self, posted):
        settings = {key: self.form.value(posted, key) for key in CHOICES}
        tournament, seats = settings.pop("to"), int(settings.pop("seats"))
        names = [] if self.form.invites_later else self.form.invited(posted)
        settings["random_map"] = "Y" if settings["map"] == "Random" else "N"
        names += [None] * (seats - len(names))
        armies = int(settings.pop("armies"))
        names *= armies if settings["game_type"] == "P" else 1
        return self.site.create(names, self.form.value(posted, "label"), tournament, joined=False, **settings)

    def _seats(self, names):
        return [[self.site.add_player(name), "Reserved"] for name in names]

    def _waiting(self):
        empty = [game for game in self.site.games.values() if not game.seats[0][0]]
        link = '<p>{} <a href="player.php?mode=invite&game={}">Invite</a></p>'.format
        return "".join(link(escape(game.tournament), game.number) for game in empty)

    def _invitation(self, number):
        games = "".join(f"<option{' selected' if each == number else ''}>{each}" for each in self.site.games)
        boxes = "".join(f'<input name="guest{at}">' for at, _ in enumerate(self.site.games[number].seats, 1))
        return f'<form method="post"><select name="game">{games}</select>{boxes}<button>Send</button></form>'
