"""An answer to a challenge as a line of text: the squares that it changes, or its rule."""

from dataclasses import replace

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from .challenge import Challenge, puzzle_rule


def changes(challenge: Challenge, attempt: Snapshot) -> list[Point]:
    """In reading order."""
    return sorted((attempt.cells ^ challenge.start.cells).points(), key=lambda point: point[::-1])


def with_changes(challenge: Challenge, points: list[Point]) -> Snapshot:
    return replace(challenge.start, cells=challenge.start.cells ^ CellSet.from_points(points))


def answer_text(challenge: Challenge, attempt: Snapshot) -> str:
    if challenge.changes_rule:
        return str(attempt.rule)
    return " ".join(f"{x},{y}" for x, y in changes(challenge, attempt))


def attempt_from(challenge: Challenge, text: str) -> Snapshot:
    if challenge.changes_rule:
        return replace(challenge.start, rule=puzzle_rule(text))
    try:
        points = [(int(x), int(y)) for x, y in (pair.split(",") for pair in text.split())]
    except ValueError:
        raise LifeglowError("The answer is not a list of squares.") from None
    if not all(challenge.board.contains(*point) for point in points):
        raise LifeglowError("The answer has squares that are off the board.")
    return with_changes(challenge, points)
