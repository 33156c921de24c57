"""Trying the site, and keeping its raw replies for a report. Nothing about a tournament is changed."""

from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from middleground import __version__
from middleground.app.stored import StoredTournament, now
from middleground.conquerclub import trials
from middleground.conquerclub.api.client import Client, Reply
from middleground.conquerclub.matching.snapshot import site_name
from middleground.conquerclub.trials import Trial, run_trial
from middleground.engine.model.rules import Rules
from middleground.files.saving import save


@dataclass(frozen=True, slots=True)
class Examination:
    at: datetime
    trials: list[Trial]
    replies: list[Reply]

    @property
    def sync_fails(self) -> bool:
        return any(trial.verdict == "fails" for trial in self.trials)

    @property
    def conclusion(self) -> str:
        verdicts = {trial.verdict for trial in self.trials}
        if "fails" in verdicts:
            return "Something that sync needs doesn't work. You can still enter results by hand."
        if "look" in verdicts:
            return "Nothing was found that stops sync, but there is something to look at."
        if "not tried" in verdicts:
            return "All that could be tried works."
        return "Everything works."

    @property
    def name(self) -> str:
        """For its files or its zip, so that a later one never replaces it."""
        return f"doctor-{self.at:%Y%m%d-%H%M%S}"

    def files(self) -> dict[str, bytes]:
        """Each reply as it came, and `report.txt`, which has the verdicts and what each reply was asked with."""
        files = {}
        lines = [f"Middleground {__version__}, {self.at:%Y-%m-%d %H:%M} UTC", self.conclusion, ""]
        lines += [f"{trial.title}: {trial.verdict}. {trial.words}" for trial in self.trials]
        for number, reply in enumerate(self.replies, 1):
            name = f"{number:02}-{reply.subject}.xml"
            files[name] = reply.body
            lines += ["", name, reply.address, f"HTTP {reply.status}, {reply.content_type}"]
        files["report.txt"] = "\n".join([*lines, ""]).encode()
        return files

    def save_in(self, folder: Path) -> None:
        for name, content in self.files().items():
            save(folder / f"{self.name}-{name}", content)

    def zipped(self) -> bytes:
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for name, content in self.files().items():
                archive.writestr(name, content)
        return packed.getvalue()


def examine(client: Client, stored: StoredTournament | None) -> Examination:
    """Run every trial. With no tournament, the maps are those of the published rules."""
    replies: list[Reply] = []
    client.keep = replies.append
    rules = stored.t.rules if stored else Rules()
    name, entrants, begun = None, [], False
    if stored and not stored.practice:
        t = stored.t
        name, begun = site_name(t), bool(t.rounds) or t.first_round > 1
        entrants = list(t.accounts([player.id for player in t.listed_as("entered")]))

    done = [run_trial("Asking for your games", lambda: trials.own_list(client, name, begun), on_error="fails")]
    if not replies:  # the site is out of reach, and each further trial would only wait as long
        done.append(Trial("Everything else", "not tried", "The site gave no reply."))
        return Examination(now(), done, replies)
    sample, outcome = trials.take_sample(client)
    done += [
        Trial("Reading a finished game", *outcome),
        run_trial("Finding a game by its tournament", lambda: trials.by_tournament(client, sample), on_error="fails"),
        run_trial("Finding a game by its number", lambda: trials.by_number(client, sample), on_error="fails"),
        run_trial("Looking up a player", lambda: trials.players(client, entrants, sample), on_error="look"),
        run_trial("The rules' maps", lambda: trials.maps(client, rules), on_error="look"),
    ]
    return Examination(now(), done, replies)
