"""Install Middleground in each way that the manual gives, outside the checkout, and use it.

The arguments are two Pythons to try `make demo` with: the oldest and the newest.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tools import pins
from tools.launch import ROOT

LICENCES = ("licenses/LICENSE", "fonts/OFL.txt", "vendor/htmx.LICENSE.txt")


def check(source: str, environment: Path, folder: Path) -> None:
    """Install from `source` in place of any earlier copy, whose libraries are kept, and use that in a new folder."""
    folder.mkdir()
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MIDDLEGROUND_", "PYTHON"))}
    env |= {
        "MIDDLEGROUND_DB": str(folder / "data" / "db.sqlite3"),
        "MIDDLEGROUND_SITE_URL": "http://127.0.0.1:1/api.php",
    }

    def run(program: str, *arguments: str) -> str:
        command = [programs / program, *arguments]
        return subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout

    pip = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
    run("python", *pip, "uninstall", "--yes", "middleground")
    run("python", *pip, "install", "--no-compile", "--constraint", str(ROOT / "constraints.txt"), source)
    assert run("middleground", "--version").startswith("middleground ")
    assert "Champion:" in run("middleground", "demo")
    slug = run("middleground", "import", str(ROOT / "tests" / "released" / "format-1.json")).strip()
    run("middleground", "map", "-o", "ring.png")
    assert (folder / "ring.png").read_bytes().startswith(b"\x89PNG")

    command = [programs / "middleground", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, sign_in = (server.stdout.readline().split()[-1].removesuffix("/") for _ in range(2))
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor)
            assert b"New tournament" in browser.open(sign_in).read()
            for page in (f"/t/{slug}/", f"/t/{slug}/console/", "/api/v1/docs"):
                assets = re.findall(
                    r'(?:src|href)="(/static/[^"]+|[^"]+\.svg[^"]*)"', browser.open(address + page).read().decode()
                )
                assert assets
                assert all(browser.open(address + asset).read() for asset in assets)
        finally:
            server.terminate()
    print(f"Installed and used: {source}")


def check_make(oldest: str, newest: str, scratch: Path) -> None:
    folder, moved = scratch / "Zoë's games", scratch / "moved here"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "build", "dist", "tests", "__pycache__"))

    def demo(python: str, folder: Path, **env: str) -> list[str]:
        """What it said apart from the demo itself."""
        command = ["make", "demo", f"PYTHON={python}", "VENV=.venv"]
        done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
        assert ("Champion:" in done.stdout) == (done.returncode == 0), done
        return [line for line in done.stderr.splitlines() if not line.startswith("make")]

    offline = {"PIP_NO_INDEX": "1"}
    setting_up, advice = demo(oldest, folder, **offline)
    assert "check the internet connection" in advice
    assert demo(oldest, folder) == [setting_up]
    assert demo(oldest, folder, **offline) == []
    (link,) = folder.glob(".venv/**/*middleground.pth")
    assert link.read_bytes().isascii()

    folder.rename(moved)
    assert demo(oldest, moved) == [setting_up]
    subprocess.run([moved / ".venv" / "bin" / "middleground", "--version"], check=True)

    # As for a Python that is newer than the pins: one of them has no wheel.
    constraints = moved / "constraints.txt"
    constraints.write_text(re.sub(r"numpy==\S+", "numpy==2.0.0", constraints.read_text()))
    assert "so the newest were" in demo(newest, moved)[-1]
    print("make demo works in a folder with an accent, once that is moved, and on a Python newer than its pins")


def main(oldest: str, newest: str) -> None:
    pins.check()
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*command, "--wheel-dir", scratch, ROOT], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        with zipfile.ZipFile(wheel) as contents:
            assert all(any(name.endswith(licence) for name in contents.namelist()) for licence in LICENCES)
        environment = Path(scratch, "venv")
        venv.create(environment, with_pip=True)
        check(str(wheel), environment, Path(scratch, "wheel"))
        check(f"git+{ROOT.as_uri()}", environment, Path(scratch, "git"))
        check_make(oldest, newest, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
