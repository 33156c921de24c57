"""The manual is run: its commands, its Python, and its links."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import typer.main

from middleground.cli import register_commands
from middleground.cli.app import app
from middleground.store.codec import FORMAT_VERSION, TAGS
from tests.support.commands import run_forked
from tests.support.play import Table
from tests.support.server import serving
from tests.support.stored import stored
from tools import command_reference

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
BLOCK = re.compile(r'^```(\w+)(?: title="(.+)")?\n((?s:.*?))^```', re.M)
CREATE_THEIR_OWN = ("terminal.md", "rules.md")

register_commands()
COMMANDS = typer.main.get_command(app).commands


def options_of(name):
    return {flag for each in COMMANDS[name].params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"}


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(name for name, text in PAGES.items() if "```sh" in text))
def test_a_pages_commands_run_in_order(cli, site, tmp_path, page):
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        site.add_player(name)
    if page not in CREATE_THEIR_OWN:
        stored(Table.seated(5).open().win("R1-M1", "Cy").finish_games().close().open())
    env = {"MIDDLEGROUND_URL": "https://ring.example.org"} if page == "hosting.md" else {}
    for language, file, text in BLOCK.findall(PAGES[page]):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        for line in text.splitlines() * (language == "sh"):
            program, *arguments = shlex.split(line, comments=True)
            assert program == "middleground"
            if arguments[0] == "serve" and "--check" not in arguments:
                assert {each for each in arguments if each[0] == "-"} <= options_of("serve")
                with serving(tmp_path / "log", env) as server, server.client() as client:  # on a free port
                    assert client.get("/health").status_code == 200
            elif env:
                run_forked(*arguments, env=env)
            else:
                cli(*arguments)


def test_the_library_example_runs():
    example = next(text for language, _, text in BLOCK.findall(PAGES["architecture.md"]) if language == "pycon")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "library", None, 0))
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


def test_the_command_reference_is_current():
    page = PAGES["commands.md"]
    assert page == command_reference.updated(page), "Run `make reference`."


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_that_parses(name):
    example = shlex.split(COMMANDS[name].epilog.partition(">")[0])
    assert example[:3] == ["Example:", "middleground", name]
    COMMANDS[name].make_context(name, example[3:])


def test_the_exports_format_lists_every_type_of_event():
    table = PAGES["data.md"].partition("| Type | Fields |")[2]
    first_cells = " ".join(re.findall(r"^\|([^|]*)\|", table, re.M))
    assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(TAGS.values())


def test_the_exports_format_is_of_the_current_version():
    assert f'`"middleground"`, {FORMAT_VERSION} ' in PAGES["data.md"]


@pytest.mark.parametrize("page", sorted(PAGES))
def test_commands_named_in_passing_exist(page):
    prose = BLOCK.sub("", PAGES[page])
    for program, name, rest in re.findall(r"`(middleground )?([a-z][a-z-]*)\b([^`]*)`", prose):
        assert name in COMMANDS or not program
        if name in COMMANDS:
            assert set(re.findall(r"(?<= )--?[a-z-]+", rest)) <= options_of(name), (name, rest)


@pytest.mark.parametrize("page", [*sorted(PAGES), "CHANGELOG.md"])
def test_links_lead_somewhere(page):
    source = ROOT / page if page in ("README.md", "CHANGELOG.md") else ROOT / "docs" / page
    prose = BLOCK.sub("", source.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = source.parent / target if target else source
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
