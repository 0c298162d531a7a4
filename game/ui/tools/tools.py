"""The board's tools, and the gesture that each one starts."""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

import pygame

from ...base.geometry import Box, Point
from ...render.board import BoardView, CellOverlay
from ...render.canvas import ScreenPoint
from ...session.session import Session
from ...world.patterns.starts import current_generation_area
from ...world.rules.rule import Rule
from ..widgets.frame import Drag, Gesture, Pinch, Press, Wheel
from ..widgets.notices import Notice, Notices
from .selection import Selection
from .strokes import FarStroke, Mirror, Stroke, line, rectangle

_LONE_CELL_NOTICE = Notice("One square alone fades at once. Drag to draw a few, or pause first.", "gesture")
BOARD_CONTROL = "board"
ZOOM_STEP = 1.3
_MAX_CLICK_DISTANCE = 3
_PAN_POINTS_PER_NOTCH = 48


class Tool(Enum):
    """tabs.json stores these names."""

    PENCIL = auto()
    ERASER = auto()
    LINE = auto()
    RECTANGLE = auto()
    FILL = auto()
    SELECT = auto()
    PAN = auto()
    ASK = auto()


BASIC_TOOLS = (Tool.PENCIL, Tool.ERASER, Tool.ASK)
_SHAPES = {Tool.LINE: line, Tool.RECTANGLE: rectangle}
_DRAWING_TOOLS = (Tool.PENCIL, *_SHAPES, Tool.FILL)
# Each tool has a command name, an icon, a tip and a key.
TOOL_COMMANDS = {
    Tool.PENCIL: ("pencil", "edit", "Draw; a drag from a live square erases", "D"),
    Tool.ERASER: ("eraser", "auto_fix_normal", "Erase", "E"),
    Tool.ASK: ("ask", "search", "What is this? Point at a shape to learn its name", "I"),
    Tool.LINE: ("line", "horizontal_rule", "Draw a straight line", "L"),
    Tool.RECTANGLE: ("rectangle", "check_box_outline_blank", "Draw a rectangle", "Shift+D"),
    Tool.FILL: ("fill", "format_color_fill", "Fill an enclosed space, or recolour a patch", "Shift+B"),
    Tool.SELECT: (
        "select",
        "highlight_alt",
        "Click an object or drag a rectangle, then drag it to move it",
        "M",
    ),
    Tool.PAN: ("pan", "pan_tool", "Drag the view", "H"),
}


