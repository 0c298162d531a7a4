"""The selection (`Region`), the cells that the player holds to move or paste (`Clip`), and their edits."""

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
from ..world.patterns.marks import empty_marks, overlaid
from ..world.patterns.placing import PasteMode, wrap_onto_grid, wrapped_boxes
from ..world.patterns.snapshot import Snapshot
from ..world.patterns.starts import soup_for
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule
from .session import Session

_MAX_SEARCHED_CELLS = 100_000  # This limits the search round a click in a zoomed-out view.


class Region(NamedTuple):
    """A selection: everything in a rectangle, or only the cells of one object.

    A region that lists its `cells` is valid only for the world that it was made for. Its frame and its cells
    continue past a joined edge, so that they stay in one piece.
    """

    frame: Box
    cells: CellSet | None = None
    beneath: CellSet = NO_CELLS  # These were covered by `cells`, and return when those move on.

    @classmethod
    def of_pasted(cls, frame: Box, cells: CellSet, rest: CellSet, grid: Grid) -> Region:
        """Return the region of `cells` that have just been pasted on top of `rest`."""
        if grid.edge in (Edge.WRAPS, Edge.TUBE):
            (x, y), (wrapped_x, wrapped_y) = frame.centre, grid.wrapped(frame.centre)
            dx, dy = wrapped_x - x, wrapped_y - y
            frame, cells = frame.moved(dx, dy), cells.moved(dx, dy)
        elif not grid.is_joined or not grid.clip(frame):
            cells = wrap_onto_grid(grid, cells)
            frame = grid.clip(frame) or cells.bounds or frame
        return cls(frame, cells, rest & wrap_onto_grid(grid, cells))

    @classmethod
    def of_object(cls, world: Snapshot, point: Point, reach: int = 0) -> Region | None:
        """Return the region of the object at the point, or else of the nearest one within `reach`."""
        from ..world.analysis.identify.picking import object_at

        near = world.cells.inside(Box(*point, 1, 1).grown(reach)).moved(-point[0], -point[1])
        if 0 < near.population <= _MAX_SEARCHED_CELLS:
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


_MAX_FILL_SIDE = 4096


class Clip(NamedTuple):
    """A rectangle of cells that the player holds. The world changes only when the clip is put down."""

    cells: CellSet
    frame: Box  # It is in the same coordinates as `cells`.
    centre: Point  # This is the frame's centre in the world. Moving changes only this.
    # This is emptied only when the clip is put down, so cancelling loses nothing.
    origin: Region | None = None
    is_hexagonal: bool = False
    rule: Rule = LIFE  # The cells are in this rule's states. The world's rule may change meanwhile.
    mode: PasteMode = PasteMode.OR
    age: int = 0  # This counts the generations that it has been stepped while held.
    # This holds its cells and frame before each of the latest steps.
    earlier: tuple[tuple[CellSet, Box], ...] = ()

    @classmethod
    def of(cls, cells: CellSet, centre: Point, rule: Rule = LIFE, frame: Box | None = None) -> Clip:
        return cls(cells, frame or cells.bounds or Box(0, 0, 1, 1), centre, rule=rule)

    @classmethod
    def lifted(cls, session: Session, region: Region) -> Clip:
        """Return a clip of the region's cells, which stay in the world until it is put down."""
        world = session.snapshot_for_edit()
        cells = session.jobs.wait_for("Picking it up", partial(region.selected_cells, world))
        return cls(cells, region.frame, region.frame.centre, region, rule=session.world.rule)

    @property
    def source(self) -> Box | None:
        """Return the box that it was lifted from. Other cells in that box may have stayed behind."""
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
        """Return it with other cells in the same coordinates, so that nothing shifts in the world."""
        return self._replace(cells=cells, frame=frame, centre=frame.moved(*self.offset).centre)

    def remaining_cells(self, world: Snapshot) -> CellSet:
        """Return the world's cells without those that were lifted."""
        return self.origin.remaining_cells(world) if self.origin else world.cells

    def placed(self, rule: Rule) -> CellSet:
        """Return its cells in world coordinates and in that rule's states. They may overhang the grid."""
        return convert_states(self.cells, self.rule, rule).moved(*self.offset)

    def pasted_into(self, world: Snapshot) -> CellSet:
        """Return the world's cells as they would be with the clip put down, for the edit and its preview."""
        pasted = wrap_onto_grid(world.grid, self.placed(world.rule))
        if self.mode is PasteMode.OR:
            return overlaid(self.remaining_cells(world), pasted, world.rule)
        return self.mode.combine(self.remaining_cells(world), pasted, wrapped_boxes(world.grid, self.box))

    def turned(self) -> Clip:
        """Return it turned clockwise by a quarter, or by a sixth among hexagons."""
        if self.is_hexagonal:
            return self._with_hexagonal_cells(turning.turned(self.cells, True))
        return self._transposed().mirrored()

    def mirrored(self) -> Clip:
        """Return it with left and right swapped."""
        if self.is_hexagonal:
            return self._with_hexagonal_cells(turning.mirrored(self.cells, True))
        frame = self.frame._replace(x=-self.frame.right)
        return self._replace(cells=self.cells.mirrored(), frame=frame, earlier=())

    def flipped(self) -> Clip:
        """Return it with top and bottom swapped."""
        if self.is_hexagonal:
            return self._with_hexagonal_cells(turning.hexagons_upside_down(self.cells))
        return self._transposed().mirrored()._transposed()

    def _with_hexagonal_cells(self, cells: CellSet) -> Clip:
        # A turned frame would slant the wrong way, so its narrowest margin is used on every side.
        old, frame = self.cells.bounds or self.frame, self.frame
        margin = min(old.x - frame.x, old.y - frame.y, frame.right - old.right, frame.bottom - old.bottom)
        return self._replace(cells=cells, frame=(cells.bounds or frame).grown(margin), earlier=())

    def _transposed(self) -> Clip:
        x, y, width, height = self.frame
        return self._replace(cells=self.cells.transposed(), frame=Box(y, x, height, width))


