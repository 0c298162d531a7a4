"""Writes a puzzle out as the teacher's file, a pupil's file or a text to send, and reads it back."""

from dataclasses import replace
from typing import Any

import tomli_w

from ...base.errors import LifeglowError
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.content.toml_table import TomlTable
from ...world.patterns.formats.runs import encode
from ...world.rules.literal import without_literal
from ..activities import NEWEST_FILE_VERSIONS, carried_rule_fields, lesson_rules, parse_activity
from ..codes import format_code
from ..lessons.lesson import Lesson
from ..puzzles.puzzle import Puzzle


def teachers_copy(puzzle: Puzzle) -> bytes:
    """Return the puzzle as TOML. It is read back first, to be sure that it opens as the same puzzle."""
    data = tomli_w.dumps(puzzle_fields(puzzle), multiline_strings=True).encode()
    if replace(parse_puzzle(data), id=puzzle.id) != replace(puzzle, wrong_answer=None):
        raise LifeglowError("This puzzle cannot be copied. Pupils can open it from its own file or card.")
    return data


def pupils_copy(puzzle: Puzzle) -> bytes:
    return teachers_copy(replace(puzzle, solution=None))


def puzzle_text(puzzle: Puzzle) -> str:
    code = format_code("puzzle", pupils_copy(puzzle))
    return f"A Lifeglow puzzle: “{puzzle.title}”. Copy all this, and press Ctrl+V in the game.\n{code}\n"


def parse_puzzle(data: bytes) -> Puzzle:
    activity = parse_activity(TomlTable.from_bytes(data, "The puzzle"))
    if not isinstance(activity, Puzzle):
        raise LifeglowError("The puzzle is a lesson, not a puzzle.")
    return activity


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    start, goal, solution = puzzle.start, puzzle.goal, puzzle.solution
    period = {"period": goal.period} if goal.has_period else {}
    has_own_picture = puzzle.picture.cells != start.cells | (puzzle.target or NO_CELLS)
    fields = {
        "version": NEWEST_FILE_VERSIONS["challenge"],
        "kind": "challenge",
        "title": puzzle.title,
        "summary": puzzle.summary,
        "goal": puzzle.instructions,
        "grid": str(start.grid),
        "rule": str(without_literal(start.rule)),
        "pieces": _toml_pieces(start.cells),
        "target": _toml_pieces(puzzle.target or NO_CELLS),
        "picture": _toml_pieces(puzzle.picture.cells) if has_own_picture else None,
        "changes_rule": puzzle.changes_rule,
        "area": puzzle.area and list(puzzle.area),
        "budget": puzzle.budget,
        "test": {"it": goal.name, "steps": goal.steps} | period,
        "dots": [list(dot) for dot in puzzle.dots] or None,
        "dots_note": puzzle.dots_note or None,
        "aim": puzzle.aim.name,
        "stars": list(puzzle.thresholds),
        "show": puzzle.preview_style.value,
        "speed": puzzle.speed,
        "revision": puzzle.revision if puzzle.revision > 1 else None,
        "hint": [{key: text for key, text in hint._asdict().items() if text} for hint in puzzle.hints],
        "solution": solution
        and (
            str(without_literal(solution.rule))
            if puzzle.changes_rule
            else _toml_pieces(solution.cells ^ start.cells)
        ),
    }
    return {key: value for key, value in fields.items() if value} | carried_rule_fields([start.rule])


def lesson_fields(lesson: Lesson) -> dict[str, Any]:
    """Return the fields of a teacher's lesson, with the rule files that it needs."""
    return lesson.file_fields | carried_rule_fields(lesson_rules(lesson))


def _toml_pieces(cells: CellSet) -> list[dict[str, Any]]:
    if cells.bounds is None:
        return []
    rle = "".join(encode(cells.as_blocks(), cells.bounds)).replace("\n", "").removesuffix("!")
    return [{"rle": rle, "at": list(cells.bounds.centre)}]
