"""SIGKILLs a real `gamenight pipe` under load, and checks that nothing is lost or doubled.

    python bench/sigkill.py [--kills 100] [--seed 1]

Exits 1 if anything is. See docs/contributors/simulation.md.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.simulation.killing import kill_under_load


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the input and the moments to kill")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        figures, complaints = kill_under_load(Path(folder), options.kills, options.seed)
    for name, figure in figures.items():
        print(f"{figure:>10,}  {name}")
    print("\n".join(complaints) or "Nothing was lost or doubled, and the audit passes.")
    return bool(complaints)


if __name__ == "__main__":
    sys.exit(main())
