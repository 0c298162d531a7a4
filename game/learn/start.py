"""Starts a lesson or a puzzle. Each has a board of its own, so the player's world waits untouched."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from ..base.errors import LifeglowError
from ..base.grid import DEFAULT_GRID
from ..session.session import Session
from ..ui.board import Board
from ..ui.shell import Shell
from ..ui.speaker import add_stroke_sounds
from ..ui.widgets.notices import Notice
from ..world.cells.cell_set import NO_CELLS
from ..world.patterns.snapshot import Snapshot
from .activities import all_puzzles, lessons, migrate_progress_by_rule_name
from .classroom.pupil import HandInPuzzlePanel
from .lessons.lesson import Lesson
from .lessons.panel import LessonPanel
from .lessons.play import LessonPlay
from .machines.machine import Machine
from .machines.screen import MachineScreen
from .puzzles.panel import PuzzlePanel
from .puzzles.play import PuzzlePlay
from .puzzles.puzzle import Puzzle
from .saved_work import SavedWork, read_saved_work

Activity = Lesson | Puzzle | Machine


def begin_activity(shell: Shell, activity: Activity, next_task: Callable[[], None] | None = None) -> None:
    """Open it where it was left. With `next_task` it is a homework's task, and its Next button calls that."""
    is_homework, problem = next_task is not None, ""
    try:
        if isinstance(activity, Puzzle):
            migrate_progress_by_rule_name(activity)
        (work,) = read_saved_work([activity.id], is_homework)
    except LifeglowError as error:
        work, problem = SavedWork(activity.id, is_homework), str(error)
    shell.show_screen(None)
    shell.own_board.session.pause()
    on_next = next_task or partial(_begin_next, shell, activity)
    if isinstance(activity, Machine):
        shell.show_own_board()
        screen = MachineScreen(shell, activity, on_next, work)
        screen.play.storage_error = screen.play.storage_error or problem
        shell.show_screen(screen)
        return
    session = Session(Snapshot(NO_CELLS, grid=DEFAULT_GRID))
    play: LessonPlay | PuzzlePlay
    if isinstance(activity, Lesson):
        play = LessonPlay(activity, session, work)
        board = Board(play, shell.jobs)
        next_label = "Next task" if is_homework else "Next lesson" if _activity_after(activity) else ""
        board.panel = LessonPanel(shell, board, play, on_next, next_label)
    else:
        play = PuzzlePlay(activity, session, shell.jobs, work=work)
        board = Board(play, shell.jobs)
        is_built_in = any(activity.id == each.id for each in all_puzzles())
        board.panel = (PuzzlePanel if is_built_in or is_homework else HandInPuzzlePanel)(
            shell, board, play, on_next
        )
    add_stroke_sounds(board, shell.speaker)
    shell.board = board
    if problem:
        board.notices.warn(problem)
    elif play.is_resumed and board.notices.current is None:  # A step's own notice matters more.
        board.notices.show(Notice("This is where you left off.", offer=("Start again", play.start_again)))


def _activity_after(activity: Activity) -> Activity | None:
    series: tuple[Activity, ...] = lessons() if isinstance(activity, Lesson) else all_puzzles()
    return next((after for before, after in pairwise(series) if before.id == activity.id), None)


def _begin_next(shell: Shell, activity: Activity) -> None:
    """Begin the next lesson or puzzle, or open the menu if there is none."""
    if following := _activity_after(activity):
        begin_activity(shell, following)
    else:
        shell.run("learn")  # The menu chooses its tab by the board in front, so it must open first.
        shell.board = shell.own_board
