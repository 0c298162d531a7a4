"""The API's `World`."""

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
    MAX_POSITION_DIGITS,
    check_int,
    check_ints,
    generations_from,
    grid_from,
    paste_mode_from,
    pattern_from,
    read_region,
    rule_from,
    wrap_without_loss,
)
from .patterns import Pattern
from .results import Box, Region


class World:
    """A pattern that runs, on whichever engine suits it."""

    __slots__ = ("_comments", "_engine", "_name", "_script_box")

    def __init__(
        self,
        start: Pattern | ArrayLike,
        *,
        rule: str | None = None,
        grid: str | None = None,
        rules: str | PathLike[str] | None = None,
    ) -> None:
        """Start from a pattern, by default under its own rule and grid, or an array: Life on the plane."""
        if not isinstance(start, Pattern):
            start = Pattern(start, rule="Life" if rule is None else rule, rules=rules)
        source = start._source
        # The pattern's own rule is not looked up again, since its file may be gone.
        is_own_rule = rule is None or (isinstance(rule, str) and rules is None and rule == start.rule)
        new_rule = None if is_own_rule else rule_from(rule, rules)
        new_grid = None if grid is None else grid_from(grid)
        self._engine = make_world(prepare_for_rule(new_rule, source).snapshot(new_rule, new_grid))
        self._name, self._comments = source.name, source.comments
        self._script_box = start._script_box_at(snapshot(self._engine).cells) if source.comments else None

    @property
    def rule(self) -> str:
        return str(self._engine.rule)

    @property
    def states(self) -> tuple[str, ...]:
        """The names of the rule's states, starting with state 0."""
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
        """The smallest box round the live squares, or None if there are none."""
        box = self._engine.bounds()
        return Box(*box) if box else None

    def step(self, generations: int = 1) -> None:
        self._engine.step(generations_from(generations))

    def set_square(self, x: int, y: int, state: int = 1) -> None:
        """Put one square in a state. State 0 empties it."""
        engine = self._engine
        x, y = check_ints((x, y), "square", ("x", "y"), MAX_POSITION_DIGITS)
        cell = GameBox(x, y, 1, 1)
        if not 0 <= check_int(state, "state") < len(engine.rule.states):
            raise LifeglowError(f"The states of {engine.rule} are from 0 to {len(engine.rule.states) - 1}.")
        if not engine.grid.area_around(cell).covers(cell):
            raise LifeglowError(f"The square ({x}, {y}) is not on the grid {engine.grid}.")
        engine.write(x, y, np.full((1, 1), state, np.uint8))

    def paste(
        self, source: Pattern | ArrayLike, position: tuple[int, int] | None = None, *, mode: str = "or"
    ) -> None:
        """Paste with the top left of the source's box at `position`. By default a pattern does not move."""
        current = snapshot(self._engine)
        if isinstance(source, Pattern):
            cells = convert_states(source._snapshot.cells, source._snapshot.rule, current.rule)
            box = cells.bounds
        else:
            array_pattern = pattern_from(source, None, current.rule)
            cells, box = array_pattern.cells, array_pattern.box_to_centre
        paste_mode = paste_mode_from(mode)
        corner = (
            None if position is None else check_ints(position, "position", ("x", "y"), MAX_POSITION_DIGITS)
        )
        if box and box.area:
            dx, dy = (corner[0] - box.x, corner[1] - box.y) if corner else (0, 0)
            wrapped = wrap_without_loss(current.grid, cells.moved(dx, dy))
            covered = wrapped_boxes(current.grid, box.moved(dx, dy))
            result = paste_mode.combine(current.cells, wrapped, covered)
            self._engine = make_world(replace(current, cells=result))

    def to_array(self, box: tuple[int, int, int, int] | None = None) -> Region:
        """Return a copy of the squares in the box: by default the whole grid, or on the plane the bounds."""
        engine = self._engine
        return read_region(engine.read, box, engine.grid.extent(engine.bounds()) if box is None else None)

    def to_pattern(self) -> Pattern:
        """Return the world as it is now. Later steps do not change the result."""
        now = GamePattern.of(snapshot(self._engine), self._name, self._comments)
        return Pattern._of(replace(now, script_box=self._script_box))

    def _repr_png_(self) -> bytes:
        return self.to_pattern()._repr_png_()

    def __getstate__(self) -> tuple[Any, ...]:
        # An engine holds views of its own arrays and work in progress, so a copy gets a new one.
        notes = self._name, self._comments, self._script_box
        return snapshot(self._engine), *notes, getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        current, self._name, self._comments, self._script_box, subclass_attributes = state
        self._engine = make_world(current)
        getattr(self, "__dict__", {}).update(subclass_attributes)

    def __repr__(self) -> str:
        return f"<World: {self.rule}, {self.grid}, generation {self.generation}>"
