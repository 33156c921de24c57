"""Commands to be killed. Each is forked from a process with its imports done, so a kill lands in the real work."""

import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path


class Victims:
    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.parent = subprocess.Popen([sys.executable, "-P", Path(__file__)], text=True, **pipes)
        self.parent.stdout.readline()
        return self

    def __exit__(self, *_):
        self.parent.communicate()

    def run(self, arguments, delay):
        """Whether the command had reported success, and whether it was killed."""
        print(json.dumps([arguments, delay]), file=self.parent.stdin, flush=True)
        return json.loads(self.parent.stdout.readline())


def serve():
    from django.db import connections

    from middleground.cli import main, register_commands
    from middleground.cli.context import load

    register_commands()
    load()
    connections.close_all()
    print("ready", flush=True)
    for line in sys.stdin:
        arguments, delay = json.loads(line)
        messages, to_messages = os.pipe()
        alive, held_while_alive = os.pipe()
        if not (child := os.fork()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            sys.stderr = os.fdopen(to_messages, "w", buffering=1, encoding="utf-8")
            sys.argv = ["middleground", *arguments]
            main()
        os.close(to_messages)
        os.close(held_while_alive)
        select.select([alive], [], [], delay)
        os.kill(child, signal.SIGKILL)
        with os.fdopen(messages, encoding="utf-8") as said:
            text = said.read()
        os.close(alive)
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        print(json.dumps([": won by " in text or "Closed round" in text, killed]), flush=True)


if __name__ == "__main__":
    serve()
