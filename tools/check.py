"""Sets up .venv and runs the tests. Arguments go to pytest."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("Lifeglow needs Python 3.11 or newer.")
    sys.path.insert(0, str(ROOT))
    from game.base.errors import LifeglowError
    from game.launch.environment import prepare_environment

    try:
        python = prepare_environment(ROOT / "requirements-dev.txt")
    except LifeglowError as error:
        sys.exit(str(error))
    workers = ["--numprocesses=auto", "--maxprocesses=4"]
    return subprocess.call([str(python), "-m", "pytest", *workers, "-ra", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
