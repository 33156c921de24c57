"""A suggested command reaches the program as it was meant, through this computer's real shell."""

import json
import subprocess
import sys

import pytest

from middleground.cli.command_lines import shell_quote

NAMES = [
    *("Ann", "Ann Lee", "Tom & Jerry", "a&b", "a|b", "<Bo>", "(Cy)", "a^b", "^", "a;b,c=d", "*", "~", "#1"),
    *("100%", "%", "%%", "%PATH%", "a %PATH% b", "%PATH:a=b%", "50% & 50%", "Wow!", "!PATH!", "$HOME", "`id`"),
    *("O'Neil", 'The "Boss"', '"', '""', 'a"&b', '"a" & "b', '"%PATH%"', "a\\", "a\\b", 'a\\"b', "a\\%", "Zoë Ж", ""),
]


def test_every_name_arrives_whole():
    program = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]
    line = " ".join(map(shell_quote, [*program, *NAMES]))
    assert json.loads(subprocess.check_output(line, shell=True)) == NAMES


@pytest.mark.parametrize(
    ("name", "for_cmd", "for_posix"),
    [
        ("Zoë", "Zoë", "Zoë"),
        ("Tom & Jerry", '"Tom & Jerry"', '"Tom & Jerry"'),
        ("Ca$h!!", '"Ca$h!!"', "'Ca$h!!'"),
        ('a"&b', '"a""&b"', "'a\"&b'"),
        ("%PATH%", '%"PATH"%', '"%PATH%"'),
        ("a\\", '"a\\\\"', "'a\\'"),
    ],
)
def test_each_shell_gets_its_own_quoting(name, for_cmd, for_posix):
    assert (shell_quote(name, windows=True), shell_quote(name, windows=False)) == (for_cmd, for_posix)
