"""Compare `identify` with every period stated in Stephen Silver's Life Lexicon, as Golly installs it."""

import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.identity import describe
from game.world.cells.cell_set import CellSet
from game.world.rules.life import LIFE

# A heading has a term, then a bracket such as (p3) or (c/4 diagonally, p4).
_HEADING = re.compile(r"<b>(.*?)</b>\s*\((?:[^()]*,\s*)?p([0-9]+)\)")
_DIAGRAM = re.compile(r'"lexpatt:">\s*([.O\s]+)<')


class Claim(NamedTuple):
    term: str
    period: int
    cells: CellSet


def claims(folder: Path) -> Iterator[Claim]:
    """Yield each entry that has a period and a diagram, with its first diagram."""
    for entry, cells in _entries_with_diagrams(folder):
        if heading := _HEADING.match(entry):
            yield Claim(heading[1], int(heading[2]), cells)


def diagram_of(term: str, folder: Path) -> CellSet:
    return next(
        cells for entry, cells in _entries_with_diagrams(folder) if entry.startswith(f"<b>{term}</b>")
    )


def _entries_with_diagrams(folder: Path) -> Iterator[tuple[str, CellSet]]:
    for page in sorted(folder.glob("lex_*.htm")):
        for entry in page.read_text("latin-1").split(">:</a>"):
            if diagram := _DIAGRAM.search(entry):
                rows = enumerate(diagram[1].split())
                points = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "O"]
                yield entry, CellSet.from_points(points)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/golly/Help/Lexicon"))
    parser.add_argument("--seconds", type=float, default=60, help="of processor time, after which it stops")
    arguments = parser.parse_args()
    stated = list(claims(arguments.folder))
    if not stated:
        parser.error(f"{arguments.folder} holds no Life Lexicon")
    tried = agreed = 0
    for term, period, cells in stated:
        if process_time() > arguments.seconds:
            break
        found = identify(cells, LIFE)
        tried += 1
        if found.period == period and found.kind != "settles":
            agreed += 1
        else:
            print(f"{term}: stated p{period}. {describe(found)}", flush=True)
    print(f"{agreed} agree, of {tried} tried and {len(stated)} stated.")
    return 0 if agreed == len(stated) else 1


if __name__ == "__main__":
    sys.exit(main())
