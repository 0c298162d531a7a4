"""Turns a saved puzzle back into a draft, and saves the edited draft without losing any results."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ..activities import puzzle_key
from ..puzzles.puzzle import Puzzle
from .draft import GOAL_CHOICES, PuzzleDraft
from .sending import teachers_copy
from .storage import save_puzzle, saved_puzzles


def draft_of(puzzle: Puzzle, path: Path) -> PuzzleDraft:
    """Return the draft that makes this puzzle. A file that was written by hand may have none."""
    if puzzle.area and puzzle.solution:
        for choice in (each for each in GOAL_CHOICES if isinstance(puzzle.goal, each.goal_class)):
            draft = PuzzleDraft(
                source=puzzle.start,
                crop=puzzle.board,
                area=puzzle.area,
                target_box=puzzle.target.bounds if puzzle.target else None,
                budget=puzzle.budget,
                goal_choice=choice,
                steps=puzzle.goal.steps,
                answer=puzzle.solution.cells ^ puzzle.start.cells,
                title=puzzle.title,
                hint=puzzle.hints[0].text if puzzle.hints else "",
                edited_file=path.name,
            )
            if puzzle.instructions != draft.default_instructions:
                draft.instructions = puzzle.instructions
            with suppress(LifeglowError):
                if replace(draft.finished_puzzle(), id=puzzle.id) == puzzle:
                    return draft
    raise LifeglowError(f"This puzzle has settings that the maker lacks. Change {path} in a text editor.")


def save_draft(draft: PuzzleDraft) -> tuple[Puzzle, str]:
    """Save the puzzle, and return it with a message that says what became of any results.

    An edit that alters the key is saved beside the original, because pupils may still answer that one.
    """
    puzzle = draft.finished_puzzle()
    saved = saved_puzzles() if draft.edited_file else {}
    path = next((path for path in saved if path.name == draft.edited_file), None)
    if path and puzzle_key(saved[path]) == puzzle_key(puzzle):
        write_atomically(path, teachers_copy(puzzle))
        return puzzle, "Saved. Its results are kept, and pupils’ copies can still be marked."
    save_puzzle(puzzle)
    if path:
        return puzzle, "Saved as a new puzzle, so send it again. The earlier version keeps its results."
    return puzzle, "Saved. Copy it for your pupils, or save a file for them."
