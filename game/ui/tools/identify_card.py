"""Point and ask: the card that says what an object is."""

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
from ...world.analysis.identify.identity import PERIODIC_KINDS
from ...world.cells.cell_set import CellSet
from ...world.content.library import full_name
from ...world.patterns.placing import wrap_onto_grid
from ...world.patterns.snapshot import Snapshot
from ..widgets.buttons import Look, command_button, command_width
from ..widgets.callouts import best_callout_rect, place_callout
from ..widgets.command import Action
from ..widgets.frame import Frame

if TYPE_CHECKING:
    from ...render.pixels.previews import Preview, StillPreview
    from ...world.analysis.identify.identity import Identity
    from ..widgets.previews import PreviewPlayer

_DWELL, _EAGER = 0.6, 0.08  # seconds that the pointer rests before it is a question
_MOVING = 20  # seconds until the picture rests, so that a game left alone costs nothing
_PERIODIC = ("still life", "oscillator", "spaceship")
_FILMED_AREA, _FILMED_SIDE, _FILM = 1 << 20, 160, 60  # the most grid, frame and generations of a film
_WIDTH, _PICTURE, _WIDEST_STRIP = 330, 92, 780
_BUTTON = 32


class Identification(NamedTuple):
    snapshot: Snapshot  # in one piece, on the plane
    grid: Grid
    identity: "Identity"
    words: str
    further: int | None = None  # the next effort, if that might tell more


