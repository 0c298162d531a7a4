"""Asking for a file: in the system's dialog where there is one, and else in the game's own."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from weakref import WeakSet

from ...session.jobs import Job
from ..shell import Shell
from .file_browser import Browser
from .prompt import Prompt
from .system_dialog import FileQuestion, ask_system, asks_before_replacing, can_be_ended, has_system_dialog

_FAILED = "The system’s file dialog did not work, so this is Lifeglow’s own."
_system_dialogs: WeakSet[Job[str | None]] = WeakSet()


def choose_file(
    shell: Shell, title: str, extensions: Sequence[str], then: Callable[[Path], None], stem: str = ""
) -> None:
    """Ask for a file to read, or with `extensions` for one to write. The first is the default."""

    def chosen(path: Path, confirmed: bool = False) -> None:
        if not extensions:
            then(path)
            return
        if not any(path.name.lower().endswith(extension) for extension in (*extensions, ".gz")):
            path, confirmed = Path(f"{path}{extensions[0]}"), False
        (then if confirmed else partial(confirm_replacing, shell, then=then))(path)

    own = shell.board.session.document.path
    suggestion = (stem or (own.stem if own else "Lifeglow")) + extensions[0] if extensions else ""
    # The file may be in a zip, or its folder may have gone.
    folder = next(filter(os.path.isdir, own.parents if own else ()), Path.home())
    question = FileQuestion(title, extensions, folder, suggestion)
    _ask(shell, question, chosen, lambda path: chosen(path, confirmed=asks_before_replacing()))


def choose_folder(shell: Shell, title: str, then: Callable[[Path], None]) -> None:
    _ask(shell, FileQuestion(title, (), Path.home(), "", wants_folder=True), then, then)


def _ask(
    shell: Shell, question: FileQuestion, chosen: Callable[[Path], None], by_system: Callable[[Path], None]
) -> None:
    def answered(name: str | None) -> None:
        if name is None:
            shell.dialogs.open(Browser(shell, question, chosen, _FAILED))
        elif name:
            by_system(Path(name))

    if not has_system_dialog():
        shell.dialogs.open(Browser(shell, question, chosen))
        return
    shell.dialogs.close_all()  # so that what follows shows, and Esc goes to it
    if any(job.is_pending for job in _system_dialogs):
        shell.board.notices.say("A file dialog is already open. It may be behind this window.")
    else:
        # With no label there is no bar and no Esc, so a name that is chosen always counts.
        wanted = "folder" if question.wants_folder else "file"
        label = f"{question.title}: choose a {wanted}" if can_be_ended() else None
        _system_dialogs.add(shell.jobs.start(label, partial(ask_system, question), answered))


def confirm_replacing(shell: Shell, path: Path, then: Callable[[Path], None]) -> None:
    try:
        is_taken = path.exists()
    except OSError:
        is_taken = False  # writing will say what is wrong with the name
    if is_taken:
        about = f"There is already a file called {path.name}."
        shell.dialogs.open(Prompt(shell, "Replace it?", about, None, "", "Replace", lambda _: then(path)))
    else:
        then(path)
