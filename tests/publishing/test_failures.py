"""What a kill leaves behind, a network that fails, and proxies."""

import base64
import os
import shutil
import socket
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from middleground.app.publishing import connections, folder, git, publisher
from middleground.engine.errors import Refusal
from middleground.engine.model import commands as c
from tests.support.git_host import TOKEN, render
from tests.support.needs import lacking


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def proxy():
    """It turns every request down, and keeps it in `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            self.server.asked.append(self)
            self.send_error(502)

        do_GET = do_CONNECT

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.place = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def failure(saved, url):
    with pytest.raises(Refusal) as refused:
        publisher.set_up(saved.slug, render, url, TOKEN)
    return refused.value.message


def test_a_lock_left_by_a_kill_is_waited_for_and_then_removed(saved, host, monkeypatch):
    monkeypatch.setattr(git, "LOCK_SECONDS", 0.2)
    publisher.set_up(saved.slug, render, host.path.as_uri())
    (host.path / "refs/heads/gh-pages.lock").touch()
    saved.run(c.Note("Later"))
    publisher.publish(saved.slug, render)
    assert len(host.subjects()) == 2


def test_half_written_files_leave_the_folder_and_other_files_stay(cli, saved):
    def pages(stored, reuse):
        return render(stored) | {"log/index.html": b"log"}

    publisher.to_folder(saved.slug, "site", pages)
    for name in (".middleground-0a1b2c3d.part", "log/.middleground-4e5f6a7b.part", "film.part"):
        Path("site", name).touch()
    publisher.to_folder(saved.slug, "site", pages)
    assert [path.name for path in Path("site").rglob("*.part")] == ["film.part"]


@pytest.mark.parametrize("written", range(4))
def test_writing_that_stopped_at_any_file_is_carried_on(cli, saved, monkeypatch, written):
    real_save, saves = folder.save, []

    def save_some(path, data):
        if len(saves) == written:
            raise KeyboardInterrupt
        saves.append(real_save(path, data))

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(folder, "save", save_some)
        publisher.to_folder(saved.slug, "site", render)
    assert publisher.to_folder(saved.slug, "site", render).is_file()


@pytest.mark.parametrize("midway", [False, True])
def test_a_time_out_is_told_in_words(saved, host, monkeypatch, midway):
    def stall(request):
        if midway:
            request.send_response(200)
            request.send_header("Content-Type", "application/x-git-upload-pack-advertisement")
            request.end_headers()
        time.sleep(1)
        return True

    monkeypatch.setattr(connections, "SECONDS", 0.2)
    host.before = stall
    assert failure(saved, host.url) == "127.0.0.1 timed out: it gave no answer for 0.2 seconds. Try again later."


def test_a_host_that_is_down_is_told_in_words(saved):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "can't be reached. Check" in failure(saved, f"http://127.0.0.1:{closed.getsockname()[1]}/ring.git")


def test_a_reply_that_is_not_gits_is_told_in_words(saved, host):
    host.before = lambda request: request.answer(200, [("Content-Type", "text/html")], b"<h1>Sign in</h1>")
    assert "not what a git repository gives" in failure(saved, host.url)


def test_a_host_with_no_encryption_is_told_in_words(saved, host):
    assert "No secure connection" in failure(saved, host.url.replace("http:", "https:"))


@pytest.mark.slow
def test_an_untrusted_certificate_is_told_in_words(saved, tmp_path):
    if not shutil.which("openssl"):
        lacking("openssl is not installed, so no untrusted certificate could be made.")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert "doesn't trust the certificate" in failure(saved, f"https://127.0.0.1:{server.server_port}/ring.git")


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])
def test_the_proxy_in_the_environment_is_used_with_its_password(saved, host, proxy, monkeypatch, variable):
    monkeypatch.setenv(variable, f"ann:p%40ss@{proxy.place}")
    assert "proxy can't be reached, or won't connect" in failure(saved, host.url.replace("http:", "https:"))
    (asked,) = proxy.asked
    assert asked.headers["Proxy-Authorization"] == f"Basic {base64.b64encode(b'ann:p@ss').decode()}"


def test_the_proxy_in_the_systems_settings_is_used(saved, host, proxy, monkeypatch):
    monkeypatch.setattr(connections, "getproxies", lambda: {"http": f"http://{proxy.place}"})
    failure(saved, host.url)
    assert proxy.asked[0].path.startswith(host.url)


def test_a_host_under_no_proxy_is_reached_directly(saved, host, proxy, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://{proxy.place}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert publisher.set_up(saved.slug, render, host.url, TOKEN)


def test_a_proxy_that_cant_be_used_is_named_without_its_password(saved, host, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://ann:S3cr3t@{proxy.place}")
    said = failure(saved, host.url)
    assert "proxy setting can't be used" in said
    assert "S3cr3t" not in said
