"""Where a pasted or dropped puzzle or result goes, whatever is on the screen."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...base.errors import LifeglowError
from ...ui.shell import Shell
from ...world.patterns.formats.registry import writable_extensions
from ..activities import board_puzzles, puzzle_key
from ..codes import MAX_TEXT_LENGTH, Code, find_codes, has_code
from ..puzzles.panel import ChallengePanel
from ..puzzles.puzzle import Puzzle
from ..start import begin_activity
from .maker import SolvingPanel
from .replay import ReplayPanel
from .results import (
    Submission,
    list_files,
    read_message,
    read_result,
    submissions_in_files,
    submissions_in_text,
)
from .results_dialog import TeachersDesk
from .sending import read_first_puzzle
from .storage import saved_puzzles

_MOST_SEARCHED = 40  # files, to tell what a drop is


def puzzle_in_play(shell: Shell) -> ChallengePanel | None:
    panel = None if shell.screen else shell.board.panel
    return panel if isinstance(panel, ChallengePanel) and not isinstance(panel, SolvingPanel) else None


def receive_text(shell: Shell, text: str) -> bool:
    """False if it is nothing for the classroom."""
    desk = _open_desk(shell)
    if is_coded := has_code(text):
        _receive(shell, text, ())
    elif desk:
        desk.show()
        desk.doing(partial(desk.take_text, text))
    return is_coded or desk is not None


def receive_files(shell: Shell, paths: Sequence[Path]) -> bool:
    """All or none. Those that come with results are listed too, so that no pupil's is lost unseen."""
    desk = _open_desk(shell)
    if text := shell.jobs.wait_for(f"Opening {paths[0].name}", partial(_coded_text, paths)):
        _receive(shell, text, paths)
    elif desk:
        desk.show()
        desk.doing(partial(desk.take_files, *paths))
    return bool(text) or desk is not None


def _coded_text(paths: Sequence[Path]) -> str:
    """Of the files that have a code. What is wrong with another is for its own reader to say."""
    files, texts = [], []
    for path in paths:
        with suppress(LifeglowError):
            files += list_files(path)
    for file in files[:_MOST_SEARCHED]:
        with suppress(LifeglowError):
            if file.suffix.lower() not in writable_extensions() and os.path.isfile(file):  # noqa: PTH113
                texts += [text] if has_code(text := read_message(file)) else []
    return "\n".join(texts)[:MAX_TEXT_LENGTH]


def _open_desk(shell: Shell) -> TeachersDesk | None:
    return next((each for each in shell.dialogs.overlays if isinstance(each, TeachersDesk)), None)


def _receive(shell: Shell, text: str, paths: Sequence[Path]) -> None:
    desk = _open_desk(shell)
    try:
        _sort(shell, text, paths, desk)
    except LifeglowError as error:
        if desk is None:
            shell.dialogs.close_all()  # so that the refusal shows
            raise
        desk.complain(error)


def _sort(shell: Shell, text: str, paths: Sequence[Path], desk: TeachersDesk | None) -> None:
    """A reply quotes the puzzle, and a class's chat may hold results. Only the teacher wants the table."""
    codes = shell.jobs.wait_for("Reading", partial(find_codes, text))
    has_puzzle, has_result = (any(code.kind == kind for code in codes) for kind in ("puzzle", "result"))
    deliveries: list[Submission] = []
    if has_result:
        read = partial(submissions_in_files, paths) if paths else partial(submissions_in_text, text)
        deliveries = shell.jobs.wait_for("Reading the results", read)
        if desk is None and (puzzle := _answered(shell, deliveries, is_sure=not has_puzzle)):
            desk = TeachersDesk(shell, puzzle)
    if desk and deliveries:
        desk.show()
        desk.doing(partial(desk.take, deliveries))
    elif has_puzzle:
        begin_activity(shell, shell.jobs.wait_for("Opening the puzzle", partial(read_first_puzzle, codes)))
    else:
        raise LifeglowError(_without_a_table(next(code for code in codes if code.kind)))


def _without_a_table(code: Code) -> str:
    try:
        result = read_result(code)
    except LifeglowError as error:
        return f"That result is damaged. {error}"
    return f"That is a result for “{result.title}”. Open that puzzle first, and then try again."


def _answered(shell: Shell, deliveries: list[Submission], is_sure: bool) -> Puzzle | None:
    """The puzzle that most of them answer. Unless it `is_sure` that this is the teacher, one made here."""
    if isinstance(panel := shell.board.panel, ReplayPanel):
        return panel.challenge
    keys: Counter[str] = Counter()
    for delivery in deliveries:
        with suppress(LifeglowError):
            keys.update([read_result(delivery.code).key] if delivery.code else [])
    playing = [each.challenge] if is_sure and (each := puzzle_in_play(shell)) else []

    def find() -> Puzzle | None:
        candidates = [*playing, *saved_puzzles().values(), *(board_puzzles() if is_sure else ())]
        known = {puzzle_key(puzzle): puzzle for puzzle in reversed(candidates)}
        return next((known[key] for key, _ in keys.most_common() if key in known), None)

    return shell.jobs.wait_for("Finding the puzzle", find)
