"""Opens pasted or dropped homework and puzzles, and takes results to their tables, from any screen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from ...base.errors import LifeglowError
from ...ui.shell import Shell
from ..codes import Code, find_codes, has_code
from ..homework.class_list_dialog import ClassListDialog
from ..homework.homework import Homework, as_homework, join_homework, read_homework, read_homework_or_activity
from ..homework.opening import homework_awaiting_name, open_homework
from ..homework.result import read_homework_result
from ..homework.teacher_storage import known_tables, sort_results
from ..puzzles.panel import PuzzlePanel
from ..puzzles.play import PuzzlePlay
from .delivery import all_tables
from .inbox import submissions_in_files
from .replay import ReplayPanel
from .results import Submission, submissions_in_codes
from .results_dialog import ResultsDialog


def puzzle_in_play(shell: Shell) -> PuzzlePlay | None:
    """Return the puzzle on the board, unless it is a draft that is still being made."""
    panel = None if shell.screen else shell.board.panel
    return panel.play if isinstance(panel, PuzzlePanel) and panel.play.history.stores_wins else None


def receive_text(shell: Shell, text: str) -> None:
    """Take text that has a code, or any text while a table of results is open."""
    if not has_code(text) and (dialog := _open_results_dialog(shell)):
        if isinstance(top := shell.dialogs.overlays[-1], ClassListDialog):
            top.add_text(text)
        else:
            dialog.show(partial(dialog.add_text, text))
        return
    with _making_errors_visible(shell):
        codes = shell.jobs.wait_for("Reading", partial(find_codes, text))
        _receive_codes(shell, codes, partial(submissions_in_codes, codes))


def receive_files(shell: Shell, paths: Sequence[Path], texts_with_codes: Mapping[Path, str]) -> None:
    """Take files of which some have a code, or any files while a table of results is open."""
    if not texts_with_codes and (dialog := _open_results_dialog(shell)):
        if isinstance(top := shell.dialogs.overlays[-1], ClassListDialog):
            top.add_files(*paths)
        else:
            dialog.show(partial(dialog.add_files, *paths))
        return
    with _making_errors_visible(shell):
        codes_by_file = shell.jobs.wait_for(
            "Reading", lambda: {path: find_codes(text) for path, text in texts_with_codes.items()}
        )
        codes = list(chain.from_iterable(codes_by_file.values()))
        _receive_codes(shell, codes, partial(submissions_in_files, paths, codes_by_file))


def receive_task_files(shell: Shell, paths: Sequence[Path]) -> None:
    """Open several files of lessons, puzzles or homework as one set. A bad one does not hold up the rest."""
    errors: list[str] = []

    def read() -> Homework:
        sets = []
        for path in paths:
            try:
                found = read_homework_or_activity(path)
                sets.append(found if isinstance(found, Homework) else Homework(found.title, (found,)))
            except LifeglowError as error:
                errors.append(str(error))
        if not sets:
            raise LifeglowError(errors[0])
        return join_homework(sets)

    with _making_errors_visible(shell):
        homework = shell.jobs.wait_for("Opening", read)
        warning = f"{len(errors)} of the {len(paths)} files did not open. {errors[0]}" if errors else ""
        open_homework(shell, homework, warning)


def _open_results_dialog(shell: Shell) -> ResultsDialog | None:
    return next((each for each in shell.dialogs.overlays if isinstance(each, ResultsDialog)), None)


@contextmanager
def _making_errors_visible(shell: Shell) -> Iterator[None]:
    """Show an error in the table of results. If none is open, close the dialogs that would hide it."""
    dialog = _open_results_dialog(shell)
    try:
        yield
    except LifeglowError as error:
        if dialog is None:
            shell.dialogs.close_all()
            raise
        dialog.show_error(error)


def _receive_codes(shell: Shell, codes: list[Code], read_submissions: Callable[[], list[Submission]]) -> None:
    """A text may hold both kinds: a reply quotes the puzzle, and a class's chat has classmates' results.

    The teacher then wants the table, and a pupil wants the puzzle.
    """
    kinds = {code.kind for code in codes}
    if "result" in kinds:
        submissions = shell.jobs.wait_for("Reading the results", read_submissions)
        dialog = _open_results_dialog(shell)
        if dialog is None and (homework := _find_table(shell, submissions, may_be_pupil="puzzle" in kinds)):
            dialog = ResultsDialog(shell, homework)
        if dialog:
            dialog.show(partial(dialog.add_submissions, submissions))
            return
    if "puzzle" not in kinds:
        raise LifeglowError(_explain_stray_result(next(code for code in codes if code.kind)))
    warnings: list[str] = []
    homework = shell.jobs.wait_for("Opening", partial(read_homework, codes, warnings.append))
    open_homework(shell, homework, " ".join(warnings))


def _explain_stray_result(code: Code) -> str:
    try:
        result = read_homework_result(code)
    except LifeglowError as error:
        return f"That result is damaged. {error}"
    if result.homework_key:
        return f"That is a result for “{result.title}”. Change to the player who set it, or open it first."
    return f"That is a result for “{result.title}”. Open that puzzle first, and then try again."


def _find_table(shell: Shell, submissions: list[Submission], may_be_pupil: bool) -> Homework | None:
    """Return the table for most of them. If this may be a pupil, only what was made here counts."""
    if isinstance(panel := shell.board.panel, ReplayPanel):
        return panel.homework
    play, waiting = puzzle_in_play(shell), homework_awaiting_name(shell)
    opened = waiting or (as_homework(play.puzzle) if play else None)

    def find() -> Homework | None:
        in_play = [opened] if opened else []
        tables = known_tables(with_built_in=False) if may_be_pupil else [*all_tables(), *in_play]
        deliveries, _ = sort_results(submissions, tables)
        return deliveries[0].homework if deliveries else None

    return shell.jobs.wait_for("Finding the table", find)
