"""The picker's cards: what each shows and does, for a library pattern, the player's own or a folder's."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from ...base.counts import format_short, pluralise
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout
from ...render.pixels.previews import entry_preview
from ...render.theme import BOLD_FONT, CAPTION, SMALL, TextStyle
from ...session.grid_choice import grid_for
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
from ...world.patterns.previews import read_if_small, read_regular_file
from ...world.rules.life import LIFE
from ...world.rules.names import rule_name
from .file_previews import PREVIEW_ASPECT, CardPreview, FilePreviewCache

BELOW_PREVIEW = 160
_MOST_LINES = 3
_NAME = TextStyle(BOLD_FONT, 15)


class Card(NamedTuple):
    key: str  # names its controls, so no two cards share one
    name: str
    sentence: str
    tip: str
    glimpse: Callable[[], CardPreview]
    add: Callable[[], None]
    show_alone: Callable[[], None]
    usual_name: str = ""
    is_giant: bool = False

    def choose(self) -> None:
        """What a click or Enter does. A giant needs the board to itself."""
        (self.show_alone if self.is_giant else self.add)()


def library_card(shell: Shell, entry: LibraryEntry) -> Card:
    def show_alone() -> None:
        old = shell.board.session.world.grid
        grid = grid_for(entry.pattern, old, entry.room)
        start = entry.pattern.snapshot(grid=grid)
        shell.start_built_in_world(start, Document.of(entry.pattern, start=start))
        edges = describe_grid_change(old, grid) if grid.edge is not old.edge else ""
        shell.board.notices.say(f"{entry.name}: press Play to see what it does. {edges}".strip())

    def glimpse() -> CardPreview:
        return CardPreview(partial(entry_preview, entry, PREVIEW_ASPECT), entry.population, entry.rule)

    def add() -> None:
        pick_up(shell, entry.pattern, across=entry.room)

    card = Card(entry.name, entry.name, entry.sentence, entry.credit, glimpse, add, show_alone)
    return card._replace(usual_name=entry.usual_name, is_giant=entry.kind == "giant")


def own_card(shell: Shell, own: OwnPattern, glimpses: FilePreviewCache) -> Card:
    def add() -> None:
        shell.dialogs.close_all()
        pick_up(shell, shell.jobs.wait_for(f"Opening {own.name}", own.read))

    def show_alone() -> None:
        shell.dialogs.close_all()
        if own.is_autosave:
            FileActions(shell).open_autosave(own.path)
        else:
            FileActions(shell).open_file(own.path)

    glimpse = partial(glimpses.get, (own.path, own.saved), own.glimpse)
    return Card(own.name, own.name, own.sentence, str(own.path), glimpse, add, show_alone)


def file_card(shell: Shell, file: FolderFile, glimpses: FilePreviewCache) -> Card:
    def add() -> None:
        shell.dialogs.close_all()
        pattern = shell.jobs.wait_for(f"Opening {file.name}", partial(read_regular_file, Path(file.path)))
        pick_up(shell, replace(pattern, name=file.name))

    def show_alone() -> None:
        shell.dialogs.close_all()
        FileActions(shell).open_file(Path(file.path))

    def glimpse() -> CardPreview:
        return glimpses.get((file.path, file.stamp), lambda: read_if_small(Path(file.path)), file.stamp[0])

    sentence = file.sentence or (f"In {'/'.join(file.subfolder)}." if file.subfolder else "")
    return Card(file.path, file.name, sentence, file.path, glimpse, add, show_alone)


def draw_card(frame: Frame, rect: FRect, card: Card, active: bool, previews: PreviewPlayer) -> None:
    theme, glimpse = frame.theme, card.glimpse() if frame.is_visible(rect) else None
    tip = (glimpse and glimpse.trouble) or card.tip
    frame.add(Control(f"card: {card.key}", rect, tip, on_click=card.choose, focusable=False))
    if glimpse:
        frame.fill(rect, theme.raised, 12)
        if active:
            frame.outline(rect, theme.accent, 12, 2)
        preview = FRect(rect.x + 8, rect.y + 8, rect.width - 16, rect.height - BELOW_PREVIEW)
        words = FRect(rect.x + 12, preview.bottom + 8, rect.width - 24, 0)
        frame.text(card.name, (words.x, words.y + 10), _NAME, max_width=words.width)
        _draw_sentence(frame, words.move(0, 22), card.sentence)
        if glimpse.make_preview:
            previews.draw(frame, preview, (card.key, card.tip), glimpse.make_preview)
            _draw_facts(frame, words.move(0, 86), glimpse)
            _draw_usual_name(frame, preview, card.usual_name)
        else:
            frame.fill(preview, theme.palette.background, 8)
            icon = "error_outline" if glimpse.trouble else "description"
            frame.icon(icon, preview.move(0, -8).center, theme.muted if glimpse.remark else theme.border, 40)
            frame.text(glimpse.remark, preview.move(0, 28).center, CAPTION, theme.muted, CENTRE)
    row = RowLayout(FRect(rect.x + 10, rect.bottom - 44, rect.width - 20, 34), 6)
    first = Look.PRIMARY if active else Look.ON_CARD
    tip = f"Add it to what is on the board{'' if card.is_giant else ' (Enter)'}"
    look = Look.ON_CARD if card.is_giant else first
    button(frame, row.left(60), f"add: {card.key}", card.add, tip=tip, label="Add", look=look)
    tip = f"Start afresh with only this, under its own rule ({'Enter' if card.is_giant else 'Shift+Enter'})"
    look = first if card.is_giant else Look.ON_CARD
    button(frame, row.rest, f"alone: {card.key}", card.show_alone, tip=tip, label="Show alone", look=look)


def _draw_sentence(frame: Frame, place: FRect, sentence: str) -> None:
    lines = frame.wrap(sentence, place.width, SMALL, _MOST_LINES)
    if len(lines) > _MOST_LINES:
        lines = (*lines[: _MOST_LINES - 1], " ".join(lines[_MOST_LINES - 1 : _MOST_LINES + 1]))
    for number, line in enumerate(lines):
        at = place.x, place.y + (number + 0.5) * SMALL.line_height
        frame.text(line, at, SMALL, frame.theme.muted, max_width=place.width + 1)


def _draw_usual_name(frame: Frame, preview: FRect, name: str) -> None:
    if name:
        label = FRect(
            preview.x, preview.bottom - 18, min(frame.measure(name, CAPTION) + 11, preview.width), 18
        )
        frame.fill(label, frame.theme.palette.background, 8)
        frame.text(name, (label.x + 5, label.centery), CAPTION, frame.theme.muted, max_width=label.width - 5)


def _draw_facts(frame: Frame, line: FRect, glimpse: CardPreview) -> None:
    count, names_rule = glimpse.population, glimpse.rule not in (None, LIFE)
    squares = (
        pluralise(count, "square")
        if count < (10**5 if names_rule else 10**9)
        else f"{format_short(count)} squares"
    )
    used = frame.text(squares, line.topleft, CAPTION, frame.theme.muted)
    if names_rule:
        name, room = rule_name(glimpse.rule or LIFE), line.width - used - 8
        name = name if frame.measure(name, CAPTION) <= room else min(name, str(glimpse.rule), key=len)
        frame.text(name, line.topright, CAPTION, frame.theme.accent, RIGHT, room)
