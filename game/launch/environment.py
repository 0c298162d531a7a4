"""Creates or repairs the checkout's .venv. It needs only the standard library."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from ..base.errors import LifeglowError

_CHECK_IS_RECENT_VENV = "import sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
_CHECK_HAS_PACKAGES = (
    "import pathlib, sys; sys.path.insert(0, ''); from game.launch.requirements import unmet_requirements; "
    "sys.exit(sys.version_info < (3, 11) or bool(unmet_requirements(pathlib.Path(sys.argv[1]))))"
)


def prepare_environment(requirements: Path) -> Path:
    """Make the .venv beside the requirements file meet them, and return the path of its Python."""
    root = requirements.parent
    python = root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def succeeds(*arguments: str) -> bool:
        return _succeeds([str(python), *arguments], root)

    if succeeds("-c", _CHECK_HAS_PACKAGES, str(requirements)):
        return python

    print(
        f"Lifeglow needs some packages that are missing. Installing {requirements.name} "
        f"into {root / '.venv'}. This may take a minute.",
        file=sys.stderr,
        flush=True,
    )
    has_pip = succeeds("-c", _CHECK_IS_RECENT_VENV) and (
        succeeds("-m", "pip", "-V") or succeeds("-m", "ensurepip")
    )
    if not has_pip:
        _create_venv(root)
    if succeeds("-m", "pip", "show", "pygame"):  # It shares its files with pygame-ce, so both must go.
        succeeds("-m", "pip", "uninstall", "--yes", "pygame", "pygame-ce")

    install = [str(python), "-m", "pip", "install", "-r", str(requirements)]
    if not _succeeds([*install, "--disable-pip-version-check", "--no-input"], root, show_output=True):
        command_line = subprocess.list2cmdline(install) if os.name == "nt" else shlex.join(install)
        raise LifeglowError(
            "The packages could not be installed. Check your internet connection and start again, "
            f"or run this yourself:\n  {command_line}"
        )
    if not succeeds("-c", _CHECK_HAS_PACKAGES, str(requirements)):
        raise LifeglowError(
            "The packages were installed, but Python finds others in their place. "
            f"Unset PYTHONPATH, delete {root / '.venv'} and start again."
        )
    return python


def _create_venv(root: Path) -> None:
    if not os.access(root, os.W_OK):
        raise LifeglowError(f"{root} is read-only. Copy it to a folder of your own and start it there.")
    # The running Python may be the very .venv that is about to be cleared.
    base_python = getattr(sys, "_base_executable", sys.executable)
    if not _succeeds([base_python, "-m", "venv", "--clear", str(root / ".venv")], root, show_output=True):
        raise LifeglowError(
            f"Python could not make {root / '.venv'}. On Debian or Ubuntu, run "
            "'sudo apt install python3-venv' and start again. Elsewhere, delete .venv if it is there, "
            "or install Python from https://www.python.org/downloads/."
        )


def _succeeds(command: list[str], folder: Path, show_output: bool = False) -> bool:
    """Run the command. Keep it away from standard input and output, which may carry a pattern."""
    output = sys.__stderr__ if show_output and sys.__stderr__ else subprocess.DEVNULL
    try:
        return not subprocess.call(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except OSError:
        return False
