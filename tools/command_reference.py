"""Write the reference in docs/commands.md from the commands' own help, so that the two always agree.

Only the text between the two markers is replaced. The rest of the page is written by hand.
"""

from typing import Any

import typer.main

from middleground.cli import MODULES, register_commands
from middleground.cli.app import app
from tools.launch import ROOT

PAGE = ROOT / "docs" / "commands.md"
START = (
    "<!-- From here to the next comment is written by `make reference`. To change it, change the command's help. -->"
)
END = "<!-- End of the generated reference. -->"

_COMMON_OPTIONS = ("db", "tournament")  # every command has these, so the page describes them once
_MANUAL = {
    "Tournaments": "[another edition](editions.md#running-it-again)",
    "Players": "[sign-up lists](files.md), [teams](editions.md#teams) and [taking over](data.md#taking-over)",
    "A round": "[creating games](creating.md) and [results by hand](sync.md#when-the-api-is-down)",
    "Conquer Club": "[reading from Conquer Club](sync.md)",
    "Putting things right": "[corrections](corrections.md)",
    "The forum": "[the forum](forum.md) and [publishing](publishing.md)",
    "Looking ahead": "[needs and odds](odds.md)",
    "Files": "[your data](data.md)",
    "The web app": "[the web app](web.md)",
}


def updated(page: str) -> str:
    """The page, with a current reference between its markers."""
    before, rest = page.split(START)
    _, after = rest.split(END)
    return f"{before}{START}\n\n{_reference()}\n\n{END}{after}"


def _reference() -> str:
    register_commands()
    commands = typer.main.get_command(app).commands
    panels: dict[str, list[Any]] = {}
    for command in sorted(commands.values(), key=_place):
        panels.setdefault(command.rich_help_panel, []).append(command)

    index = ["| For | Commands |", "|---|---|"]
    sections = []
    for panel, members in panels.items():
        links = ", ".join(f"[`{command.name}`](#{command.name})" for command in members)
        index.append(f"| {panel} | {links} |")
        sections.append(f"## {panel}")
        if panel in _MANUAL:
            sections.append(f"See also {_MANUAL[panel]}.")
        sections.extend(_entry(command) for command in members)
    return "\n\n".join(["\n".join(index), *sections])


def _place(command: Any) -> int:
    """Commands register as their modules are imported, and that order differs from one process to another."""
    return MODULES.index(command.callback.__module__.rpartition(".")[2])


def _entry(command: Any) -> str:
    parameters = [each for each in command.params if each.name not in _COMMON_OPTIONS and not each.hidden]
    parameters.sort(key=_is_argument, reverse=True)
    usage = " ".join([command.name, *map(_usage, parameters)])
    paragraphs = [f"### {command.name}", f"`{usage}`", command.help]
    described = [each for each in parameters if each.help]
    if described:
        paragraphs.append("\n".join(f"- `{_spellings(each)}`: {_description(each)}" for each in described))
    paragraphs.append(f"Example: `{command.epilog.removeprefix('Example: ')}`")
    return "\n\n".join(paragraphs)


def _usage(parameter: Any) -> str:
    """A parameter as the usage line shows it, such as `PLAYER`, `[--round N]` or `[--member NAME]...`."""
    if " " in _placeholder(parameter):  # several words that are read as one argument, with their own brackets
        return _placeholder(parameter)
    if _is_argument(parameter):
        words = _placeholder(parameter)
    else:
        long_names = [name for name in (*parameter.opts, *parameter.secondary_opts) if name.startswith("--")]
        words = _with_value(" | ".join(long_names), parameter)
    if not parameter.required:
        words = f"[{words}]"
    if parameter.multiple or parameter.nargs == -1:
        words += "..."
    return words


def _spellings(parameter: Any) -> str:
    if _is_argument(parameter):
        return _placeholder(parameter)
    return _with_value(", ".join([*parameter.opts, *parameter.secondary_opts]), parameter)


def _description(parameter: Any) -> str:
    default = parameter.default
    if isinstance(default, bool) or default in (None, "", "-") or not parameter.show_default:
        return parameter.help
    return f"{parameter.help} The default is `{default}`."


def _with_value(names: str, option: Any) -> str:
    return names if option.is_flag else f"{names} {_placeholder(option)}"


def _placeholder(parameter: Any) -> str:
    return (parameter.metavar or parameter.name.upper()).removesuffix("...")


def _is_argument(parameter: Any) -> bool:
    return parameter.param_type_name == "argument"


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
