"""The card that says what an object is, when the player points at it or asks about a selection."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from ...base.geometry import Box, Point
from ...base.grid import PLANE, Edge, Grid
from ...base.work import Progress
from ...render.board import BoardView
from ...render.canvas import ScreenPoint
from ...render.layout import RowLayout
from ...render.theme import CAPTION, HEADING, SMALL
from ...session.events import Event, Stepped
from ...session.jobs import Job, JobList
from ...session.session import Session
from ...world.analysis.identify.effort import QUICK_EFFORT, USUAL_EFFORT
from ...world.cells.cell_set import CellSet
from ...world.patterns.placing import wrap_onto_grid
from ...world.patterns.snapshot import Snapshot
from ...world.rules.background import background_alternates
from ..widgets.buttons import Look, command_button, command_width
from ..widgets.callouts import best_callout_rect, place_callout
from ..widgets.command import Action
from ..widgets.frame import Frame

if TYPE_CHECKING:
    from ...render.pixels.previews import Preview, StillPreview
    from ...world.analysis.identify.identity import Identity
    from ..widgets.previews import PreviewPlayer

# The pointer must rest this long on an object, or a moment with the Ask tool, to identify it.
_HOVER_SECONDS, _ASK_HOVER_SECONDS = 0.6, 0.08
_ANIMATION_SECONDS = 20  # Then the preview stops, so that an idle game uses no processor time.
# A larger grid or object gets a still preview.
_MAX_PREVIEW_GRID_AREA, _MAX_PREVIEW_SIDE, _PREVIEW_GENERATIONS = 1 << 20, 160, 60
_WIDTH, _PICTURE_SIZE, _MAX_STRIP_WIDTH = 330, 92, 780
_BUTTON_HEIGHT = 32


class Identification(NamedTuple):
    snapshot: Snapshot  # It holds the object in one piece, on the plane.
    grid: Grid
    identity: "Identity"
    description: str
    further: int | None = None  # This is the next level of effort, if that might tell more.


class IdentifyCard:
    def __init__(self, session: Session, view: BoardView, jobs: JobList) -> None:
        self._session, self._view, self._jobs = session, view, jobs
        self.answer: Identification | None = None
        self._job: Job[Identification | None] | None = None
        self._identify: Callable[..., Identification | None] | None = None
        self._box: Box | None = None  # The card is about these cells.
        self._pinned = self._was_asked = self._has_new_answer = False
        self._hovered_cell: Point | None = None
        self._hover_deadline, self._animate_until = math.inf, 0.0
        self._previews: PreviewPlayer | None = None
        # The pointer may cross these cells without closing the card.
        self._path_to_buttons: Box | None = None
        self._is_on_button = self._is_heading_for_buttons = False
        session.watchers.append(self._on_event)

    def ask_about(self, box: Box, own: CellSet | None = None) -> None:
        """Identify everything in the box, or only the cells `own`. The card stays until it is dismissed."""
        self._start(box, own or box, was_asked=True)
        self._pinned = self._box is not None

    @property
    def has_figures(self) -> bool:
        return self.answer is not None and self.answer.identity.is_periodic

    @property
    def may_look_further(self) -> bool:
        return bool(self.answer and self.answer.further and self._job and not self._job.is_pending)

    def look_further(self) -> None:
        """Identify the object again with more effort. The old answer stays until there is a new one."""
        if self.answer and self._identify and self.may_look_further:
            self._pinned = self._was_asked = True
            self._is_heading_for_buttons = False
            work = partial(self._identify, effort=self.answer.further)
            self._job = self._jobs.start("Looking further", work, self._on_answer)

    def dismiss_pinned(self) -> bool:
        return self._pinned and self.dismiss()

    def dismiss(self) -> bool:
        """Close the card. Return True if it was open."""
        was_open = self._box is not None
        if self._job:
            self._job.cancel()
        self._job = self.answer = self._identify = self._box = self._path_to_buttons = None
        self._pinned = self._is_on_button = self._is_heading_for_buttons = False
        return was_open

    def update(self, now: float, cell: Point | None, was_asked: bool) -> bool:
        """Follow the pointer, which is on `cell`. Return True if the picture has changed.

        `was_asked` means that the Ask tool is in use. Otherwise only a named or periodic object gets a card.
        """
        was_stopped = self._job is not None and not self._job.is_pending and self.answer is None
        changed = was_stopped and self.dismiss()
        if cell != self._hovered_cell:
            delay = _ASK_HOVER_SECONDS if was_asked else _HOVER_SECONDS
            self._hovered_cell, self._hover_deadline = cell, now + delay if cell else math.inf
            self._is_heading_for_buttons = False
            if not self._pinned and not (cell and self._box and self._box.grown(1).contains(*cell)):
                changed |= self._on_pointer_left(now, cell, was_asked)
        if self._is_heading_for_buttons and now >= self._hover_deadline:
            changed = self.dismiss()
        if cell and now >= self._hover_deadline and self._box is None:
            self._hover_deadline = math.inf
            near = Box(*cell, 1, 1).grown(max(1, 2 << self._view.camera.level >> 1))
            if near.area < 10_000 and self._session.world.read(near).any():
                self._start(Box(*cell, 1, 1), None, was_asked)
                changed = True
        if changed or self._has_new_answer:
            self._has_new_answer = False
            self._animate_until = now + _ANIMATION_SECONDS
        return changed or bool(
            self.answer and self._previews and now < self._animate_until and self._previews.update(now)
        )

    def draw_outline(self, frame: Frame) -> None:
        if self._box and (self.answer or self._was_asked):
            self._view.outline(frame, self._box, frame.theme.highlight, 4)

    def draw(self, frame: Frame, area: FRect, actions: Sequence[Action] = ()) -> None:
        """Draw the card, with a button for each of the `actions` that is available."""
        box, answer, camera = self._box, self.answer, self._view.camera
        if box is None or not (answer or self._was_asked) or not (seen := box.overlap(camera.visible())):
            return
        room = _WIDTH - _PICTURE_SIZE - 34
        title, description, credit = card_texts(answer)
        texts = (title, HEADING), (description, SMALL), (credit, CAPTION)
        height = sum(frame.paragraph_height(text, room, style) for text, style in texts if text)
        actions = [action for action in actions if answer and action.run]
        below = _BUTTON_HEIGHT + 8 if actions else 0
        size, inside = (_WIDTH, max(_PICTURE_SIZE + 20, height + 28) + below), area.inflate(-16, -16)
        target = frame.to_points(camera.rect_of(seen)).inflate(8, 8).clip(area)
        if best_callout_rect(frame, size, [target], inside).colliderect(target):
            buttons_width = sum(command_width(frame, action) + 6 for action in actions)
            strip = _draw_strip(frame, target, area, title, f"{description} {credit}", buttons_width)
            self._draw_buttons(frame, actions, strip.inflate(-8, _BUTTON_HEIGHT - strip.height), target)
            return
        card = place_callout(frame, size, [target], inside)
        frame.panel(card, 14)
        x = card.x + _PICTURE_SIZE + 22
        y = frame.paragraph(title, (x, card.y + 12), room, HEADING)
        y = frame.paragraph(description, (x, y + 2), room, SMALL, frame.theme.accent)
        frame.paragraph(credit, (x, y + 2), room, CAPTION, frame.theme.muted)
        if answer and self._previews:
            picture = FRect(card.x + 10, card.y + 10, _PICTURE_SIZE, _PICTURE_SIZE)
            self._previews.draw(frame, picture, box, partial(preview_of, answer))
        row = FRect(card.x + 10, card.bottom - 10 - _BUTTON_HEIGHT, _WIDTH - 20, _BUTTON_HEIGHT)
        self._draw_buttons(frame, actions, row, target)

    def _draw_buttons(self, frame: Frame, actions: Sequence[Action], row: FRect, target: FRect) -> None:
        layout, camera = RowLayout(row, 6), self._view.camera
        for action in actions:
            command_button(frame, layout.right(command_width(frame, action)), action, Look.ON_CARD)
            frame.controls[-1].on_hover = self._hover_button
        path = row.union(target).inflate(24, 24)
        corners = path.topleft, path.topright, path.bottomleft, path.bottomright
        xs, ys = zip(*map(camera.cell_at, corners), strict=True)
        cells = Box.spanning((min(xs), min(ys)), (max(xs), max(ys))) if actions else None

        def store_path() -> None:
            self._path_to_buttons = cells

        frame.defer(store_path)

    def _hover_button(self, position: ScreenPoint | None) -> None:
        self._is_on_button = position is not None
        self._is_heading_for_buttons = position is None and not self._pinned
        self._hover_deadline = math.inf if position else 0

    def _on_pointer_left(self, now: float, cell: Point | None, was_asked: bool) -> bool:
        """Close the card, unless the pointer is on its way to the buttons. Return True if it closed."""
        if self._is_on_button:
            return False
        path = self._path_to_buttons
        is_on_path = cell and path and path.contains(*cell)
        if cell and is_on_path and not (was_asked and self._session.world.read(Box(*cell, 1, 1)).any()):
            self._is_heading_for_buttons, self._hover_deadline = True, now + _HOVER_SECONDS
            return False
        return self.dismiss()

    def _start(self, box: Box, selection: Box | CellSet | None, was_asked: bool) -> None:
        self.dismiss()
        self._box, self._was_asked = box, was_asked
        self._identify = partial(identify_object, self._session.snapshot(), box.centre, selection)
        label, effort = ("Seeing what it is", USUAL_EFFORT) if selection else (None, QUICK_EFFORT)
        work = partial(self._identify, effort=effort)
        self._job = self._jobs.start(label, work, self._on_answer, wait=0.005)

    def _on_answer(self, answer: Identification | None) -> None:
        from ..widgets.previews import PreviewPlayer

        if answer and (self._was_asked or answer.identity.name or answer.identity.is_periodic):
            self.answer, self._box, self._previews = answer, answer.snapshot.cells.bounds, PreviewPlayer()
            self._has_new_answer = True
        else:
            self.dismiss()

    def _on_event(self, event: Event) -> None:
        if not isinstance(event, Stepped):
            self.dismiss()


def _draw_strip(
    frame: Frame, target: FRect, area: FRect, title: str, description: str, buttons_width: float
) -> FRect:
    """Draw only the text, for an object that leaves no room for a card: beside it, or else over a bar."""
    indent = frame.measure(title, HEADING) + 28
    room = min(area.width - 16, _MAX_STRIP_WIDTH) - indent - 14 - buttons_width
    lines = frame.wrap(description, room, SMALL)
    width = indent + max(frame.measure(line, SMALL) for line in lines) + 14 + buttons_width
    size = width, max(len(lines) * SMALL.line_height + 16, _BUTTON_HEIGHT + 8 if buttons_width else 0)
    if best_callout_rect(frame, size, [target], inside := area.inflate(-8, -8)).colliderect(target):
        strip = place_callout(frame, size, [target, area], frame.rect)
    else:
        strip = place_callout(frame, size, [target], inside)
    frame.panel(strip, 10, border=frame.theme.highlight)
    frame.text(title, (strip.x + 14, strip.centery), HEADING)
    top = strip.centery - len(lines) * SMALL.line_height / 2
    frame.paragraph(description, (strip.x + indent, top), room, SMALL, frame.theme.accent)
    return strip


def identify_object(
    world: Snapshot,
    point: Point,
    selection: Box | CellSet | None,
    progress: Progress,
    effort: int = USUAL_EFFORT,
) -> Identification | None:
    from ...world.analysis.identify.identify import next_effort
    from ...world.analysis.identify.identity import describe
    from ...world.analysis.identify.on_grid import identify_on_grid, identify_part
    from ...world.analysis.identify.picking import object_at

    cells = (
        world.cells.inside(selection) if isinstance(selection, Box) else selection or object_at(world, point)
    )
    if cells is None or not cells.population:
        return None
    if selection and cells.population == world.cells.population:
        identity = identify_on_grid(world, progress, effort)
    else:
        identity = identify_part(cells, world, progress, effort)
    description = describe(identity, world.rule.neighbourhood.is_hexagonal)
    if world.grid != PLANE and not identity.apgcode:  # With an apgcode, it does the same on the plane.
        description = f"On this grid: {description}"
    further = next_effort(identity, Snapshot(cells, world.rule).unmarked().rule, effort)
    phase = world.generation % 2 if background_alternates(world.rule) else 0
    return Identification(
        Snapshot(cells, world.rule, generation=phase), world.grid, identity, description, further
    )


def card_texts(answer: Identification | None) -> tuple[str, str, str]:
    """Return the card's title, description and credit."""
    if answer is None:
        return "Looking…", "Running it to see what it does.", ""
    from ...world.content.library import display_name

    identity = answer.identity
    title = display_name(identity.name) or ("No name" if identity.is_periodic else "On its own")
    return title, answer.description, f"Found by {identity.credit}" if identity.credit else ""


def preview_of(answer: Identification) -> "Preview | StillPreview":
    from ...render.pixels.previews import Preview, StillPreview, object_preview

    identity, cells, room = answer.identity, answer.snapshot.cells, answer.grid.box
    if answer.grid.is_strip and not identity.apgcode:
        return StillPreview(cells, answer.snapshot.rule)

    # On the plane it would behave differently.
    if room and cells.bounds and not identity.apgcode and identity.kind != "spaceship":
        side = max(cells.bounds.width, cells.bounds.height) + 4
        if room.area > _MAX_PREVIEW_GRID_AREA or side > _MAX_PREVIEW_SIDE:
            return StillPreview(cells, answer.snapshot.rule)
        if answer.grid.edge is Edge.WRAPS:
            cells = cells.centred_on()
        start = Snapshot(
            wrap_onto_grid(answer.grid, cells), answer.snapshot.rule, answer.grid, answer.snapshot.generation
        )
        frame = Box.centred(side, side).moved(*(cells.bounds or room).centre)
        return Preview(start, frame, None if identity.is_periodic else _PREVIEW_GENERATIONS)
    period = identity.period if identity.is_periodic else None
    return object_preview(answer.snapshot, period, identity.kind == "spaceship")
