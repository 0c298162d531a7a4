"""The system's own file dialog. It is waited for on a job's thread."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from ...base.work import Progress
from .windows_dialog import ask_for_file

_POLL = 0.05  # seconds


class FileQuestion(NamedTuple):
    title: str
    extensions: Sequence[str]  # of a file to write; none for a file to read
    folder: Path
    name: str
    wants_folder: bool = False


def has_system_dialog() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(shutil.which, ("yad", "zenity")))


def can_be_ended() -> bool:
    """Windows' dialog runs in this process, and only the player can close it."""
    return sys.platform != "win32"


def asks_before_replacing() -> bool:
    return sys.platform in ("win32", "darwin")


def ask_system(question: FileQuestion, progress: Progress) -> str | None:
    """The chosen path, "" for Cancel, or None if the dialog failed."""
    if sys.platform == "win32":
        return _ask_windows(question)
    try:
        answer = _run(
            _apple_command(question) if sys.platform == "darwin" else _gtk_command(question), progress
        )
    except OSError:
        return None
    if answer.returncode == 0:
        return os.fsdecode(answer.stdout).removesuffix("\n") or None
    return "" if _was_cancelled(answer) else None


def _run(command: list[str], progress: Progress) -> subprocess.CompletedProcess[bytes]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as dialog:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = dialog.communicate(timeout=_POLL)
                    return subprocess.CompletedProcess(command, dialog.returncode, output, errors)
                progress(monotonic() % 1)  # raises once the player has pressed Esc or quit
        finally:
            dialog.kill()


def _was_cancelled(answer: subprocess.CompletedProcess[bytes]) -> bool:
    """Each program ends with 1 both for Cancel and for some failures. yad ends with 252 if it is closed."""
    if sys.platform == "darwin":
        return b"(-128)" in answer.stderr
    return answer.returncode in (1, 252) and b"open display" not in answer.stderr


def _gtk_command(question: FileQuestion) -> list[str]:
    has_yad = shutil.which("yad")
    return [
        *(("yad", "--file", "--width=800", "--height=600") if has_yad else ("zenity", "--file-selection")),
        f"--title={question.title}",
        f"--filename={question.folder}{os.sep}{question.name}",
        *(["--directory"] if question.wants_folder else []),
        *(["--save"] if question.extensions else []),
        *(f"--file-filter={kind} ({glob})|{glob}" for kind, glob in _kinds(question)),
    ]


def _apple_command(question: FileQuestion) -> list[str]:
    """The title, name and folder are arguments of the script, so nothing in them is taken for code."""
    choice = "choose file name default name (item 2 of argv)" if question.extensions else "choose file"
    choice = "choose folder" if question.wants_folder else choice
    script = (
        "on run argv\nset startFolder to (POSIX file (item 3 of argv)) as alias\nactivate\n"
        f"return POSIX path of ({choice} with prompt (item 1 of argv) default location startFolder)\nend run"
    )
    return ["osascript", "-e", script, "--", question.title, question.name, str(question.folder)]


def _ask_windows(question: FileQuestion) -> str | None:
    try:
        if not question.wants_folder:
            return ask_for_file(question.title, question.folder, question.name, _kinds(question))
        import xdialog

        return str(xdialog.directory(question.title) or "")
    except (ImportError, OSError):
        return None


def _kinds(question: FileQuestion) -> list[tuple[str, str]]:
    return [(extension[1:].upper(), f"*{extension}") for extension in question.extensions]
