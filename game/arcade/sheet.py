"""The panel over a game that is not being played: before it, during a pause, and at its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect

from ..render.canvas import CENTRE
from ..render.layout import RowLayout
from ..render.pixels.palette import Colour
from ..render.theme import BODY, BOLD_FONT, CONTROL_HEIGHT, GAP, TextStyle
from ..sound import Cue
from ..ui.speaker import Speaker
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Control, Frame

_TITLE, _FIGURE, _STAR = TextStyle(BOLD_FONT, 30), TextStyle(BOLD_FONT, 46), TextStyle(BOLD_FONT, 34)
_MARGIN, _MAIN_BUTTON = 24, 48
_COUNTING, _BETWEEN_STARS = 1.0, 0.35  # seconds


class Button(NamedTuple):
    label: str
    run: Callable[[], None]
    icon: str = ""


@dataclass
class Sheet:
    title: str
    about: str
    answers: Sequence[Button]  # Enter or Space gives the first
    escape: Callable[[], None]
    figure: int | None = None  # it counts up
    stars: int | None = None  # of three; they chime in, one by one
    body: Callable[[Frame, FRect], None] | None = None
    body_height: float = 0
    width: float = 480
    deaf_for: float = 0  # seconds; a game's last frantic click must not answer its result
    age: float = 0

    def update(self, seconds: float, speaker: Speaker) -> bool:
        counted, stars = self._counted, self._stars_shown
        self.age += seconds
        if self._counted != counted:
            speaker.play(Cue.TICK, round(8 * min(1, self.age / _COUNTING)))
        if self._stars_shown > stars:
            speaker.play(Cue.STAR, stars)
        return self.age < _COUNTING + 4 * _BETWEEN_STARS

    def on_key(self, chord: str) -> bool:
        if chord in ("Enter", "Space", "Esc") and self.age >= self.deaf_for:
            (self.escape if chord == "Esc" else self.answers[0].run)()
        return chord in ("Enter", "Space", "Esc")

    def draw(self, frame: Frame) -> None:
        theme, width = frame.theme, min(self.width, frame.rect.width - 24)
        lines, (main, *others) = (
            frame.wrap(self.about, width - 2 * _MARGIN) if self.about else (),
            self.answers,
        )
        rows = _rows(frame, others, width - 2 * _MARGIN)
        height = (
            62.0
            + len(lines) * BODY.line_height
            + 54 * (self.figure is not None)
            + 44 * (self.stars is not None)
        )
        height += (
            self.body_height
            + 12 * bool(self.body)
            + 12
            + _MAIN_BUTTON
            + len(rows) * (CONTROL_HEIGHT + GAP)
            + 20
        )
        panel = FRect(0, 0, width, height).move_to(center=frame.rect.center)
        frame.controls.clear()
        veil = _veil(frame.surface.width, theme.palette.background)
        frame.surface.fblits([(veil, (0, y)) for y in range(0, frame.surface.height, veil.height)])
        frame.add(Control("sheet", frame.rect, focusable=False))
        frame.fill(panel, theme.panel, 20)
        frame.outline(panel, theme.border, 20)
        inner = panel.inflate(-2 * _MARGIN, 0)
        y = self._draw_heading(frame, inner, lines)
        place = FRect(inner.x, y + self.body_height + 12 * bool(self.body), inner.width, _MAIN_BUTTON)
        self._button(frame, place, main, Look.PRIMARY)
        for row in rows:
            place = FRect(inner.x, place.bottom + GAP, inner.width, CONTROL_HEIGHT)
            widths, strip = [button_width(frame, each.label, each.icon) for each in row], RowLayout(place)
            spare = (inner.width + GAP - sum(widths)) / len(row) - GAP
            for answer, least in zip(row, widths, strict=True):
                self._button(frame, strip.left(least + spare), answer, Look.PLAIN)
        if self.body:
            self.body(frame, FRect(inner.x, y, inner.width, self.body_height))

    @property
    def _counted(self) -> int:
        return round((self.figure or 0) * (1 - max(0, 1 - self.age / _COUNTING) ** 2))

    @property
    def _stars_shown(self) -> int:
        waited = self.age - (_COUNTING if self.figure else 0)
        return max(0, min(self.stars or 0, int(waited / _BETWEEN_STARS)))

    def _draw_heading(self, frame: Frame, inner: FRect, lines: Sequence[str]) -> float:
        theme, x, y = frame.theme, inner.centerx, inner.y + 62
        frame.text(self.title, (x, inner.y + 38), _TITLE, align=CENTRE, max_width=inner.width)
        if self.figure is not None:
            text = f"{self.figure if theme.reduced_motion else self._counted:,}"
            half = frame.measure("".join("5" if letter.isdigit() else letter for letter in text), _FIGURE) / 2
            frame.steady_number(text, (x - half, y + 24), _FIGURE, theme.accent)
            y += 54
        if self.stars is not None:
            for star in range(3):
                mark, colour = ("★", theme.highlight) if star < self._stars_shown else ("☆", theme.disabled)
                frame.text(mark, (x + (star - 1) * 44, y + 18), _STAR, colour, CENTRE)
            y += 44
        for line in lines:
            frame.text(line, (x, y + BODY.line_height / 2), BODY, theme.muted, CENTRE)
            y += BODY.line_height
        return y + 12

    def _button(self, frame: Frame, place: FRect, answer: Button, look: Look) -> None:
        def click() -> None:
            if self.age >= self.deaf_for:
                answer.run()

        tip = f"{answer.label} (Enter)" if look is Look.PRIMARY else answer.label
        button(frame, place, answer.label, click, tip=tip, label=answer.label, icon=answer.icon, look=look)


def _rows(frame: Frame, answers: Sequence[Button], room: float) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for answer in answers:
        if (
            rows
            and sum(button_width(frame, a.label, a.icon) + GAP for a in (*rows[-1], answer)) <= room + GAP
        ):
            rows[-1].append(answer)
        else:
            rows.append([answer])
    return rows


@lru_cache(maxsize=2)
def _veil(width: int, colour: Colour) -> pygame.Surface:
    veil = pygame.Surface((width, 64), pygame.SRCALPHA)
    veil.fill((*colour, 170))
    return veil
