"""Measures the game against its speed targets. Exits with 1 if one is missed."""

import argparse
import io
import os
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parent


def main() -> int:
    areas = sorted(
        {path.stem for path in (TOOLS / "benchmarks").glob("*.py")} - {"__init__", "report", "harness"}
    )
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=f"{', '.join(areas)}; all by default")
    names = parser.parse_args().names or areas
    if unknown := set(names) - set(areas):
        parser.error(f"there is no benchmark {min(unknown)}; choose from {', '.join(areas)}")

    sys.path[0] = str(TOOLS.parent)
    from game.base.errors import LifeglowError
    from game.launch.environment import prepare_environment
    from game.launch.requirements import unmet_requirements
    from tools.benchmarks.report import report

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if unmet_requirements(requirements := TOOLS.parent / "requirements.txt"):
            python = prepare_environment(requirements)
            os.execv(python, [str(python), *sys.argv])
        all_met = report("tools.benchmarks", names)
    except LifeglowError as error:
        sys.exit(str(error))
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
