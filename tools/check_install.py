"""Install a built wheel, and the git URL, each into an empty environment outside the checkout, and use it."""

import os
import re
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
LICENCES = ("licenses/LICENSE", "fonts/OFL.txt", "vendor/htmx.LICENSE.txt")


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MIDDLEGROUND_", "PYTHON"))}
    env |= {
        "MIDDLEGROUND_DB": str(folder / "data" / "db.sqlite3"),
        "MIDDLEGROUND_SITE_URL": "http://127.0.0.1:1/api.php",
    }

    def run(program: str, *arguments: str) -> str:
        command = [programs / program, *arguments]
        return subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout

    run(
        "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-c",
        str(ROOT / "constraints.txt"),
        source,
    )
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
            assert b"New tournament" in browser.open(f"{sign_in}/").read()
            for page in (f"/t/{slug}/", f"/t/{slug}/console/", "/api/v1/docs"):
                assets = re.findall(
                    r'(?:src|href)="(/static/[^"]+|[^"]+\.svg[^"]*)"', browser.open(address + page).read().decode()
                )
                assert assets
                assert all(browser.open(address + asset).read() for asset in assets)
        finally:
            server.terminate()
    print(f"Installed and used: {source}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*command, "--wheel-dir", scratch, ROOT], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        with zipfile.ZipFile(wheel) as contents:
            assert all(any(name.endswith(licence) for name in contents.namelist()) for licence in LICENCES)
        check(str(wheel), Path(scratch, "wheel"))
        check(f"git+{ROOT.as_uri()}", Path(scratch, "git"))


if __name__ == "__main__":
    main()
