"""The ghost: a preview of how the board would look if the held clip were put down."""

from ...base.grid import Edge, Grid
from ...render.board import CellOverlay
from ...render.pixels.palette import DEAD, HELD
from ...session.clip import Clip, Region
from ...session.session import Session
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.patterns.converting import convert_states
from ...world.patterns.placing import PasteMode, wrap_onto_grid
from ...world.patterns.snapshot import Snapshot
from ...world.rules.rule import Rule

# More cells than these would slow every frame.
_MAX_WRAPPED_CELLS = 100_000
_MAX_COMBINED_CELLS = 2_000_000


class Ghost:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._converted_cache: tuple[CellSet, Rule, CellSet] | None = None
        self._overhang_cache: tuple[Clip, CellSet, Grid, CellSet] | None = None
        self._hole_cache: tuple[Region, list[CellOverlay]] | None = None
        self._combined_cache: tuple[Clip, Snapshot, list[CellOverlay]] | None = None

    def layers(self, clip: Clip) -> list[CellOverlay]:
        world = self._session.world
        shade = HELD if len(world.rule.states) == 2 else None
        if clip.mode is not PasteMode.OR and world.population + clip.cells.population <= _MAX_COMBINED_CELLS:
            return self._combined(clip, shade)
        cells, grid = self._converted(clip, world.rule), world.grid
        layers = list(self._hole_left_by(clip.origin)) if clip.origin else []
        if not grid.has_plain_edges and grid.is_joined:
            overhang = CellOverlay(self._overhang(clip, cells), shade)
            return [*layers, CellOverlay(cells, shade, clip.offset), overhang]
        laps = (-1, 0, 1) if grid.edge is Edge.WRAPS else (0,)
        for dx, dy in ((across * grid.width, down * grid.height) for across in laps for down in laps):
            if clip.box.moved(dx, dy).overlap(grid.box or clip.box):
                layers.append(CellOverlay(cells, shade, (clip.offset[0] + dx, clip.offset[1] + dy)))
        return layers

    def _hole_left_by(self, origin: Region) -> list[CellOverlay]:
        """Return an overlay that blanks out the cells that were lifted."""
        if not (self._hole_cache and self._hole_cache[0] is origin):
            world = self._session.snapshot()
            lifted = wrap_onto_grid(world.grid, origin.selected_cells(world))
            self._hole_cache = origin, [CellOverlay(lifted - origin.beneath, DEAD)]
        return self._hole_cache[1]

    def _combined(self, clip: Clip, shade: int | None) -> list[CellOverlay]:
        """Return overlays for a paste mode other than Or, which can remove cells as well as add them."""
        world = self._session.snapshot()
        cache = self._combined_cache
        if cache and cache[0] is clip and cache[1] is world:
            return cache[2]
        after, pasted = clip.pasted_into(world), wrap_onto_grid(world.grid, clip.placed(world.rule))
        layers = [CellOverlay(world.cells - after, DEAD), CellOverlay(after & pasted, shade)]
        self._combined_cache = clip, world, layers
        return layers

    def _overhang(self, clip: Clip, cells: CellSet) -> CellSet:
        """Return the cells that hang over the grid's edges, at the places where they come back in.

        On these grids they come back turned or flipped, so no offset could show them.
        """
        grid, cache = self._session.world.grid, self._overhang_cache
        if cache and cache[0] is clip and cache[1] is cells and cache[2] == grid:
            return cache[3]
        inside = grid.area_around(clip._replace(cells=cells).box).moved(-clip.offset[0], -clip.offset[1])
        outside = cells.without(inside) if cells.population <= _MAX_WRAPPED_CELLS else NO_CELLS
        overhang = wrap_onto_grid(grid, outside.moved(*clip.offset))
        self._overhang_cache = clip, cells, grid, overhang
        return overhang

    def _converted(self, clip: Clip, rule: Rule) -> CellSet:
        """Return the clip's cells in the states of the board's rule."""
        cache = self._converted_cache
        if not (cache and cache[0] is clip.cells and cache[1] == rule):
            cache = self._converted_cache = clip.cells, rule, convert_states(clip.cells, clip.rule, rule)
        return cache[2]
