"""Lights a search's places on the board, previews the chosen placing, and puts it down."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from ...base.geometry import Box, Point
from ...base.work import Progress
from ...render.canvas import ScreenPoint
from ...session.clip import Clip
from ...session.jobs import Job
from ...ui.shell import Shell
from ...ui.tools.tools import BOARD_CONTROL
from ...ui.widgets.frame import Frame, Gesture, Press
from ...world.analysis.collisions.results import Result
from ...world.analysis.objects.orbits import Shape, box_of
from ...world.cells.cell_set import CellSet
from ...world.engines.factory import make_world
from ...world.patterns.placing import PasteMode
from ...world.patterns.snapshot import Snapshot, history_base_rule, live_cells
from ..forecast import draw_pale_squares
from .search import Search

_REACH_POINTS = 8  # The pointer takes a place from this far, even if the squares are smaller.
_STEPS_PER_CHECK = 64


class Chooser:
    def __init__(self, shell: Shell, search: Search) -> None:
        self._shell, self._board, self.search = shell, shell.board, search
        self.chosen: Result | None = None
        self.place: Point | None = None  # The pointer is at this lit place.
        self.places: dict[Point, list[Result]] = {}  # Each has its orientations and phases, cleanest first.
        self.outcome: Shape = frozenset()  # These are the live cells once the chosen placing has settled.
        self._job: Job[Shape] | None = None

    @property
    def lit_count(self) -> int:
        return sum(map(len, self.places.values()))

    def light(self, results: tuple[Result, ...]) -> None:
        self.places = {}
        for result in (each for each in results if each.survives):
            self.places.setdefault(self.search.world.grid.wrapped(box_of(result.cells).centre), []).append(
                result
            )
        if self.place and self.chosen not in self.places.get(self.place, ()):
            self.choose(None)

    def choose(self, result: Result | None, place: Point | None = None) -> None:
        self.place = place
        if result == self.chosen:
            return
        if self._job:
            self._job.cancel()
        self.chosen, self.outcome = result, frozenset()
        self._board.selection.suggestion = clip = result and self._clip_for(result)
        if result and clip:
            work = partial(_run_to_end, self.search.world, clip, result.settled_generation)
            self._job = self._shell.jobs.start(None, work, partial(setattr, self, "outcome"), wait=0.004)

    def point_at(self, position: ScreenPoint | None) -> None:
        place = self._place_at(position) if position else None
        if place != self.place:
            self.choose(self.places[place][0] if place else None, place)

    def turn(self) -> None:
        """Choose the next of the placings that share the place under the pointer."""
        if self.place and self.chosen:
            sharing = self.places[self.place]
            self.choose(sharing[(sharing.index(self.chosen) + 1) % len(sharing)], self.place)

    def describe_place(self) -> str:
        if not (self.place and self.chosen):
            return ""
        sharing = self.places[self.place]
        ways = f" T turns it: way {sharing.index(self.chosen) + 1} of {len(sharing)} here."
        return "It survives. Click to put it down." + ways * (len(sharing) > 1)

    def put_down(self, result: Result) -> None:
        board, clip = self._board, self._clip_for(result)
        self.stop()
        if not self.search.is_current:
            return
        board.selection.clip = clip
        board.selection.put_down()
        board.selection.select(None)
        self.bring_into_view(result)
        summary = self.search.summarise(result)
        text = f"Placed. Press Play to see it: {summary[0].lower()}{summary[1:]}."
        board.offer_undo(text, "alt_route", clip.box)

    def bring_into_view(self, result: Result) -> None:
        camera, box = self._board.view.camera, box_of(result.cells)
        if self.search.world.grid.box is None and not camera.visible().covers(box.grown(2)):
            camera.show(camera.visible().union(box.grown(6)))

    def stop(self) -> None:
        self.choose(None)
        self.search.cancel()

    def draw(self, frame: Frame, on_press: Callable[[Press], Gesture | None]) -> None:
        """Draw on the board, and take its pointer. `on_press` has the presses that miss every place."""
        camera, theme = self._board.view.camera, frame.theme
        area, visible = frame.to_points(camera.area), camera.visible()
        if control := frame.find(BOARD_CONTROL):
            control.on_hover, control.on_press = self._on_hover, partial(self._on_press, on_press)
            control.keep_uncovered = self.chosen is not None
        radius = max(2.5 * frame.scale, min(7 * frame.scale, 0.28 * float(camera.zoom)))
        with frame.clipped(area):
            draw_pale_squares(frame, camera, self.outcome - self.chosen.cells if self.chosen else ())
            for place in self.places:
                if visible.contains(*place):
                    centre = camera.rect_of(Box(*place, 1, 1)).center
                    pygame.draw.circle(frame.surface, theme.palette.background, centre, radius + 1)
                    colour = theme.text if place == self.place else theme.neutral
                    pygame.draw.circle(frame.surface, colour, centre, radius)

    def _on_hover(self, position: ScreenPoint | None) -> None:
        self.point_at(position)
        self._board.tools.hover(position if self._board.selection.clip else None)

    def _on_press(self, otherwise: Callable[[Press], Gesture | None], press: Press) -> Gesture | None:
        if press.by_finger:
            self.point_at(press.position)
        if press.button == pygame.BUTTON_LEFT and self.place and self.chosen:
            self.put_down(self.chosen)
            return None
        return otherwise(press)

    def _position_of(self, place: Point) -> ScreenPoint:
        camera = self._board.view.camera
        x, y = camera.rect_of(Box(*place, 1, 1)).center
        return x / camera.pixels_per_point, y / camera.pixels_per_point

    def _place_at(self, position: ScreenPoint) -> Point | None:
        camera = self._board.view.camera
        if (cell := camera.cell_at(position)) in self.places:
            return cell
        near = Box(*cell, 1, 1).grown(math.ceil(_REACH_POINTS * camera.pixels_per_point / camera.zoom))
        gaps = ((math.dist(position, self._position_of(at)), at) for at in self.places if near.contains(*at))
        gap, place = min(gaps, default=(math.inf, None))
        return place if gap <= _REACH_POINTS else None

    def _clip_for(self, result: Result) -> Clip:
        """Return the placing as a clip. If the held piece is marked, so is the placing."""
        world, held = self.search.world, self.search.clip
        cells, box = CellSet.from_points(result.cells), box_of(result.cells)
        if history_base_rule(world.rule):
            own = [state for state in held.placed(world.rule).by_state() if world.rule.states[state].is_alive]
            cells = cells.recoded([0, own[0] if len(own) == 1 else 1])
        return Clip(cells, box, box.centre, held.origin, rule=world.rule, mode=PasteMode.OR)


def _run_to_end(start: Snapshot, clip: Clip, generations: int, progress: Progress) -> Shape:
    world = make_world(Snapshot(clip.pasted_into(start), start.rule, start.grid).unmarked())
    while world.generation < generations:
        progress(world.generation / generations)
        world.step(min(_STEPS_PER_CHECK, generations - world.generation))
    return frozenset(live_cells(world.cells(), world.rule).points())
