"""Draws the book of hits: the page that lies open beside the green, the whole book, and a hole's prize."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from pygame import FRect

from ...base.counts import pluralise
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import tile_rects
from ...render.theme import CAPTION, LABEL, SMALL
from ...ui.widgets.frame import Control, Frame
from ...world.analysis.gliders import heading_of
from ...world.rules.life import LIFE
from ..arena import draw_shape
from ..controls import Button
from ..sheet import Sheet
from ..sides import Side
from .aiming import object_name
from .board import objects
from .book import Entry, read_book
from .game import Hole
from .marks import draw_badge
from .messages import effect_name

PRIZE_HEIGHT = 142
_PICTURE_CELLS, _FILM_CELLS = 10, 14
_TILES_PER_ROW, _TILE_GAP, _NAME_HEIGHT = 3, 3, 22
_BOOK_COLUMNS, _BOOK_ROWS, _BOOK_TILE_HEIGHT = 6, 2, 128
_FILM_GENERATIONS_PER_SECOND, _FILM_REST_GENERATIONS, _MAX_FILM_GENERATIONS = 8, 8, 44


def page_width(window: FRect) -> float:
    return max(152, min(280, window.width * 0.17))


def draw_open_page(
    frame: Frame,
    green: FRect,
    hole: Hole,
    known_hits: frozenset[str],
    aimed_key: str,
    on_choose: Callable[[str], None],
) -> None:
    """Draw the known hits on this hole's shapes, to the left of the green."""
    theme, width, shapes = frame.theme, page_width(frame.rect), _entries_by_shape(hole, known_hits)
    page = FRect(green.x - width, green.y, width - 8, green.height)
    frame.fill(page, theme.panel, 14)
    inner = page.inflate(-14, -12)
    frame.icon("menu_book", (inner.x + 10, inner.y + 12), theme.muted, 16)
    frame.text("YOUR BOOK", (inner.x + 24, inner.y + 12), CAPTION, theme.muted)
    y, room = inner.y + 26, (inner.height - 26) / max(1, len(shapes)) - _NAME_HEIGHT
    size = min((inner.width + _TILE_GAP) / _TILES_PER_ROW, room)
    spare_rows = int((room - size) * len(shapes) / size)
    for name, entries in shapes.items():
        frame.text(name.capitalize(), (inner.x + 2, y + 12), LABEL)
        frame.text(str(len(entries)), (inner.right - 2, y + 12), CAPTION, theme.muted, RIGHT)
        more_rows = min(spare_rows, max(0, len(entries) - 1) // _TILES_PER_ROW)
        shown, spare_rows = entries[: _TILES_PER_ROW * (1 + more_rows)], spare_rows - more_rows
        y += _NAME_HEIGHT
        for index, entry in enumerate(shown):
            row, column = divmod(index, _TILES_PER_ROW)
            tile = FRect(inner.x + column * size, y + row * size, size - _TILE_GAP, size - _TILE_GAP)
            frame.add(Control(f"hit {entry.key}", tile, "", partial(on_choose, entry.key), focusable=False))
            frame.fill(tile, theme.hovered if frame.is_hovered(f"hit {entry.key}") else theme.raised, 6)
            _draw_hit(frame, tile, entry)
            if entry.key == aimed_key:
                frame.outline(tile, theme.accent, 6, 2)
        y += size * math.ceil(len(shown) / _TILES_PER_ROW)
    if not any(shapes.values()):
        frame.paragraph(
            "Each hit that you make is written here.",
            (inner.x + 2, y + 6),
            inner.width - 4,
            SMALL,
            theme.muted,
        )


def draw_prize(frame: Frame, area: FRect, entries: Sequence[Entry], seconds: float) -> None:
    """Play the hits that a hole has added to the book."""
    shown = entries[:_TILES_PER_ROW]
    title = f"Prize: {pluralise(len(entries), 'hit')} for your book"
    frame.text(title, (area.centerx, area.y + 8), LABEL, frame.theme.accent, CENTRE)
    width = area.width / _TILES_PER_ROW
    for index, entry in enumerate(shown):
        tile = FRect(area.centerx + (index - len(shown) / 2) * width, area.y + 22, width, area.height - 22)
        _draw_captioned(frame, tile.inflate(-4, 0), entry, 0 if frame.theme.reduced_motion else seconds)


def book_sheet(entries: Sequence[Entry], on_close: Callable[[], None]) -> Sheet:
    """Return a sheet that shows the whole book, a page at a time."""
    per_page, page = _BOOK_COLUMNS * _BOOK_ROWS, 0
    page_count = math.ceil(len(entries) / per_page)

    def turn(pages: int) -> None:
        nonlocal page
        page = (page + pages) % page_count

    def draw(frame: Frame, area: FRect) -> None:
        tiles = tile_rects(area, _BOOK_COLUMNS, _BOOK_TILE_HEIGHT, 4)
        for entry, tile in zip(entries[page * per_page : (page + 1) * per_page], tiles, strict=False):
            _draw_captioned(frame, tile, entry, 0)
        footer = f"Page {page + 1} of {page_count}" if page_count > 1 else ""
        frame.text(footer, (area.centerx, area.bottom - 8), SMALL, frame.theme.muted, CENTRE)

    buttons = [Button("Back", on_close, "play_arrow")]
    if page_count > 1:
        buttons.append(Button("Previous page", partial(turn, -1), "chevron_left"))
        buttons.append(Button("Next page", partial(turn, 1), "chevron_right"))
    if not entries:
        return Sheet("Your book", "It is empty. Each hit that you make is written here.", buttons, on_close)
    description = f"{pluralise(len(entries), 'hit')}. A hit ends the same way when it is turned or mirrored."
    height = min(_BOOK_ROWS, math.ceil(len(entries) / _BOOK_COLUMNS)) * (_BOOK_TILE_HEIGHT + 4) + 20
    return Sheet("Your book", description, buttons, on_close, draw_body=draw, body_height=height, width=776)


@lru_cache(maxsize=2)
def _entries_by_shape(hole: Hole, known_hits: frozenset[str]) -> dict[str, list[Entry]]:
    entries = [entry for entry in read_book(known_hits) if entry.field.rule == hole.field.rule]
    names = sorted({object_name(hole.field, each) for each in objects(hole.field, hole.board)})
    return {name: [entry for entry in entries if entry.name == name] for name in names}


def _draw_captioned(frame: Frame, tile: FRect, entry: Entry, seconds: float) -> None:
    frame.fill(tile, frame.theme.raised, 8)
    size = min(tile.width, tile.height - 36)
    _draw_hit(frame, FRect(0, 0, size, size).move_to(midtop=tile.midtop), entry, seconds)
    effect = effect_name(entry.field, entry.result).replace("leaves one", "leaves")
    frame.text(entry.name.capitalize(), (tile.centerx, tile.bottom - 28), LABEL, align=CENTRE)
    frame.text(effect, (tile.centerx, tile.bottom - 11), CAPTION, frame.theme.muted, CENTRE, tile.width)
    if entry.field.rule != LIFE:
        tag = FRect(0, 0, 58, 15).move_to(center=(tile.centerx, tile.bottom - 44))
        frame.fill(tag, frame.theme.panel, 7)
        frame.text("HighLife", tag.center, CAPTION, align=CENTRE)


def _draw_hit(frame: Frame, square: FRect, entry: Entry, seconds: float = 0) -> None:
    """Draw the glider as it meets the shape. As the seconds pass, the hit plays over and over."""
    field, start, result = entry.field, entry.glider | entry.target, entry.result
    length = min(_MAX_FILM_GENERATIONS, result.generations + _FILM_REST_GENERATIONS)
    ticks = int(seconds * _FILM_GENERATIONS_PER_SECOND) % (length + _FILM_REST_GENERATIONS)
    generation = max(0, ticks - _FILM_REST_GENERATIONS)
    groups = [(Side.FRIEND, entry.glider), (Side.NEUTRAL, entry.target)]
    if generation:
        cells = field.after(start, generation)
        groups = [(Side.NOBODY, start), (Side.FRIEND if heading_of(field, cells) else Side.PRIZE, cells)]
    cell_size = square.width / (_FILM_CELLS if seconds else _PICTURE_CELLS)
    middle_x, middle_y = field.middle(start)
    for side, cells in groups:
        colour = frame.theme.border if side is Side.NOBODY else None
        for x, y in field.points(cells):
            dx, dy = (x + 0.5 - middle_x) * cell_size, (y + 0.5 - middle_y) * cell_size
            if max(abs(dx), abs(dy)) < (square.width - cell_size) / 2:
                draw_shape(frame, side, (square.centerx + dx, square.centery + dy), cell_size + 1, colour)
    size = max(13, square.width / 4.5)
    corner = square.right - size / 2 - 2, square.y + size / 2 + 2
    draw_badge(frame, corner, size, result.effect, heading_of(field, result.final_cells))