def put_clip(session: Session, clip: Clip) -> Region:
    """Put the clip into the world, and return the region that it now covers."""

    def paste(world: Snapshot) -> tuple[CellSet, Region]:
        cells = clip.pasted_into(world)
        if clip.mode in (PasteMode.XOR, PasteMode.AND):
            return cells, Region(clip.box)
        rest = clip.remaining_cells(world) if clip.mode is PasteMode.OR else NO_CELLS
        region = Region.of_pasted(clip.box, clip.placed(world.rule), rest, world.grid)
        was_rectangle = clip.origin is not None and clip.origin.cells is None
        is_whole = world.grid.clip(region.frame) == region.frame
        return cells, Region(region.frame) if was_rectangle and is_whole else region

    return edit_region(session, "the move" if clip.origin else "the paste", paste)


def edit_region(session: Session, label: str, edit: Callable[[Snapshot], tuple[CellSet, Region]]) -> Region:
    """Apply an edit that returns the world's new cells and the new selection, and return that selection."""
    cells, region = session.jobs.wait_for(f"Working on {label}", partial(edit, session.snapshot_for_edit()))
    session.change_cells(label, lambda _: cells)
    # If a mode has filtered the edit, the region's cells are no longer the world's.
    return region if session.snapshot().cells is cells else Region(region.frame)


def delete_region(session: Session, region: Region) -> None:
    edit_region(session, "deleting", lambda world: (region.remaining_cells(world), region))


def fill_at_random(session: Session, box: Box) -> None:
    if max(box.width, box.height) > MAX_SIDE or box.area > _MAX_FILL_SIDE**2:
        raise LifeglowError(
            f"A random fill can cover up to {_MAX_FILL_SIDE:,} by {_MAX_FILL_SIDE:,} squares."
        )
    make_soup = partial(soup_for, session.world.rule, box._replace(x=0, y=0), session.soup_density)

    def fill(cells: CellSet) -> CellSet:
        rule = session.world.rule
        marks = empty_marks(cells.inside(box), rule)
        return cells.without(box) | overlaid(marks, make_soup().moved(box.x, box.y), rule)

    session.change_cells("the random fill", fill)
