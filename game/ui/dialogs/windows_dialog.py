"""Windows' Open and Save dialogs. xdialog's wrappers for them take no starting folder and no name."""

import ctypes
from collections.abc import Sequence
from ctypes.wintypes import DWORD, HINSTANCE, HWND, LPARAM, LPCWSTR, LPVOID, WORD
from pathlib import Path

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