class IdentifyCard:
    def __init__(self, session: Session, view: BoardView, jobs: JobList) -> None:
        self._session, self._view, self._jobs = session, view, jobs
        self.answer: Identification | None = None
        self._job: Job[Identification | None] | None = None
        self._question: Callable[..., Identification | None] | None = None
        self._box: Box | None = None  # what the card is about
        self._pinned = self._eager = self._is_news = False
        self._resting: Point | None = None
        self._due, self._moving_until = math.inf, 0.0
        self._previews: PreviewPlayer | None = None
        self._way_to_buttons: Box | None = None  # the squares that the pointer may cross to reach them
        self._is_on_button = self._is_crossing = False
        session.watchers.append(self._world_changed)

    def ask_about(self, box: Box, own: CellSet | None = None) -> None:
        """About all in the box, or just its `own` cells. The card stays until it is dismissed."""
        self._start(box, own or box, eager=True)
        self._pinned = self._box is not None

    @property
    def has_figures(self) -> bool:
        return self.answer is not None and self.answer.identity.kind in PERIODIC_KINDS

    @property
    def may_look_further(self) -> bool:
        return bool(self.answer and self.answer.further and self._job and not self._job.is_pending)

    def look_further(self) -> None:
        """The same question with a larger budget. The old answer stays meanwhile, and if it is stopped."""
        if self.answer and self._question and self.may_look_further:
            self._pinned = self._eager = True
            self._is_crossing = False
            work = partial(self._question, effort=self.answer.further)
            self._job = self._jobs.start("Looking further", work, self._take)

    def dismiss_pinned(self) -> bool:
        return self._pinned and self.dismiss()

    def dismiss(self) -> bool:
        was_open = self._box is not None
        if self._job:
            self._job.cancel()
        self._job = self.answer = self._question = self._box = self._way_to_buttons = None
        self._pinned = self._is_on_button = self._is_crossing = False
        return was_open

    def update(self, now: float, cell: Point | None, eager: bool) -> bool:
        """`cell` is under the pointer. Unless `eager`, only a clear answer is worth interrupting for."""
        was_stopped = self._job is not None and not self._job.is_pending and self.answer is None
        changed = was_stopped and self.dismiss()
        if cell != self._resting:
            self._resting, self._due = cell, now + (_EAGER if eager else _DWELL) if cell else math.inf
            self._is_crossing = False
            if not self._pinned and not (cell and self._box and self._box.grown(1).contains(*cell)):
                changed |= self._leave(now, cell, eager)
        if self._is_crossing and now >= self._due:
            changed = self.dismiss()
        if cell and now >= self._due and self._box is None:
            self._due, near = math.inf, Box(*cell, 1, 1).grown(max(1, 2 << self._view.camera.level >> 1))
            if near.area < 10_000 and self._session.world.read(near).any():
                self._start(Box(*cell, 1, 1), None, eager)
                changed = True
        if changed or self._is_news:
            self._is_news = False
            self._moving_until = now + _MOVING
        return changed or bool(
            self.answer and self._previews and now < self._moving_until and self._previews.update(now)
        )

    def draw_outline(self, frame: Frame) -> None:
        if self._box and (self.answer or self._eager):
            self._view.outline(frame, self._box, frame.theme.highlight, 4)

    def draw(self, frame: Frame, area: FRect, actions: Sequence[Action] = ()) -> None:
        """Those `actions` that can be done become buttons under the answer."""
        box, answer, camera = self._box, self.answer, self._view.camera
        if box is None or not (answer or self._eager) or not (seen := box.overlap(camera.visible())):
            return
        room = _WIDTH - _PICTURE - 34
        title, words, credit = card_texts(answer)
        height = sum(
            len(frame.wrap(t, room, s)) * s.line_height
            for t, s in ((title, HEADING), (words, SMALL), (credit, CAPTION))
            if t
        )
        actions = [action for action in actions if answer and action.run]
        below = _BUTTON + 8 if actions else 0
        size, inside = (_WIDTH, max(_PICTURE + 20, height + 28) + below), area.inflate(-16, -16)
        target = frame.to_points(camera.rect_of(seen)).inflate(8, 8).clip(area)
        if best_callout_rect(frame, size, [target], inside).colliderect(target):
            spare = sum(command_width(frame, action) + 6 for action in actions)
            strip = _draw_strip(frame, target, area, title, f"{words} {credit}", spare)
            self._draw_buttons(frame, actions, strip.inflate(-8, _BUTTON - strip.height), target)
            return
        card = place_callout(frame, size, [target], inside)
        frame.fill(card, frame.theme.panel, 14)
        frame.outline(card, frame.theme.border, 14)
        x = card.x + _PICTURE + 22
        y = frame.paragraph(title, (x, card.y + 12), room, HEADING)
        y = frame.paragraph(words, (x, y + 2), room, SMALL, frame.theme.accent)
        frame.paragraph(credit, (x, y + 2), room, CAPTION, frame.theme.muted)
        if answer and self._previews:
            self._previews.draw(
                frame, FRect(card.x + 10, card.y + 10, _PICTURE, _PICTURE), box, partial(preview_of, answer)
            )
        row = FRect(card.x + 10, card.bottom - 10 - _BUTTON, _WIDTH - 20, _BUTTON)
        self._draw_buttons(frame, actions, row, target)

    def _draw_buttons(self, frame: Frame, actions: Sequence[Action], row: FRect, target: FRect) -> None:
        places, camera = RowLayout(row, 6), self._view.camera
        for action in actions:
            command_button(frame, places.right(command_width(frame, action)), action, Look.ON_CARD)
            frame.controls[-1].on_hover = self._hover_button
        way = row.union(target).inflate(24, 24)
        xs, ys = zip(
            *map(camera.cell_at, (way.topleft, way.topright, way.bottomleft, way.bottomright)), strict=True
        )
        squares = Box.spanning((min(xs), min(ys)), (max(xs), max(ys))) if actions else None
        frame.defer(partial(setattr, self, "_way_to_buttons", squares))

    def _hover_button(self, position: ScreenPoint | None) -> None:
        self._is_on_button = position is not None
        self._is_crossing, self._due = position is None and not self._pinned, math.inf if position else 0

    def _leave(self, now: float, cell: Point | None, eager: bool) -> bool:
        """A card with buttons waits for a pointer that is on its way to them. True if it has gone."""
        if self._is_on_button:
            return False
        way = self._way_to_buttons
        if (
            cell
            and way
            and way.contains(*cell)
            and not (eager and self._session.world.read(Box(*cell, 1, 1)).any())
        ):
            self._is_crossing, self._due = True, now + _DWELL
            return False
        return self.dismiss()

    def _start(self, box: Box, selection: Box | CellSet | None, eager: bool) -> None:
        self.dismiss()
        self._box, self._eager = box, eager
        self._question = partial(identify_object, self._session.snapshot(), box.centre, selection)
        label, effort = ("Seeing what it is", USUAL_EFFORT) if selection else (None, QUICK_EFFORT)
        self._job = self._jobs.start(label, partial(self._question, effort=effort), self._take, wait=0.005)

    def _take(self, answer: Identification | None) -> None:
        from ..widgets.previews import PreviewPlayer

        if answer and (self._eager or answer.identity.name or answer.identity.kind in _PERIODIC):
            self.answer, self._box, self._previews = answer, answer.snapshot.cells.bounds, PreviewPlayer()
            self._is_news = True
        else:
            self.dismiss()

    def _world_changed(self, event: Event) -> None:
        if not isinstance(event, Stepped):
            self.dismiss()


