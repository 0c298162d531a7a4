"""The picture of what is held: the board as it would be, were it put down."""

from ...base.grid import Edge
from ...render.board import CellOverlay
from ...render.pixels.palette import DEAD, HELD
from ...session.clip import Clip, Region
from ...session.session import Session
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.patterns.converting import convert_states
from ...world.patterns.placing import PasteMode, wrap_onto_grid
from ...world.patterns.snapshot import Snapshot
from ...world.rules.rule import Rule

# In squares. More would hold up every frame.
_MOST_FOLDED = 100_000
_MOST_COMBINED = 2_000_000


class Ghost:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._landing: tuple[CellSet, Rule, CellSet] | None = None
        self._hole: tuple[Region, list[CellOverlay]] | None = None
        self._outcome: tuple[Clip, Snapshot, list[CellOverlay]] | None = None

    def layers(self, clip: Clip) -> list[CellOverlay]:
        world = self._session.world
        shade = HELD if len(world.rule.states) == 2 else None
        if clip.mode is not PasteMode.OR and world.population + clip.cells.population <= _MOST_COMBINED:
            return self._combined(clip, shade)
        cells, grid = self._as_it_would_land(clip, world.rule), world.grid
        layers = list(self._left_by(clip.origin)) if clip.origin else []
        if not grid.is_usual and grid.is_joined:
            return [
                *layers,
                CellOverlay(cells, shade, clip.offset),
                CellOverlay(self._overhang(clip._replace(cells=cells)), shade),
            ]
        laps = (-1, 0, 1) if grid.edge is Edge.WRAPS else (0,)
        for dx, dy in ((across * grid.width, down * grid.height) for across in laps for down in laps):
            if clip.box.moved(dx, dy).overlap(grid.box or clip.box):
                layers.append(CellOverlay(cells, shade, (clip.offset[0] + dx, clip.offset[1] + dy)))
        return layers

    def _left_by(self, origin: Region) -> list[CellOverlay]:
        if not (self._hole and self._hole[0] is origin):
            world = self._session.snapshot()
            lifted = wrap_onto_grid(world.grid, origin.selected_cells(world))
            self._hole = origin, [CellOverlay(lifted - origin.beneath, DEAD)]
        return self._hole[1]

    def _combined(self, clip: Clip, shade: int | None) -> list[CellOverlay]:
        world = self._session.snapshot()
        if not (self._outcome and self._outcome[0] is clip and self._outcome[1] is world):
            after, pasted = clip.pasted_into(world), wrap_onto_grid(world.grid, clip.placed(world.rule))
            self._outcome = (
                clip,
                world,
                [CellOverlay(world.cells - after, DEAD), CellOverlay(after & pasted, shade)],
            )
        return self._outcome[2]

    def _overhang(self, clip: Clip) -> CellSet:
        """What hangs over the edges, where it will come in. That is turned, so no mere offset can show it."""
        grid = self._session.world.grid
        room = grid.area_around(clip.box).moved(-clip.offset[0], -clip.offset[1])
        over = clip.cells.without(room) if clip.cells.population <= _MOST_FOLDED else NO_CELLS
        return wrap_onto_grid(grid, over.moved(*clip.offset))

    def _as_it_would_land(self, clip: Clip, rule: Rule) -> CellSet:
        if not (self._landing and self._landing[0] is clip.cells and self._landing[1] == rule):
            self._landing = clip.cells, rule, convert_states(clip.cells, clip.rule, rule)
        return self._landing[2]
