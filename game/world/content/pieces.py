"""Reading the boards of lessons, puzzles and rule pages from TOML.

A scene is a rule, a grid and some pieces. A piece is a library pattern, an RLE or a soup.
docs/reference/lessons.md describes the fields.
"""

from functools import partial

from ...base.errors import LifeglowError, quoted
from ...base.geometry import Box
from ...base.grid import parse_grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.soup import soup
from ..patterns.formats.rle import rle_cells
from ..patterns.snapshot import Snapshot
from ..patterns.starts import current_generation_area, soup_for
from ..rules.abilities import why_not_on_grid
from ..rules.life import LIFE
from ..rules.literal import literal
from ..rules.names import rule_name
from ..rules.parse import parse_rule
from ..rules.rule import Rule
from .library import find_entry
from .toml_table import MAX_SCENE_REACH, TomlTable

_SOURCES = ("pattern", "rle", "soup")


def read_scene(table: TomlTable) -> Snapshot:
    """Read `rule`, `grid` and `pieces`. The table may have other keys, so the caller must call `finish`."""
    rule, grid = table.parsed("rule", parse_rule, "B3/S23"), table.parsed("grid", parse_grid)
    rule = literal(rule) if grid.box else rule  # Its pieces, words and goals all speak of live cells.
    if max(grid.width, grid.height) > MAX_SCENE_REACH:
        raise table.error(f"a side may be at most {MAX_SCENE_REACH:,} squares.", "grid")
    if not grid.has_plain_edges and (reason := why_not_on_grid(rule, grid)):
        raise table.error(reason, "grid")
    room = current_generation_area(rule, grid) if grid.box else None
    cells = NO_CELLS
    for piece in table.tables("pieces", "piece"):
        placed = read_piece(piece, room, rule)
        if placed.bounds and not (room or grid.area_around(placed.bounds)).covers(placed.bounds):
            where = "newest row" if rule.is_one_dimensional else "grid"
            raise piece.error(f"this does not fit on the {where}.")
        cells |= placed
    return Snapshot(cells, rule, grid)


def read_piece(table: TomlTable, room: Box | None = None, rule: Rule = LIFE) -> CellSet:
    """Read a piece: flip it left to right, turn it clockwise, and centre it `at` from the room's middle."""
    if sum(source in table for source in _SOURCES) != 1:
        raise table.error(f"a piece needs exactly one of: {', '.join(_SOURCES)}.")
    (dx, dy), (x, y) = table.point("at", (0, 0)), room.centre if room else (0, 0)
    states = _read_states(table, rule)
    if "soup" in table:
        size = table.point("size", (room.width, room.height) if room else None)
        if min(size) < 1:
            raise table.error("write [width, height], each 1 or more.", "size")
        box, seed = Box.centred(*size).moved(x + dx, y + dy), table.number("seed", 1)
        density = table.fraction("soup")
        return soup(box, density, seed, states) if states else soup_for(rule, box, density, seed)
    if "rle" in table:
        cells = table.parsed("rle", partial(rle_cells, states=len(rule.states)))
    else:
        cells = table.parsed("pattern", _library_cells)
    if states and cells.bounds:
        cells = soup(cells.bounds, 1, 1, states) & cells
    if cells.highest_state >= len(rule.states):
        raise table.error(f"this has more states than {rule_name(rule)} does.")
    if table.flag("flip"):
        cells = cells.mirrored()
    turn = table.number("turn", 0, maximum=270)
    if turn % 90:
        raise table.error("this must be 0, 90, 180 or 270.", "turn")
    for _ in range(turn // 90):
        cells = cells.transposed().mirrored()
    return cells.centred_on((x + dx, y + dy))


def _read_states(table: TomlTable, rule: Rule) -> tuple[int, ...]:
    states = table.numbers("states")
    if not all(0 < state < len(rule.states) for state in states):
        cause = f"under {rule_name(rule)}, each must be from 1 to {len(rule.states) - 1}."
        raise table.error(cause, "states")
    return states


def _library_cells(name: str) -> CellSet:
    if (entry := find_entry(name)) is None:
        raise LifeglowError(f"The library has no pattern called {quoted(name)}.")
    return entry.cells
