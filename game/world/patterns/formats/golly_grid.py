"""A grid as Golly spells it after a rule: T64,36, K64*+1,36, S36."""

import re

from ....base.errors import LifeglowError, quoted
from ....base.grid import PLANE, Edge, Grid

_LETTERS = {
    Edge.WRAPS: "T",
    Edge.WALLS: "P",
    Edge.KLEIN: "K",
    Edge.CROSS: "C",
    Edge.SPHERE: "S",
    Edge.SHIFTED: "T",
    Edge.TUBE: "T",
    Edge.CORRIDOR: "P",
}
_SIDE = r"([0-9]{1,18})(\*?)([-+][0-9]{1,18})?"
_SUFFIX = re.compile(rf"([TPKCS]){_SIDE}(?:,{_SIDE})?")


def write_suffix(grid: Grid) -> str:
    if grid.edge is Edge.SPHERE:
        return f"S{grid.width}"
    marks = "*" * (grid.edge is Edge.KLEIN) + (f"{grid.shift:+}" if grid.shift else "")
    sides = f"{grid.width},{grid.height}{marks}" if grid.at_sides else f"{grid.width}{marks},{grid.height}"
    return _LETTERS[grid.edge] + sides


def read_suffix(suffix: str) -> Grid:
    """Shifts are reduced as Golly reduces them, so that each grid has one spelling."""
    if (match := _SUFFIX.fullmatch("".join(suffix.upper().split()))) is None:
        raise LifeglowError(
            f"{quoted(suffix)} is not a grid. Write T64,36 to wrap round or P64,36 for walls."
        )
    letter, width, height = match[1], int(match[2]), int(match[5] or match[2])
    stars = bool(match[3]), bool(match[6])
    across, down = _reduced(int(match[4] or 0), width), _reduced(int(match[7] or 0), height)
    if fault := _fault(letter, bool(width and height), stars, (bool(across), bool(down))):
        raise LifeglowError(f"The grid {quoted(suffix)} is not possible: {fault}.")
    if not (width and height):
        return (
            Grid(width, height, Edge.TUBE if letter == "T" else Edge.CORRIDOR) if width or height else PLANE
        )
    if letter == "K":
        is_shifted = (across or down) and (width if stars[0] else height) % 2 == 0
        return Grid(width, height, Edge.KLEIN, int(is_shifted), at_sides=not stars[0])
    if across or down:
        return Grid(width, height, Edge.SHIFTED, across or down, at_sides=bool(down))
    return Grid(width, height, next(edge for edge in _LETTERS if _LETTERS[edge] == letter))


def _reduced(shift: int, side: int) -> int:
    return abs(shift) % side * (1 if shift > 0 else -1) if side else shift


def _fault(letter: str, is_bounded: bool, stars: tuple[bool, bool], shifts: tuple[bool, bool]) -> str | None:
    if not is_bounded and letter not in "TP":
        return "a Klein bottle, a cross-surface or a sphere cannot be endless"
    if sum(stars) > (letter == "K"):
        return "a * marks the one twisted pair of edges of a Klein bottle"
    if any(shifts) and not (is_bounded and letter in "TK"):
        return "only a bounded torus or a Klein bottle has a shift"
    if all(shifts):
        return "only one pair of edges can be shifted"
    if letter == "K" and shifts[stars[0]]:
        return "a Klein bottle shifts only along its twisted edges"
    return None
