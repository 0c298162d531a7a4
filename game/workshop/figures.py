"""The Figures dialog, which shows one object's statistics, its apgcode and a map of its cells' periods."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from ..base.errors import LifeglowError
from ..base.work import Progress
from ..render.canvas import CENTRE, RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.theme import BODY, CAPTION, LABEL, NUMBER, SMALL, TextStyle
from ..ui.board import Board
from ..ui.dialogs.dialog import KeyActions, PreviewDialog
from ..ui.shell import Shell
from ..ui.tools.identify_card import Identification, card_texts, identify_object, preview_of
from ..ui.widgets.buttons import Look, button
from ..ui.widgets.frame import Frame
from ..ui.widgets.text_field import put_clipboard_text
from ..world.analysis.identify.figure_rows import FigureRow, fired_ship_rows, number_rows, rule_rows
from ..world.analysis.identify.figures import Measurements, measure
from ..world.analysis.identify.identity import PERIODIC_KINDS
from ..world.patterns.snapshot import live_rule
from ..world.rules.abilities import has_apgcodes
from ..world.rules.names import rule_name
from .period_map import PeriodMap

_NO_LIVE_CELLS = "There are no live squares here to ask about."
_ABOUT_APGCODE = "Its name in Catagolue, the catalogue of Life objects."
_ABOUT_PSEUDO_STILL_LIFE = (
    "It counts as one piece, as its parts crowd the same empty squares, yet each would keep still alone."
)
_GAP = 6
_MAX_CODE_LINES = 2


def _identify_subject(board: Board) -> Callable[[Progress], Identification | None]:
    """Return a job that identifies the identify card's object, or else the selection, or else the world."""
    if answer := board.identify_card.answer:
        return lambda _: answer
    world = board.session.snapshot()
    if (region := board.selection.region) and region.cells:
        return partial(identify_object, world, region.frame.centre, region.cells)
    if (box := board.selection.box or world.cells.bounds) is None:
        raise LifeglowError(_NO_LIVE_CELLS)
    return partial(identify_object, world, box.centre, box)


def copy_apgcode(shell: Shell) -> None:
    board = shell.board

    def copy(answer: Identification | None) -> None:
        if answer is None or (code := answer.identity.apgcode) is None:
            raise LifeglowError(_why_no_code(answer) if answer else _NO_LIVE_CELLS)
        put_clipboard_text(code)
        board.notices.say(f"Copied its apgcode, {code if len(code) < 40 else f'{code[:32]}…'}")

    shell.jobs.start("Seeing what it is", _identify_subject(board), copy)


def _why_no_code(answer: Identification) -> str:
    if answer.identity.kind not in PERIODIC_KINDS:
        return "Only a still life, an oscillator or a spaceship has an apgcode."
    if not has_apgcodes(answer.snapshot.live().rule):
        return f"Objects have no apgcode under {rule_name(answer.snapshot.rule)}."
    if answer.snapshot.has_walls:
        return "It has no apgcode: it needs its walls or this grid to repeat, or it is too large to spell."
    return "It has no apgcode: it repeats only on this grid, or it is too large to spell."


