"""The system's own file dialog. It is waited for on a job's thread."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from ctypes.wintypes import DWORD, HINSTANCE, HWND, LPARAM, LPCWSTR, LPVOID, WORD
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from ...base.work import Progress

_POLL = 0.05  # seconds


class FileRequest(NamedTuple):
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


def ask_system(question: FileRequest, progress: Progress) -> str | None:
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


def _gtk_command(question: FileRequest) -> list[str]:
    has_yad = shutil.which("yad")
    return [
        *(("yad", "--file", "--width=800", "--height=600") if has_yad else ("zenity", "--file-selection")),
        f"--title={question.title}",
        f"--filename={question.folder}{os.sep}{question.name}",
        *(["--directory"] if question.wants_folder else []),
        *(["--save"] if question.extensions else []),
        *(f"--file-filter={kind} ({glob})|{glob}" for kind, glob in _kinds(question)),
    ]


def _apple_command(question: FileRequest) -> list[str]:
    """The title, name and folder are arguments of the script, so nothing in them is taken for code."""
    choice = "choose file name default name (item 2 of argv)" if question.extensions else "choose file"
    choice = "choose folder" if question.wants_folder else choice
    script = (
        "on run argv\nset startFolder to (POSIX file (item 3 of argv)) as alias\nactivate\n"
        f"return POSIX path of ({choice} with prompt (item 1 of argv) default location startFolder)\nend run"
    )
    return ["osascript", "-e", script, "--", question.title, question.name, str(question.folder)]


def _ask_windows(question: FileRequest) -> str | None:
    try:
        if not question.wants_folder:
            return ask_for_file(question.title, question.folder, question.name, _kinds(question))
        import xdialog

        return str(xdialog.directory(question.title) or "")
    except (ImportError, OSError):
        return None


def _kinds(question: FileRequest) -> list[tuple[str, str]]:
    return [(extension[1:].upper(), f"*{extension}") for extension in question.extensions]


_LONGEST_PATH = 32_768
_OVERWRITE_PROMPT, _NO_CHANGE_DIR, _PATH_MUST_EXIST, _FILE_MUST_EXIST = 0x2, 0x8, 0x800, 0x1000
_EXPLORER = 0x80000


class _OpenFileName(ctypes.Structure):
    """OPENFILENAMEW of commdlg.h."""

    _fields_ = (
        ("lStructSize", DWORD),
        ("hwndOwner", HWND),
        ("hInstance", HINSTANCE),
        ("lpstrFilter", LPVOID),
        ("lpstrCustomFilter", LPVOID),
        ("nMaxCustFilter", DWORD),
        ("nFilterIndex", DWORD),
        ("lpstrFile", LPVOID),
        ("nMaxFile", DWORD),
        ("lpstrFileTitle", LPVOID),
        ("nMaxFileTitle", DWORD),
        ("lpstrInitialDir", LPCWSTR),
        ("lpstrTitle", LPCWSTR),
        ("Flags", DWORD),
        ("nFileOffset", WORD),
        ("nFileExtension", WORD),
        ("lpstrDefExt", LPCWSTR),
        ("lCustData", LPARAM),
        ("lpfnHook", LPVOID),
        ("lpTemplateName", LPCWSTR),
        ("pvReserved", LPVOID),
        ("dwReserved", DWORD),
        ("FlagsEx", DWORD),
    )


def ask_for_file(title: str, folder: Path, name: str, kinds: Sequence[tuple[str, str]]) -> str | None:
    """The chosen path, "" for Cancel, or None for a failure. With `kinds` it is a file to write."""
    dialogs = ctypes.windll.comdlg32  # type: ignore[attr-defined, unused-ignore]
    listed = "".join(f"{kind} ({glob})\0{glob}\0" for kind, glob in kinds or [("All files", "*")])
    filters = ctypes.create_unicode_buffer(listed)
    # Windows may prefer the last folder to lpstrInitialDir, so a name comes with its whole path.
    path = ctypes.create_unicode_buffer(str(folder / name) if name else "", _LONGEST_PATH)
    checks = _PATH_MUST_EXIST | (_OVERWRITE_PROMPT if kinds else _FILE_MUST_EXIST)
    request = _OpenFileName(
        lStructSize=ctypes.sizeof(_OpenFileName),
        lpstrFilter=ctypes.addressof(filters),
        lpstrFile=ctypes.addressof(path),
        nMaxFile=_LONGEST_PATH,
        lpstrInitialDir=str(folder),
        lpstrTitle=title,
        lpstrDefExt=kinds[0][1].removeprefix("*.") if kinds else None,
        Flags=_EXPLORER | _NO_CHANGE_DIR | checks,
    )
    if (dialogs.GetSaveFileNameW if kinds else dialogs.GetOpenFileNameW)(ctypes.pointer(request)):
        return str(path.value)
    return None if dialogs.CommDlgExtendedError() else ""
