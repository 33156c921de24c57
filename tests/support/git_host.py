"""A real git server on loopback: `git http-backend`, behind a check of the token."""

import base64
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from middleground.app.tournaments.exports import export
from tests.support.needs import lacking

TOKEN = "github_pat_S3cr3tS3cr3t"
_ALONE = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def render(stored, reuse=None):
    """A small site, which is quicker to make than the real one."""
    position = str(stored.position).encode()
    return {"index.html": position, "map.png": b"ring at " + position, "export.json": export(stored)}


class GitHost:
    """It serves one repository, which starts empty. `before(request)` may answer in git's place, by giving True."""

    def __init__(self, root, port):
        self.root, self.path, self.url = root, root / "ring.git", f"http://127.0.0.1:{port}/ring.git"
        self.token = TOKEN
        self.passwords = []  # of every request
        self.before = lambda request: False
        self.path.mkdir(parents=True)
        self.git("init", "--bare", "--initial-branch=main")

    def git(self, *arguments, cwd=None):
        command = ["git", "-c", "user.name=Bo", "-c", "user.email=bo@example.org", *map(str, arguments)]
        return subprocess.run(
            command, cwd=cwd or self.path, env=os.environ | _ALONE, capture_output=True, check=True
        ).stdout

    def files(self):
        return set(self.git("ls-tree", "-r", "--name-only", "gh-pages").decode().splitlines())

    def read(self, name):
        return self.git("show", f"gh-pages:{name}")

    def subjects(self):
        self.git("fsck", "--strict")
        return self.git("log", "--format=%s", "--reverse", "gh-pages").decode().splitlines()

    def push(self, files, branch="gh-pages"):
        """As someone else would."""
        work = self.root / "work"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        self.git("init", cwd=work)
        if self.git("branch", "--list", branch):
            self.git("pull", self.path, branch, cwd=work)
        for name, text in files.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(text, encoding="utf-8")
        self.git("add", ".", cwd=work)
        self.git("commit", "-m", "Theirs", cwd=work)
        self.git("push", self.path, f"HEAD:refs/heads/{branch}", cwd=work)


class _Handler(BaseHTTPRequestHandler):
    def answer(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", len(body))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        return True

    def do_GET(self):
        host, body = self.server.host, self._body()
        password = base64.b64decode(self.headers.get("Authorization", "")[6:]).decode().partition(":")[2]
        host.passwords.append(password)
        if host.before(self):
            return
        if password != host.token:
            self.answer(401, [("WWW-Authenticate", 'Basic realm="git"')])
            return
        path, _, query = self.path.partition("?")
        request = {
            "GIT_PROJECT_ROOT": str(host.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REMOTE_USER": "ann",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        done = subprocess.run(
            ["git", "http-backend"], input=body, env=os.environ | _ALONE | request, capture_output=True
        )
        head, _, reply = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.answer(int(headers.pop("Status", "200")[:3]), headers.items(), reply)

    do_POST = do_GET

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def log_message(self, *_):
        pass


@contextmanager
def git_host(root):
    if not shutil.which("git"):
        lacking("git is not installed, so publishing was not tested against a real git server.")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.host = GitHost(root, server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.host
        finally:
            server.shutdown()