class FiguresDialog(PreviewDialog):
    title = "Figures"
    max_size = (1120.0, 620.0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.answer: Identification | None = None
        self.measured = Measurements()
        self.map: PeriodMap | None = None
        self._status, self._copied = "Running it to see what it does…", ""
        identify_subject = _identify_subject(self.board)

        def work(progress: Progress) -> tuple[Identification | None, Measurements]:
            if (answer := identify_subject(progress)) is None:
                return None, Measurements()
            return answer, measure(replace(answer.snapshot, grid=answer.grid), answer.identity, progress)

        self.job = shell.jobs.start(None, work, self._show_result, wait=0.02)

    def key_actions(self) -> KeyActions:
        code = self.answer and self.answer.identity.apgcode
        return {"Ctrl+Shift+C": partial(self._copy, code)} if code else {}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        answer, muted = self.answer, frame.theme.muted
        if answer is None:
            frame.text(self._status, body.center, BODY, muted, CENTRE)
            return
        _, text, credit = card_texts(answer)
        frame.text(credit, header.rest.midright, CAPTION, muted, RIGHT, header.rest.width)
        left = FRect(body.x + 8, body.y - 6, body.width * 0.44, body.height)
        top = frame.paragraph(text, left.topleft, body.width - 24, BODY, frame.theme.accent) + 10
        left.y, left.height = top, body.bottom - top
        if self.map:
            self.map.draw(frame, left)
        else:
            self._previews.draw(frame, left, "subject", partial(preview_of, answer))
        right = FRect(left.right + 10, top - 4, body.right - left.right - 6, left.height + 8)
        self.draw_scroll_area(frame, right)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        answer = self.answer
        assert answer
        identity, figures, y, muted = answer.identity, self.measured.figures, area.y, frame.theme.muted
        if identity.detail == "pseudo still life":
            y = (
                frame.paragraph(_ABOUT_PSEUDO_STILL_LIFE, (area.x + 4, y), area.width - 8, SMALL, muted)
                + _GAP
            )
        if identity.apgcode:
            code = FigureRow("apgcode", identity.apgcode, _ABOUT_APGCODE)
            y = self._draw_copyable(frame, area.move_to(y=y), code)
        numbers, columns = number_rows(identity, figures), 2 if area.width > 480 else 1
        while numbers:
            line, numbers = numbers[:columns], numbers[columns:]
            y = _draw_numbers(frame, area.move_to(y=y), line)
        for row in (*fired_ship_rows(identity, live_rule(answer.snapshot.rule)), *rule_rows(figures)):
            y = self._draw_copyable(frame, area.move_to(y=y), row)
        if identity.kind not in PERIODIC_KINDS:
            note = "Heat, mod and the other figures belong to still lifes, oscillators and spaceships."
            if identity.kind == "settles":
                note += " Run it until it has settled, and then ask about what is left."
        else:
            note = "" if identity.apgcode else _why_no_code(answer)
        return frame.paragraph(note, (area.x + 4, y + 4), area.width - 8, SMALL, muted) if note else y

    def _draw_copyable(self, frame: Frame, area: FRect, row: FigureRow) -> float:
        """Draw a code or a rule with a button that copies it, and return the y below."""
        theme, width = frame.theme, area.width - 66
        indent = frame.measure(row.label, LABEL) + 12
        text = row.value
        is_short = frame.measure(text, LABEL) <= width - indent
        wrapped = [] if is_short else list(frame.wrap(text, width, SMALL))
        if len(wrapped) > _MAX_CODE_LINES:
            wrapped[_MAX_CODE_LINES - 1 :] = [f"{wrapped[_MAX_CODE_LINES - 1][:-2]}…"]
        meaning_y = area.y + 28 + len(wrapped) * SMALL.line_height
        bottom = meaning_y + frame.paragraph_height(row.meaning, width, CAPTION) + 6
        tile, x = area.move_to(h=bottom - area.y), area.x + 12
        frame.fill(tile, theme.raised, 10)
        frame.text(row.label, (x, tile.y + 17), LABEL)
        if is_short:
            _draw_code_text(frame, text, x + indent, tile.y + 17, LABEL)
        for number, line in enumerate(wrapped):
            _draw_code_text(frame, line, x, tile.y + 36 + number * SMALL.line_height, SMALL)
        frame.paragraph(row.meaning, (x, meaning_y), width, CAPTION, theme.muted)
        is_copied = self._copied == row.value
        name = f"copy {row.value if row.label == 'Fires' else row.label}"
        tip = "Copied" if is_copied else f"Copy {row.value[:100]}{'…' * (len(row.value) > 100)}"
        icon, look = ("check", Look.PRIMARY) if is_copied else ("content_copy", Look.ON_CARD)
        rect = FRect(tile.right - 44, tile.centery - 19, 38, 38)
        button(frame, rect, name, partial(self._copy, row.value), tip=tip, icon=icon, look=look)
        return tile.bottom + _GAP

    def _copy(self, text: str) -> None:
        put_clipboard_text(text)
        self._copied = text

    def _show_result(self, result: tuple[Identification | None, Measurements]) -> None:
        self.answer, self.measured = answer, measured = result
        if answer is None:
            self._status = _NO_LIVE_CELLS
            return
        identity = answer.identity
        self.title = card_texts(answer)[0] if identity.name else "Figures"
        if measured.periods is not None:
            self.map = PeriodMap(measured.periods, answer.snapshot.rule.neighbourhood.is_hexagonal)


def _draw_code_text(frame: Frame, code: str, x: float, y: float, style: TextStyle) -> None:
    """Draw the text in pieces, because the font turns an x between digits into a multiplication sign."""
    for piece in re.split("(?<=[0-9])(?=x)", code):
        x += frame.text(piece, (x, y), style, frame.theme.accent)


def _draw_numbers(frame: Frame, area: FRect, rows: list[FigureRow]) -> float:
    """Draw the figures side by side, and return the y below them."""
    theme, width = frame.theme, (area.width + _GAP) / len(rows) - _GAP - 24
    height = 33 + max(frame.paragraph_height(row.meaning, width, CAPTION) for row in rows)
    for row, tile in zip(rows, tile_rects(area, len(rows), height, _GAP), strict=False):
        frame.fill(tile, theme.raised, 10)
        frame.text(row.label, (tile.x + 12, tile.y + 17), LABEL)
        frame.text(row.value, (tile.right - 12, tile.y + 17), NUMBER, theme.accent, RIGHT)
        frame.paragraph(row.meaning, (tile.x + 12, tile.y + 28), width, CAPTION, theme.muted)
    return area.y + height + _GAP
