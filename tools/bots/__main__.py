"""Lets bots play the arcade's games, and prints what must hold. Exits with 1 if something does not."""

import argparse
import sys

from tools.benchmarks.report import report


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.bots", description=__doc__)
    games = ["guard", "duel", "golf", "frames"]
    parser.add_argument("names", nargs="*", metavar="name", help=f"{', '.join(games)}; all by default")
    names = parser.parse_args().names or games
    if unknown := set(names) - set(games):
        parser.error(f"there is no {min(unknown)}; choose from {', '.join(games)}")
    return 0 if report("tools.bots", names) else 1


if __name__ == "__main__":
    sys.exit(main())
