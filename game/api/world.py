"""A world that steps."""

from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..base.errors import LifeglowError
from ..base.geometry import Box as GameBox
from ..world.engines.factory import make_world, snapshot
from ..world.patterns.converting import convert_states
from ..world.patterns.marks import prepare_for_rule
from ..world.patterns.pattern import Pattern as GamePattern
from ..world.patterns.placing import wrapped_boxes
from .arguments import (
    POSITION_DIGITS,
    grid_from,
    paste_mode_from,
    pattern_from,
    region_of,
    rule_from,
    whole_number,
    whole_numbers,
    whole_on,
)
from .patterns import Pattern
from .results import Box, Region


class World:
    """A pattern that runs, on whichever engine suits it."""

    __slots__ = ("_comments", "_engine", "_name")

    def __init__(
        self,
        start: Pattern | ArrayLike,
        *,
        rule: str | None = None,
        grid: str | None = None,
        rules: str | PathLike[str] | None = None,
    ) -> None:
        """The rule and the grid are by default the pattern's own; an array's are Life and the plane."""
        if not isinstance(start, Pattern):
            start = Pattern(start, rule="Life" if rule is None else rule, rules=rules)
        source = start._source
        is_own = rule is None or (
            isinstance(rule, str) and rules is None and rule == start.rule
        )  # its file may be gone
        asked = None if is_own else rule_from(rule, rules), None if grid is None else grid_from(grid)
        self._engine = make_world(prepare_for_rule(asked[0], source).snapshot(*asked))
        self._name, self._comments = source.name, source.comments

    @property
    def rule(self) -> str:
        return str(self._engine.rule)

    @property
    def states(self) -> tuple[str, ...]:
        """The name of each of the rule's states, from 0."""
        return tuple(state.name for state in self._engine.rule.states)

    @property
    def grid(self) -> str:
        return str(self._engine.grid)

    @property
    def generation(self) -> int:
        return self._engine.generation

    @property
    def population(self) -> int:
        return self._engine.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box round the live squares; None when there are none."""
        box = self._engine.bounds()
        return Box(*box) if box else None

    def step(self, generations: int = 1) -> None:
        count = whole_number(generations, "number of generations")
        if count < 0:
            raise LifeglowError("The number of generations must be 0 or more: a world cannot run backwards.")
        self._engine.step(count)

    def set_square(self, x: int, y: int, state: int = 1) -> None:
        """State 0 empties it."""
        engine = self._engine
        x, y = whole_numbers((x, y), "square", ("x", "y"), POSITION_DIGITS)
        square = GameBox(x, y, 1, 1)
        if not 0 <= whole_number(state, "state") < len(engine.rule.states):
            raise LifeglowError(f"The states of {engine.rule} are from 0 to {len(engine.rule.states) - 1}.")
        if not engine.grid.area_around(square).covers(square):
            raise LifeglowError(f"The square ({x}, {y}) is not on the grid {engine.grid}.")
        engine.write(x, y, np.full((1, 1), state, np.uint8))

    def paste(
        self, source: Pattern | ArrayLike, position: tuple[int, int] | None = None, *, mode: str = "or"
    ) -> None:
        """With the top left of its box at `position`. By default a pattern stays where it lies."""
        now = snapshot(self._engine)
        if isinstance(source, Pattern):
            cells = convert_states(source._placed.cells, source._placed.rule, now.rule)
            box = cells.bounds
        else:
            rows = pattern_from(source, None, now.rule)
            cells, box = rows.cells, rows.box_to_centre
        how = paste_mode_from(mode)
        place = None if position is None else whole_numbers(position, "position", ("x", "y"), POSITION_DIGITS)
        if box and box.area:
            dx, dy = (place[0] - box.x, place[1] - box.y) if place else (0, 0)
            laid = whole_on(now.grid, cells.moved(dx, dy))
            result = how.combine(now.cells, laid, wrapped_boxes(now.grid, box.moved(dx, dy)))
            self._engine = make_world(replace(now, cells=result))

    def to_array(self, box: tuple[int, int, int, int] | None = None) -> Region:
        """A copy of the squares in the box: by default the whole grid, or on the plane the bounds."""
        engine = self._engine
        return region_of(engine.read, box, engine.grid.extent(engine.bounds()) if box is None else None)

    def to_pattern(self) -> Pattern:
        """The world as it is now. Later steps leave it alone."""
        return Pattern._of(GamePattern.of(snapshot(self._engine), self._name, self._comments))

    def _repr_png_(self) -> bytes:
        return self.to_pattern()._repr_png_()

    def __getstate__(self) -> tuple[Any, ...]:
        # An engine holds views of its own arrays and work in progress, so a copy gets a new one.
        return snapshot(self._engine), self._name, self._comments, getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        now, self._name, self._comments, of_subclass = state
        self._engine = make_world(now)
        getattr(self, "__dict__", {}).update(of_subclass)

    def __repr__(self) -> str:
        return f"<World: {self.rule}, {self.grid}, generation {self.generation}>"
