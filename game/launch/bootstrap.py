"""Starts the game from a checkout, in .venv if this Python lacks the packages."""

import os
import sys
from pathlib import Path

from ..base.errors import LifeglowError
from ..base.resources import ASSETS, IS_CHECKOUT
from ..cli import INTERRUPTED, main
from .requirements import unmet_requirements

REQUIREMENTS = ASSETS.parent / "requirements.txt"


def start(argv: list[str]) -> int:
    manages_packages = IS_CHECKOUT and not getattr(sys, "frozen", False) and REQUIREMENTS.is_file()
    if not (manages_packages and unmet_requirements(REQUIREMENTS)):
        return main(argv)

    from .environment import prepare_environment

    try:
        return _restart(prepare_environment(REQUIREMENTS), argv)
    except LifeglowError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _restart(python: Path, argv: list[str]) -> int:
    # It does not run main.py again: after a failure on Windows, both copies would wait for Enter.
    launch = "import sys; sys.path[0] = sys.argv.pop(1); from game.cli import main; sys.exit(main())"
    command = [str(python), "-c", launch, str(REQUIREMENTS.parent), *argv]
    if os.name != "nt":
        os.execv(python, command)

    import subprocess  # On Windows, exec would give the console back while the game still runs.

    return subprocess.call(command)
