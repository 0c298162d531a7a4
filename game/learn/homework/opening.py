"""Opens the homework, or the single puzzle, that a pupil has pasted, dropped or named on the command line."""

from functools import partial
from pathlib import Path

from ...session.storage.players import list_players
from ...ui.shell import Shell
from ..activities import migrate_old_progress
from ..puzzles.puzzle import Puzzle
from ..start import begin_activity
from .homework import Homework, read_homework_or_activity
from .identity import NameDialog, ids_with_work
from .task_list import ask_name_and_show


def open_homework(shell: Shell, homework: Homework, warning: str = "") -> None:
    """Ask who the pupil is, and then open it. `warning` says what else in the same text did not open."""
    shell.dialogs.close_all()
    if puzzle := homework.single_puzzle:
        open_teachers_puzzle(shell, puzzle, warning)
    else:
        ask_name_and_show(shell, homework, warning)


def open_toml_file(shell: Shell, path: Path) -> None:
    content = shell.jobs.wait_for(f"Opening {path.name}", partial(read_homework_or_activity, path))
    if isinstance(content, Homework):
        open_homework(shell, content)
        return
    migrate_old_progress(content, path)
    if isinstance(content, Puzzle):
        open_teachers_puzzle(shell, content)
    else:
        begin_activity(shell, content)


def open_teachers_puzzle(shell: Shell, puzzle: Puzzle, warning: str = "") -> None:
    """Open it at once only if nobody has given a name or worked on a teacher's puzzle here before."""
    begin = partial(_begin_puzzle, puzzle, warning)
    has_names = any(player.name for player in list_players())
    if has_names or any(id.startswith("puzzle:") or id == puzzle.id for id in ids_with_work()):
        NameDialog(shell, Homework(puzzle.title, (puzzle,)), begin).open()
    else:
        begin(shell)


def homework_awaiting_name(shell: Shell) -> Homework | None:
    """Return what has just been opened, if the game is still asking for a name. A teacher may mark it."""
    return next((each.homework for each in shell.dialogs.overlays if isinstance(each, NameDialog)), None)


def _begin_puzzle(puzzle: Puzzle, warning: str, shell: Shell) -> None:
    begin_activity(shell, puzzle)
    if warning:
        shell.board.notices.warn(warning)
