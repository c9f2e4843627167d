"""The deterministic simulation at full size: a million events and 10,000 crashes.

    python bench/simulate.py              # seed after seed, until both figures are reached
    python bench/simulate.py --jobs 2     # on two cores
    python bench/simulate.py --seed 17    # replays one seed, and prints its transcript

Exits 1 if any seed fails. See docs/contributors/simulation.md.
"""

import argparse
import sys
import time
from collections import Counter
from functools import partial
from itertools import count
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.simulation.world import simulate


def events_in(tally):
    """Ticks of the clock are events too, but most do nothing, so none is counted."""
    return tally["events from members"] + tally["receipts"]


def crashes_in(tally):
    return sum(times for name, times in tally.items() if name.startswith("crash "))


def replay(seed, events):
    run = simulate(seed, events, with_transcript=True)
    print(*run.transcript, sep="\n")
    print(f"Seed {seed} {'failed' if run.failure else 'passed'}.")
    return bool(run.failure)


def timed(seed, events):
    began = time.process_time()
    return seed, simulate(seed, events), time.process_time() - began


def runs(options):
    seeds = count(options.first_seed)
    with Pool(options.jobs) as pool:
        while True:
            batch = [next(seeds) for _ in range(options.jobs)]
            yield from pool.map(partial(timed, events=options.per_seed), batch)


def campaign(options):
    total, failed, seconds = Counter(), [], 0.0
    for done, (seed, run, spent) in enumerate(runs(options), 1):
        total.update(run.tally)
        seconds += spent
        events, crashes = events_in(total), crashes_in(total)
        print(f"seed {seed}: {events:,} events and {crashes:,} crashes so far", flush=True)
        if run.failure:
            failed.append(seed)
            print(f"  FAILED: {run.failure}", flush=True)
        if (events >= options.events and crashes >= options.crashes) or len(failed) >= 10:
            print(*(f"{times:>12,}  {name}" for name, times in sorted(total.items())), sep="\n")
            print(f"{done} seeds, {events:,} events, {crashes:,} crashes, {seconds:.0f} s of CPU.")
            break
    for seed in failed:
        print(f"Replay: python bench/simulate.py --seed {seed} --per-seed {options.per_seed}")
    print(f"{len(failed)} seeds failed." if failed else "Every check held.")
    return bool(failed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, help="replay this seed, and print its transcript")
    parser.add_argument("--events", type=int, default=1_000_000, help="at least")
    parser.add_argument("--crashes", type=int, default=10_000, help="at least")
    parser.add_argument("--per-seed", type=int, default=5000, help="members' events in each run")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    return campaign(options) if options.seed is None else replay(options.seed, options.per_seed)


if __name__ == "__main__":
    sys.exit(main())
