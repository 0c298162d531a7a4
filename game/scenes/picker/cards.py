"""The picker's cards. Each shows one pattern: from the library, the player's own, or a file in a folder."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from ...base.counts import format_short, pluralise
from ...base.errors import LifeglowError
from ...base.work import Heartbeat
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout
from ...render.pixels.previews import AnyPreview, entry_preview, file_preview
from ...render.theme import BOLD_FONT, CAPTION, SMALL, TextStyle
from ...session.grid_choice import grid_for
from ...session.jobs import JobList
from ...session.storage.document import Document
from ...session.storage.folder_index import FolderFile
from ...session.storage.own_patterns import OwnPattern
from ...ui.files.actions import FileActions
from ...ui.files.place_pattern import describe_grid_change, pick_up
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.previews import PreviewPlayer
from ...world.content.library import LibraryEntry
from ...world.patterns.pattern import Pattern
from ...world.patterns.previews import read_if_small, read_regular_file
from ...world.rules.life import LIFE
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule

PREVIEW_ASPECT = 1.4
_CACHE_SIZE = 128
_MAX_READS_AT_ONCE = 2  # One slow file then does not keep the others waiting.
_SMALL_FILE_BYTES = 8_000  # A larger file may take more than a frame to read, and reading cannot pause.

Reader = Callable[[], Pattern | None]  # It returns None if the file is too large to preview.


class CardPreview(NamedTuple):
    """What a card shows of its pattern. It never holds a large pattern's cells, so it is cheap to cache."""

    make_preview: Callable[[], AnyPreview] | None = None
    population: int = 0
    rule: Rule | None = None
    why_no_picture: str = ""
    error: str = ""


class FilePreviewCache:
    def __init__(self, jobs: JobList) -> None:
        self._jobs = jobs
        self._cache: dict[Hashable, CardPreview] = {}
        self._requests: dict[Hashable, tuple[Reader, int]] = {}
        self._reading: set[Hashable] = set()

    def clear_requests(self) -> None:
        """Call this before drawing the cards, so that files that have scrolled out of view are not read."""
        self._requests.clear()

    def get(self, key: Hashable, read: Reader, size: int = 0) -> CardPreview:
        """Return the cached preview, or request it and return an empty one. `size` is in bytes."""
        if key in self._cache:
            self._cache[key] = self._cache.pop(key)
        elif key not in self._reading:
            self._requests[key] = read, size
        return self._cache.get(key, CardPreview())

    def update(self, small_files_only: bool) -> bool:
        """Start reading requested files. Return True if any was started."""
        max_size = _SMALL_FILE_BYTES if small_files_only else math.inf
        keys = [key for key, (_, size) in self._requests.items() if size <= max_size]
        del keys[_MAX_READS_AT_ONCE - len(self._reading) :]
        for key in keys:
            self._reading.add(key)
            read, _ = self._requests.pop(key)
            work = partial(_read_preview, read, self._jobs.frame_priority.wait_for_frame)
            self._jobs.start(None, work, partial(self._store, key), wait=0)
        return bool(keys)

    def _store(self, key: Hashable, preview: CardPreview) -> None:
        self._reading.discard(key)
        self._cache[key] = preview
        if len(self._cache) > _CACHE_SIZE:
            del self._cache[next(iter(self._cache))]


def _read_preview(read: Reader, wait_for_frame: Heartbeat, _: object) -> CardPreview:
    wait_for_frame()
    try:
        if (pattern := read()) is None:
            return CardPreview(why_no_picture="Too large to preview")
        wait_for_frame()
        picture = file_preview(pattern, PREVIEW_ASPECT, wait_for_frame)
    except LifeglowError as error:
        return CardPreview(why_no_picture="Cannot be read", error=str(error))
    return CardPreview(lambda: picture, pattern.cells.population, pattern.rule)


CARD_HEIGHT_BELOW_PREVIEW = 160
_MAX_DESCRIPTION_LINES = 3
_NAME_STYLE = TextStyle(BOLD_FONT, 15)


class Card(NamedTuple):
    key: str  # This is part of its controls' names, so it must be unique.
    name: str
    description: str
    tip: str
    get_preview: Callable[[], CardPreview]
    add: Callable[[], None]
    show_alone: Callable[[], None]
    usual_name: str = ""  # This is what the Life community calls it, if that differs.
    is_giant: bool = False

    def choose(self) -> None:
        """Add the pattern, as a click or Enter does. A giant pattern is shown alone instead."""
        (self.show_alone if self.is_giant else self.add)()


def library_card(shell: Shell, entry: LibraryEntry) -> Card:
    def show_alone() -> None:
        old = shell.board.session.world.grid
        grid = grid_for(entry.pattern, old, entry.min_grid_width)
        start = entry.pattern.snapshot(grid=grid)
        shell.start_built_in_world(start, Document.of(entry.pattern, start=start))
        edges = describe_grid_change(old, grid) if grid.edge is not old.edge else ""
        shell.board.notices.say(f"{entry.name}: press Play to see what it does. {edges}".strip())

    def get_preview() -> CardPreview:
        return CardPreview(partial(entry_preview, entry, PREVIEW_ASPECT), entry.population, entry.rule)

    def add() -> None:
        pick_up(shell, entry.pattern, min_width=entry.min_grid_width)

    card = Card(entry.name, entry.name, entry.sentence, entry.credit, get_preview, add, show_alone)
    return card._replace(usual_name=entry.usual_name, is_giant=entry.kind == "giant")


