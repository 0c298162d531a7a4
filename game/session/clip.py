"""A rectangle of cells on its way somewhere, and the edits of a selection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..base.geometry import Box, Point
from ..base.grid import MAX_SIDE, Edge, Grid
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.engines.border import read_across_edges
from ..world.patterns import turning
from ..world.patterns.converting import convert_states
from ..world.patterns.placing import PasteMode, wrap_onto_grid, wrapped_boxes
from ..world.patterns.snapshot import Snapshot
from ..world.patterns.starts import soup_for
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule
from .session import Session

_MOST_SEARCHED = 100_000  # cells near a click from afar


class Region(NamedTuple):
    """One with cells of its `own` is true only of the world that it was made for.

    Its frame and its cells run on past a joined edge, so that they stay in one piece.
    """

    frame: Box
    cells: CellSet | None = None
    beneath: CellSet = NO_CELLS  # what they were put on top of, which comes back when they move on

    @classmethod
    def of_pasted(cls, frame: Box, cells: CellSet, rest: CellSet, grid: Grid) -> Region:
        """Of cells that have just been put among the rest."""
        if grid.edge in (Edge.WRAPS, Edge.TUBE):
            (x, y), (home_x, home_y) = frame.centre, grid.wrapped(frame.centre)
            frame, cells = frame.moved(home_x - x, home_y - y), cells.moved(home_x - x, home_y - y)
        elif not grid.is_joined or not grid.clip(frame):
            cells = wrap_onto_grid(grid, cells)
            frame = grid.clip(frame) or cells.bounds or frame
        return cls(frame, cells, rest & wrap_onto_grid(grid, cells))

    @classmethod
    def of_object(cls, world: Snapshot, point: Point, reach: int = 0) -> Region | None:
        """The object at the point, or else the nearest within reach."""
        from ..world.analysis.identify.picking import object_at

        near = world.cells.inside(Box(*point, 1, 1).grown(reach)).moved(-point[0], -point[1])
        if 0 < near.population <= _MOST_SEARCHED:
            dx, dy = min(near.points(), key=lambda step: (step[0] ** 2 + step[1] ** 2, step))
            point = point[0] + dx, point[1] + dy
        found = object_at(world, point) if world.grid.contains(point) else None
        if found is None or (box := found.bounds) is None:
            return None
        states = CellSet.from_states(read_across_edges(world.cells.read, world.grid, box)).moved(box.x, box.y)
        return cls.of_pasted(box, states & found, NO_CELLS, world.grid)

    def selected_cells(self, world: Snapshot) -> CellSet:
        return world.cells.inside(self.frame) if self.cells is None else self.cells

    def remaining_cells(self, world: Snapshot) -> CellSet:
        if self.cells is None:
            return world.cells.without(self.frame)
        return (world.cells - wrap_onto_grid(world.grid, self.cells)) | self.beneath


_LARGEST_FILL = 4096


class Clip(NamedTuple):
    cells: CellSet
    frame: Box  # round the cells, in their own coordinates
    centre: Point  # where the frame's centre is in the world; moving costs nothing, however many cells
    origin: Region | None = None  # emptied when the clip is put down, so that dropping it loses nothing
    is_hexagonal: bool = False
    rule: Rule = LIFE  # whose states the cells are in; the world's may change while it is held
    mode: PasteMode = PasteMode.OR
    age: int = 0  # generations that it has been stepped while held
    earlier: tuple[tuple[CellSet, Box], ...] = ()  # its cells and frame before each of the latest steps

    @classmethod
    def of(cls, cells: CellSet, centre: Point, rule: Rule = LIFE, frame: Box | None = None) -> Clip:
        return cls(cells, frame or cells.bounds or Box(0, 0, 1, 1), centre, rule=rule)

    @classmethod
    def lifted(cls, session: Session, region: Region) -> Clip:
        cells = session.jobs.wait_for(
            "Picking it up", partial(region.selected_cells, session.snapshot_for_edit())
        )
        return cls(cells, region.frame, region.frame.centre, region, rule=session.world.rule)

    @property
    def source(self) -> Box | None:
        """Where it was lifted from. Not all that is in there need have come with it: see `remaining_cells`."""
        return self.origin.frame if self.origin else None

    @property
    def offset(self) -> Point:
        return self.centre[0] - self.frame.centre[0], self.centre[1] - self.frame.centre[1]

    @property
    def box(self) -> Box:
        return self.frame.moved(*self.offset)

    def at(self, centre: Point) -> Clip:
        return self._replace(centre=centre)

    def reframed(self, cells: CellSet, frame: Box) -> Clip:
        """With other cells in the same coordinates, so that nothing shifts in the world."""
        return self._replace(cells=cells, frame=frame, centre=frame.moved(*self.offset).centre)

    def remaining_cells(self, world: Snapshot) -> CellSet:
        """The world's cells, without those that were lifted."""
        return self.origin.remaining_cells(world) if self.origin else world.cells

    def placed(self, rule: Rule) -> CellSet:
        """Its cells where it is, in that rule's states. They may overhang the grid."""
        return convert_states(self.cells, self.rule, rule).moved(*self.offset)

    def pasted_into(self, world: Snapshot) -> CellSet:
        """The world's cells once it is put down."""
        pasted = wrap_onto_grid(world.grid, self.placed(world.rule))
        return self.mode.combine(self.remaining_cells(world), pasted, wrapped_boxes(world.grid, self.box))

    def turned(self) -> Clip:
        """A quarter turn clockwise, or among hexagons a sixth."""
        if self.is_hexagonal:
            return self._among_hexagons(turning.turned(self.cells, True))
        return self._transposed().mirrored()

    def mirrored(self) -> Clip:
        """Left for right."""
        if self.is_hexagonal:
            return self._among_hexagons(turning.mirrored(self.cells, True))
        frame = self.frame._replace(x=-self.frame.right)
        return self._replace(cells=self.cells.mirrored(), frame=frame, earlier=())

    def flipped(self) -> Clip:
        """Top for bottom."""
        if self.is_hexagonal:
            return self._among_hexagons(turning.hexagons_upside_down(self.cells))
        return self._transposed().mirrored()._transposed()

    def _among_hexagons(self, cells: CellSet) -> Clip:
        # A turned frame would lean the wrong way, so its narrowest margin is kept all round.
        old, frame = self.cells.bounds or self.frame, self.frame
        margin = min(old.x - frame.x, old.y - frame.y, frame.right - old.right, frame.bottom - old.bottom)
        return self._replace(cells=cells, frame=(cells.bounds or frame).grown(margin), earlier=())

    def _transposed(self) -> Clip:
        x, y, width, height = self.frame
        return self._replace(cells=self.cells.transposed(), frame=Box(y, x, height, width))


