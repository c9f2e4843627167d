"""Runs the `gamenight` command in this process."""

from typing import NamedTuple

import pytest

from gamenight.cli import main


class Ran(NamedTuple):
    code: int
    out: str  # bytes, under `capsysbinary`
    err: str


def run_command(capture, *arguments):
    """`capture` is one of pytest's fixtures for that, such as `capsys`."""
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return Ran(stopped.value.code, *capture.readouterr())
