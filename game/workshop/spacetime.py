"""The History picture: a spacetime diagram, with each moment of the pattern as a row below the last."""

from dataclasses import replace
from functools import partial

import numpy as np
from pygame import FRect

from ..base.counts import pluralise
from ..base.grid import PLANE
from ..render.canvas import CENTRE, RIGHT
from ..render.layout import RowLayout
from ..render.pixels.palette import NEWBORN, OLDEST, SHADE_OF_STATE, palette_for
from ..render.surfaces import squares_surface
from ..render.theme import CAPTION, CONTROL_HEIGHT, SMALL
from ..ui.dialogs.dialog import Dialog
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button
from ..ui.widgets.frame import Frame
from ..world.analysis.spacetime import SPACETIME_ROWS, Spacetime, spacetime
from ..world.rules.abilities import runs_on_plane
from ..world.rules.life import HIGHLIFE

_STRIDES = (1, 4, 12, 30, 120)
_ROWS_A_SECOND = 24


class SpacetimeDialog(Dialog):
    title = "History picture"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        session = self.board.session
        drawing = session.history.drawing
        start = drawing.run.snapshots[0] if drawing else session.snapshot()
        self._start = replace(start, grid=PLANE) if runs_on_plane(start.rule) else start
        self._stride, self._rows_shown, self._started_at = 0, 0, 0.0
        self._result: Spacetime | None = None
        self._set_stride(12 if start.rule == HIGHLIFE else 4)

    def update(self, now: float) -> bool:
        if self._result is None or self._rows_shown >= SPACETIME_ROWS:
            return False
        self._started_at = self._started_at or now
        self._rows_shown = 1 + int((now - self._started_at) * _ROWS_A_SECOND)
        return True

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        muted, strides = frame.theme.muted, RowLayout(header.right(len(_STRIDES) * 50), 4)
        frame.text("Steps between rows", header.rest.midright, SMALL, muted, RIGHT)
        for stride in _STRIDES:
            look = Look.PRIMARY if stride == self._stride else Look.PLAIN
            choose, tip = partial(self._set_stride, stride), f"A row every {pluralise(stride, 'step')}"
            button(frame, strides.left(46), f"stride {stride}", choose, tip=tip, label=str(stride), look=look)
        plot = FRect(body.x, body.y, body.width - 8, body.height - CONTROL_HEIGHT - 4)
        frame.fill(plot, frame.theme.palette.background, 12)
        if self._result is None:
            frame.text("Running it…", plot.center, SMALL, muted, CENTRE)
            return
        palette, rows = palette_for(self._start.rule, frame.theme.palette.without_grid), self._result.rows
        ages = np.linspace(OLDEST, NEWBORN, SPACETIME_ROWS).astype(np.uint8)[:, None]
        shades = SHADE_OF_STATE.take(rows) if palette.states else rows * ages
        shades[SPACETIME_ROWS if frame.theme.reduced_motion else self._rows_shown :] = 0
        cell_points = min((plot.width - 70) / shades.shape[1], (plot.height - 16) / SPACETIME_ROWS)
        size = int(frame.scale * cell_points)
        frame.image(squares_surface(shades, max(1, size), palette), (plot.centerx + 24, plot.centery))
        for row in range(0, SPACETIME_ROWS, 16):
            y = plot.centery + (row + 0.5 - SPACETIME_ROWS / 2) * size / frame.scale
            frame.text(f"+{row * self._stride:,}", (plot.x + 10, y), CAPTION, muted)
        where = "on the endless plane" if self._start.grid == PLANE else "on its grid"
        text = f"What you drew, run {where}. Each row is one moment, laid out {self._result.direction}."
        corner = plot.x + 6, plot.bottom + 8
        frame.paragraph(f"{text} Time runs down.", corner, plot.width - 12, SMALL, muted)

    def _set_stride(self, stride: int) -> None:
        self.cancel_job()
        self._stride, self._rows_shown, self._started_at = stride, 0, 0.0
        self._result = None
        work = partial(spacetime, self._start, stride)
        self.job = self.shell.jobs.start("Running it", work, self._show_result)

    def _show_result(self, result: Spacetime) -> None:
        self._result = result