def put_clip(session: Session, clip: Clip) -> Region:
    """Put the clip into the world, and give the region that it has become."""

    def land(world: Snapshot) -> tuple[CellSet, Region]:
        cells = clip.pasted_into(world)
        if clip.mode in (PasteMode.XOR, PasteMode.AND):
            return cells, Region(clip.box)
        rest = clip.remaining_cells(world) if clip.mode is PasteMode.OR else NO_CELLS
        region = Region.of_pasted(clip.box, clip.placed(world.rule), rest, world.grid)
        was_rectangle = clip.origin is not None and clip.origin.cells is None
        is_whole = world.grid.clip(region.frame) == region.frame
        return cells, Region(region.frame) if was_rectangle and is_whole else region

    return edit_region(session, "the move" if clip.origin else "the paste", land)


def edit_region(session: Session, label: str, edit: Callable[[Snapshot], tuple[CellSet, Region]]) -> Region:
    """Make an edit that gives the world's cells, and what is then selected."""
    cells, region = session.jobs.wait_for(f"Working on {label}", partial(edit, session.snapshot_for_edit()))
    session.change_cells(label, lambda _: cells)
    # A mode may have had its say, and then the region's own cells are not the world's.
    return region if session.snapshot().cells is cells else Region(region.frame)


def delete_region(session: Session, region: Region) -> None:
    edit_region(session, "deleting", lambda world: (region.remaining_cells(world), region))


def fill_at_random(session: Session, box: Box) -> None:
    if max(box.width, box.height) > MAX_SIDE or box.area > _LARGEST_FILL**2:
        raise LifeglowError(f"A random fill can cover up to {_LARGEST_FILL:,} by {_LARGEST_FILL:,} squares.")
    patch = partial(soup_for, session.world.rule, box._replace(x=0, y=0), session.soup_density)
    session.change_cells("the random fill", lambda cells: cells.without(box) | patch().moved(box.x, box.y))
