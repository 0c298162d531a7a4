"""A tab's tool and selection, as tabs.json stores them. docs/reference/storage.md describes the format."""

from contextlib import suppress
from typing import Any, NamedTuple

from ...base.geometry import Box
from ...world.cells.cell_set import NO_CELLS, CellSet

_MAX_LISTED_CELLS = 10_000  # Of a larger object, only the rectangle is stored.
_MAX_LISTED_SIDE = 2**30
_MAX_DISTANCE = 2**420  # This is beyond the deepest quadtree.


class SavedSelection(NamedTuple):
    frame: Box
    cells: CellSet | None = None
    beneath: CellSet = NO_CELLS


class SavedTools(NamedTuple):
    """The tool, the mirror and the paste mode are their enums' names in lower case."""

    tool: str = "pencil"
    mirror: str = "off"
    paste_mode: str = "or"
    state: int = 1
    selection: SavedSelection | None = None


def serialise_tools(tools: SavedTools) -> dict[str, Any]:
    return tools._asdict() | {"selection": tools.selection and _serialise_selection(tools.selection)}


def parse_tools(entry: Any) -> SavedTools:
    """Parse a tab's tools. A field that is missing or damaged gets its default."""
    fields = entry if isinstance(entry, dict) else {}
    defaults = SavedTools._field_defaults.items()
    tools = SavedTools(
        **{name: fields[name] for name, default in defaults if type(fields.get(name, ())) is type(default)}
    )
    with suppress(ValueError, TypeError, LookupError):
        return tools._replace(selection=_parse_selection(fields["selection"]))
    return tools


def _serialise_selection(selection: SavedSelection) -> dict[str, Any]:
    frame, cells, beneath = selection
    entry: dict[str, Any] = {"box": [hex(number) for number in frame]}
    if cells is None or cells.population > _MAX_LISTED_CELLS or max(frame.size) > _MAX_LISTED_SIDE:
        return entry

    def listed(part: CellSet) -> list[list[int]]:
        by_state = part.moved(-frame.x, -frame.y).by_state().items()
        return [[x, y, state] for state, each in by_state for x, y in sorted(each.points())]

    return entry | {"cells": listed(cells), "beneath": listed(beneath)}


def _parse_selection(entry: Any) -> SavedSelection:
    frame = Box(*(int(number, 16) for number in entry["box"]))
    if min(frame.size) < 1 or max(map(abs, frame)) > _MAX_DISTANCE:
        raise ValueError

    def cells_of(rows: Any) -> CellSet:
        if not all(type(number) is int and abs(number) <= _MAX_LISTED_SIDE for row in rows for number in row):
            raise ValueError
        cells = NO_CELLS
        for state in {state for _, _, state in rows} & set(range(1, 256)):
            cells |= CellSet.from_points((x, y) for x, y, each in rows if each == state).in_state(state)
        return cells.moved(frame.x, frame.y)

    with suppress(ValueError, TypeError, LookupError):
        return SavedSelection(frame, cells_of(entry["cells"]), cells_of(entry["beneath"]))
    return SavedSelection(frame)
