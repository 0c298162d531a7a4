"""One player's work on one puzzle: the board, its history, the best answer so far and the hints."""

import numpy as np

from ...base.geometry import Point
from ...base.undoable import Undoable
from .board import FIELD, count_wrong, single_cells
from .levels import WARM_UP, Puzzle
from .solver import nearest_parent, smallest_parent

MAX_STARS_WITH_HINTS = 2


class Attempt(Undoable[int]):
    def __init__(
        self,
        puzzle: Puzzle,
        board: int = 0,
        best_answer: int = 0,
        hints_taken: int = 0,
        has_lost_star: bool = False,
        stars: int = 0,
    ) -> None:
        """`stars` were won earlier, and stay. Hints from when they were free have lost no star."""
        super().__init__()
        self.puzzle, self.board, self.hints_taken = puzzle, board, hints_taken
        self.best_answer = best_answer if puzzle.stars_for(best_answer) else 0
        self.has_lost_star, self.stars = has_lost_star, stars if self.best_answer else 0
        self.hint: Point | None = None  # It lasts until the board changes.
        self._set_state(board)  # The board may be a better answer than a damaged save has kept.

    @property
    def next_step(self) -> int:
        return FIELD.step(self.board)

    @property
    def missing(self) -> int:
        return self.puzzle.target & ~self.next_step

    @property
    def extra(self) -> int:
        return self.next_step & ~self.puzzle.target

    @property
    def wrong_count(self) -> int:
        return count_wrong(self.board, self.puzzle.target)

    @property
    def is_at_par(self) -> bool:
        """Whether the best answer meets par, whatever is on the board now."""
        return self.best_answer.bit_count() == self.puzzle.par

    @property
    def hint_costs_star(self) -> bool:
        return not (self.has_lost_star or self.is_at_par or self.puzzle is WARM_UP)

    @property
    def can_undo(self) -> bool:
        return bool(self.past)

    @property
    def can_hint(self) -> bool:
        return self.puzzle.stars_for(self.board) < 3

    def is_alive(self, cell: Point) -> bool:
        return bool(self.board & FIELD.pack([cell]))

    def flip(self, cells: list[Point], same_stroke: bool = False) -> None:
        self.change_to(self.board ^ FIELD.pack(cells), same_stroke)

    def take_hint(self) -> None:
        """Point to one change towards the nearest parent or, after a win, the nearest that meets par."""
        if self.hint or not self.can_hint:
            return
        target, find_parent = self.puzzle.target, smallest_parent if self.best_answer else nearest_parent
        parent = find_parent(FIELD.bitmap(target, FIELD.box), FIELD.bitmap(self.board, FIELD.box))
        assert parent is not None  # Every picture was grown from one.
        changes = self.board ^ FIELD.pack((x, y) for y, x in np.argwhere(parent).tolist())
        change = min(single_cells(changes), key=lambda cell: count_wrong(self.board ^ cell, target))
        self.hint, self.hints_taken = FIELD.points(change)[0], self.hints_taken + 1
        self.has_lost_star |= self.hint_costs_star

    def take_score_of(self, other: "Attempt") -> None:
        self.hints_taken, self.has_lost_star, self.stars = other.hints_taken, other.has_lost_star, other.stars

    @property
    def _state(self) -> int:
        return self.board

    def _set_state(self, board: int) -> None:
        self.board, self.hint = board, None
        is_smaller = not self.best_answer or board.bit_count() < self.best_answer.bit_count()
        if is_smaller and not self.wrong_count:
            self.best_answer = board
        earned = self.puzzle.stars_for(self.best_answer)
        self.stars = max(self.stars, min(earned, MAX_STARS_WITH_HINTS) if self.has_lost_star else earned)
