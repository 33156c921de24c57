"""A stand-in for a notification service, on loopback. It answers as a webhook and as ntfy."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

SECRET = "s3cret-topic"


class Inbox(ThreadingHTTPServer):
    """`received` holds the JSON of each notification that it took. Set `status` to refuse them."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.status, self.requests = [], 200, 0
        self.webhook = f"json://127.0.0.1:{self.server_port}/{SECRET}"
        self.ntfy = f"ntfy://127.0.0.1:{self.server_port}/{SECRET}?mode=private"

    @property
    def messages(self):
        return [each["message"] for each in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests += 1
        if self.server.status == 200:
            self.server.received.append(sent)
        reply = json.dumps({"error": f"No access to {SECRET}"}).encode()  # a service may well quote the address
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def inbox():
    with Inbox() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
