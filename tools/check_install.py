"""Install Middleground in each way that the manual gives, outside the checkout, and use it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tools import pins
from tools.launch import ROOT

LICENCES = ("licenses/LICENSE", "fonts/OFL.txt", "vendor/htmx.LICENSE.txt")


def use(programs: Path, folder: Path) -> None:
    """Run the installed program in a new folder, with its data there."""
    folder.mkdir()
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MIDDLEGROUND_", "PYTHON"))}
    env |= {
        "MIDDLEGROUND_DB": str(folder / "data" / "db.sqlite3"),
        "MIDDLEGROUND_SITE_URL": "http://127.0.0.1:1/api.php",
    }

    def run(program: str, *arguments: str) -> str:
        command = [programs / program, *arguments]
        return subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout

    assert run("middleground", "--version").startswith("middleground ")
    assert "Champion:" in run("middleground", "demo", "--players", "4")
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


def check_pip(scratch: Path) -> None:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    (wheel,) = scratch.glob("*.whl")
    with zipfile.ZipFile(wheel) as contents:
        assert all(any(name.endswith(licence) for name in contents.namelist()) for licence in LICENCES)
    venv.create(scratch / "venv")
    programs = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
    there, pinned = ["--python", programs / "python"], ["--constraint", pins.CONSTRAINTS]
    # uv is much the quicker at fetching the libraries, which the second install keeps.
    subprocess.run([*pins.UV, "pip", "install", *there, *pinned, wheel], check=True)
    use(programs, scratch / "wheel")
    subprocess.run([*pip, *there, "uninstall", "--yes", "middleground"], check=True)
    subprocess.run([*pip, *there, "install", "--no-compile", *pinned, f"git+{ROOT.as_uri()}"], check=True)
    use(programs, scratch / "git")
    print("Installed and used: a wheel, and the git repository")


def check_make(scratch: Path) -> None:
    folder, moved = scratch / "Zoë's games", scratch / "moved here"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "build", "dist", "tests", "__pycache__"))

    def demo(folder: Path, **env: str) -> list[str]:
        """What it said apart from the demo itself."""
        command = ["make", "demo", f"PYTHON={os.path.realpath(sys.executable)}", "VENV=.venv"]
        done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
        assert ("Champion:" in done.stdout) == (done.returncode == 0), done
        return [line for line in done.stderr.splitlines() if not line.startswith("make")]

    offline = {"PIP_NO_INDEX": "1"}
    setting_up, advice = demo(folder, **offline)
    assert "check the internet connection" in advice
    assert demo(folder) == [setting_up]
    assert demo(folder, **offline) == []
    (link,) = folder.glob(".venv/**/*middleground.pth")
    assert link.read_bytes().isascii()

    folder.rename(moved)
    # As on a Python that is newer than the pins: one of them has no wheel for it.
    constraints = moved / "constraints.txt"
    constraints.write_text(re.sub(r"numpy==\S+", "numpy==1.11.3", constraints.read_text()))
    assert "so the newest were" in demo(moved)[-1]
    subprocess.run([moved / ".venv" / "bin" / "middleground", "--version"], check=True)  # it names its Python's path
    print("make demo works in a folder with an accent, once that is moved, and with pins that can't be installed")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        wheels_exist = pool.submit(pins.check)  # it mostly waits for the package index
        check_pip(Path(scratch))
        check_make(Path(scratch))
        wheels_exist.result()


if __name__ == "__main__":
    main()
