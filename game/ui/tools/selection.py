"""The selection, and what the pointer carries."""

import math
from collections.abc import Callable

from ...base.geometry import Box, Point
from ...base.grid import Edge
from ...cells.cell_set import NO_CELLS, CellSet
from ...patterns.converting import converted
from ...patterns.placing import folded_onto
from ...picture.palette import DEAD, HELD
from ...rules.rule import Rule
from ...session import clip as clips
from ...session.clip import Clip
from ...session.events import Event, Replaced
from ...session.session import Session
from ..render.board import Layer
from ..render.camera import Camera
from ..widgets.canvas import Spot
from ..widgets.keys import ARROWS
from ..widgets.notices import Notice, Notices

_HOLDING = Notice("Click, or press Enter, to put it down.", "ads_click", stays=True)
_MOST_FOLDED = 100_000  # squares; more would hold up every frame
_TREMOR = 12  # points that the pointer may drift before what is held follows it


class Selection:
    def __init__(self, session: Session, camera: Camera, notices: Notices) -> None:
        self._session, self._camera, self._notices = session, camera, notices
        self.box: Box | None = None
        self.clip: Clip | None = None
        self._resting_at: Spot | None = None
        self._held_at: Spot | None = None  # once it follows the pointer
        self._is_nudged = False
        self._landing: tuple[CellSet, Rule, CellSet] | None = None
        session.watchers.append(self._world_changed)

    def layers(self) -> list[Layer]:
        clip, grid = self.clip, self._session.world.grid
        if clip is None:
            return []
        rule = self._session.world.rule
        cells, shade = self._as_it_would_land(clip, rule), HELD if len(rule.states) == 2 else None
        layers = [Layer(self._session.snapshot().cells.inside(clip.source), DEAD)] if clip.source else []
        if not grid.is_usual and grid.is_joined:
            return [
                *layers,
                Layer(cells, shade, clip.offset),
                Layer(self._overhang(clip._replace(cells=cells)), shade),
            ]
        laps = (-1, 0, 1) if grid.edge is Edge.WRAPS else (0,)
        for dx, dy in ((across * grid.width, down * grid.height) for across in laps for down in laps):
            if clip.box.moved(dx, dy).overlap(grid.box or clip.box):
                layers.append(Layer(cells, shade, (clip.offset[0] + dx, clip.offset[1] + dy)))
        return layers

    def _overhang(self, clip: Clip) -> CellSet:
        """What hangs over the edges, where it will come in. That is turned, so no mere offset can show it."""
        grid = self._session.world.grid
        room = grid.room_for(clip.box).moved(-clip.offset[0], -clip.offset[1])
        over = clip.cells.without(room) if clip.cells.population <= _MOST_FOLDED else NO_CELLS
        return folded_onto(grid, over.moved(*clip.offset))

    def select(self, box: Box | None) -> None:
        self.box = box and self._session.world.grid.part_of(box)

    def hold(self, clip: Clip, at: Spot | None = None) -> None:
        """Where it lies, or `at` the pointer."""
        self.clip, self.box = clip, None
        self._resting_at, self._held_at, self._is_nudged = None, at, False
        self._notices.show(_HOLDING)

    def lift(self) -> None:
        if self.box:
            self._session.pause()
            self.hold(Clip.lifted(self._session, self.box))

    def put_down(self) -> None:
        clip = self.clip
        self.let_go()
        if clip and clip.source:
            self._move(clip)
        elif clip:
            clips.put(self._session, clip)

    def let_go(self) -> None:
        if self.clip:
            self.select(self.clip.source)
        self.clip = None
        self._notices.dismiss(_HOLDING)

    def transform(self, change: Callable[[Clip], Clip]) -> None:
        """Turn or flip what is held, or else the selection where it lies."""
        if self.clip:
            self.clip = self._turned(change, self.clip)
        elif self.box:
            self._move(self._turned(change, Clip.lifted(self._session, self.box)))

    def follow(self, spot: Spot) -> None:
        if self.clip:
            self._resting_at = self._resting_at or spot
            if self._held_at or math.dist(spot, self._resting_at) > _TREMOR:
                self._is_nudged = False
                self.aim_at(spot)

    def aim_at(self, spot: Spot) -> None:
        """Bring what is held to the pointer, unless the keys have placed it."""
        if not self._is_nudged:
            self._held_at = spot
            self.stay_at_pointer()

    def stay_at_pointer(self) -> None:
        """The view may have moved under it."""
        if self._held_at:
            self.carry_to(self._camera.cell_at(self._held_at))

    def carry_to(self, centre: Point) -> None:
        self.clip = self.clip and self.clip.at(centre)

    def key(self, chord: str) -> bool:
        if self.clip and chord in ARROWS:
            (x, y), (dx, dy), stride = self.clip.centre, ARROWS[chord], 1 << self._camera.level
            self.carry_to((x + dx * stride, y + dy * stride))
            self._resting_at, self._held_at, self._is_nudged = None, None, True
        elif self.clip and chord in ("Enter", "Esc"):
            (self.put_down if chord == "Enter" else self.let_go)()
        elif self.box and chord == "Enter":
            self.lift()
        elif self.box and chord == "Esc":
            self.box = None
        else:
            return False
        return True

    def _as_it_would_land(self, clip: Clip, rule: Rule) -> CellSet:
        if not (self._landing and self._landing[0] is clip.cells and self._landing[1] == rule):
            self._landing = clip.cells, rule, converted(clip.cells, clip.rule, rule)
        return self._landing[2]

    def _turned(self, change: Callable[[Clip], Clip], clip: Clip) -> Clip:
        clip = clip._replace(is_hexagonal=self._camera.is_hexagonal)
        return self._session.jobs.wait_for("Turning it", lambda: change(clip))

    def _move(self, clip: Clip) -> None:
        """Put down a clip that came from the world. The selection goes with it."""
        clips.put(self._session, clip)
        self.select(clip.box)

    def _world_changed(self, event: Event) -> None:
        if self.clip and self.clip.source:
            self.let_go()  # the cells that it was lifted from are no longer the same
        self.select(None if isinstance(event, Replaced) else self.box)
