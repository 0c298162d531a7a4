"""A small puzzle, and results for it: rub out half of a block, and it dies."""

from game.base.grid import Edge, Grid
from game.learn.classroom.draft import PuzzleDraft
from game.learn.classroom.results import result_text
from game.learn.homework.homework import task_key
from game.learn.homework.result import homework_result_text
from game.learn.machines.machine import Machine
from game.learn.machines.parts import format_parts
from game.learn.puzzles.puzzle import Puzzle, format_answer, start_with_changes
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot

BLOCK = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
THREE_STARS = BLOCK[:2]

_draft = PuzzleDraft.from_world(Snapshot(CellSet.from_points(BLOCK), grid=Grid(12, 12, Edge.WALLS)))
_draft.title, _draft.answer = "Break the block", CellSet.from_points(THREE_STARS)
PUZZLE = _draft.finished_puzzle()


def solved(homework, name, count=None):
    """Return a result with the right answers to the first `count` tasks."""
    return homework_result_text(homework, name, right_answers(homework.tasks[:count]))


def right_answers(tasks):
    def answer(task):
        if isinstance(task, Puzzle):
            return format_answer(task, task.solution)
        return format_parts(task.solution) if isinstance(task, Machine) else "finished"

    return {task_key(task): answer(task) for task in tasks}


def pupil_result(name, cells=THREE_STARS, puzzle=PUZZLE):
    return result_text(puzzle, name, start_with_changes(puzzle, cells))
