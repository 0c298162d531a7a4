"""A small puzzle, and results for it: rub out half of a block, and it dies."""

from game.base.grid import Edge, Grid
from game.learn.classroom.draft import PuzzleDraft
from game.learn.classroom.results import result_text
from game.learn.puzzles.puzzle import start_with_changes
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot

BLOCK = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
THREE_STARS = BLOCK[:2]

_draft = PuzzleDraft.from_world(Snapshot(CellSet.from_points(BLOCK), grid=Grid(12, 12, Edge.WALLS)))
_draft.title, _draft.answer = "Break the block", CellSet.from_points(THREE_STARS)
PUZZLE = _draft.finished_puzzle()


def pupil_result(name, cells=THREE_STARS, puzzle=PUZZLE):
    return result_text(puzzle, name, start_with_changes(puzzle, cells))
