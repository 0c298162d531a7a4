"""The selection (a `Region` of the world) and the held clip (cells that wait to be put down)."""

import math
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box, Point
from ...render.board import CellOverlay
from ...render.camera import Camera
from ...render.canvas import ScreenPoint
from ...session import clip as clips
from ...session.clip import Clip, Region
from ...session.events import Edited, Event, Jumped, Replaced
from ...session.history import Run
from ...session.session import Session
from ...world.patterns.placing import PasteMode, wrapped_boxes
from ..widgets.keys import ARROWS
from ..widgets.notices import Notice, Notices
from .ghost import Ghost

_HOLDING_NOTICE = Notice("Click, or press Enter, to put it down.", "ads_click", is_sticky=True)
_FOLLOW_DISTANCE = 12  # The held clip follows the pointer only once that has moved this many points.
_MAX_REMEMBERED_BYTES = 1_000_000  # For a larger selection, Undo brings back only its rectangle.


class Selection:
    def __init__(self, session: Session, camera: Camera, notices: Notices) -> None:
        self._session, self._camera, self._notices = session, camera, notices
        self.region: Region | None = None
        self.clip: Clip | None = None
        self.suggestion: Clip | None = None  # The finder's choice is drawn in place of the held clip.
        self.mode = PasteMode.OR
        self._first_position: ScreenPoint | None = None
        self._held_position: ScreenPoint | None = None  # It is None until the clip follows the pointer.
        self._is_pinned = False
        self._ghost, self._notice = Ghost(session), _HOLDING_NOTICE
        self._remark: Notice | None = None
        # This has the generation and the selection before and after each edit, for Undo and Redo.
        self._history: WeakKeyDictionary[Run, tuple[int, Region]] = WeakKeyDictionary()
        session.watchers.append(self._on_event)

    @property
    def box(self) -> Box | None:
        """Return the part of the selection's rectangle that is on the grid."""
        return self._session.world.grid.clip(self.region.frame) if self.region else None

    @property
    def outlines(self) -> list[Box]:
        """Return the boxes around the held clip or the selection, on each side of a joined edge."""
        grid = self._session.world.grid
        if clip := self.suggestion or self.clip:
            wrapped = (box for box in wrapped_boxes(grid, clip.box) if not clip.box.covers(box))
            return [clip.box, *wrapped]
        return wrapped_boxes(grid, self.region.frame) if self.region else []

    def layers(self) -> list[CellOverlay]:
        clip = self.suggestion or self.clip
        return self._ghost.layers(clip) if clip else []

    def select(self, box: Box | None) -> None:
        box = box and self._session.world.grid.clip(box)
        self.region = Region(box) if box else None

    def select_object(self, cell: Point) -> None:
        """Select the object at a cell. If there is none, the selection stays as it is."""
        session, level = self._session, self._camera.level
        find = partial(Region.of_object, session.snapshot(), cell, 2 << level if level else 0)
        if region := session.jobs.wait_for("Finding the object", find):
            session.pause()  # Otherwise its cells would change at once.
            self.region = region
        elif session.state_at(cell) and not self.region:
            self._notices.say("No one object stands out here. Drag a rectangle round what you want.")

    def shrink(self) -> None:
        """Trim the empty margins off the held clip, or else off the selection."""
        if self.clip:
            self.clip = self.clip.reframed(self.clip.cells, self.clip.cells.bounds or self.clip.frame)
        elif region := self.region:
            world = self._session.snapshot()
            bounds = self._session.jobs.wait_for("Measuring it", lambda: region.selected_cells(world).bounds)
            if bounds is None:
                raise LifeglowError("The selection is empty, so there is nothing to fit it to.")
            self.region = region._replace(frame=bounds)

    def choose_mode(self, mode: PasteMode) -> None:
        self.mode = mode
        if self.clip:
            self.clip = self.clip._replace(mode=mode)
            self._show_holding_notice(self.clip)
        else:
            self._notices.say(f"Pasting as {mode.label}. {mode.value}.")

    def hold(self, clip: Clip, at: ScreenPoint | None = None) -> None:
        """Hold a clip where it lies, or at the pointer's position if `at` is given."""
        self.clip, self.region = clip._replace(mode=self.mode), None
        self._first_position, self._held_position, self._is_pinned = None, at, False
        self._remark = None
        self._show_holding_notice(self.clip)

    def add_remark(self, notice: Notice) -> None:
        """Add to the notice about the held clip. An offer or an error still shows after it is put down."""
        if self.clip:
            self._remark = notice
            self._notices.show(self._notice)
            self._show_holding_notice(self.clip)

    def lift(self) -> None:
        """Pick the selection up, so that it becomes the held clip."""
        self._session.pause()
        if region := self._region_to_edit():
            self.hold(Clip.lifted(self._session, region))

    def put_down(self) -> None:
        clip, remark = self.clip, self._shown_remark
        self.release_clip()
        if remark and (remark.offer or remark.is_error):
            self._notices.show(remark)
        if clip and clip.origin:
            self.place(clip)
        elif clip:
            clips.put_clip(self._session, clip)

    def place(self, clip: Clip) -> None:
        """Put a clip into the world, and select it there."""
        self._edit(partial(clips.put_clip, self._session, clip))

    def release_clip(self) -> None:
        """Stop holding the clip without putting it down. If it was lifted, its origin is selected again."""
        if self.clip:
            self.region = self.clip.origin
        self.clip = None
        self._notices.dismiss(self._notice)

    def delete(self) -> None:
        if region := self._region_to_edit():
            self._remember()
            clips.delete_region(self._session, region)

    def transform(self, change: Callable[[Clip], Clip]) -> None:
        """Turn or flip the held clip, or else the selection where it lies."""
        if self.clip:
            self.clip = self._transformed(change, self.clip)
        elif region := self._region_to_edit():
            self.place(self._transformed(change, Clip.lifted(self._session, region)))

    def step(self, backwards: bool = False) -> None:
        """Step the held clip, or else the selection, by one generation."""
        from ...session.part_steps import step_clip, step_inside_region

        session = self._session
        if self.clip:
            work = partial(step_clip, self.clip, session.world.rule, backwards)
            self.clip = session.jobs.wait_for("Stepping it", work)
            self.pin()
            self._show_holding_notice(self.clip)
        elif region := self._region_to_edit():
            session.pause()
            edit = partial(step_inside_region, region, backwards=backwards)
            self._edit(partial(clips.edit_region, session, "stepping the selection", edit))

    def step_outside(self) -> None:
        from ...session.part_steps import step_outside_region

        if region := self._region_to_edit():
            self._session.pause()
            edit = partial(step_outside_region, region)
            self._edit(partial(clips.edit_region, self._session, "stepping the outside", edit))

    def pin(self) -> None:
        """Keep the held clip where it is until the pointer moves."""
        self._first_position, self._held_position, self._is_pinned = None, None, True

    def follow(self, position: ScreenPoint) -> None:
        if self.clip:
            self._first_position = self._first_position or position
            if self._held_position or math.dist(position, self._first_position) > _FOLLOW_DISTANCE:
                self._is_pinned = False
                self.aim_at(position)

    def aim_at(self, position: ScreenPoint) -> None:
        """Bring the held clip to the pointer, unless the keys have placed it."""
        if not self._is_pinned:
            self._held_position = position
            self.stay_at_pointer()

    def stay_at_pointer(self) -> None:
        """Keep the held clip under the pointer after the view has moved."""
        if self._held_position:
            self.carry_to(self._camera.cell_at(self._held_position))

    def carry_to(self, centre: Point) -> None:
        if self.clip and self.clip.centre != centre:
            self.clip = self.clip.at(centre)

    def on_key(self, chord: str) -> bool:
        if self.clip and chord in ARROWS:
            (x, y), (dx, dy), stride = self.clip.centre, ARROWS[chord], 1 << self._camera.level
            self.carry_to((x + dx * stride, y + dy * stride))
            self.pin()
        elif self.clip and chord in ("Enter", "Esc"):
            (self.put_down if chord == "Enter" else self.release_clip)()
        elif self.region and chord == "Enter":
            self.lift()
        elif self.region and chord == "Esc":
            self.region = None
        else:
            return False
        return True

    @property
    def _shown_remark(self) -> Notice | None:
        return self._remark if self._notices.current is self._notice else None

    def _show_holding_notice(self, clip: Clip) -> None:
        self._remark = remark = self._shown_remark
        sentences = [remark.text] if remark else []
        sentences += [f"Pasting as {clip.mode.label}."] * (clip.mode is not PasteMode.OR)
        if clip.age:
            sentences.append(f"{pluralise(abs(clip.age), 'generation')} {'on' if clip.age > 0 else 'back'}.")
        text = " ".join([*sentences, _HOLDING_NOTICE.text])
        self._notice = (remark or _HOLDING_NOTICE)._replace(text=text, is_sticky=True)
        self._notices.show(self._notice)

    def _transformed(self, change: Callable[[Clip], Clip], clip: Clip) -> Clip:
        clip = clip._replace(is_hexagonal=self._camera.is_hexagonal)
        return self._session.jobs.wait_for("Turning it", lambda: change(clip))

    def _region_to_edit(self) -> Region | None:
        """Return the selection as an edit will find it. A mode may rewind the world before an edit."""
        if self.region:
            self._session.before_edit()
        return self.region

    def _edit(self, edit: Callable[[], Region]) -> None:
        self._remember()
        region = edit()
        if region.cells is None or not self._session.world.grid.clip(region.frame):
            self.select(region.frame)
        else:
            self.region = region
        self._remember()

    def _remember(self) -> None:
        if region := self.region:
            is_small = region.cells is None or region.cells.nbytes <= _MAX_REMEMBERED_BYTES
            now = self._session.history.now
            self._history[now.run] = now.generation, region if is_small else Region(region.frame)

    def _on_event(self, event: Event) -> None:
        if self.clip and self.clip.origin:
            self.release_clip()  # The cells that it was lifted from have changed.
        if self.clip and self._shown_remark and isinstance(event, Edited | Replaced):
            self._remark = None  # It was about the old grid and rule.
            self._show_holding_notice(self.clip)
        self.select(None if isinstance(event, Replaced) else self.box)
        if self.region and (isinstance(event, Jumped) or (isinstance(event, Edited) and event.is_replay)):
            now = self._session.history.now
            generation, region = self._history.get(now.run, (None, self.region))
            if generation == now.generation == self._session.world.generation:
                self.region = region
