"""Deciding the commands about the thread: its address, and what was settled with the site's directors."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from middleground.app.publishing.addresses import MAX_ADDRESS
from middleground.app.stored import StoredTournament
from middleground.engine.decisions.options import PLAIN_ADDRESS, set_options
from middleground.engine.errors import BadInput
from middleground.engine.model.events import Events, OptionsSet, Step
from middleground.engine.text import quoted
from middleground.present.agenda.thread import is_done, thread_address


def set_thread(stored: StoredTournament, text: str | None) -> Events:
    if text is None:
        return ()
    address = _address(text.strip()) if text.strip() else ""
    return () if address == thread_address(stored.log) else set_options(OptionsSet(thread=address))


def _address(text: str) -> str:
    """Check a thread's address, and take out any `sid`: that is the organiser's session, and the log is public."""
    if len(text) > MAX_ADDRESS or not PLAIN_ADDRESS.fullmatch(text):
        raise BadInput(
            f"{quoted(text)} is not the thread's address. Open the thread, and copy all of your browser's address "
            f"bar: it begins with https:// and has at most {MAX_ADDRESS} characters."
        )
    parts = urlsplit(text)
    query = [(name, value) for name, value in parse_qsl(parts.query, keep_blank_values=True) if name != "sid"]
    return parts._replace(query=urlencode(query)).geturl()


def mark_done(stored: StoredTournament, step: Step) -> Events:
    if step == "medals":
        stored.t.require("finished")
    return () if is_done(stored.log, step) else set_options(OptionsSet(done=step))
