"""The operating system's own file dialog. A job's thread waits for it."""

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

_POLL_SECONDS = 0.05


class FileRequest(NamedTuple):
    title: str
    extensions: Sequence[str]  # These are for a file to write. A file to read has none.
    folder: Path
    name: str
    wants_folder: bool = False


def has_system_dialog() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(shutil.which, ("yad", "zenity")))


def game_can_close_dialog() -> bool:
    """On Windows the dialog runs in this process, so only the player can close it."""
    return sys.platform != "win32"


def asks_before_replacing() -> bool:
    return sys.platform in ("win32", "darwin")


def ask_system(request: FileRequest, progress: Progress) -> str | None:
    """Show the dialog. Return the chosen path, "" for Cancel, or None if the dialog failed."""
    if sys.platform == "win32":
        return _ask_windows(request)
    command = _apple_command(request) if sys.platform == "darwin" else _gtk_command(request)
    try:
        result = _run(command, progress)
    except OSError:
        return None
    if result.returncode == 0:
        return os.fsdecode(result.stdout).removesuffix("\n") or None
    return "" if _was_cancelled(result) else None


def _run(command: list[str], progress: Progress) -> subprocess.CompletedProcess[bytes]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as dialog:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = dialog.communicate(timeout=_POLL_SECONDS)
                    return subprocess.CompletedProcess(command, dialog.returncode, output, errors)
                progress(monotonic() % 1)  # This raises once the player has pressed Esc or quit.
        finally:
            dialog.kill()


def _was_cancelled(result: subprocess.CompletedProcess[bytes]) -> bool:
    """Tell Cancel from a failure. Each program exits with 1 for both, and yad with 252 if it is closed."""
    if sys.platform == "darwin":
        return b"(-128)" in result.stderr
    return result.returncode in (1, 252) and b"open display" not in result.stderr


def _gtk_command(request: FileRequest) -> list[str]:
    has_yad = shutil.which("yad")
    return [
        *(("yad", "--file", "--width=800", "--height=600") if has_yad else ("zenity", "--file-selection")),
        f"--title={request.title}",
        f"--filename={request.folder}{os.sep}{request.name}",
        *(["--directory"] if request.wants_folder else []),
        *(["--save"] if request.extensions else []),
        *(f"--file-filter={kind} ({glob})|{glob}" for kind, glob in _file_types(request)),
    ]


def _apple_command(request: FileRequest) -> list[str]:
    """Build the AppleScript command. Names are passed as arguments, so nothing in them is taken for code."""
    choice = "choose file name default name (item 2 of argv)" if request.extensions else "choose file"
    choice = "choose folder" if request.wants_folder else choice
    script = (
        "on run argv\nset startFolder to (POSIX file (item 3 of argv)) as alias\nactivate\n"
        f"return POSIX path of ({choice} with prompt (item 1 of argv) default location startFolder)\nend run"
    )
    return ["osascript", "-e", script, "--", request.title, request.name, str(request.folder)]


def _ask_windows(request: FileRequest) -> str | None:
    try:
        if not request.wants_folder:
            return ask_for_file(request.title, request.folder, request.name, _file_types(request))
        import xdialog

        return str(xdialog.directory(request.title) or "")
    except (ImportError, OSError):
        return None


def _file_types(request: FileRequest) -> list[tuple[str, str]]:
    return [(extension[1:].upper(), f"*{extension}") for extension in request.extensions]


_MAX_PATH_LENGTH = 32_768
_OVERWRITE_PROMPT, _NO_CHANGE_DIR, _PATH_MUST_EXIST, _FILE_MUST_EXIST = 0x2, 0x8, 0x800, 0x1000
_EXPLORER = 0x80000


class _OpenFileName(ctypes.Structure):
    """The OPENFILENAMEW structure of commdlg.h."""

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


def ask_for_file(title: str, folder: Path, name: str, file_types: Sequence[tuple[str, str]]) -> str | None:
    """Show Windows' Open dialog, or its Save dialog if there are `file_types`. Return as `ask_system` does.

    xdialog has wrappers for these, but they take no starting folder and no name.
    """
    dialogs = ctypes.windll.comdlg32  # type: ignore[attr-defined, unused-ignore]
    filter_text = "".join(f"{kind} ({glob})\0{glob}\0" for kind, glob in file_types or [("All files", "*")])
    filters = ctypes.create_unicode_buffer(filter_text)
    # Windows may prefer the last folder to lpstrInitialDir, so a name comes with its whole path.
    path = ctypes.create_unicode_buffer(str(folder / name) if name else "", _MAX_PATH_LENGTH)
    checks = _PATH_MUST_EXIST | (_OVERWRITE_PROMPT if file_types else _FILE_MUST_EXIST)
    arguments = _OpenFileName(
        lStructSize=ctypes.sizeof(_OpenFileName),
        lpstrFilter=ctypes.addressof(filters),
        lpstrFile=ctypes.addressof(path),
        nMaxFile=_MAX_PATH_LENGTH,
        lpstrInitialDir=str(folder),
        lpstrTitle=title,
        lpstrDefExt=file_types[0][1].removeprefix("*.") if file_types else None,
        Flags=_EXPLORER | _NO_CHANGE_DIR | checks,
    )
    if (dialogs.GetSaveFileNameW if file_types else dialogs.GetOpenFileNameW)(ctypes.pointer(arguments)):
        return str(path.value)
    return None if dialogs.CommDlgExtendedError() else ""
