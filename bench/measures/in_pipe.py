"""Everything that is measured through the pipe: CPU microseconds an event, and memory."""

import itertools
import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measures import expect, workloads
from measures.community import populate
from measures.process import PipeProcess, cpu_seconds, message, resident_mib
from measures.workloads import NO_COUNTDOWN, Seat

ARRIVALS = {"streamed": True, "one_at_a_time": False}

Costs = dict[str, float]  # by arrival


@dataclass(frozen=True)
class Size:
    samples: int
    events: int  # in a streamed sample of guesses or chatter; other samples are a share of it
    running: tuple[int, ...] = (1, 1000, 5000)
    members: int = 100_000
    chats: int = 1000
    players: int = 50  # in one chat


def start_up(folder: Path, size: Size) -> dict[str, float]:
    """To the first answer, on an existing database. The interpreter's own start counts too."""
    runs = []
    for _ in range(1 + size.samples):
        with PipeProcess(folder / "start.db") as pipe:
            expect("answers to !help", len(pipe.tell([message(0, 0, "!help")])), 1)
            runs.append((cpu_seconds(pipe.pid), resident_mib(pipe.pid)))
    seconds, mib = map(statistics.median, zip(*runs[1:], strict=True))
    return {"cpu_s": seconds, "mib": mib}


def beside_rounds(folder: Path, size: Size) -> dict:
    """As Red is measured: all the guesses in one chat, while ever more rounds run in others."""
    database, guess, memory = folder / "rounds.db", {}, {}
    players = [(0, user) for user in range(size.players)]
    idle = [(max(size.running), user) for user in range(size.players)]
    with PipeProcess(database, NO_COUNTDOWN) as pipe:
        guesses = partial(workloads.wrong_guesses, pipe, players)
        talk = partial(workloads.chatter, pipe, idle * 9)
        repeats = size.events // (9 * size.players)
        chatter = _costs(talk, size.samples, repeats)
        for before, count in itertools.pairwise((0, *size.running)):
            for first in range(before, count, 100):
                workloads.start_rounds(pipe, range(first, min(count, first + 100)))
            guess[count] = _costs(guesses, size.samples, repeats)
            memory[count] = resident_mib(pipe.pid)
    *_, fewer, most = size.running
    per_game = (memory[most] - memory[fewer]) * 1024 / (most - fewer)
    return {"guess": guess, "chatter": chatter, "mib": memory, "kib_per_game": per_game}


def in_community(folder: Path, size: Size, members: int, chats: int) -> dict[str, Costs]:
    """Each event is from another member than the last, in another chat."""
    database, chance = folder / f"{members}.db", random.Random(1)
    populate(database, members, chats)

    def costs(work: Callable[..., float], seats: int, share: int) -> Costs:
        def sample(*, streamed: bool) -> float:
            count = seats if streamed else min(seats, size.players)
            drawn: list[Seat] = workloads.scattered(count, members, chats, chance)
            return work(pipe, drawn, streamed=streamed)

        return _costs(sample, size.samples, size.events // share // seats)

    burst = size.chats // 10  # as many as the smaller community has chats
    with PipeProcess(database) as pipe:
        found = {
            "round": costs(workloads.whole_rounds, burst, share=15),
            "top_ten": costs(workloads.top_ten, burst, share=15),
            "chatter": costs(workloads.chatter, 5 * burst, share=2),
        }
    with PipeProcess(database, NO_COUNTDOWN) as pipe:
        # No commit has two guesses for one round, in either community: each loads and saves it.
        return found | {"guess": costs(partial(workloads.wrong_guesses, burst=burst), chats, 9)}


def _costs(work: Callable[..., float], samples: int, repeats: int) -> Costs:
    """The median of means, as a sample must be long enough to hold its share of checkpoints."""
    work(streamed=True)  # loads what is loaded once
    return {
        arrival: 1e6
        * statistics.median(
            statistics.mean(work(streamed=streamed) for _ in range(max(1, repeats * streamed)))
            for _ in range(samples)
        )
        for arrival, streamed in ARRIVALS.items()
    }
