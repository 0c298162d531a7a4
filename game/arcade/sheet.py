"""A sheet is the panel that covers a paused game, or stands beside one that has ended."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import pygame
from pygame import FRect

from ..render.canvas import CENTRE
from ..render.pixels.palette import Colour
from ..render.theme import BODY, BOLD_FONT, CONTROL_HEIGHT, GAP, TITLE, TextStyle
from ..sound import Cue
from ..ui.speaker import Speaker
from ..ui.widgets.buttons import Look, button_width
from ..ui.widgets.frame import Control, Frame
from .controls import Button, draw_button_row

_TITLE_STYLE, _SCORE_STYLE, _STAR_STYLE = (TextStyle(BOLD_FONT, size) for size in (30, 46, 34))
_TITLE_HEIGHT, _SCORE_HEIGHT, _STARS_HEIGHT, _MAIN_BUTTON_HEIGHT = 62, 54, 44, 48
_MARGIN, _SECTION_GAP, _BOTTOM_MARGIN = 24, 12, 20
SIDE_PANEL_WIDTH = 300
_SIDE_PANEL_MARGIN = 12
_COUNT_UP_SECONDS = 1.0
_SECONDS_PER_STAR = 0.35


@dataclass
class Sheet:
    """From the top it shows a title, a score, stars, a description, a body of the game's own, and buttons."""

    title: str
    description: str
    buttons: Sequence[Button]  # The first is the main one, which Enter and Space press.
    on_escape: Callable[[], None]
    score: int | None = None  # It counts up from 0.
    stars: int | None = None  # They are out of three, and appear one by one.
    draw_body: Callable[[Frame, FRect], None] | None = None
    body_height: float = 0
    width: float = 480
    input_delay_seconds: float = 0  # A delay stops a game's last hurried click from dismissing its result.
    is_beside: bool = False  # It stands at the right, and leaves the board lit.
    age_seconds: float = 0

    @property
    def accepts_input(self) -> bool:
        return self.age_seconds >= self.input_delay_seconds

    def update(self, seconds: float, speaker: Speaker) -> bool:
        """Count the score up and bring in the stars. Return True while that may still be going on."""
        score_before, stars_before = self._score_shown, self._stars_shown
        self.age_seconds += seconds
        if self._score_shown != score_before:
            speaker.play(Cue.TICK, round(8 * min(1, self.age_seconds / _COUNT_UP_SECONDS)))
        if self._stars_shown > stars_before:
            speaker.play(Cue.STAR, stars_before)
        return self.age_seconds < _COUNT_UP_SECONDS + 4 * _SECONDS_PER_STAR

    def on_key(self, chord: str) -> bool:
        if chord not in ("Enter", "Space", "Esc"):
            return False
        self._run_if_ready(self.on_escape if chord == "Esc" else self.buttons[0].on_click)
        return True

    def draw(self, frame: Frame) -> None:
        width = SIDE_PANEL_WIDTH if self.is_beside else min(self.width, frame.rect.width - 24)
        lines = frame.wrap(self.description, width - 2 * self._margin) if self.description else ()
        main, *others = (b._replace(on_click=partial(self._run_if_ready, b.on_click)) for b in self.buttons)
        rows = _wrap_buttons(frame, others, width - 2 * self._margin)
        body_height = self.body_height + (_SECTION_GAP if self.draw_body else 0)
        buttons_height = _MAIN_BUTTON_HEIGHT + len(rows) * (CONTROL_HEIGHT + GAP)
        height = self._heading_height(len(lines)) + body_height + buttons_height + _BOTTOM_MARGIN
        panel = FRect(0, 0, width, height).move_to(center=frame.rect.center)

        if self.is_beside:
            panel.right = frame.rect.right - _SIDE_PANEL_MARGIN
        else:
            _dim_game(frame)
        frame.controls.clear()
        frame.add(Control("sheet", frame.rect, focusable=False))
        frame.add(Control("sheet panel", panel, focusable=False, keep_uncovered=True))
        frame.panel(panel, 20)
        inner = panel.inflate(-2 * self._margin, 0)
        self._draw_heading(frame, inner, lines)
        body_top = inner.y + self._heading_height(len(lines))
        area = FRect(inner.x, body_top + body_height, inner.width, _MAIN_BUTTON_HEIGHT)
        main = main._replace(look=Look.PRIMARY)
        draw_button_row(frame, area, [main], stretch=True)
        for row in rows:
            area = FRect(inner.x, area.bottom + GAP, inner.width, CONTROL_HEIGHT)
            draw_button_row(frame, area, row, stretch=True)
        if self.draw_body:
            self.draw_body(frame, FRect(inner.x, body_top, inner.width, self.body_height))

    @property
    def _margin(self) -> float:
        return 16 if self.is_beside else _MARGIN

    @property
    def _score_shown(self) -> int:
        return round((self.score or 0) * (1 - max(0, 1 - self.age_seconds / _COUNT_UP_SECONDS) ** 2))

    @property
    def _stars_shown(self) -> int:
        seconds = self.age_seconds - (_COUNT_UP_SECONDS if self.score else 0)
        return max(0, min(self.stars or 0, int(seconds / _SECONDS_PER_STAR)))

    def _run_if_ready(self, action: Callable[[], None]) -> None:
        if self.accepts_input:
            action()

    def _heading_height(self, line_count: int) -> float:
        result_height = _SCORE_HEIGHT * (self.score is not None) + _STARS_HEIGHT * (self.stars is not None)
        return _TITLE_HEIGHT + result_height + line_count * BODY.line_height + _SECTION_GAP

    def _draw_heading(self, frame: Frame, inner: FRect, lines: Sequence[str]) -> None:
        theme, x, y = frame.theme, inner.centerx, inner.y + _TITLE_HEIGHT
        fits = frame.measure(self.title, _TITLE_STYLE) <= inner.width
        frame.text(
            self.title,
            (x, inner.y + 38),
            _TITLE_STYLE if fits else TITLE,
            align=CENTRE,
            max_width=inner.width,
        )
        if self.score is not None:
            text = f"{self.score if theme.reduced_motion else self._score_shown:,}"
            left = x - steady_number_width(frame, text, _SCORE_STYLE) / 2
            frame.steady_number(text, (left, y + 24), _SCORE_STYLE, theme.accent)
            y += _SCORE_HEIGHT
        if self.stars is not None:
            for star in range(3):
                symbol, colour = ("★", theme.highlight) if star < self._stars_shown else ("☆", theme.disabled)
                frame.text(symbol, (x + (star - 1) * 44, y + 18), _STAR_STYLE, colour, CENTRE)
            y += _STARS_HEIGHT
        for line in lines:
            frame.text(line, (x, y + BODY.line_height / 2), BODY, theme.muted, CENTRE)
            y += BODY.line_height


def steady_number_width(frame: Frame, text: str, style: TextStyle) -> float:
    """Return the width of a number in which every digit takes the same room."""
    return frame.measure("".join("5" if letter.isdigit() else letter for letter in text), style)


def _wrap_buttons(frame: Frame, buttons: Sequence[Button], max_width: float) -> list[list[Button]]:
    rows: list[list[Button]] = []
    free_width = 0.0
    for button in buttons:
        width = button_width(frame, button.label, button.icon)
        if width > free_width:
            rows.append([])
            free_width = max_width
        rows[-1].append(button)
        free_width -= width + GAP
    return rows


def _dim_game(frame: Frame) -> None:
    band = _dimming_band(frame.surface.width, frame.theme.palette.background)
    frame.surface.fblits([(band, (0, y)) for y in range(0, frame.surface.height, band.height)])


@lru_cache(maxsize=2)
def _dimming_band(width: int, colour: Colour) -> pygame.Surface:
    band = pygame.Surface((width, 64), pygame.SRCALPHA)
    band.fill((*colour, 170))
    return band