def own_card(shell: Shell, own: OwnPattern, cache: FilePreviewCache) -> Card:
    def add() -> None:
        shell.dialogs.close_all()
        pick_up(shell, shell.jobs.wait_for(f"Opening {own.name}", own.read))

    def show_alone() -> None:
        shell.dialogs.close_all()
        if own.is_autosave:
            FileActions(shell).open_autosave(own.path)
        else:
            FileActions(shell).open_file(own.path)

    get_preview = partial(cache.get, (own.path, own.modified_time), own.read_if_small)
    return Card(own.name, own.name, own.description, str(own.path), get_preview, add, show_alone)


def file_card(shell: Shell, file: FolderFile, cache: FilePreviewCache) -> Card:
    def add() -> None:
        shell.dialogs.close_all()
        pattern = shell.jobs.wait_for(f"Opening {file.name}", partial(read_regular_file, Path(file.path)))
        pick_up(shell, replace(pattern, name=file.name))

    def show_alone() -> None:
        shell.dialogs.close_all()
        FileActions(shell).open_file(Path(file.path))

    def get_preview() -> CardPreview:
        size, modified = file.size_and_time
        return cache.get((file.path, size, modified), lambda: read_if_small(Path(file.path)), size)

    description = file.description or (f"In {'/'.join(file.subfolder)}." if file.subfolder else "")
    return Card(file.path, file.name, description, file.path, get_preview, add, show_alone)


def draw_card(frame: Frame, rect: FRect, card: Card, is_active: bool, previews: PreviewPlayer) -> None:
    theme, preview = frame.theme, card.get_preview() if frame.is_visible(rect) else None
    tip = (preview and preview.error) or card.tip
    frame.add(Control(f"card: {card.key}", rect, tip, on_click=card.choose, focusable=False))
    if preview:
        frame.fill(rect, theme.raised, 12)
        if is_active:
            frame.outline(rect, theme.accent, 12, 2)
        picture = FRect(rect.x + 8, rect.y + 8, rect.width - 16, rect.height - CARD_HEIGHT_BELOW_PREVIEW)
        text_area = FRect(rect.x + 12, picture.bottom + 8, rect.width - 24, 0)
        frame.text(card.name, (text_area.x, text_area.y + 10), _NAME_STYLE, max_width=text_area.width)
        _draw_description(frame, text_area.move(0, 22), card.description)
        if preview.make_preview:
            previews.draw(frame, picture, (card.key, card.tip), preview.make_preview)
            _draw_facts(frame, text_area.move(0, 86), preview)
            _draw_usual_name(frame, picture, card.usual_name)
        else:
            frame.fill(picture, theme.palette.background, 8)
            icon = "error_outline" if preview.error else "description"
            colour = theme.muted if preview.why_no_picture else theme.border
            frame.icon(icon, picture.move(0, -8).center, colour, 40)
            frame.text(preview.why_no_picture, picture.move(0, 28).center, CAPTION, theme.muted, CENTRE)
    row = RowLayout(FRect(rect.x + 10, rect.bottom - 44, rect.width - 20, 34), 6)
    main_look = Look.PRIMARY if is_active else Look.ON_CARD
    tip = f"Add it to what is on the board{'' if card.is_giant else ' (Enter)'}"
    look = Look.ON_CARD if card.is_giant else main_look
    button(frame, row.left(60), f"add: {card.key}", card.add, tip=tip, label="Add", look=look)
    tip = f"Start afresh with only this, under its own rule ({'Enter' if card.is_giant else 'Shift+Enter'})"
    look = main_look if card.is_giant else Look.ON_CARD
    button(frame, row.rest, f"alone: {card.key}", card.show_alone, tip=tip, label="Show alone", look=look)


def _draw_description(frame: Frame, rect: FRect, description: str) -> None:
    lines = frame.wrap(description, rect.width, SMALL, _MAX_DESCRIPTION_LINES)
    if len(lines) > _MAX_DESCRIPTION_LINES:
        last = _MAX_DESCRIPTION_LINES - 1
        lines = (*lines[:last], " ".join(lines[last : last + 2]))
    for number, line in enumerate(lines):
        at = rect.x, rect.y + (number + 0.5) * SMALL.line_height
        frame.text(line, at, SMALL, frame.theme.muted, max_width=rect.width + 1)


def _draw_usual_name(frame: Frame, picture: FRect, name: str) -> None:
    if name:
        width = min(frame.measure(name, CAPTION) + 11, picture.width)
        label = FRect(picture.x, picture.bottom - 18, width, 18)
        frame.fill(label, frame.theme.palette.background, 8)
        frame.text(name, (label.x + 5, label.centery), CAPTION, frame.theme.muted, max_width=label.width - 5)


def _draw_facts(frame: Frame, line: FRect, preview: CardPreview) -> None:
    count, shows_rule = preview.population, preview.rule not in (None, LIFE)
    fits_in_full = count < (10**5 if shows_rule else 10**9)
    squares = pluralise(count, "square") if fits_in_full else f"{format_short(count)} squares"
    used = frame.text(squares, line.topleft, CAPTION, frame.theme.muted)
    if shows_rule:
        name, room = rule_name(preview.rule or LIFE), line.width - used - 8
        name = name if frame.measure(name, CAPTION) <= room else min(name, str(preview.rule), key=len)
        frame.text(name, line.topright, CAPTION, frame.theme.accent, RIGHT, room)
