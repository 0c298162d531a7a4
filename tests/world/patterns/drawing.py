"""Patterns as short pictures, with / between the rows."""

from game.world.patterns.files import parse_pattern

GLIDER = ".O./..O/OOO"


def read(text):
    return parse_pattern(text.encode(), "it")


def picture(pattern):
    box, points = pattern.cells.bounds, pattern.cells.points()
    return "/".join(
        "".join(".O"[(x, y) in points] for x in range(box.x, box.right)) for y in range(box.y, box.bottom)
    )
