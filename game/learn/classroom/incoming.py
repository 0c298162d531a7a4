"""Sends a pasted or dropped puzzle to the board, and results to their table, whatever is on the screen."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from ...base.errors import LifeglowError
from ...ui.shell import Shell
from ..activities import board_puzzles, puzzle_key
from ..codes import Code, find_codes, has_code
from ..homework.homework import read_homework
from ..homework.opening import homework_awaiting_name, open_homework
from ..puzzles.panel import PuzzlePanel
from ..puzzles.play import PuzzlePlay
from ..puzzles.puzzle import Puzzle
from .inbox import submissions_in_files
from .replay import ReplayPanel
from .results import Submission, read_result, submissions_in_codes
from .results_dialog import ResultsDialog
from .storage import saved_puzzles


def puzzle_in_play(shell: Shell) -> PuzzlePlay | None:
    """Return the puzzle on the board, unless it is a draft that is still being made."""
    panel = None if shell.screen else shell.board.panel
    return panel.play if isinstance(panel, PuzzlePanel) and panel.play.history.stores_wins else None


def receive_text(shell: Shell, text: str) -> None:
    """Take text that has a code, or any text while a table of results is open."""
    if not has_code(text) and (dialog := _open_results_dialog(shell)):
        dialog.show(partial(dialog.add_text, text))
        return
    with _making_errors_visible(shell):
        codes = shell.jobs.wait_for("Reading", partial(find_codes, text))
        _receive_codes(shell, codes, partial(submissions_in_codes, codes))


def receive_files(shell: Shell, paths: Sequence[Path], texts_with_codes: Mapping[Path, str]) -> None:
    """Take files of which some have a code, or any files while a table of results is open."""
    if not texts_with_codes and (dialog := _open_results_dialog(shell)):
        dialog.show(partial(dialog.add_files, *paths))
        return
    with _making_errors_visible(shell):
        codes_by_file = shell.jobs.wait_for(
            "Reading", lambda: {path: find_codes(text) for path, text in texts_with_codes.items()}
        )
        codes = list(chain.from_iterable(codes_by_file.values()))
        _receive_codes(shell, codes, partial(submissions_in_files, paths, codes_by_file))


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
        if dialog is None and (puzzle := _find_puzzle(shell, submissions, may_be_pupil="puzzle" in kinds)):
            dialog = ResultsDialog(shell, puzzle)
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
        result = read_result(code)
    except LifeglowError as error:
        return f"That result is damaged. {error}"
    return f"That is a result for “{result.puzzle_title}”. Open that puzzle first, and then try again."


def _find_puzzle(shell: Shell, submissions: list[Submission], may_be_pupil: bool) -> Puzzle | None:
    """Return the puzzle that most of them answer. If this may be a pupil, only a puzzle made here counts."""
    if isinstance(panel := shell.board.panel, ReplayPanel):
        return panel.puzzle
    keys: Counter[str] = Counter()
    for submission in submissions:
        if submission.code:
            with suppress(LifeglowError):
                keys[read_result(submission.code).puzzle_key] += 1
    play, waiting = puzzle_in_play(shell), homework_awaiting_name(shell)
    opened = (waiting and waiting.single_puzzle) or (play and play.puzzle)

    def find() -> Puzzle | None:
        candidates = list(saved_puzzles().values())
        if not may_be_pupil:
            candidates = [*([opened] if opened else []), *candidates, *board_puzzles()]
        by_key = {puzzle_key(puzzle): puzzle for puzzle in reversed(candidates)}
        return next((by_key[key] for key, _ in keys.most_common() if key in by_key), None)

    return shell.jobs.wait_for("Finding the puzzle", find)
