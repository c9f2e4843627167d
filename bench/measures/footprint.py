"""The memory of a bot on Discord, and the size of an installation."""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

from measures.peer import ROOT, install
from measures.process import resident_mib
from measures.workloads import NO_COUNTDOWN
from tests.platforms.discord.wire import WiredWorld
from tests.platforms.discord.world import TOKEN, Member
from tests.platforms.hosting import eventually


async def on_discord(folder: Path) -> dict[str, float]:
    """`gamenight run`, connected to the tests' fake of Discord on loopback. In MiB."""
    async with AsyncExitStack() as stack:
        world = await WiredWorld.open()
        stack.push_async_callback(world.close)
        player = await world.user("Al")
        (folder / "discord.toml").write_text(f"{NO_COUNTDOWN}\n{world.wire.table}")
        bot = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "gamenight", "run", "--config", "discord.toml"),
            cwd=folder,
            env=os.environ | {"DISCORD_TOKEN": TOKEN},
            stderr=asyncio.subprocess.PIPE,
        )
        stack.push_async_callback(bot.communicate)
        stack.callback(bot.terminate)
        await asyncio.wait_for(bot.stderr.readuntil(b"discord is up"), 60)
        connected = resident_mib(bot.pid)
        await _ask(player, "!game trivia", lambda seen: "Trivia" in seen.text)
        await _ask(player, "!game leaderboard", lambda seen: seen.files)
        return {
            "connected": connected,
            "playing": resident_mib(bot.pid),
            "drawing": sum(map(resident_mib, _children(bot.pid))),
        }


def installed_mb(folder: Path) -> float:
    """The files of a fresh environment with gamenight and no extras."""
    install(folder / "venv", str(ROOT))
    return sum(path.lstat().st_size for path in (folder / "venv").rglob("*")) / 1e6


async def _ask(player: Member, command: str, is_answer) -> None:
    async def answered() -> bool:
        return any(map(is_answer, await player.seen()))

    world = player.world
    world.backend.advance_clock(max(0, time.time() - world.env.now().timestamp()))
    await player.say(command)
    await eventually(answered, patience=60)


def _children(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]
