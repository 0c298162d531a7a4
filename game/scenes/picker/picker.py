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
from ...ui.widgets.previews import PreviewPlayer
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import TextField
from ...world.content.library import LibraryEntry, library, search, starters
from ...world.rules.life import HIGHLIFE, LIFE
from .cards import BELOW_PREVIEW, Card, draw_card, file_card, library_card, own_card
from .file_previews import PREVIEW_ASPECT, FilePreviewCache
from .folders import FolderTree

_CARD_WIDTH = 184
_REFILL = 0.25  # seconds between helpings of files, while a folder is being read
_SETTLING = 0.1  # seconds without a move, after which the list is at rest
_LEAP = 300  # points in one frame; at this speed cards are gone before their files are read
_TO_FOLDERS = "Folders", "folder", "Browse your own folders of patterns"
_TO_LIBRARY = "Library", "apps", "Back to Lifeglow’s own patterns"


def _of_kind(*kinds: str) -> Callable[[LibraryEntry], bool]:
    return lambda entry: entry.kind in kinds


_SHELVES: dict[str, Callable[[LibraryEntry], bool]] = {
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
_OWN_SHELVES = {
    "My patterns": (my_patterns, "What you save with Ctrl+S appears here."),
    "Earlier worlds": (earlier_worlds, "Worlds that you have worked on appear here."),
}


class Picker(SearchableDialog):
    title = "Add a pattern"

    def __init__(self, shell: Shell, in_folders: bool = False) -> None:
        super().__init__(shell)
        self._shelf, self._in_folders = next(iter(_SHELVES)), in_folders
        tip = "Type to search. Enter adds the first card; Shift+Enter shows it alone"
        self._search = TextField("search", "Search by name, kind or rule", tip, self._begin, self._add_first)
        self._scroll, self._last_offset, self._moves_until = ScrollArea("cards"), 0.0, 0.0
        self._previews, self._glimpses = PreviewPlayer(), FilePreviewCache(shell.jobs)
        self._folders, self._has_scanned, self._filled_at = folders_of(shell), False, 0.0
        self._folders.load(shell.board.notices.warn)
        self._edition: tuple[int, ...] = ()
        self._tree = FolderTree(shell, partial(self._show, in_folders=True))
        self._begin()

    def update(self, now: float) -> bool:
        is_behind = self._has_scanned and self._edition != self._folders.edition
        if refills := is_behind and (now - self._filled_at > _REFILL or not self._folders.is_reading):
            self._filled_at = now
            self._fill_files()
        moved, self._last_offset = abs(self._scroll.offset - self._last_offset), self._scroll.offset
        if moved:
            self._moves_until = now + _SETTLING
        is_moving = now < self._moves_until
        reads = moved < _LEAP and self._glimpses.update(quick_only=is_moving)
        return self._previews.update(now, sparing=is_moving) | reads | refills

    def on_key(self, chord: str) -> bool:
        if chord == "Shift+Enter" and self._count:
            (self._pointed_at() or self._card(0)).show_alone()
            return True
        return super().on_key(chord) or self._scroll.on_key(chord) or self._search.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        has_switch = self._in_folders or self.board.shows_workshop or bool(self._folders.indexes)
        has_switch &= self.board.allows("folders")
        self._search.draw(frame, header.right(min(320, header.rest.width - 120 * has_switch)), "search")
        if has_switch:
            self._draw_switch(frame, header.right(112))
        columns = RowLayout(body)
        if self._in_folders:
            self._tree.draw(frame, columns.left(210 if body.width > 900 else 164, 0), not self._query)
            cards = self._draw_heading(frame, columns.rest)
        else:
            self._draw_shelves(frame, columns.left(150 if body.width > 900 else 124, 4))
            cards = columns.rest
        self._scroll.draw(frame, cards, partial(self._draw_cards, frame))

    @property
    def _query(self) -> str:
        return self._search.text.strip()

    @property
    def _count(self) -> int:
        return len(self._cards) + len(self._files)

    def _card(self, number: int) -> Card:
        """Those of files are made only as they come into view."""
        if number < len(self._cards):
            return self._cards[number]
        return file_card(self.shell, self._files[number - len(self._cards)], self._glimpses)

    def _show(self, shelf: str = "", in_folders: bool = False) -> None:
        self._shelf, self._in_folders = shelf or self._shelf, in_folders
        self._search.set_text("")
        self._begin()

    def _begin(self) -> None:
        if (self._in_folders or self._query) and not self._has_scanned:
            self._has_scanned = True
            self._folders.scan()
        self._cards = [] if self._in_folders else self._library_cards()
        self._fill_files()
        self._drawn: list[Card] = []
        self._scroll.offset = self._last_offset = 0.0
        self._typed_at = self.shell.dialogs.focus.spot if self._query else None
        self._search.placeholder = f"Search by name{' or comment' if self._in_folders else ', kind or rule'}"

    def _fill_files(self) -> None:
        if self._edition != (edition := self._folders.edition):
            self._edition, self._file_search = edition, FileSearch(self._folders.files())
        self._tree.refill()
        if self._query:
            self._files = self._file_search.find(self._query)
        else:
            self._files = self._tree.files() if self._in_folders else []

    def _library_cards(self) -> list[Card]:
        query, shelf = self._query, self._shelf
        if query:
            entries = search(library(), query)
            own = [pattern for pattern in my_patterns() if query.casefold() in pattern.name.casefold()]
        else:
            stock = starters() if shelf == next(iter(_SHELVES)) else library()
            entries = list(filter(_SHELVES[shelf], stock)) if shelf in _SHELVES else []
            own = _OWN_SHELVES[shelf][0]() if shelf in _OWN_SHELVES else []
        cards, taken = [library_card(self.shell, entry) for entry in entries], {e.name for e in entries}
        for pattern in own:
            card = own_card(self.shell, pattern, self._glimpses)
            if card.name in taken:
                cards.append(card._replace(key=f"{card.name} (mine)", name=f"{card.name} (mine)"))
            else:
                cards.insert(0 if card.name.casefold() == query.casefold() else len(cards), card)
            taken.add(card.name)
        return cards

    def _pointed_at(self) -> Card | None:
        focus = self.shell.dialogs.focus
        if not focus.by_keyboard and focus.spot == self._typed_at:
            return None  # the search slid a card under it
        key = ((focus.focused if focus.by_keyboard else focus.hovered) or "").partition(": ")[2]
        return next((card for card in self._drawn if card.key == key), None)

    def _draw_switch(self, frame: Frame, place: FRect) -> None:
        label, icon, tip = _TO_LIBRARY if self._in_folders else _TO_FOLDERS
        switch = partial(self._show, in_folders=not self._in_folders)
        button(frame, place, "folders", switch, tip=tip, label=label, icon=icon)

    def _draw_shelves(self, frame: Frame, rect: FRect) -> None:
        names = [*_SHELVES, *_OWN_SHELVES]
        height = min(36, rect.height / len(names) - 3)
        for name, row in zip(names, tile_rects(rect.move(0, 4), 1, height, 3), strict=False):
            chosen = name == self._shelf and not self._search.text
            look = Look.CHOSEN if chosen else Look.FLAT
            ink = blank_button(frame, row, name, f"Show: {name}", partial(self._show, name), look)
            frame.text(name, (row.x + 12, row.centery), LABEL if chosen else TextStyle(BODY.font, 14), ink)

    def _draw_heading(self, frame: Frame, rect: FRect) -> FRect:
        """Says what the cards are. Gives the room that is left for them."""
        if (index := self._tree.index) is None:
            return rect
        line, count = (
            RowLayout(FRect(rect.x + 6, rect.y + 4, rect.width - 20, 30)),
            pluralise(self._count, "pattern"),
        )
        if self._query:
            words = f"{count} in all your folders{', so far' * self._folders.is_reading}"
        else:
            words = f"{count}{' so far' * (not index.is_complete)} in {self._tree.place}"
            words = f"{index.remark} {words}" if index.remark and self._count else words
        if self._tree.is_at_top and not self._query:
            tip = f"Take {index.root} out of the picker. No file is touched"
            place = line.right(button_width(frame, "Remove from list"))
            button(frame, place, "remove folder", self._tree.remove, tip=tip, label="Remove from list")
        frame.text(words, line.rest.midleft, SMALL, frame.theme.muted, max_width=line.rest.width)
        return FRect(rect.x, rect.y + 38, rect.width, rect.height - 38)

    def _why_empty(self) -> tuple[str, str]:
        """An icon and a sentence."""
        index = self._tree.index
        if self._in_folders and index is None:
            return "create_new_folder", "Add a folder of patterns, or drop one on the window."
        if self._folders.is_reading if self._query else self._in_folders and index and not index.is_complete:
            return "hourglass_empty", "Looking through your folders…"
        if self._query:
            return "search_off", "No pattern matches. Try “glider”."
        if self._in_folders and index:
            return "folder_open", index.remark or "There are no pattern files in this folder."
        return "folder_open", _OWN_SHELVES[self._shelf][1]

    def _draw_cards(self, frame: Frame, area: FRect) -> float:
        self._glimpses.forget_wishes()
        if not self._count:
            icon, advice = self._why_empty()
            frame.icon(icon, (area.centerx, area.y + 120), frame.theme.muted, 48)
            frame.text(advice, (area.centerx, area.y + 168), BODY, align=CENTRE, max_width=area.width)
            return area.y
        narrowest = _CARD_WIDTH - 8 * self._in_folders  # three still fit beside the wider list
        columns = max(1, int((area.width + 12) // (narrowest + 12)))
        height = ((area.width + 12) / columns - 28) / PREVIEW_ASPECT + BELOW_PREVIEW
        places = dict(visible_tile_rects(area, frame.clip, self._count, columns, height))
        self._drawn = [self._card(number) for number in places]
        active = (self._pointed_at() or self._card(0)).key
        for card, (number, place) in zip(self._drawn, places.items(), strict=True):
            first = len(frame.controls)
            draw_card(frame, place, card, card.key == active, self._previews)
            for control in frame.controls[first:]:
                if control.name == frame.focus.focused and number >= columns:
                    control.on_key = partial(self._go_up, control.name, self._card(number - columns).key)
            if frame.focus.focus_moved and card.key == (frame.focus.focused or "").partition(": ")[2]:
                self._scroll.reveal(frame, place)
        return area.y + -(-self._count // columns) * (height + 12) - 12

    def _go_up(self, control: str, above: str, chord: str) -> bool:
        """The card above may be out of sight, and further off than the search field."""
        if chord == "↑":
            focus = self.shell.dialogs.focus
            focus.focused = focus.tooltip_for = f"{control.partition(': ')[0]}: {above}"
            focus.focus_moved = True
        return chord == "↑"

    def _add_first(self) -> None:
        if self._count:
            self._card(0).choose()
