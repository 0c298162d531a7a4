"""Starting a lesson or a challenge. Each has a board of its own, so the player's world waits untouched."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from ..base.grid import DEFAULT_GRID
from ..session.session import Session
from ..ui.board import Board
from ..ui.shell import Shell
from ..ui.speaker import add_stroke_sounds
from ..world.cells.cell_set import NO_CELLS
from ..world.patterns.snapshot import Snapshot
from .activities import all_puzzles, inherit_progress, lessons, read_activity
from .classroom.pupil import PupilPanel
from .lessons.lesson import Lesson
from .lessons.panel import LessonPanel
from .lessons.play import LessonPlay
from .machines.machine import Machine
from .machines.screen import MachineScreen
from .puzzles.panel import ChallengePanel
from .puzzles.play import ChallengePlay
from .puzzles.puzzle import Puzzle

Activity = Lesson | Puzzle | Machine


def begin_activity(shell: Shell, activity: Activity) -> None:
    shell.show_screen(None)
    shell.own_board.session.pause()
    if isinstance(activity, Machine):
        shell.show_own_board()
        shell.show_screen(MachineScreen(shell, activity, partial(_go_on, shell, activity)))
        return
    session, go_on = Session(Snapshot(NO_CELLS, grid=DEFAULT_GRID)), partial(_go_on, shell, activity)
    if isinstance(activity, Lesson):
        board = Board(lesson := LessonPlay(activity, session), shell.jobs)
        board.panel = LessonPanel(shell, board, lesson, go_on, has_sequel=_sequel(activity) is not None)
    else:
        board = Board(challenge := ChallengePlay(activity, session, shell.jobs), shell.jobs)
        is_built_in = any(activity.id == each.id for each in all_puzzles())
        board.panel = (ChallengePanel if is_built_in else PupilPanel)(shell, board, challenge, go_on)
    add_stroke_sounds(board, shell.speaker)
    shell.board = board


def open_activity(shell: Shell, path: Path) -> None:
    activity = shell.jobs.wait_for(f"Opening {path.name}", partial(read_activity, path))
    inherit_progress(activity, path)
    begin_activity(shell, activity)


def _sequel(activity: Activity) -> Activity | None:
    series: tuple[Activity, ...] = lessons() if isinstance(activity, Lesson) else all_puzzles()
    return next((after for before, after in pairwise(series) if before.id == activity.id), None)


def _go_on(shell: Shell, activity: Activity) -> None:
    """Begin the next of its series, or else show them all."""
    if kind := _sequel(activity):
        begin_activity(shell, kind)
    else:
        shell.run("learn")  # first, so that it opens at this series
        shell.board = shell.own_board
