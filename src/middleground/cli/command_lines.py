"""A suggestion as a line to type into this computer's shell."""

import os
import re
import shlex
from dataclasses import fields

from middleground.engine.errors import Suggestion
from middleground.engine.model.commands import BLANK, Command

_ARGUMENTS_OF_PLACES = {"new": "new NAME", "signup": "signup FILE", "notifications": "set --notify URL"}
_OPTIONS_OF_FIELDS = {"waiver": "waive", "return_with": "return"}  # where the names differ


def line_to_run(suggestion: Suggestion) -> str:
    return f"middleground {command_line(suggestion)}"


def command_line(suggestion: Suggestion) -> str:
    """A suggestion as it is typed after the program's name."""
    if isinstance(suggestion, Command):
        return " ".join([suggestion.verb, *_words(suggestion)])
    return _ARGUMENTS_OF_PLACES.get(suggestion.verb, suggestion.verb)


def _words(command: Command) -> list[str]:
    """A command's words after its verb. Its keyword-only fields are options, and the others are arguments."""
    arguments: list[str] = []
    options: list[str] = []
    for each in fields(command):
        given = getattr(command, each.name)
        if given == each.default:
            continue
        values = given if isinstance(given, tuple) else [given]
        for value in values:
            if each.kw_only:
                options += _option(each.name, value)
            else:
                arguments.append(each.name.upper() if value == BLANK else shell_quote(str(value)))
    if any(word.lstrip("\"'").startswith("-") for word in arguments):  # a name such as -Maximus- is no option
        return [*options, "--", *arguments]
    return arguments + options


def _option(field: str, value: object) -> list[str]:
    name = _OPTIONS_OF_FIELDS.get(field, field.replace("_", "-"))
    if isinstance(value, bool):
        return [f"--{name}" if value else f"--no-{name}"]
    return [f"--{name}", "TEXT" if value == BLANK else shell_quote(str(value))]


def shell_quote(text: str, windows: bool = os.name == "nt") -> str:
    """As one word of a command typed into this computer's shell: cmd.exe, or else a POSIX shell."""
    if re.fullmatch(r"[\w.-]+", text):
        return text
    if windows:
        # cmd.exe expands %NAME% even within quotes. It leaves %"NAME"% alone, as no variable is named so.
        return "%".join(part and _cmd_quote(part) for part in text.split("%")) or '""'
    # Double quotes read best, but some signs stay live inside them.
    return shlex.quote(text) if re.search(r'["$`\\]|!.', text) else f'"{text}"'


def _cmd_quote(text: str) -> str:
    # A quote is doubled, since cmd.exe would take \" for the end. Backslashes are doubled only before a quote.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""') + '"'
