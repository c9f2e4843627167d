"""Holds the figures against their targets, and writes them as the manual's tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

TIMES_LESS_BY_ROUNDS = {1: 1, 1000: 4, 5000: 20}
MOST_GROWTH = 1.5
LONGEST_DELAY_MS = 50
LARGEST_INSTALL_MB = 250

_WORK = {
    "guess": "Wrong guess",
    "chatter": "Chatter",
    "round": "Whole round",
    "top_ten": "Top ten",
}


class Versus(NamedTuple):
    work: str
    unit: str
    red: float
    ours: float
    aim: float  # times less than Red
    one_at_a_time: float | None = None


def versus(found: dict) -> list[Versus]:
    red, beside, large = found["red"], found["beside_rounds"], found["communities"]["large"]

    def cost(work: str, theirs: float, ours: dict[str, float], aim: float) -> Versus:
        return Versus(work, "µs", theirs, ours["streamed"], aim, ours["one_at_a_time"])

    return [
        *(
            cost(
                f"Wrong guess, {count:,} running", red["guess"][count], beside["guess"][count], aim
            )
            for count, aim in TIMES_LESS_BY_ROUNDS.items()
        ),
        cost("Chatter", red["chatter"], beside["chatter"], 1.5),
        cost("Paying a winner", red["round"], large["round"], 1000),
        cost("Top ten", red["top_ten"], large["top_ten"], 500),
        Versus("Start-up CPU", "s", red["start_up"]["cpu_s"], found["start_up"]["cpu_s"], 1),
        Versus("Start-up memory", "MiB", red["start_up"]["mib"], found["start_up"]["mib"], 1),
    ]


def missed(found: dict) -> list[str]:
    """The targets for CPU time are held against streamed input."""
    met = {row.work: row.red / row.ours >= row.aim for row in versus(found)}
    for work, name in _WORK.items():
        met[f"{name} at ten times the size"] = _growth(found, work, "streamed") <= MOST_GROWTH
    met["Delay"] = found["latency"]["stored"]["p99_ms"] < LONGEST_DELAY_MS
    met["Size"] = found["installed_mb"] < LARGEST_INSTALL_MB
    return [target for target, is_met in met.items() if not is_met]


def tables(found: dict) -> str:
    machine = ", ".join(f"{key} {value}" for key, value in found["machine"].items())
    against = ("Work", "Red", "Streamed", "Times less", "Aim", "One at a time", "Times less")
    growth = ("Work", "Arrival", "10,000 members", "100,000 members", "Growth")
    return "\n\n".join(
        (
            machine,
            _table(against, _versus_rows(found)),
            _table(growth, _growth_rows(found)),
            _table(("Figure", "Measured"), _other_rows(found)),
            f"Missed: {'; '.join(missed(found)) or 'nothing'}.",
        )
    )


def _versus_rows(found: dict) -> Iterator[Sequence[str]]:
    for work, unit, red, ours, aim, singly in versus(found):
        alone = (_shown(singly, unit), _shown(red / singly)) if singly else ("", "")
        yield work, _shown(red, unit), _shown(ours, unit), _shown(red / ours), _shown(aim), *alone


def _growth_rows(found: dict) -> Iterator[Sequence[str]]:
    for work, name in _WORK.items():
        for arrival in found["communities"]["large"][work]:
            costs = (
                _shown(found["communities"][size][work][arrival], "µs")
                for size in ("small", "large")
            )
            yield name, arrival.replace("_", " "), *costs, f"{_growth(found, work, arrival):.2f}"


def _other_rows(found: dict) -> Iterator[Sequence[str]]:
    load, commit, discord = found["latency"], found["bare_commit"], found["discord_mib"]
    for name, delay in (
        ("Answer to stored reply", load["stored"]),
        ("Answer to sent reply", load["sent"]),
        ("Bare SQLite commit", commit),
    ):
        median, slow = (_shown(delay[key], "ms") for key in ("median_ms", "p99_ms"))
        yield f"{name}: median, 99th percentile", f"{median}, {slow}"
    multiples = (load["stored"][key] / commit["median_ms"] for key in ("median_ms", "p99_ms"))
    yield "Stored reply in bare commits: median, 99th percentile", ", ".join(map(_shown, multiples))
    yield "CPU of a bare commit", _shown(commit["cpu_us"], "µs")
    yield "Cores busy under that load, without drawing", f"{load['cores']:.2f}"
    yield "Memory, connected to Discord", _shown(discord["connected"], "MiB")
    yield "Memory after a question and a card", _shown(discord["playing"], "MiB")
    yield "Memory of the drawing process and its helper", _shown(discord["drawing"], "MiB")
    yield "Memory for each running game", _shown(found["beside_rounds"]["kib_per_game"], "KiB")
    for count, rate in (found["postgres"] or {}).items():
        yield f"Events a second on PostgreSQL, processes: {count}", _shown(rate)
    if not found["postgres"]:
        yield "Events a second on PostgreSQL", "not measured: it is not installed"
    yield "Default installation", _shown(found["installed_mb"], "MB")


def _growth(found: dict, work: str, arrival: str) -> float:
    return (
        found["communities"]["large"][work][arrival] / found["communities"]["small"][work][arrival]
    )


def _shown(number: float, unit: str = "") -> str:
    """To three digits."""
    return f"{float(f'{number:.3g}'):,.10g} {unit}".strip()


def _table(head: Sequence[str], rows: Iterator[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
