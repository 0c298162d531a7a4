"""Asking for a file: in the system's dialog where there is one, and else in the game's own."""

import shutil
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ..shell import Shell
from .file_browser import Browser
from .prompt import Prompt


def has_system_dialog() -> bool:
    # xdialog's last resort is Tk, which is not safe off the main thread.
    return sys.platform in ("win32", "darwin") or any(map(shutil.which, ("yad", "zenity")))


def choose_file(shell: Shell, title: str, extensions: Sequence[str], then: Callable[[Path], None]) -> None:
    """Ask for a file to read, or with `extensions` for one to write. The first is the default."""

    def chosen(path: Path, confirmed: bool = False) -> None:
        if not extensions:
            then(path)
            return
        if not any(path.name.lower().endswith(extension) for extension in (*extensions, ".gz")):
            path, confirmed = Path(f"{path}{extensions[0]}"), False
        (then if confirmed else partial(confirm_replacing, shell, then=then))(path)

    def answered(name: str) -> None:
        if name:
            chosen(Path(name), confirmed=sys.platform in ("win32", "darwin"))  # zenity does not ask

    if has_system_dialog():
        shell.jobs.start(f"{title}: choose a file", lambda _: _ask_system(title, extensions), answered)
    else:
        shell.dialogs.open(Browser(shell, title, extensions, chosen))


def confirm_replacing(shell: Shell, path: Path, then: Callable[[Path], None]) -> None:
    try:
        is_taken = path.exists() and path != shell.board.session.document.path
    except OSError:
        is_taken = False  # writing will say what is wrong with the name
    if is_taken:
        about = f"There is already a file called {path.name}."
        shell.dialogs.open(Prompt(shell, "Replace it?", about, None, "", "Replace", lambda _: then(path)))
    else:
        then(path)


def _ask_system(title: str, extensions: Sequence[str]) -> str:
    import xdialog

    if extensions:
        return str(
            xdialog.save_file(title, [(extension[1:].upper(), f"*{extension}") for extension in extensions])
        )
    return str(xdialog.open_file(title, [("All files", "*")]))
