"""A rectangle of cells on its way somewhere, and the edits of a selection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..base.geometry import Box, Coordinates, Point
from ..base.grid import LARGEST_SIDE
from ..cells.cell_set import CellSet
from ..patterns.converting import converted
from ..patterns.placing import folded_onto
from ..patterns.starts import soup_for
from ..rules.life import LIFE
from ..rules.rule import Rule
from .session import Session

_LARGEST_FILL = 4096
_MOST_HEXAGONS_TURNED = 10_000_000


class Clip(NamedTuple):
    cells: CellSet
    frame: Box  # round the cells, in their own coordinates
    centre: Point  # where the frame's centre is in the world; moving costs nothing, however many cells
    source: Box | None = None  # emptied when the clip is put down, so that dropping it loses nothing
    is_hexagonal: bool = False
    rule: Rule = LIFE  # whose states the cells are in; the world's may change while it is held

    @classmethod
    def of(cls, cells: CellSet, centre: Point, rule: Rule = LIFE) -> Clip:
        return cls(cells, cells.bounds or Box(0, 0, 1, 1), centre, rule=rule)

    @classmethod
    def lifted(cls, session: Session, box: Box) -> Clip:
        cells = session.jobs.wait_for("Picking it up", partial(session.to_edit().cells.inside, box))
        return cls(cells, box, box.centre, box, rule=session.world.rule)

    @property
    def offset(self) -> Point:
        return self.centre[0] - self.frame.centre[0], self.centre[1] - self.frame.centre[1]

    @property
    def box(self) -> Box:
        return self.frame.moved(*self.offset)

    def at(self, centre: Point) -> Clip:
        return self._replace(centre=centre)

    def turned(self) -> Clip:
        """A quarter turn clockwise, or among hexagons a sixth."""
        if self.is_hexagonal:
            return self._mapped(lambda x, y: (x - y, x))
        return self._transposed().mirrored()

    def mirrored(self) -> Clip:
        """Left for right."""
        if self.is_hexagonal:
            return self._mapped(lambda x, y: (y - x, y))
        return self._replace(cells=self.cells.mirrored(), frame=self.frame._replace(x=-self.frame.right))

    def upended(self) -> Clip:
        """Top for bottom."""
        if self.is_hexagonal:
            return self._mapped(lambda x, y: (x - y, -y))
        return self._transposed().mirrored()._transposed()

    def _mapped(self, place: Callable[[Coordinates, Coordinates], tuple[Coordinates, Coordinates]]) -> Clip:
        if self.cells.population > _MOST_HEXAGONS_TURNED:
            raise LifeglowError(f"Up to {_MOST_HEXAGONS_TURNED:,} hexagons can be turned or flipped at once.")
        xs, ys, states = self.cells.centred_on().coordinates()
        cells = CellSet.from_coordinates(*place(xs, ys), states)
        return self._replace(cells=cells, frame=cells.bounds or self.frame)

    def _transposed(self) -> Clip:
        x, y, width, height = self.frame
        return self._replace(cells=self.cells.transposed(), frame=Box(y, x, height, width))


def put(session: Session, clip: Clip) -> None:
    """Add the clip to the world, keeping what is there."""
    grid, rule = session.world.grid, session.world.rule

    def with_clip(cells: CellSet) -> CellSet:
        rest = cells.without(clip.source) if clip.source else cells
        return rest | folded_onto(grid, converted(clip.cells, clip.rule, rule).moved(*clip.offset))

    session.change_cells("the move" if clip.source else "the paste", with_clip)


def delete(session: Session, box: Box) -> None:
    session.change_cells("deleting", lambda cells: cells.without(box))


def fill(session: Session, box: Box) -> None:
    if max(box.width, box.height) > LARGEST_SIDE or box.area > _LARGEST_FILL**2:
        raise LifeglowError(f"A random fill can cover up to {_LARGEST_FILL:,} by {_LARGEST_FILL:,} squares.")
    patch = partial(soup_for, session.world.rule, box._replace(x=0, y=0), session.soup_density)
    session.change_cells("the random fill", lambda cells: cells.without(box) | patch().moved(box.x, box.y))
