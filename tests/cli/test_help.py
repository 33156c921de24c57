import re

import pytest
import typer.main

from middleground.cli import register_commands
from middleground.cli.app import app
from tests.support.commands import run_in_process


@pytest.mark.slow
def test_no_help_shows_a_python_type():
    register_commands()
    pages = [run_in_process(name, "--help").out for name in typer.main.get_command(app).commands]
    pages.append(run_in_process("--help").out)
    assert re.findall(r".*<(?:bool|str|int|float|path|list).*", "".join(pages), re.IGNORECASE) == []
