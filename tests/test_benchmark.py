"""`bench/compare.py` still runs, and does the work that it claims. No time is asserted."""

import asyncio
import subprocess
import sys
from importlib import import_module

import pytest

from gamenight.operations.audit import audit
from tests.outside import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")


@pytest.fixture
def measures(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bench")
    import_module("compare")
    return import_module("measures")


def test_each_workload_passes_its_checks_and_is_held_against_its_target(measures, tmp_path):
    size = measures.in_pipe.Size(1, 1, running=(1, 3), members=200, chats=20, players=2)
    beside = measures.in_pipe.beside_rounds(tmp_path, size)
    community = measures.in_pipe.in_communities(tmp_path, size)["large"]
    assert not audit(str(tmp_path / "large.db")).differences

    delay = {"median_ms": 1, "p99_ms": 2}
    slow = {"guess": dict.fromkeys((1, 1000, 5000), 1e12), "chatter": 1e12, "round": 1e12}
    found = {
        "machine": {},
        "red": slow | {"top_ten": 1e-9, "start_up": {"cpu_s": 1, "mib": 1}},
        "start_up": {"cpu_s": 1, "mib": 1},
        "beside_rounds": beside | {"guess": dict.fromkeys((1, 1000, 5000), beside["guess"][3])},
        "communities": {"small": community, "large": community},
        "latency": {"stored": delay, "sent": delay, "cores": 1},
        "bare_commit": measures.latency.bare_commit(tmp_path, 3),
        "discord_mib": {"connected": 1, "playing": 1, "drawing": 1},
        "postgres": None,
        "installed_mb": 250,
    }
    assert measures.report.tables(found).endswith("Missed: Top ten; Size.")


def test_guesses_that_are_not_counted_give_no_figure(measures, tmp_path, monkeypatch):
    workloads = measures.workloads
    monkeypatch.setattr(workloads, "GUESS", "this is far too long to be a guess " * 30)
    with (
        measures.process.PipeProcess(tmp_path / "talk.db", workloads.NO_COUNTDOWN) as pipe,
        pytest.raises(measures.NotDone, match="guesses were all counted: expected 1, found 0"),
    ):
        workloads.wrong_guesses(pipe, [(0, 0)], streamed=True)


def test_the_load_gets_its_replies_and_cards(measures, tmp_path):
    found = asyncio.run(measures.latency.under_load(tmp_path, members=50, chats=20, seconds=1))
    assert found.keys() == {"stored", "sent", "cores"}


def test_the_command_names_a_missing_script():
    command = [sys.executable, ROOT / "bench/compare.py", "nowhere.py"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 2
    assert "nowhere.py is no file" in ended.stderr
