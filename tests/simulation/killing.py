"""Kills a real `gamenight pipe` under load, as often as asked, and compares it with a twin.

The twin has the same seed, clock and input, and is never killed. The pipe promises that its
output depends on nothing else, so the two must say the same lines and keep the same books.
"""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from random import Random

from tests.platforms.pipe.bridge import START, command, message

LINES_PER_KILL = 150
BURST = 5  # lines
# Drawing would only take time, and a script that is written beforehand knows no room's id.
_FLAGS = ("--start", START, "--seed", "9", "--without", "files,rooms")
_SETTINGS = "[randomGames]\ncountdownSeconds = 0\n[shop.titles]\nRookie = 30\n"
_NAMES = ("Ana", "Ben", "Cy", "Di")
_PICKS = ("hot", "rps", "corners", "trivia", "capital", "number")
_BOOKS = ("ledger", "rounds", "placings", "scores", "records", "belongings", "games")


@dataclass
class Heard:
    """What a bridge has had from a pipe, over all its lives."""

    lines: dict[str, dict] = field(default_factory=dict)  # by id
    done: int = 0
    repeats: int = 0
    complaints: list[str] = field(default_factory=list)

    def take(self, written, script):
        line = json.loads(written)
        if line["type"] == "done" and line["input"] == script[self.done]["id"]:
            self.done += 1
        elif line["type"] in ("done", "error"):
            self.complaints.append(f"unexpected: {line}")
        elif self.lines.setdefault(line["id"], line) is not line:
            self.repeats += 1
            if self.lines[line["id"]] != line:
                self.complaints.append(f"{line['id']} was written again with other content")


def kill_under_load(folder, kills, seed=1):
    """Returns some figures, and all that is wrong."""
    random = Random(seed)
    script = _script(random, (kills + 2) * LINES_PER_KILL)
    killed, twin, figures = Heard(), Heard(), Counter()
    for _ in range(kills):
        # More is always on its way than is waited for, so that the kill finds the pipe at work.
        wanted = random.randint(1, LINES_PER_KILL // 2)
        offered = killed.done + LINES_PER_KILL
        status = _live(folder / "killed", script, killed, wanted, random.uniform(0, 0.004))
        figures["kills with input unanswered"] += killed.done < offered
        figures["kills"] += status == -signal.SIGKILL
    statuses = _live(folder / "killed", script, killed), _live(folder / "twin", script, twin)
    complaints = [f"a pipe exited with {status}" for status in statuses if status]
    complaints += [*killed.complaints, *twin.complaints, *_differences(folder, killed, twin)]
    if killed.done != len(script):
        complaints.append(f"only {killed.done} of {len(script)} input lines got their done")
    results = [line for line in killed.lines.values() if line["type"] == "result"]
    complaints += _audit(folder / "killed", results)
    figures.update({"input lines": len(script), "output lines": len(killed.lines)})
    figures.update({"lines written again": killed.repeats, "results": len(results)})
    figures["coins paid"] = _coins(results)
    return figures, complaints


def _live(folder, script, heard, kill_after=None, delay=0):
    """One process, which is sent all that has had no `done`. Returns its exit status."""
    folder.mkdir(exist_ok=True)
    (folder / "gamenight.toml").write_text(_SETTINGS)
    last = heard.done + kill_after if kill_after else None
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command(folder, *_FLAGS), cwd=folder, **pipes) as process:
        lines = script[heard.done : heard.done + LINES_PER_KILL if last else None]
        is_up = threading.Event()
        feeder = threading.Thread(target=_feed, args=(process.stdin, lines, is_up, not last))
        feeder.start()
        for written in process.stdout:
            is_up.set()
            if written.endswith(b"\n"):  # a kill can cut the last line short
                heard.take(written, script)
            if last and heard.done >= last:
                time.sleep(delay)
                process.kill()
                last = None
        is_up.set()
        feeder.join()
    return process.returncode


def _feed(pipe, lines, is_up, then_close):
    """In small bursts once the pipe is up, so that it commits many times and not just once."""
    with suppress(BrokenPipeError):
        for first in range(0, len(lines), BURST):
            for line in lines[first : first + BURST]:
                os.write(pipe.fileno(), json.dumps(line).encode() + b"\n")
            is_up.wait()
            time.sleep(0.001)
    if then_close:
        pipe.close()


def _script(random, length):
    lines = []
    while len(lines) < length:
        lines += _scene(random, f"town{random.randrange(6)}")
    lines.append({"type": "advance", "seconds": 3 * 86400})
    return [line | {"id": str(number)} for number, line in enumerate(lines)]


def _scene(random, town):
    """Players who cannot see the output, and so guess."""
    people = [f"{name}-{town}" for name in random.sample(_NAMES, len(_NAMES))]

    def say(user, text, chat=town, mentions=()):
        return message("", user, text, chat, mentions, community=town, admin=True)

    first, second = people[:2]
    match random.choices(("round", "duel", "craps", "buy", "sleep"), (12, 4, 1, 2, 0.2))[0]:
        case "round":
            yield say(first, f"!game {random.choice(_PICKS)} 10")
            yield from (say(user, random.choice(("a", "b", "c", "50"))) for user in people)
        case "duel":
            yield say(first, f"!rps @{second}", mentions=[second])
            yield from (say(user, random.choice("rps"), chat=None) for user in people[:2] * 2)
        case "craps":  # with no time passing, as a restart rightly gives the shooter a fresh clock
            yield say(first, f"!dice @{second}", mentions=[second])
            for order in ("!pass 30", "!roll", "!roll") * 4:
                yield from (say(user, order) for user in people[:2])
            yield say(first, "!endgame")
        case "buy":
            yield say(first, f"!game buy {random.choice(('Rookie', 'Contender', 'Quiz Whiz'))}")
        case "sleep":
            yield {"type": "advance", "seconds": 86400}
    yield {"type": "advance", "seconds": random.randint(1, 6)}


def _differences(folder, killed, twin):
    for id_ in sorted(killed.lines.keys() | twin.lines.keys(), key=lambda id_: (len(id_), id_)):
        if killed.lines.get(id_) != twin.lines.get(id_):
            yield f"{id_} is {killed.lines.get(id_)}, but the twin's is {twin.lines.get(id_)}"
            break
    for table in _BOOKS:
        ours, theirs = (
            _query(folder / side, f"SELECT * FROM {table}") for side in ("killed", "twin")
        )
        if sorted(ours) != sorted(theirs):
            yield f"the table {table} differs from the twin's"


def _audit(folder, results):
    [(paid,)] = _query(folder, "SELECT sum(coins) FROM ledger WHERE kind = 'reward'")
    if paid != _coins(results):
        yield f"the results say {_coins(results)} coins, but {paid} were paid"
    audit = [sys.executable, "-m", "gamenight", "audit", "--db", str(folder / "games.db")]
    if (done := subprocess.run(audit, capture_output=True, text=True, cwd=folder)).returncode:
        yield f"the audit fails: {done.stdout}{done.stderr}"


def _coins(results):
    return sum(winner["coins"] for result in results for winner in result["winners"])


def _query(folder, sql):
    with closing(sqlite3.connect(folder / "games.db")) as database:
        return database.execute(sql).fetchall()
