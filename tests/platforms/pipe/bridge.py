"""A bridge to a real `gamenight pipe` process."""

import json
import subprocess
import sys
from itertools import count

START = "2027-01-04T12:00:00Z"


def command(folder, *flags):
    return [sys.executable, "-m", "gamenight", "pipe", "--db", str(folder / "games.db"), *flags]


def run(folder, lines, *flags):
    """Feeds whole input to a process, and returns its output lines."""
    data = b"\n".join(line if type(line) is bytes else json.dumps(line).encode() for line in lines)
    done = subprocess.run(command(folder, *flags), input=data, capture_output=True, cwd=folder)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def message(id_, user, text, chat="lobby", mentions=(), **more):
    return {
        "type": "message",
        "id": id_,
        "chat": chat,
        "user": user,
        "name": user,
        "text": text,
        "mentions": [{"user": name, "name": name} for name in mentions],
        **more,
    }


def texts(lines):
    return "\n".join(line["text"] for line in lines if line["type"] == "send")


class Bridge:
    """Waits for each line's `done`, and drops output lines that it has had before."""

    def __init__(self, folder):
        self.folder = folder
        self.output = {}
        self.process = None
        self._ids = count(1)

    def start(self, settings="", flags=("--start", START, "--seed", "1")):
        (self.folder / "gamenight.toml").write_text(settings)
        self.process = subprocess.Popen(
            command(self.folder, *flags),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.folder,
        )

    def send(self, line):
        self.process.stdin.write(json.dumps(line | {"id": str(next(self._ids))}).encode() + b"\n")
        self.process.stdin.flush()
        new = []
        while (reply := json.loads(self.process.stdout.readline()))["type"] != "done":
            assert reply["type"] != "error", reply
            if self.output.setdefault(reply["id"], reply) is reply:
                new.append(reply)
        return new

    def say(self, user, text, chat="lobby", mentions=()):
        return self.send(message("", user, text, chat, mentions))

    def advance(self, seconds):
        return self.send({"type": "advance", "seconds": seconds})

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
