"""The agenda's tasks for the thread."""

from middleground.app.agenda.warnings import last_posted
from middleground.app.stored import StoredTournament, now
from middleground.app.thread.pastes import to_paste
from middleground.engine.model.commands import GoTo
from middleground.engine.text import join_words
from middleground.present.agenda.task import Task
from middleground.present.views.clock import QUIET_THREAD, thread_warning


def thread_tasks(stored: StoredTournament) -> list[Task]:
    due = [paste.label.lower() for paste in to_paste(stored) if paste.state == "due"]
    if due:
        text = f"Paste into the thread: {join_words(due)}."
        return [Task("paste", text, True, f"paste {stored.t.moment}", suggestion=GoTo("post"))]
    posted = last_posted(stored).at
    warning = thread_warning(stored.t, posted, now())
    return [Task("paste", warning, True, f"quiet {posted}", posted + QUIET_THREAD, GoTo("post"))] if warning else []
