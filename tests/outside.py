"""Test data that others wrote. It lives beside the checkout and never in it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def outside(relative):
    """The path of an outside test file; skips the test when it is missing."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        pytest.skip(f"needs the outside test data ../shared/{relative}")
    return path
