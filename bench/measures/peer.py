"""Red-DiscordBot's figures, from its own script in its own environment."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("Red-DiscordBot==3.5.24", "SQLAlchemy")  # the script imports both


def install(venv: Path, *packages: str) -> None:
    """Makes an environment as `python -m venv` and pip would, with pip and with bytecode."""
    uv = shutil.which("uv") or ROOT / ".tools/bin/uv"
    subprocess.run([uv, "venv", "-q", "--seed", "-p", sys.executable, venv], check=True)
    options = ["-q", "--compile-bytecode", "-p", venv]
    subprocess.run([uv, "pip", "install", *options, *packages], check=True)


def red(script: Path, venv: Path, *, quick: bool) -> dict:
    if not venv.exists():
        install(venv, *PACKAGES)
    command = [venv / "bin/python", script, "--only", "import,dispatch,bank"]
    found = json.loads(subprocess.check_output(command + ["--quick"] * quick))
    dispatch, bank = found["dispatch"], found["bank"]["100000"]
    return {
        "version": found["versions"]["Red-DiscordBot"],
        "guess": {int(count): row["wrong_guess_cpu_us"] for count, row in dispatch.items()},
        "chatter": dispatch["1"]["chat_in_channel_without_game_cpu_us"],
        "round": bank["deposit_cpu_ms"] * 1000,
        "top_ten": bank["leaderboard_top10_cpu_ms"] * 1000,
        "start_up": {"cpu_s": found["import"]["cpu_s"], "mib": found["import"]["rss_mib"]},
    }
