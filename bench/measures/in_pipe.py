"""Everything that is measured through the pipe: CPU microseconds an event, and memory."""

import itertools
import random
import statistics
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measures import expect, workloads
from measures.community import populate
from measures.process import PipeProcess, cpu_seconds, message, resident_mib
from measures.workloads import NO_COUNTDOWN

ARRIVALS = {"streamed": True, "one_at_a_time": False}

Costs = dict[str, float]  # by arrival
Work = Callable[..., float]  # takes one sample
Shape = tuple[int, int]  # members and chats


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
        [chatter] = _costs([talk], size.samples, repeats)
        for before, count in itertools.pairwise((0, *size.running)):
            for first in range(before, count, 100):
                workloads.start_rounds(pipe, range(first, min(count, first + 100)))
            [guess[count]] = _costs([guesses], size.samples, repeats)
            memory[count] = resident_mib(pipe.pid)
    *_, fewer, most = size.running
    per_game = (memory[most] - memory[fewer]) * 1024 / (most - fewer)
    return {"guess": guess, "chatter": chatter, "mib": memory, "kib_per_game": per_game}


def in_communities(folder: Path, size: Size) -> dict[str, dict[str, Costs]]:
    """One of full size and one of a tenth. Each event is from another member, in another chat."""
    shapes = {"small": (size.members // 10, size.chats // 10), "large": (size.members, size.chats)}
    for name, shape in shapes.items():
        populate(folder / f"{name}.db", *shape)
    burst = size.chats // 10  # as many as the smaller community has chats
    chance, found = random.Random(1), {name: {} for name in shapes}

    def sample(work: Work, pipe: PipeProcess, shape: Shape, seats: int, *, streamed: bool) -> float:
        count = seats if streamed else min(seats, size.players)
        return work(pipe, workloads.scattered(count, *shape, chance), streamed=streamed)

    def measure(what: str, work: Work, seats: int, share: int, settings: str = "") -> None:
        with ExitStack() as stack:
            pipes = [stack.enter_context(PipeProcess(folder / f"{n}.db", settings)) for n in shapes]
            works = [
                partial(sample, work, pipe, shape, seats)
                for pipe, shape in zip(pipes, shapes.values(), strict=True)
            ]
            costs = _costs(works, size.samples, size.events // share // seats)
        for name, cost in zip(shapes, costs, strict=True):
            found[name][what] = cost

    measure("round", workloads.whole_rounds, burst, 15)
    measure("top_ten", workloads.top_ten, burst, 15)
    measure("chatter", workloads.chatter, 5 * burst, 2)
    # No commit has two guesses for one round, in either community: each loads and saves it.
    measure("guess", partial(workloads.wrong_guesses, burst=burst), size.chats, 9, NO_COUNTDOWN)
    return found


def _costs(works: Sequence[Work], samples: int, repeats: int) -> list[Costs]:
    """Medians of means, as a sample must be long enough to hold its share of checkpoints.

    The works take turns, so that a drift in the machine's speed falls on all of them alike.
    """
    for work in works:
        work(streamed=True)  # loads what is loaded once
    costs: list[Costs] = [{} for _ in works]
    for arrival, streamed in ARRIVALS.items():
        means = []
        for _ in range(samples):
            turns = range(max(1, repeats * streamed))
            taken = [[work(streamed=streamed) for work in works] for _ in turns]
            means.append(map(statistics.mean, zip(*taken, strict=True)))
        for cost, own in zip(costs, zip(*means, strict=True), strict=True):
            cost[arrival] = 1e6 * statistics.median(own)
    return costs