def _draw_strip(frame: Frame, target: FRect, area: FRect, title: str, words: str, spare: float) -> FRect:
    """For an object that leaves the card no room: its words alone, beside it or else over a bar."""
    indent = frame.measure(title, HEADING) + 28
    room = min(area.width - 16, _WIDEST_STRIP) - indent - 14 - spare
    lines = frame.wrap(words, room, SMALL)
    width = indent + max(frame.measure(line, SMALL) for line in lines) + 14 + spare
    size = width, max(len(lines) * SMALL.line_height + 16, _BUTTON + 8 if spare else 0)
    if best_callout_rect(frame, size, [target], inside := area.inflate(-8, -8)).colliderect(target):
        strip = place_callout(frame, size, [target, area], frame.rect)
    else:
        strip = place_callout(frame, size, [target], inside)
    frame.fill(strip, frame.theme.panel, 10)
    frame.outline(strip, frame.theme.highlight, 10)
    frame.text(title, (strip.x + 14, strip.centery), HEADING)
    top = strip.centery - len(lines) * SMALL.line_height / 2
    frame.paragraph(words, (strip.x + indent, top), room, SMALL, frame.theme.accent)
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
    words = describe(identity, world.rule.neighbourhood.is_hexagonal)
    if world.grid != PLANE and not identity.apgcode:  # with a code, it does the same on the plane
        words = f"On this grid: {words}"
    further = next_effort(identity, Snapshot(cells, world.rule).unmarked().rule, effort)
    return Identification(Snapshot(cells, world.rule), world.grid, identity, words, further)


def card_texts(answer: Identification | None) -> tuple[str, str, str]:
    if answer is None:
        return "Looking…", "Running it to see what it does.", ""
    identity = answer.identity
    title = full_name(identity.name) or ("No name" if identity.kind in _PERIODIC else "On its own")
    return title, answer.words, f"Found by {identity.credit}" if identity.credit else ""


def preview_of(answer: Identification) -> "Preview | StillPreview":
    from ...render.pixels.previews import Preview, StillPreview, object_preview

    identity, cells, room = answer.identity, answer.snapshot.cells, answer.grid.box
    if answer.grid.is_strip and not identity.apgcode:
        return StillPreview(cells, answer.snapshot.rule)
    if room and cells.bounds and not identity.apgcode:  # a film of the plane would show something else
        side = max(cells.bounds.width, cells.bounds.height) + 4
        if room.area > _FILMED_AREA or side > _FILMED_SIDE:
            return StillPreview(cells, answer.snapshot.rule)
        if answer.grid.edge is Edge.WRAPS:
            cells = cells.centred_on()
        start = Snapshot(wrap_onto_grid(answer.grid, cells), answer.snapshot.rule, answer.grid)
        frame = Box.centred(side, side).moved(*(cells.bounds or room).centre)
        return Preview(start, frame, None if identity.kind in _PERIODIC else _FILM)
    return object_preview(
        answer.snapshot, identity.period if identity.kind in _PERIODIC else None, identity.kind == "spaceship"
    )
