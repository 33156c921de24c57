"""The server as a process, on the organiser's computer and hosted."""

import os
import socket
import stat
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from middleground.app.access import tokens
from middleground.store.location import locate
from middleground.store.log import find
from middleground.web.shortcut import make_shortcut
from tests.support.commands import run_forked, run_process, start_process
from tests.support.play import Table
from tests.support.server import serving
from tests.support.stored import stored

pytestmark = pytest.mark.slow

HOSTED = {"MIDDLEGROUND_URL": "https://ring.example.org"}


def test_it_opens_signed_in_with_its_own_assets_and_a_private_key(server, database):
    with server.client(follow_redirects=True) as client:
        assert "New tournament" in client.get(server.sign_in).text
        assert [
            client.get(each).status_code
            for each in ("/static/middleground/base.css", "/health", "/api/v1/openapi.json")
        ] == [200] * 3
    if os.name == "posix":
        assert stat.S_IMODE(Path(f"{database}.secret").stat().st_mode) == 0o600


def test_starting_it_again_only_signs_in_to_the_one_that_runs(server, tmp_path):
    port = urlsplit(server.url).port
    link = run_forked("serve", "--port", port, "--no-browser").out.split()[-1]
    with server.client(follow_redirects=True) as client:
        assert "New tournament" in client.get(link).text
    assert "Can't listen" in run_forked("serve", "--port", port, "--db", tmp_path / "other.sqlite3", code=1).err


def test_starting_it_again_finds_the_one_that_had_to_take_a_spare_port(database, site):
    taken = urlsplit(site.url).port  # by another program
    program = ["-c", f"import runpy, middleground.web as p; p.DEFAULT_PORT = {taken}; runpy.run_module('middleground')"]
    first = start_process("serve", "--no-browser", program=program)
    try:
        address = first.stdout.readline().decode().strip()
        assert (str(taken) in address, run_process("serve", "--no-browser", program=program).out[: len(address)]) == (
            False,
            address,
        )
    finally:
        first.terminate()
        first.communicate(timeout=30)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_it_stops_cleanly_by_signal_and_by_its_button(database, tmp_path):
    with serving(tmp_path / "log") as server:
        server.process.terminate()
        assert server.process.wait(20) == 0
    with serving(tmp_path / "log") as server, server.client(follow_redirects=True) as client:
        client.get(server.sign_in)
        stopped = client.post(
            "/server/", data={"do": "stop", "csrfmiddlewaretoken": client.cookies["middleground_csrf"]}
        )
        assert ("has stopped" in stopped.text, server.process.wait(20)) == (True, 0)


def test_a_wrong_host_is_told_what_to_set(server):
    with server.client() as client:
        reply = client.get("/", headers={"host": "ring.example.org"})
    assert (reply.status_code, "set MIDDLEGROUND_URL" in reply.text) == (400, True)
    assert "with no path" in run_forked("serve", env={"MIDDLEGROUND_URL": "ring.example.org"}, code=1).err


def test_an_oversized_request_is_refused_and_a_huge_one_before_its_body_is_sent(server):
    with server.client() as client:
        assert "the limit is 1 MB" in client.post("/sign-in/", content=b"x" * 2_000_000).text
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=20) as connection:
        connection.sendall(b"POST /import/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 900000000\r\n\r\n")
        assert b" 413 " in connection.recv(100)


def test_hosted_it_passes_the_deployment_check_and_logs_requests_without_tokens(database, tmp_path):
    assert "no issues" in run_forked("serve", "--check", env=HOSTED).out
    assert "MIDDLEGROUND_URL" in run_forked("serve", "--check", code=1).err
    stored(Table.seated(3).open())
    with serving(tmp_path / "log", env=HOSTED) as server, server.client(headers={"host": "ring.example.org"}) as client:
        link = run_forked("signin", env=HOSTED).out.strip()
        assert link.startswith("https://ring.example.org/enter/")
        csrf = client.get(urlsplit(link).path).cookies["middleground_csrf"]  # looking doesn't use it up
        headers = {
            "x-forwarded-for": "203.0.113.9",
            "cookie": f"middleground_csrf={csrf}",
            "origin": "https://ring.example.org",
        }
        entered = client.post(urlsplit(link).path, data={"csrfmiddlewaretoken": csrf}, headers=headers)
        cookie = next(each for each in entered.headers.get_list("set-cookie") if "session" in each)
        assert ("Secure" in cookie, "HttpOnly" in cookie, entered.headers["referrer-policy"]) == (
            True,
            True,
            "strict-origin",
        )
        today = client.get("/t/winter-ring/console/", headers={"cookie": cookie.partition(";")[0]})
        assert "[bigimg]https://ring.example.org/t/winter-ring/pictures/" in today.text
        token = tokens.player_token(find("winter-ring"), 1)
        client.post(f"/p/{tokens.text_of(token)}/")  # Django logs the path of a CSRF failure
        client.get(f"/p/{tokens.text_of(token)}")
    log = server.log.read_text(encoding="utf-8")
    assert ("203.0.113.9 POST /enter/<token>/ 302" in log, "Stopped." in log) == (True, True)
    assert not any(secret in log for secret in (token.nonce, link.split("/")[-2]))


@pytest.mark.skipif(os.name != "posix", reason="runs a shell script")
def test_a_shortcut_starts_the_app_on_its_own_database(tmp_path, monkeypatch):
    location = locate(str(tmp_path / "100% it's mine.sqlite3"))
    assert "100%% it's mine.sqlite3\" || pause" in make_shortcut(location, tmp_path, "win32").read_text(
        encoding="utf-8"
    )
    assert "Terminal=true" in make_shortcut(location, tmp_path, "linux").read_text(encoding="utf-8")
    monkeypatch.setenv("BROWSER", "echo")
    with subprocess.Popen([make_shortcut(location, tmp_path, "darwin")], stdout=subprocess.PIPE, text=True) as process:
        lines = [process.stdout.readline() for _ in range(2)]
        process.terminate()
    assert ("running at" in lines[0], "/enter/" in lines[1], location.path.exists()) == (True, True, True)
