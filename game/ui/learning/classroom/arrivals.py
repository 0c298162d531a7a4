"""Where a pasted or dropped puzzle or result goes, whatever is on the screen."""

from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

from ....base.errors import LifeglowError
from ....modes.activities import challenges
from ....modes.challenges.challenge import Challenge
from ....modes.classroom.codes import find_codes, has_code
from ....modes.classroom.keys import puzzle_key
from ....modes.classroom.post import Delivery, files_of, read_message, results_in, results_in_files
from ....modes.classroom.puzzles import puzzle_among
from ....modes.classroom.results import read_result
from ....modes.classroom.shelf import shelved
from ....patterns.files import EXTENSIONS
from ...shell import Shell
from ..activities import begin_activity
from ..challenge_panel import ChallengePanel
from .desk import TeachersDesk
from .replay import ReplayPanel
from .solving import SolvingPanel


def puzzle_in_play(shell: Shell) -> ChallengePanel | None:
    panel = None if shell.screen else shell.board.panel
    return panel if isinstance(panel, ChallengePanel) and not isinstance(panel, SolvingPanel) else None


def receive_text(shell: Shell, text: str) -> bool:
    """False if it is nothing for the classroom."""
    desk = _open_desk(shell)
    if has_code(text):
        _receive(shell, text, None)
    elif desk:
        desk.show()
        desk.doing(partial(desk.take_text, text))
    return bool(desk) or has_code(text)


def receive_file(shell: Shell, path: Path) -> bool:
    desk, suffix = _open_desk(shell), path.suffix.lower()
    if suffix == ".toml" or (suffix in EXTENSIONS and not desk):
        return False
    text = shell.jobs.wait_for(f"Opening {path.name}", partial(_first_message, path))
    if text:
        _receive(shell, text, path)
    elif desk:
        desk.show()
        desk.doing(partial(desk.take_file, path))
    return bool(desk or text)


def _first_message(path: Path) -> str:
    """That has a code in it. What is wrong with another file is for its own reader to say."""
    with suppress(LifeglowError):
        for file in files_of(path)[:20]:
            if file.is_file() and has_code(text := read_message(file)):
                return text
    return ""


def _open_desk(shell: Shell) -> TeachersDesk | None:
    return next((each for each in shell.dialogs.overlays if isinstance(each, TeachersDesk)), None)


def _receive(shell: Shell, text: str, path: Path | None) -> None:
    desk = _open_desk(shell)
    try:
        _sort(shell, text, path, desk)
    except LifeglowError as error:
        if desk:
            desk.complain(error)
            return
        shell.dialogs.close_all()  # so that the refusal shows
        raise


def _sort(shell: Shell, text: str, path: Path | None, desk: TeachersDesk | None) -> None:
    """A reply quotes the puzzle, and a class's chat may hold results. Only the teacher wants the table."""
    codes = shell.jobs.wait_for("Reading", partial(find_codes, text))
    has_puzzle, has_result = (any(code.kind == kind for code in codes) for kind in ("puzzle", "result"))
    deliveries: list[Delivery] = []
    if has_result or not has_puzzle:
        deliveries = shell.jobs.wait_for(
            "Reading the results", lambda: results_in_files(files_of(path)) if path else results_in(text)
        )
        if desk is None and (puzzle := _answered(shell, deliveries, is_sure=not has_puzzle)):
            desk = TeachersDesk(shell, puzzle)
    if desk and deliveries:
        desk.show()
        desk.doing(partial(desk.take, deliveries))
    elif has_puzzle:
        begin_activity(shell, shell.jobs.wait_for("Opening the puzzle", partial(puzzle_among, codes)))
    else:
        raise LifeglowError(
            "That is a pupil’s result. Open its puzzle, or its table under Learn, Classroom, and try again."
        )


def _answered(shell: Shell, deliveries: list[Delivery], is_sure: bool) -> Challenge | None:
    """The puzzle that most of them answer. Unless it `is_sure` that this is the teacher, one made here."""
    if isinstance(panel := shell.board.panel, ReplayPanel):
        return panel.challenge
    keys: Counter[str] = Counter()
    for delivery in deliveries:
        with suppress(LifeglowError):
            keys.update([read_result(delivery.code).key] if delivery.code else [])
    playing = [each.challenge] if is_sure and (each := puzzle_in_play(shell)) else []

    def find() -> Challenge | None:
        candidates = [*playing, *shelved().values(), *(challenges() if is_sure else ())]
        known = {puzzle_key(puzzle): puzzle for puzzle in reversed(candidates)}
        return next((known[key] for key, _ in keys.most_common() if key in known), None)

    return shell.jobs.wait_for("Finding the puzzle", find)
