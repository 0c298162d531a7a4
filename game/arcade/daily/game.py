"""One player's work on one puzzle: the board, its history, the best answer so far and the hints."""

import numpy as np

from ...base.geometry import Point
from ...base.undoable import Undoable
from .board import FIELD, singles, wrong
from .levels import ParentPuzzle
from .solver import nearest_parent, smallest_parent


class Attempt(Undoable[int]):
    def __init__(self, puzzle: ParentPuzzle, board: int = 0, best: int = 0, hints: int = 0) -> None:
        super().__init__()
        self.puzzle, self.board, self.hints = puzzle, board, hints
        self.best = best if puzzle.stars_for(best) else 0
        self.hint: Point | None = None  # until the board changes
        self._set_state(board)  # it may be an answer that `best` has lost

    @property
    def grown(self) -> int:
        return FIELD.step(self.board)

    @property
    def missing(self) -> int:
        return self.puzzle.target & ~self.grown

    @property
    def extra(self) -> int:
        return self.grown & ~self.puzzle.target

    @property
    def wrong(self) -> int:
        return wrong(self.board, self.puzzle.target)

    @property
    def stars(self) -> int:
        """Of the best answer, whatever is on the board now."""
        return self.puzzle.stars_for(self.best)

    @property
    def can_undo(self) -> bool:
        return bool(self.past)

    @property
    def can_hint(self) -> bool:
        return self.puzzle.stars_for(self.board) < 3

    def has(self, place: Point) -> bool:
        return bool(self.board & FIELD.pack([place]))

    def flip(self, places: list[Point], same_stroke: bool = False) -> None:
        self.change_to(self.board ^ FIELD.pack(places), same_stroke)

    def ask(self) -> None:
        """Point to one change towards the nearest parent; after a win, the nearest that meets par."""
        if self.hint or not self.can_hint:
            return
        target, solve = self.puzzle.target, smallest_parent if self.best else nearest_parent
        parent = solve(FIELD.bitmap(target, FIELD.box), FIELD.bitmap(self.board, FIELD.box))
        assert parent is not None  # every picture was grown from one
        changes = self.board ^ FIELD.pack((x, y) for y, x in np.argwhere(parent).tolist())
        change = min(singles(changes), key=lambda square: wrong(self.board ^ square, target))
        self.hint, self.hints = FIELD.points(change)[0], self.hints + 1

    @property
    def _state(self) -> int:
        return self.board

    def _set_state(self, board: int) -> None:
        self.board, self.hint = board, None
        if not self.wrong and (not self.best or board.bit_count() < self.best.bit_count()):
            self.best = board
