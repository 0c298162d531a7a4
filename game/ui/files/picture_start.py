"""The dialog that turns a picture into a starting pattern."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from pygame import FRect

from ...base.counts import pluralise
from ...render.canvas import RIGHT
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.tracing import MAX_TRACED_SIDE, PictureTracer, read_picture
from ...render.theme import CONTROL_HEIGHT, LABEL, RADIUS, SMALL
from ...session.grid_choice import grid_for
from ...session.storage.document import Document
from ...world.cells.cell_set import CellSet
from ...world.patterns.pattern import Pattern
from ...world.rules.life import LIFE
from ..dialogs.dialog import Dialog, KeyActions
from ..shell import Shell
from ..widgets.buttons import Look, button
from ..widgets.frame import Frame
from ..widgets.slider import slider

_SIDE_PANEL_WIDTH = 240


def open_picture(shell: Shell, path: Path) -> None:
    tracing = shell.jobs.wait_for(f"Opening {path.name}", partial(read_picture, path))
    shell.dialogs.open(PictureDialog(shell, path, tracing))


class PictureDialog(Dialog):
    title = "Start from a picture"
    max_size = (860.0, 540.0)
    first_focus = "start"

    def __init__(self, shell: Shell, path: Path, tracing: PictureTracer) -> None:
        super().__init__(shell)
        self._path, self._tracing, self.options = path, tracing, tracing.suggested
        self._cells = tracing.trace(self.options)
        self._preview: tuple[object, pygame.Surface] | None = None

    def key_actions(self) -> KeyActions:
        return {"Enter": self._start}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self.draw_subtitle(frame, header, self._path.name)
        columns = RowLayout(FRect(body.x + 8, body.y, body.width - 18, body.height - 6), 20)
        self._draw_controls(frame, columns.right(_SIDE_PANEL_WIDTH))
        frame.fill(columns.rest, frame.theme.raised, RADIUS)
        frame.image(self._picture(frame, columns.rest.inflate(-16, -16)), columns.rest.center)

    def _draw_controls(self, frame: Frame, side: FRect) -> None:
        options, (height, width), muted = self.options, self._cells.shape, frame.theme.muted
        size, threshold = f"{width:,} × {height:,} squares", f"{options.threshold / 255:.0%}"
        sliders = (
            ("size", "Size", size, MAX_TRACED_SIDE, "How many squares across", 2),
            ("threshold", "Threshold", threshold, 255, "Where dark ends and light begins", 1),
        )
        for row, (name, label, reading, maximum, tip, exponent) in enumerate(sliders):
            y = side.y + 62 * row
            frame.text(label, (side.x, y + 10), LABEL)
            frame.text(reading, (side.right, y + 10), SMALL, muted, RIGHT)
            track, change = FRect(side.x, y + 22, side.width, 30), partial(self._change, name)
            current = getattr(options, name)
            slider(frame, track, name, current, (1, maximum), change, tip=tip, exponent=exponent)
        exact_size = self._tracing.exact_size
        is_exact = options.size == exact_size
        is_inverted = options.light_is_alive != self._tracing.suggested.light_is_alive
        choices = (
            ("Solid", "Each square is light or dark", not options.dithers, "dithers", False),
            ("Dither", "Shades become scattered squares", options.dithers, "dithers", True),
            ("Invert", "Swap live and empty", is_inverted, "light_is_alive", not options.light_is_alive),
            ("One to one", "A square for each of the picture’s own", is_exact, "size", exact_size),
        )
        rects = tile_rects(side.move_to(y=side.y + 130), 2, CONTROL_HEIGHT, 8)
        for rect, (label, tip, is_chosen, name, value) in zip(rects, choices, strict=False):
            click = None if value is None else partial(self._change, name, value)
            look = Look.CHOSEN if is_chosen else Look.PLAIN
            button(frame, rect, label.lower(), click, tip=tip, label=label, look=look)
        alive = np.count_nonzero(self._cells)
        summary = f"{pluralise(int(alive), 'live square')}." if alive else "No live squares. Try Invert."
        rect = FRect(side.x, side.bottom - CONTROL_HEIGHT, side.width, CONTROL_HEIGHT)
        frame.text(summary, (side.x, rect.y - 18), SMALL, muted)
        tip, start = "Put these squares on the board (Enter)", self._start if alive else None
        button(frame, rect, "start", start, tip=tip, label="Start from it", look=Look.PRIMARY)

    def _picture(self, frame: Frame, room: FRect) -> pygame.Surface:
        area, (height, width), theme = frame.to_pixels(room), self._cells.shape, frame.theme
        if self._preview is None or self._preview[0] != (self.options, area, theme):
            colours = np.array([theme.palette.background, theme.accent], np.uint8)
            whole = pygame.image.frombytes(colours[self._cells].tobytes(), (width, height), "RGB")
            zoom = min(area.width / width, area.height / height)
            zoom = int(zoom) or zoom
            size = max(1, round(width * zoom)), max(1, round(height * zoom))
            picture = (pygame.transform.scale if zoom >= 1 else pygame.transform.smoothscale)(whole, size)
            self._preview = (self.options, area, theme), picture
        return self._preview[1]

    def _change(self, name: str, value: Any) -> None:
        if (options := self.options._replace(**{name: value})) != self.options:
            self.options, self._cells = options, self._tracing.trace(options)

    def _start(self) -> None:
        """Start the pattern under the player's rule, or under Life if that rule is one-dimensional."""
        if not self._cells.any():
            return
        shell, rule = self.shell, self.shell.own_board.session.world.rule
        cells = CellSet.from_bitmap(self._cells)
        pattern = Pattern(cells, LIFE if rule.is_one_dimensional else rule, box_to_centre=cells.bounds)
        shell.dialogs.close_all()
        shell.show_own_board()
        grid = grid_for(pattern, shell.own_board.session.world.grid)
        shell.start_world(pattern.snapshot(grid=grid), Document(name=self._path.stem))
        shell.board.session.history.now.run.is_unsaved = True
        shell.board.notices.say("Press Play to see what becomes of the picture.")
