"""Golly's command-line program as a second opinion. Nothing here uses the game's own RLE code."""

import re
import subprocess
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from game.base.grid import Edge
from tests.programs import require

RULES = "/usr/share/golly/Rules/"


def run_text(rle, generations, *options):
    """Return the RLE that Golly writes after so many generations. It gives no position."""
    with TemporaryDirectory() as folder:
        source, result = Path(folder, "in.rle"), Path(folder, "out.rle")
        source.write_text(rle, encoding="utf-8")
        command = [
            require("bgolly"),
            "-q",
            "-q",
            *options,
            "-m",
            str(generations),
            "-o",
            str(result),
            str(source),
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return result.read_text(encoding="utf-8")


def run(cells, rule, generations, grid):
    """Return the shape of the cells on a bounded grid after so many generations."""
    box = grid.box
    rows = (
        "".join("o" if (x, y) in cells else "b" for x in range(box.x, box.right))
        for y in range(box.y, box.bottom)
    )
    suffix = f"{'T' if grid.edge is Edge.WRAPS else 'P'}{box.width},{box.height}"
    header = f"#CXRLE Pos={box.x},{box.y}\nx = {box.width}, y = {box.height}, rule = {rule}:{suffix}\n"
    return shape_in(run_text(header + "$\n".join(rows) + "!\n", generations))


def shape_in(rle):
    body = "".join(line for line in rle.splitlines() if not line.startswith(("#", "x")))
    rows = re.sub(r"(\d+)(\D)", lambda match: int(match[1]) * match[2], body).split("$")
    return shape({(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == "o"})


def shape(cells):
    """Return the cells moved so that their box starts at (0, 0)."""
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top) for x, y in cells}


LETTERS = [".", *(prefix + chr(65 + n) for prefix in ("", *"pqrstuvwxy") for n in range(24))][:256]


def run_states(states, rule, generations, *options):
    """Run an array of states, centred as a grid is. Return {(x, y): state} with its box at (0, 0).

    `rule` is in Golly's notation, with any grid. The options go to bgolly, such as "-a", "Generations".
    """
    height, width = states.shape
    letters = LETTERS if states.max(initial=0) > 1 else "bo"
    rows = (
        "".join(f"{len(list(run))}{letters[state]}" for state, run in groupby(row)) for row in states.tolist()
    )
    header = f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\nx = {width}, y = {height}, rule = {rule}\n"
    return states_in(run_text(header + "$\n".join(rows) + "!\n", generations, *options))


def states_in(rle):
    body = "".join(line for line in rle.splitlines() if not re.match(r"#|x ?=", line))
    found, x, y = {}, 0, 0
    for count, tag in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body):
        count = int(count or 1)
        if tag not in "b.$":
            found |= {(x + n, y): 1 if tag == "o" else LETTERS.index(tag) for n in range(count)}
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    return state_shape(found)


def state_shape(states):
    """Return a CellSet, or {(x, y): state}, as {(x, y): state} with its box at (0, 0)."""
    if not isinstance(states, dict):
        states = {
            (x, y): state
            for x, y, state in zip(*(each.tolist() for each in states.coordinates()), strict=True)
        }
    left, top = (min((cell[axis] for cell in states), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in states.items()}
