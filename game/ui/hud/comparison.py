"""Side by side: the same start under a second rule, kept in step with the player's world."""

from dataclasses import replace
from time import perf_counter

import numpy as np
from pygame import FRect

from game.base.counts import in_full
from game.cells.cell_set import CellSet
from game.engines.factory import make_world
from game.engines.world import World
from game.picture.palette import HELD
from game.rules.abilities import fits_plane
from game.rules.names import rule_name
from game.rules.rule import Rule
from game.session.session import Session
from game.session.timekeeper import Change
from game.ui.render.board import BoardView, Layer
from game.ui.widgets.buttons import Look, button
from game.ui.widgets.canvas import CENTRE
from game.ui.widgets.frame import Control, Frame
from game.ui.widgets.layout import Strip
from game.ui.widgets.theme import CAPTION, LABEL

_HEADER, _GRAPH = 30, 84
_REMEMBERED = 400  # points on the graph
_DASH = 5
_ECHOED_AREA, _ECHOED_GENERATIONS = 256 * 256, 100_000
_STRIDE_SHARE = 40  # catching up stops to count after each such part of the way so far
_WORK_PER_FRAME = 0.05  # seconds, shared by the two worlds


class Comparison:
    def __init__(self, session: Session, view: BoardView, rule: Rule) -> None:
        self._leader, self._leader_view, self.rule = session, view, rule
        self.is_open = True
        self._echo: World | None
        self._restart()
        session.watchers.append(self._leader_changed)

    @property
    def in_step(self) -> bool:
        return self.session.world.generation == self._leader.world.generation

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._leader.watchers.remove(self._leader_changed)

    def update(self, now: float) -> bool:
        if self.in_step:
            return False
        deadline, target = perf_counter() + _WORK_PER_FRAME, self._leader.world.generation
        if target - self._origin > _ECHOED_GENERATIONS:
            self._echo = None
        while True:
            here = self.session.world.generation
            stop = here + 1 + (here - self._origin) // _STRIDE_SHARE if self._echo else target
            self.session.go_to(min(stop, target))
            self.session.tick(now)
            self._count()
            if self.in_step or perf_counter() > deadline:
                return True

    @staticmethod
    def halves(area: FRect) -> tuple[FRect, FRect]:
        left = FRect(area.x, area.y + _HEADER, area.width // 2 - 3, area.height - _HEADER - _GRAPH)
        return left, left.move_to(right=area.right)

    def differences(self, mine: Session, other: Session) -> list[Layer]:
        """The squares in view that are alive in one world only."""
        camera = self._leader_view.camera
        if not self.in_step or camera.level:
            return []
        box = mine.world.grid.box
        box = box if box and box.area < 40_000 else camera.visible().grown(2)
        only = mine.world.read(box) & (other.world.read(box) ^ np.uint8(1))
        return [Layer(CellSet.from_bitmap(only), HELD, (box.x, box.y))]

    def draw(self, frame: Frame, area: FRect) -> None:
        """All but the left half, which is the player's own board."""
        (left, right), theme, camera = self.halves(area), frame.theme, self._leader_view.camera
        self._view.camera.copy_view(camera)
        self._view.draw(frame, right, self.differences(self.session, self._leader))
        frame.fill(FRect(left.right, left.y, right.x - left.right, left.height), theme.panel)
        frame.fill(area.move_to(h=_HEADER), theme.panel)
        for half, session in ((left, self._leader), (right, self.session)):
            words = f"{rule_name(session.world.rule)}: {in_full(session.world.population)} alive"
            words = words if self.in_step or session is self._leader else "Catching up…"
            frame.text(words, (half.centerx, area.y + _HEADER / 2), LABEL, align=CENTRE, room=half.width - 12)
        self._draw_graph(frame, FRect(area.x, left.bottom, area.width, _GRAPH))

    def _draw_graph(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        frame.add(Control("twin graph", rect, focusable=False))
        frame.fill(rect, theme.panel)
        strip = Strip(rect.inflate(-20, -12))
        close = strip.right(36).move_to(h=36)
        button(frame, close, "close twin", self.close, tip="Stop comparing (B)", icon="close", look=Look.FLAT)
        legend, plot = strip.left(150), strip.rest
        frame.text("Marked: on one side only", (legend.x, legend.y + 58), CAPTION, theme.marker)
        frame.text("— Left", (legend.x, legend.y + 12), CAPTION, theme.accent)
        frame.text("- - Right", (legend.x, legend.y + 32), CAPTION, theme.text)
        frame.curve(self._curve(0, plot), theme.accent)
        dashed = self._curve(1, plot)
        for start in range(0, len(dashed) - 1, 2 * _DASH):
            frame.curve(dashed[start : start + _DASH + 1], theme.text)

    def _curve(self, side: int, plot: FRect) -> list[tuple[float, float]]:
        """One side's population against the generation, with a spot for each point of the width."""
        span, top = max(self.counts) - self._origin or 1, max(map(max, self.counts.values())) or 1
        when = [(generation - self._origin) / span for generation in self.counts]
        across = np.linspace(0, 1, max(2, int(plot.width)))
        heights = np.interp(across, when, [pair[side] / top for pair in self.counts.values()])
        return [
            (plot.x + x * plot.width, plot.bottom - y * plot.height)
            for x, y in zip(across.tolist(), heights.tolist(), strict=True)
        ]

    def _restart(self) -> None:
        """Begin from the world as it was at its last edit."""
        leader = self._leader
        start = leader.snapshot() if leader.is_drawing else leader.history.now.run.snapshots[0]
        self.session = Session(replace(start, rule=self.rule))
        self.session.history.budget = 0  # it never goes back by itself
        self._view = BoardView(self.session)
        self._origin = start.generation
        self.counts = {start.generation: (start.population, start.population)}  # by generation
        # Turbo skips generations, so a small world is run again to learn its populations on the way.
        box = leader.world.grid.box
        self._echo = make_world(start) if box and box.area <= _ECHOED_AREA else None

    def _count(self) -> None:
        generation, left = self.session.world.generation, self._echo or self._leader.world
        if self._echo:
            self._echo.step(generation - self._echo.generation)
        if left.generation == generation:
            self.counts[generation] = left.population, self.session.world.population
        if len(self.counts) > 2 * _REMEMBERED:
            span = max(self.counts) - self._origin
            kept = {(each - self._origin) * _REMEMBERED // span: each for each in self.counts}
            self.counts = {each: self.counts[each] for each in (self._origin, *kept.values())}

    def _leader_changed(self, change: Change) -> None:
        world = self._leader.world
        if change is Change.STEP and self.session.world.generation == world.generation - 1:
            self.session.step()
            self._count()
        elif world.rule.is_one_dimensional != self.rule.is_one_dimensional or (
            world.grid.box is None and not fits_plane(self.rule)
        ):
            self.close()
        elif change not in (Change.STEP, Change.LEAVING):
            self._restart()