class Tools:
    def __init__(self, session: Session, view: BoardView, selection: Selection, notices: Notices) -> None:
        self._session, self._view, self._selection, self._notices = session, view, selection, notices
        self.tool, self.mirror = Tool.PENCIL, Mirror.OFF
        self.position: ScreenPoint | None = None
        self.tapped_cell: Point | None = None  # A finger cannot hover, so it asks by tapping.
        self._stroke: Stroke | None = None
        self.far_stroke: FarStroke | None = None
        # If this is False, a drag pans while cells are smaller than pixels, and so spoils nothing.
        self.can_draw_zoomed_out: Callable[[], bool] = lambda: False
        self._chosen_state = session.world.rule.states, 1

    @property
    def uses_extra_tool(self) -> bool:
        return self.tool not in BASIC_TOOLS or self.mirror is not Mirror.OFF

    def put_away_extra_tools(self) -> None:
        self.tool, self.mirror = self.tool if self.tool in BASIC_TOOLS else Tool.PENCIL, Mirror.OFF

    @property
    def stroke_offset(self) -> Point | None:
        stroke = self._stroke or self.far_stroke
        return stroke.offset if stroke else None

    @property
    def state(self) -> int:
        """Return the state that the tools draw. It is 1 under a rule with other states."""
        return self.state_under(self._session.world.rule)

    def state_under(self, rule: Rule) -> int:
        states, state = self._chosen_state
        return state if states == rule.states else 1

    @property
    def drawn_state(self) -> int:
        return 0 if self.tool is Tool.ERASER else self.state

    @property
    def state_pointed_at(self) -> int | None:
        cell = self._view.camera.cell_at(self.position) if self.position else self.tapped_cell
        if cell is None or not self._session.world.grid.contains(cell):
            return None
        return self._session.state_at(cell)

    def choose(self, state: int) -> None:
        """Choose the state to draw, and switch to a tool that draws it."""
        self.tapped_cell = None
        if state:
            self._chosen_state = self._session.world.rule.states, state
        self.tool = Tool.ERASER if not state else self.tool if self.tool in _DRAWING_TOOLS else Tool.PENCIL

    @property
    def cell(self) -> Point | None:
        """Return the cell on which a stroke would begin."""
        draws = self.tool in (*_DRAWING_TOOLS, Tool.ERASER) and not self._view.camera.level
        return self._cell_at(self.position) if self.position and draws and not self._stroke else None

    @property
    def pointed_cell(self) -> Point | None:
        is_free = not (self._selection.clip or self._stroke or self._session.world.rule.is_one_dimensional)
        return self._view.camera.cell_at(self.position) if self.position and is_free else self.tapped_cell

    @property
    def mirror_box(self) -> Box:
        world = self._session.world
        if self._view.camera.is_hexagonal:
            return Box(0, 0, 1, 1)
        if world.grid.box:
            return current_generation_area(world.rule, world.grid)
        return world.grid.area_around(Box.centred(2, 2))

    def layers(self) -> list[CellOverlay]:
        return [*(self._stroke.layers() if self._stroke else []), *self._selection.layers()]

    def hover(self, position: ScreenPoint | None) -> None:
        self.position = position
        if position:
            self.tapped_cell = None
            self._selection.follow(position)

    def wheel(self, event: Wheel) -> None:
        camera = self._view.camera
        if event.with_shift or abs(event.x) > abs(event.y):
            camera.pan(event.x * _PAN_POINTS_PER_NOTCH, -event.y * _PAN_POINTS_PER_NOTCH)
        else:
            camera.zoom_by(ZOOM_STEP ** max(-8, min(8, event.y)), event.position)
        self.hover(event.position)

    def pinch(self, event: Pinch) -> None:
        self._view.camera.pan(-event.dx, -event.dy)
        self._view.camera.zoom_by(event.zoom_factor, event.position)

    def press(self, event: Press) -> Gesture | None:
        selection, is_right_button = self._selection, event.button == pygame.BUTTON_RIGHT
        self.position = event.position if self.tool is Tool.ASK else None
        if self.tool is Tool.ASK and event.button == pygame.BUTTON_LEFT and not selection.clip:
            self.tapped_cell = self.pointed_cell
            return None
        if event.button == pygame.BUTTON_MIDDLE or (self.tool is Tool.PAN and not selection.clip):
            return self._pan(event.position)
        if selection.clip:
            return self._put_down(event)
        if self.tool is Tool.SELECT and not is_right_button:
            return self._select(event.position)
        erasing = is_right_button or self.tool is Tool.ERASER
        if self.tool is Tool.FILL:
            return self._begin_fill(event.position, erasing)
        if not self._view.camera.level:
            return self._begin_stroke(event, erasing)
        if self.can_draw_zoomed_out():
            return self._begin_far_stroke(event, erasing)
        return self._pan(event.position)

    def _cell_at(self, position: ScreenPoint) -> Point:
        """Return the cell under a position. In one dimension it is on the newest row, the editable one."""
        x, y = self._view.camera.cell_at(position)
        world = self._session.world
        if world.rule.is_one_dimensional:
            y = current_generation_area(world.rule, world.grid).y
        return x, y

    def _put_down(self, event: Press) -> Gesture | None:
        selection = self._selection
        if event.button == pygame.BUTTON_RIGHT:
            selection.release_clip()
            return None
        selection.aim_at(event.position)
        if event.by_finger:
            return Drag(selection.follow, selection.put_down)  # A finger cannot hover, so it drags.
        selection.put_down()
        return None

    def _pan(self, start: ScreenPoint) -> Gesture:
        last = start

        def move(position: ScreenPoint) -> None:
            nonlocal last
            self._view.camera.pan(last[0] - position[0], last[1] - position[1])
            last = position

        return Drag(move)

    def _select(self, start: ScreenPoint) -> Gesture:
        selection, cell_at = self._selection, self._view.camera.cell_at
        first, before, is_click = cell_at(start), selection.region, True
        if any(box.contains(*first) for box in selection.outlines):
            return self._drag_selection(first)
        selection.select(None)

        def stretch(position: ScreenPoint) -> None:
            nonlocal is_click
            is_click &= cell_at(position) == first or math.dist(position, start) < _MAX_CLICK_DISTANCE
            if not is_click:
                selection.select(Box.spanning(first, cell_at(position)))

        def release() -> None:
            if is_click and not selection.clip:
                selection.select_object(first)

        return Drag(stretch, release, lambda: setattr(selection, "region", before))

    def _drag_selection(self, first: Point) -> Gesture:
        selection, last, has_moved = self._selection, first, False
        selection.lift()
        lifted = selection.clip

        def carry(position: ScreenPoint) -> None:
            nonlocal last, has_moved
            x, y = self._view.camera.cell_at(position)
            if clip := selection.clip:  # Move by the difference, because a step may have moved the clip too.
                selection.carry_to((clip.centre[0] + x - last[0], clip.centre[1] + y - last[1]))
            last, has_moved = (x, y), has_moved or (x, y) != first

        def release() -> None:
            clip = selection.clip
            if not (clip and lifted and clip.cells is lifted.cells and clip.box == lifted.box):
                selection.put_down()
                return
            selection.release_clip()
            if not has_moved and self._session.state_at(first):
                selection.select_object(first)

        return Drag(carry, release, selection.release_clip)

    def _begin_stroke(self, event: Press, erasing: bool) -> Gesture:
        self._selection.select(None)
        self._session.before_edit()
        pressed_state = self._session.state_at(self._cell_at(event.position))
        toggles = (
            self._view.shading.swap_hidden_state(pressed_state) == self.state and self.tool not in _SHAPES
        )
        # Wires branch from wires, so with more than two states only a click erases.
        has_two_states = len(self._session.world.rule.states) == 2
        self._stroke = Stroke(
            self._session,
            self._view,
            self._cell_at,
            event.position,
            state=0 if erasing or (toggles and has_two_states) else self.state,
            click_erases=toggles,
            shape=_SHAPES.get(self.tool),
            by_finger=event.by_finger,
            reflections=self._reflections,
            on_end=self._on_stroke_end,
        )
        return self._stroke

    def _begin_far_stroke(self, event: Press, erasing: bool) -> Gesture:
        self._selection.select(None)
        self.far_stroke = FarStroke(
            self._session,
            self._view.camera,
            self._cell_at,
            event.position,
            state=0 if erasing else self.state,
            shape=_SHAPES.get(self.tool),
            reflections=self._reflections,
            on_end=lambda: setattr(self, "far_stroke", None),
        )
        return self.far_stroke

    def _begin_fill(self, position: ScreenPoint, erasing: bool) -> Gesture:
        """Fill where the pointer is let go, so that a finger can aim and a second finger can cancel."""

        def move(to: ScreenPoint) -> None:
            nonlocal position
            position = to

        return Drag(move, lambda: self._fill(self._cell_at(position), erasing))

    def _fill(self, cell: Point, erasing: bool) -> None:
        from ...session.fill import fill_from

        self._selection.select(None)
        starts = [start for (start,) in self._reflections([cell])]
        state = self._view.shading.swap_hidden_state(0 if erasing else self.state)
        if (
            not fill_from(self._session, starts, state)
            and not erasing
            and self._session.world.grid.contains(cell)
        ):
            offer = "Erase it", partial(self._fill, cell, erasing=True)
            self._notices.show(Notice("That patch is filled already.", "format_color_fill", offer))

    def _reflections(self, points: list[Point]) -> list[list[Point]]:
        return self.mirror.reflections(points, self.mirror_box, self._view.camera.is_hexagonal)

    def _on_stroke_end(self, was_lone_cell: bool) -> None:
        self._stroke = None
        if was_lone_cell:
            self._notices.show(_LONE_CELL_NOTICE)
