"""Captures a board's tool and selection for the next start, and restores them."""

from enum import Enum
from typing import TypeVar

from ...session.clip import Region
from ...session.storage.saved_tools import SavedSelection, SavedTools
from ...world.patterns.placing import PasteMode, wrap_onto_grid
from ...world.patterns.snapshot import Snapshot
from ...world.rules.rule import Rule
from .selection import Selection
from .strokes import Mirror
from .tools import Tool, Tools

_Choice = TypeVar("_Choice", bound=Enum)


def capture_tools(tools: Tools, selection: Selection, rule: Rule) -> SavedTools:
    """Capture them without reading the session's world, which would wake a tab that is behind."""
    # A lifted selection is still in the world, so it is stored where it came from.
    region = selection.clip.origin if selection.clip else selection.region
    tool, mirror, mode = (choice.name.lower() for choice in (tools.tool, tools.mirror, selection.mode))
    return SavedTools(
        tool, mirror, mode, tools.state_under(rule), SavedSelection(*region) if region else None
    )


def restore_tools(saved: SavedTools, tools: Tools, selection: Selection, world: Snapshot) -> None:
    if 0 < saved.state < len(world.rule.states):
        tools.choose(saved.state)
    tools.tool, tools.mirror = _named(saved.tool, Tool.PENCIL), _named(saved.mirror, Mirror.OFF)
    selection.mode = _named(saved.paste_mode, PasteMode.OR)
    if saved.selection:
        region = Region(*saved.selection)
        selection.select(region.frame)
        if selection.region and _lists_cells_of(region, world):
            selection.region = region


def _named(name: str, default: _Choice) -> _Choice:
    return type(default).__members__.get(name.upper(), default)


def _lists_cells_of(region: Region, world: Snapshot) -> bool:
    """Return whether the region's cells are in the world. After a kill, the world may be a later one."""
    if region.cells is None or region.beneath.highest_state >= len(world.rule.states):
        return False
    cells = wrap_onto_grid(world.grid, region.cells)
    return world.cells & cells == cells and not (region.beneath - cells).population
