"""Golly's command-line program as a second opinion. Nothing here uses the game's own RLE code."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from game.base.grid import Edge
from tests.programs import require


def run_text(rle, generations):
    """The RLE that Golly writes after so many generations. It gives no position."""
    with TemporaryDirectory() as folder:
        source, result = Path(folder, "in.rle"), Path(folder, "out.rle")
        source.write_text(rle, encoding="utf-8")
        command = [require("bgolly"), "-q", "-q", "-m", str(generations), "-o", str(result), str(source)]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        return result.read_text(encoding="utf-8")


def run(cells, rule, generations, grid):
    """The shape of the cells on a bounded grid after so many generations."""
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
    """The cells moved so that their box starts at (0, 0)."""
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top) for x, y in cells}
