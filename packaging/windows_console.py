"""Windows gives a program with no console window no standard streams either, unless they are piped."""

import ctypes
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

assert sys.platform == "win32"

_QUERY_LIMITED_INFORMATION = 0x1000
_ERROR_ICON = 0x10


def run_with_streams(main: Callable[[], int]) -> int:
    """Print in the terminal that started the program. Without one, show a failure in a message box."""
    if not (sys.stdout and sys.stderr) and ctypes.windll.kernel32.AttachConsole(_launcher_process_id()):
        console = Path("CONOUT$").open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console
    errors = io.StringIO()
    sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    sys.stderr = sys.stderr or errors
    status = main()
    if status and (message := errors.getvalue().removeprefix("lifeglow: ")):
        ctypes.windll.user32.MessageBoxW(None, message, "Lifeglow", _ERROR_ICON)
    return status


def _launcher_process_id() -> int:
    """Return the id of the process that started the program.

    The one-file form runs as the child of its own unpacker, so there it is the grandparent.
    """
    if Path(__file__).parent.parent == Path(sys.executable).parent:
        return os.getppid()
    kernel = ctypes.windll.kernel32
    kernel.OpenProcess.restype = ctypes.c_void_p
    unpacker = ctypes.c_void_p(kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, os.getppid()))
    information = (ctypes.c_size_t * 6)()  # PROCESS_BASIC_INFORMATION ends with the parent's id.
    ctypes.windll.ntdll.NtQueryInformationProcess(unpacker, 0, information, ctypes.sizeof(information), None)
    kernel.CloseHandle(unpacker)
    return int(information[-1])
