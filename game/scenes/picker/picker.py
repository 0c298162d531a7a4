"""The pattern picker."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.counts import pluralise
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects, visible_tile_rects
from ...render.theme import BODY, LABEL, SMALL, TextStyle
from ...session.storage.folder_index import FileSearch
from ...session.storage.own_patterns import earlier_worlds, my_patterns
from ...ui.dialogs.dialog import SearchableDialog
from ...ui.files.places import folders_of
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import TextField
from ...world.content.library import LibraryEntry, library, search, starters
from ...world.rules.life import HIGHLIFE, LIFE
from .cards import (
    CARD_HEIGHT_BELOW_PREVIEW,
    PREVIEW_ASPECT,
    Card,
    FilePreviewCache,
    draw_card,
    file_card,
    library_card,
    own_card,
)
from .folders import FolderTree

_CARD_WIDTH = 184
_REFRESH_SECONDS = 0.25  # The list is refreshed this often while a folder is being read.
_SCROLL_END_SECONDS = 0.1  # Scrolling counts as over after this long without a move.
_FAST_SCROLL_POINTS = 300  # At this distance a frame, cards are gone before their files could be read.
_TO_FOLDERS = "Folders", "folder", "Browse your own folders of patterns"
_TO_LIBRARY = "Library", "apps", "Back to Lifeglow’s own patterns"


def _of_kind(*kinds: str) -> Callable[[LibraryEntry], bool]:
    return lambda entry: entry.kind in kinds


_LIBRARY_CATEGORIES: dict[str, Callable[[LibraryEntry], bool]] = {
    "Start here": lambda entry: entry.starter,
    "Still lifes": _of_kind("still life"),
    "Oscillators": _of_kind("oscillator"),
    "Spaceships": _of_kind("spaceship"),
    "Guns": _of_kind("gun"),
    "Long-lived": _of_kind("methuselah"),
    "Growers": _of_kind("puffer", "spacefiller", "breeder", "replicator", "grower"),
    "Collisions": _of_kind("collision", "eater", "reflector"),
    "Machines": _of_kind("machine"),
    "Giants": _of_kind("giant"),
    "HighLife": lambda entry: entry.rule == HIGHLIFE,
    "Other rules": lambda entry: entry.rule not in (LIFE, HIGHLIFE),
}
_OWN_CATEGORIES = {
    "My patterns": (my_patterns, "What you save with Ctrl+S appears here."),
    "Earlier worlds": (earlier_worlds, "Worlds that you have worked on appear here."),
}


class Picker(SearchableDialog):
    title = "Add a pattern"
    scroll_name = "cards"

    def __init__(self, shell: Shell, in_folders: bool = False) -> None:
        super().__init__(shell)
        left, categories = shell.settings(), [*_LIBRARY_CATEGORIES, *_OWN_CATEGORIES]
        self._category = left.picker_category if left.picker_category in categories else categories[0]
        tip = "Type to search. Enter adds the first card; Shift+Enter shows it alone"
        self._search = TextField("search", "", tip, self._rebuild_list, self._add_first)
        self._last_offset = self._scrolling_until = 0.0
        self._file_previews = FilePreviewCache(shell.jobs)
        self._folders, self._has_scanned, self._refreshed_at = folders_of(shell), False, 0.0
        self._folders.load(shell.board.notices.warn)
        self._folders_version: tuple[int, ...] = ()
        self._tree = FolderTree(shell, partial(self._show, in_folders=True))
        can_return = left.picker_in_folders and self._tree.is_where_it_was and self.board.allows("folders")
        self._in_folders = in_folders or can_return
        self._grid: tuple[int, float] | None = None  # These are the columns and the distance between rows.
        self._rebuild_list()
        is_same_list = can_return if left.picker_in_folders else not in_folders
        self._opening_card = left.picker_card if is_same_list else 0.0

    def on_close(self) -> None:
        self._remember_place()
        super().on_close()

    def _remember_place(self) -> None:
        """Store the list and its scroll for the next opening. A search does not count as a place."""
        if self._grid and not self._query:
            row, part = divmod(self._scroll.wanted_offset / self._grid[1], 1)
            self.shell.change_setting("picker_card", round(row * self._grid[0] + min(part, 0.9999), 4))
            self.shell.change_setting("picker_category", self._category)
            self.shell.change_setting("picker_in_folders", self._in_folders)
            self._tree.remember()

    def _use_grid(self, frame: Frame, columns: int, pitch: float) -> None:
        """Note the cards' layout. The first one says how far to scroll, whatever the window's size."""
        if self._opening_card:
            card, part = divmod(self._opening_card, 1)
            self._scroll.scroll_when_ready((card // columns + part) * pitch)
            self._opening_card, frame.needs_redraw = 0.0, True
        if not (self._in_folders and self._is_reading_folders):
            self._scroll.stop_waiting()
        self._grid = columns, pitch

    @property
    def _is_reading_folders(self) -> bool:
        return self._folders.is_reading or self._folders_version != self._folders.version

    @property
    def _first_card(self) -> Card:
        """Return the card that Enter adds, which is the first of the top row that is mostly in view."""
        columns, pitch = self._grid or (1, 1)
        return self._card(min(round(self._scroll.offset / pitch) * columns, self._count - 1))

    def update(self, now: float) -> bool:
        self._remember_place()
        is_stale = self._has_scanned and self._folders_version != self._folders.version
        is_due = now - self._refreshed_at > _REFRESH_SECONDS or not self._folders.is_reading
        if refreshes := is_stale and is_due:
            self._refreshed_at = now
            self._list_files()
        moved, self._last_offset = abs(self._scroll.offset - self._last_offset), self._scroll.offset
        if moved:
            self._scrolling_until = now + _SCROLL_END_SECONDS
        is_scrolling = now < self._scrolling_until
        is_slow = moved < _FAST_SCROLL_POINTS
        started_reading = is_slow and self._file_previews.update(small_files_only=is_scrolling)
        return self._previews.update(now, sparing=is_scrolling) | started_reading | refreshes

    def on_key(self, chord: str) -> bool:
        if chord == "Shift+Enter" and self._count:
            (self._active_card() or self._first_card).show_alone()
            return True
        return super().on_key(chord) or self._search.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        has_folders_button = self._in_folders or self.board.shows_workshop or bool(self._folders.indexes)
        has_folders_button &= self.board.allows("folders")
        search_width = min(320, header.rest.width - 120 * has_folders_button)
        self._search.draw(frame, header.right(search_width), "search")
        if has_folders_button:
            self._draw_folders_button(frame, header.right(112))
        columns = RowLayout(body)
        if self._in_folders:
            self._tree.draw(frame, columns.left(210 if body.width > 900 else 164, 0), not self._query)
            cards = self._draw_heading(frame, columns.rest)
        else:
            self._draw_categories(frame, columns.left(150 if body.width > 900 else 124, 4))
            cards = columns.rest
        self.draw_scroll_area(frame, cards)

    @property
    def _query(self) -> str:
        return self._search.text.strip()

    @property
    def _count(self) -> int:
        return len(self._cards) + len(self._files)

    def _card(self, number: int) -> Card:
        """Return a card by its position in the list. Cards for files are made only when they are needed."""
        if number < len(self._cards):
            return self._cards[number]
        return file_card(self.shell, self._files[number - len(self._cards)], self._file_previews)

    def _show(self, category: str = "", in_folders: bool = False) -> None:
        self._category, self._in_folders = category or self._category, in_folders
        self._search.set_text("")
        self._rebuild_list()

    def _rebuild_list(self) -> None:
        if (self._in_folders or self._query) and not self._has_scanned:
            self._has_scanned = True
            self._folders.scan()
        self._cards = [] if self._in_folders else self._library_cards()
        self._list_files()
        self._visible_cards: list[Card] = []
        self._scroll.stop_waiting()
        self._scroll.offset = self._last_offset = self._opening_card = 0.0
        self._pointer_when_typed = self.shell.dialogs.focus.position if self._query else None
        self._search.placeholder = f"Search by name{' or comment' if self._in_folders else ', kind or rule'}"

    def _list_files(self) -> None:
        if self._folders_version != (version := self._folders.version):
            self._folders_version, self._file_search = version, FileSearch(self._folders.files())
        self._tree.refresh()
        if self._query:
            self._files = self._file_search.find(self._query)
        else:
            self._files = self._tree.files() if self._in_folders else []

    def _library_cards(self) -> list[Card]:
        query, category = self._query, self._category
        if query:
            entries = search(library(), query)
            own = [pattern for pattern in my_patterns() if query.casefold() in pattern.name.casefold()]
        else:
            candidates = starters() if category == next(iter(_LIBRARY_CATEGORIES)) else library()
            belongs = _LIBRARY_CATEGORIES.get(category)
            entries = list(filter(belongs, candidates)) if belongs else []
            own = _OWN_CATEGORIES[category][0]() if category in _OWN_CATEGORIES else []
        cards, used_names = [library_card(self.shell, entry) for entry in entries], {e.name for e in entries}
        for pattern in own:
            card = own_card(self.shell, pattern, self._file_previews)
            if card.name in used_names:
                cards.append(card._replace(key=f"{card.name} (mine)", name=f"{card.name} (mine)"))
            else:
                cards.insert(0 if card.name.casefold() == query.casefold() else len(cards), card)
            used_names.add(card.name)
        return cards

    def _active_card(self) -> Card | None:
        focus = self.shell.dialogs.focus
        if not focus.by_keyboard and focus.position == self._pointer_when_typed:
            return None  # The search moved a card under the pointer, so the player did not choose it.
        key = ((focus.focused if focus.by_keyboard else focus.hovered) or "").partition(": ")[2]
        return next((card for card in self._visible_cards if card.key == key), None)

    def _draw_folders_button(self, frame: Frame, rect: FRect) -> None:
        label, icon, tip = _TO_LIBRARY if self._in_folders else _TO_FOLDERS
        switch = partial(self._show, in_folders=not self._in_folders)
        button(frame, rect, "folders", switch, tip=tip, label=label, icon=icon)

    def _draw_categories(self, frame: Frame, rect: FRect) -> None:
        names = [*_LIBRARY_CATEGORIES, *_OWN_CATEGORIES]
        height = min(36, rect.height / len(names) - 3)
        for name, row in zip(names, tile_rects(rect.move(0, 4), 1, height, 3), strict=False):
            chosen = name == self._category and not self._search.text
            look = Look.CHOSEN if chosen else Look.FLAT
            colour = blank_button(frame, row, name, f"Show: {name}", partial(self._show, name), look)
            frame.text(name, (row.x + 12, row.centery), LABEL if chosen else TextStyle(BODY.font, 14), colour)

    def _draw_heading(self, frame: Frame, rect: FRect) -> FRect:
        """Draw a line that says what the cards are, and return the space that is left for them."""
        if (index := self._tree.index) is None:
            return rect
        line = RowLayout(FRect(rect.x + 6, rect.y + 4, rect.width - 20, 30))
        count = pluralise(self._count, "pattern")
        if self._query:
            heading = f"{count} in all your folders{', so far' * self._folders.is_reading}"
        else:
            heading = f"{count}{'' if index.is_complete else ' so far'} in {self._tree.chosen_path}"
            heading = f"{index.warning} {heading}" if index.warning and self._count else heading
        if self._tree.is_at_top and not self._query:
            tip = f"Take {index.root} out of the picker. No file is touched"
            remove = line.right(button_width(frame, "Remove from list"))
            button(frame, remove, "remove folder", self._tree.remove, tip=tip, label="Remove from list")
        frame.text(heading, line.rest.midleft, SMALL, frame.theme.muted, max_width=line.rest.width)
        return FRect(rect.x, rect.y + 38, rect.width, rect.height - 38)

    def _empty_message(self) -> tuple[str, str]:
        """Return the icon and the sentence to show when there are no cards."""
        index = self._tree.index
        if self._in_folders and index is None:
            return "create_new_folder", "Add a folder of patterns, or drop one on the window."
        if self._folders.is_reading if self._query else self._in_folders and index and not index.is_complete:
            return "hourglass_empty", "Looking through your folders…"
        if self._query:
            return "search_off", "No pattern matches. Try “glider”."
        if self._in_folders and index:
            return "folder_open", index.warning or "There are no pattern files in this folder."
        return "folder_open", _OWN_CATEGORIES[self._category][1]

    def draw_page(self, frame: Frame, area: FRect) -> float:
        self._file_previews.clear_requests()
        min_width = _CARD_WIDTH - 8 * self._in_folders  # Three must still fit beside the wider list.
        columns = max(1, int((area.width + 12) // (min_width + 12)))
        height = ((area.width + 12) / columns - 28) / PREVIEW_ASPECT + CARD_HEIGHT_BELOW_PREVIEW
        frame.defer(partial(self._use_grid, frame, columns, height + 12))
        if not self._count:
            icon, advice = self._empty_message()
            frame.icon(icon, (area.centerx, area.y + 120), frame.theme.muted, 48)
            frame.text(advice, (area.centerx, area.y + 168), BODY, align=CENTRE, max_width=area.width)
            return area.y
        rects = dict(visible_tile_rects(area, frame.clip, self._count, columns, height))
        self._visible_cards = [self._card(number) for number in rects]
        active = (self._active_card() or self._first_card).key
        for card, (number, rect) in zip(self._visible_cards, rects.items(), strict=True):
            first = len(frame.controls)
            draw_card(frame, rect, card, card.key == active, self._previews)
            for control in frame.controls[first:]:
                if control.name == frame.focus.focused and number >= columns:
                    above = self._card(number - columns).key
                    control.on_key = partial(self._focus_card_above, control.name, above)
            if frame.focus.focus_moved and card.key == (frame.focus.focused or "").partition(": ")[2]:
                self._scroll.reveal(frame, rect)
        return area.y + -(-self._count // columns) * (height + 12) - 12

    def _focus_card_above(self, control: str, above: str, chord: str) -> bool:
        """Handle ↑ here, because the card above may be out of view and further away than the search field."""
        if chord == "↑":
            focus = self.shell.dialogs.focus
            focus.focused = focus.tooltip_for = f"{control.partition(': ')[0]}: {above}"
            focus.focus_moved = True
        return chord == "↑"

    def _add_first(self) -> None:
        if self._count:
            self._first_card.choose()
