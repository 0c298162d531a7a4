"""The page on which the player changes a seed's cells, with a few tries, and watches what each does."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.geometry import Box, Point
from ...render.canvas import ScreenPoint
from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, HEADING
from ...sound import Cue
from ...ui.widgets.buttons import Look
from ...ui.widgets.frame import Control, Frame, Press
from ...ui.widgets.keys import ARROWS
from ...world.analysis.collisions.wording import capitalised
from ...world.analysis.objects.orbits import Shape
from ...world.cells.cell_set import CellSet
from ..arena import Arena
from ..controls import Button, Cursor, draw_button_row
from ..sides import Side
from .cards import Card, bred_seed, editing_tries, is_sowable, suggested_changes
from .messages import describe_burn
from .pages import Host, Page, SeedFilm, draw_heading, draw_yield
from .run import Run
from .seeds import MAX_SEED_HEIGHT, MAX_SEED_WIDTH

_GRID = Box.centred(MAX_SEED_WIDTH, MAX_SEED_HEIGHT)


class EditorPage(Page):
    first_focus = "seed grid"

    def __init__(
        self, host: Host, run: Run, on_take: Callable[[Card], None], on_back: Callable[[], None]
    ) -> None:
        super().__init__(host)
        self._run, self._on_take, self._on_back = run, on_take, on_back
        self.tries_left, self._index = editing_tries(run), 0
        self._versions = [[seed.cells] for seed in run.seeds]  # Each seed has its edits, the latest last.
        self._arena = Arena(*_GRID.size)
        self._cursor = Cursor(self._arena.box)
        self._suggestions: list[Point] = []

    @property
    def cells(self) -> Shape:
        return self._versions[self._index][-1]

    def describe_tries(self) -> str:
        return {0: "no tries left", 1: "1 try left"}.get(self.tries_left, f"{self.tries_left} tries left")

    def on_shown(self) -> None:
        self._refresh()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._arena.update(seconds)
        self.uses_arrow_keys = not self.host.shell.dialogs.focus.by_keyboard
        if not self.host.shell.settings().reduced_motion:
            self._film.update(seconds)

    def on_key(self, chord: str) -> bool:
        actions: dict[str, Callable[[], None]] = {
            "Esc": self._on_back,
            "Ctrl+Z": self._undo,
            "X": self._undo,
            "Q": partial(self._choose, self._index - 1),
            "E": partial(self._choose, self._index + 1),
        }
        if chord in ARROWS and self.uses_arrow_keys:  # The first arrow after the mouse starts on the grid.
            focus = self.host.shell.dialogs.focus
            focus.focused, focus.by_keyboard, self.uses_arrow_keys = self.first_focus, True, False
            return self._cursor.move_by_key(chord, self._arena.box.centre)
        if chord in actions:
            actions[chord]()
        return chord in actions

    def draw(self, frame: Frame, area: FRect) -> None:
        theme, parent = frame.theme, self._run.seeds[self._index]
        body = draw_heading(
            frame,
            area,
            "Edit a seed",
            f"{capitalised(self.describe_tries())}. Each square that you change is one try.",
        )
        tabs = [
            Button(
                seed.name,
                partial(self._choose, index),
                name=f"edit {index + 1}",
                look=Look.CHOSEN if index == self._index else Look.PLAIN,
            )
            for index, seed in enumerate(self._run.seeds)
        ]
        draw_button_row(
            frame, body.move_to(h=CONTROL_HEIGHT), [tab._replace(label=_short(tab.label)) for tab in tabs]
        )
        panels = RowLayout(
            FRect(body.x, body.y + CONTROL_HEIGHT + 10, body.width, body.height - 2 * CONTROL_HEIGHT - 22), 14
        )
        self._draw_grid(frame, panels.left(body.width * 0.45))
        frame.fill(result := panels.rest, theme.panel, 16)
        self._film.draw(frame, FRect(result.x + 10, result.y + 10, result.width - 20, result.height - 114))
        text = FRect(result.x + 16, result.bottom - 72, result.width - 32, 60)
        frame.text(describe_burn(self._film.growth, self._run.plan.speed), (text.x, text.y - 14), HEADING)
        is_changed = self.cells != parent.cells
        draw_yield(frame, text, self._film.growth, self._run.rule, parent if is_changed else None)
        buttons = [
            Button("Back to the cards", self._on_back, "arrow_back", "The cards are still there (Esc)"),
            Button(
                "Undo",
                self._undo,
                "undo",
                "Undoing is free, but gives no try back (X)",
                is_enabled=len(self._versions[self._index]) > 1,
            ),
            Button(
                "Take this seed",
                self._take,
                "check",
                "It replaces the seed that you edited",
                look=Look.PRIMARY,
                is_enabled=self._can_take,
            ),
        ]
        draw_button_row(frame, body.move_to(h=CONTROL_HEIGHT, bottom=body.bottom), buttons)

    @property
    def _can_take(self) -> bool:
        parent = self._run.seeds[self._index]
        return self.cells != parent.cells and is_sowable(bred_seed(parent, self.cells), self._run.rule)

    def _draw_grid(self, frame: Frame, panel: FRect) -> None:
        arena = self._arena
        frame.fill(panel, frame.theme.panel, 16)
        arena.lay_out(frame, panel.inflate(-24, -24))

        def on_hover(point: ScreenPoint | None) -> None:
            self._cursor.hover(arena, point)

        def on_press(press: Press) -> None:
            self._cursor.press(arena, press)
            self._toggle()

        frame.add(
            Control("seed grid", arena.rect, on_press=on_press, on_hover=on_hover, on_key=self._on_grid_key)
        )
        arena.draw_grid(frame)
        arena.draw_cells(frame)
        for x, y in self.cells ^ self._run.seeds[self._index].cells:
            frame.outline(arena.cell_rect((x - _GRID.x, y - _GRID.y)).inflate(-2, -2), frame.theme.text, 7, 2)
        for x, y in self._suggestions:
            centre = arena.cell_rect((x - _GRID.x, y - _GRID.y)).center
            frame.text_with_halo("?", centre, HEADING, frame.theme.highlight)
        if self._cursor.cell:
            frame.outline(arena.cell_rect(self._cursor.cell), frame.theme.highlight, 8, 2)
        frame.draw_focus_ring("seed grid", arena.rect)

    def _on_grid_key(self, chord: str) -> bool:
        """An arrow at the grid's top or bottom edge moves the focus on, so that a gamepad can leave it."""
        cell = self._cursor.cell
        if chord in ("Enter", "Space") and cell:
            self._toggle()
            return True
        if chord not in ARROWS or (cell and not 0 <= cell[1] + ARROWS[chord][1] < _GRID.height):
            return False
        return self._cursor.move_by_key(chord, self._arena.box.centre)

    def _toggle(self) -> None:
        if (cell := self._cursor.cell) is None or not self.accepts_input:
            return
        changed: Point = cell[0] + _GRID.x, cell[1] + _GRID.y
        if not self.tries_left or self.cells == {changed}:
            self.host.play_sound(Cue.REFUSE)
            return
        self.tries_left -= 1
        self._versions[self._index].append(self.cells ^ {changed})
        self.host.play_sound(Cue.PLACE, 3)
        self._refresh()

    def _undo(self) -> None:
        if len(self._versions[self._index]) > 1:
            self._versions[self._index].pop()
            self._refresh()

    def _choose(self, index: int) -> None:
        self._index = index % len(self._versions)
        self._refresh()

    def _take(self) -> None:
        self._on_take(Card(seed=bred_seed(self._run.seeds[self._index], self.cells), replaces=self._index))

    def _refresh(self) -> None:
        self._film = SeedFilm(self.cells, self._run.rule)
        self._arena.show(CellSet.from_points(self.cells).read(_GRID) * Side.FRIEND.value)
        self._suggestions = []
        is_dud = self.cells != self._run.seeds[self._index].cells and not self._can_take
        self.host.hint_line = "A seed must burn a while and leave a crop." if is_dud else ""
        if self.tries_left:
            work = partial(suggested_changes, self.cells, _GRID, self._run.rule)
            self.host.shell.jobs.start(
                None, lambda _: work(), partial(self._suggest, self.cells), subject=self, wait=0
            )

    def _suggest(self, cells: Shape, suggestions: list[Point]) -> None:
        if cells != self.cells or self.host.page is not self:
            return
        self._suggestions = suggestions
        advice = "At least one of the squares marked ? makes it richer."
        self.host.hint_line = (
            advice if suggestions else "No single square makes this richer. Try another seed."
        )


def _short(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:15]}…"
