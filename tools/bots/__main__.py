"""Has bots play the arcade's games, and prints each figure with its target. Exits with 1 on a miss."""

import argparse
import sys

from tools.benchmarks.report import report


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.bots", description=__doc__)
    all_names = ["harvest", "guard", "duel", "golf", "frames"]
    parser.add_argument("names", nargs="*", metavar="name", help=f"{', '.join(all_names)}; all by default")
    names = parser.parse_args().names or all_names
    if unknown := set(names) - set(all_names):
        parser.error(f"there is no {min(unknown)}; choose from {', '.join(all_names)}")
    return 0 if report("tools.bots", names) else 1


if __name__ == "__main__":
    sys.exit(main())
