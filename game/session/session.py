"""The world being played, and every way to change it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..base.geometry import Box, Point
from ..base.grid import DEFAULT_GRID, Grid
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.cells.soup import DEFAULT_DENSITY
from ..world.engines.factory import make_world
from ..world.patterns.converting import convert_to_rule, describe_conversion
from ..world.patterns.placing import move_to_grid
from ..world.patterns.snapshot import Snapshot
from ..world.patterns.starts import current_generation_area
from ..world.rules.rule import Rule
from .events import AboutToReplace, Edited, Replaced
from .storage.document import Document
from .timekeeper import Timekeeper


class EditGuard:
    """Can restrict a session's edits. This base class allows them all."""

    def before_edit(self) -> None:
        """Prepare the world for an edit, for instance by rewinding it."""

    def may_draw(self, cell: Point) -> bool:
        return True

    def filter_edit(self, result: Snapshot) -> Snapshot:
        """Return the world to use in place of an edit's result."""
        return result


class Session(Timekeeper):
    """A world in play. Every edit goes through it, and it sends an event to its watchers for each change."""

    def __init__(self, start: Snapshot, document: Document | None = None) -> None:
        super().__init__(start, document)
        self.density = DEFAULT_DENSITY  # Rules with no density of their own use this.
        self._densities: dict[Rule, float] = {}  # These are the player's choices for the other rules.
        self.guards: list[EditGuard] = []
        # Each pair is the world before and after an unbroken series of changes of grid, or of rule.
        self._grid_changes: tuple[Snapshot, Snapshot] | None = None
        self._rule_changes: tuple[Snapshot, Snapshot] | None = None

    @property
    def soup_density(self) -> float:
        """Return how full Random makes the grid under the present rule."""
        rule = self.world.rule
        return self._densities.get(rule, rule.soup_density or self.density)

    def choose_density(self, density: float) -> None:
        if self.world.rule.soup_density:
            self._densities[self.world.rule] = density
        else:
            self.density = density

    def is_alive(self, cell: Point) -> bool:
        return self.world.rule.states[self.state_at(cell)].is_alive

    def state_at(self, cell: Point) -> int:
        return int(self.world.read(Box(*cell, 1, 1))[0, 0])

    def snapshot_for_edit(self) -> Snapshot:
        """Let the guards prepare the world for an edit, and return it."""
        self.before_edit()
        return self.snapshot()

    def before_edit(self) -> None:
        for guard in self.guards:
            guard.before_edit()

    def draw(self, points: Sequence[Point], state: int) -> None:
        """Set some cells. Everything drawn until `end_stroke` is undone together."""
        points = [point for point in points if all(guard.may_draw(point) for guard in self.guards)]
        if not points:
            return
        self.before_edit()
        xs, ys = zip(*points, strict=True)
        box = Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))
        before = self.world.read(box)
        bitmap = before.copy()
        bitmap[[y - box.y for y in ys], [x - box.x for x in xs]] = state
        self.world.write(box.x, box.y, bitmap)
        if (self.world.read(box) != before).any():
            self._stroke_label, self.seek = "drawing" if state else "erasing", None
            changed = tuple((x, y) for x, y in points if before[y - box.y, x - box.x] != state)
            self._record_change(Edited(self._stroke_label, cell=points[-1], changed=changed))

    def change_cells(self, label: str, change: Callable[[CellSet], CellSet]) -> None:
        """Replace the cells with the result of `change`, which runs in a job and must stay on the grid."""
        before = self.snapshot_for_edit()
        self._edit(label, lambda: replace(before, cells=change(before.cells)))

    def set_notes(self, notes: Document, continues_edit: bool = False) -> None:
        """Take a document's name and comments. With `continues_edit`, undo joins it to the last change."""
        if (notes.name, notes.comments) != (self.document.name, self.document.comments):
            self.end_stroke()
            self.history.record_notes(notes, continues_edit)
            self._notify(Edited("the change of notes"))

    def set_rule(self, rule: Rule) -> str:
        """Change the rule, and return a message about what became of the states, if they differ.

        Lost states come back with a rule that has the old states, if nothing else has changed.
        """
        if rule == self.world.rule:
            return ""
        before = first = self.snapshot_for_edit()
        if self._rule_changes and self._rule_changes[1] is before:
            first = self._rule_changes[0]
        start = first if first.rule.states == rule.states else before
        describe = partial(describe_conversion, start.cells, start.rule, rule)
        message = self.jobs.wait_for("Working on the change of rule", describe)
        self._change_setting("the change of rule", partial(convert_to_rule, start, rule))
        self._rule_changes = first, self.snapshot()
        is_restored = before.rule.states != rule.states and start is not before and start.cells.planes
        return "The squares have their earlier states again." if is_restored else message

    def set_grid(self, grid: Grid) -> int:
        """Resize round the centre, and return the number of live cells that are cut off.

        They come back with a larger grid if nothing else has changed.
        """
        if grid == self.world.grid:
            return 0
        before = self.snapshot_for_edit()
        if self._grid_changes and self._grid_changes[1] is before and grid.edge is self.world.grid.edge:
            before = self._grid_changes[0]
        self._change_setting("the change of grid", partial(move_to_grid, before, grid))
        self._grid_changes = before, self.snapshot()
        return before.cells.population - self.snapshot().cells.population

    def randomise(self, seed: int | None = None, patch: Box | None = None) -> None:
        """Fill the grid, or `patch` of an endless one. As with Clear, the world then belongs to no file."""
        from ..world.analysis.lasting_soup import lasting_soup

        rule, grid, density = self.world.rule, self.world.grid, self.soup_density

        def make_soup() -> Snapshot:
            usual = Box.centred(DEFAULT_GRID.width, DEFAULT_GRID.height)
            box = current_generation_area(rule, grid) if grid.box else grid.area_around(patch or usual)
            return Snapshot(lasting_soup(rule, grid, box, density, seed), rule, grid)

        self._edit("Random", make_soup, Document())

    def clear(self) -> None:
        self._edit("Clear", partial(Snapshot, NO_CELLS, self.world.rule, self.world.grid), Document())
        self.pause()

    def start_new(self, grid: Grid = DEFAULT_GRID) -> None:
        self._edit("New", partial(Snapshot, NO_CELLS, grid=grid), Document())
        self.pause()
        self.step_size = 1

    def load(self, start: Snapshot, document: Document | None = None, drawn: bool = True) -> None:
        """Replace the world, and pause. If it is not `drawn`, it grew from the world that it replaces."""
        label = "opening" if drawn else "the run"
        self._edit(label, lambda: start, document or Document(), drawn)
        self.pause()
        if drawn:
            self.step_size = 1  # A step size that suited one pattern could hide all that the next does.

    def suspend(self) -> None:
        super().suspend()
        self._grid_changes = self._rule_changes = None  # This frees their snapshots. Undo still leads back.

    def _change_setting(self, label: str, make: Callable[[], Snapshot]) -> None:
        """Change the rule or the grid. That counts as unsaved work only if the world has a file."""
        self.end_stroke()
        is_unsaved = self.history.now.run.is_unsaved or self.document.path is not None
        self._edit(label, make)
        self.history.now.run.is_unsaved = is_unsaved

    def _edit(
        self,
        label: str,
        make: Callable[[], Snapshot],
        new_document: Document | None = None,
        drawn: bool = True,
    ) -> None:
        """Replace the world. With `new_document` it becomes another world, which has no past."""
        self.end_stroke()
        result = self.jobs.wait_for(f"Working on {label}", make)
        for guard in self.guards:
            result = guard.filter_edit(result)
        # If this is refused or stopped, nothing has changed.
        world = self.jobs.wait_for(f"Working on {label}", partial(make_world, result))
        if new_document is not None:
            self._notify(AboutToReplace())
        self.world, self.seek = world, None
        fresh = new_document is not None
        drawn &= fresh or not self.running
        self.history.record_edit(label, result, new_document or self.document, fresh=fresh, drawn=drawn)
        self._record_change(Replaced(label) if fresh else Edited(label), result)
