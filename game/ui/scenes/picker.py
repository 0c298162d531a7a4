"""The pattern picker."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...content.library import LibraryEntry, library, search, starters
from ...rules.life import HIGHLIFE, LIFE
from ...storage.own_patterns import earlier_worlds, my_patterns
from ..dialogs.searchable import SearchableDialog
from ..render.previews import Previews
from ..shell import Shell
from ..widgets.buttons import Look, button_face
from ..widgets.canvas import CENTRE
from ..widgets.field import TextField
from ..widgets.frame import Frame
from ..widgets.layout import Strip, tiles
from ..widgets.scroll import Scroll
from ..widgets.theme import BODY, LABEL, Style
from .picker_cards import BELOW_PREVIEW, PREVIEW_ASPECT, Card, draw_card, library_card, own_card

_CARD_WIDTH = 184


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
    "HighLife": lambda entry: entry.rule == HIGHLIFE,
    "Other rules": lambda entry: entry.rule not in (LIFE, HIGHLIFE),
}
_OWN_SHELVES = {
    "My patterns": (my_patterns, "What you save with Ctrl+S appears here."),
    "Earlier worlds": (earlier_worlds, "Worlds that you have worked on appear here."),
}


class Picker(SearchableDialog):
    title = "Add a pattern"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shelf = next(iter(_SHELVES))
        tip = "Type to search. Enter adds the first card; Shift+Enter shows it alone"
        self._search = TextField("search", "Search by name, kind or rule", tip, self._refill, self._add_first)
        self._scroll = Scroll("cards")
        self._previews = Previews()
        self._refill()

    def key(self, chord: str) -> bool:
        if chord == "Shift+Enter" and self._cards:
            self._active_card().show_alone()
            return True
        return super().key(chord) or self._scroll.key(chord) or self._search.key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: Strip) -> None:
        self._search.draw(frame, header.right(min(320, header.rest.width)), "search")
        columns, names = Strip(body), [*_SHELVES, *_OWN_SHELVES]
        shelves = columns.left(150 if body.width > 900 else 124, 4)
        height = min(36, body.height / len(names) - 3)
        for name, row in zip(names, tiles(shelves.move(0, 4), 1, height, 3), strict=False):
            chosen = name == self._shelf and not self._search.text
            look = Look.CHOSEN if chosen else Look.FLAT
            ink = button_face(frame, row, name, f"Show: {name}", partial(self._choose_shelf, name), look)
            frame.text(name, (row.x + 12, row.centery), LABEL if chosen else Style(BODY.font, 14), ink)
        self._scroll.draw(frame, columns.rest, partial(self._draw_cards, frame))

    def _refill(self) -> None:
        query, shelf = self._search.text.strip(), self._shelf
        if query:
            entries = search(library(), query)
            own = [pattern for pattern in my_patterns() if query.casefold() in pattern.name.casefold()]
        else:
            stock = starters() if shelf == next(iter(_SHELVES)) else library()
            entries = list(filter(_SHELVES[shelf], stock)) if shelf in _SHELVES else []
            own = _OWN_SHELVES[shelf][0]() if shelf in _OWN_SHELVES else []
        self._cards = [library_card(self.shell, entry) for entry in entries]
        for pattern in own:
            card = own_card(self.shell, pattern)
            if any(other.name == card.name for other in self._cards):
                self._cards.append(card._replace(name=f"{card.name} (mine)"))
            else:
                self._cards.insert(0 if card.name.casefold() == query.casefold() else len(self._cards), card)
        self._scroll.offset = 0

    def _choose_shelf(self, name: str) -> None:
        self._shelf = name
        self._search.show("")
        self._refill()

    def _active_card(self) -> Card:
        focus = self.shell.dialogs.focus
        pointed_at = (focus.focused if focus.by_keyboard else focus.hovered) or ""
        return next(
            (card for card in self._cards if pointed_at.partition(": ")[2] == card.name), self._cards[0]
        )

    def _draw_cards(self, frame: Frame, area: FRect) -> float:
        if not self._cards:
            is_own = self._shelf in _OWN_SHELVES and not self._search.text
            advice = _OWN_SHELVES[self._shelf][1] if is_own else "No pattern matches. Try “glider”."
            frame.icon(
                "folder_open" if is_own else "search_off", (area.centerx, area.y + 120), frame.theme.quiet, 48
            )
            frame.text(advice, (area.centerx, area.y + 168), BODY, align=CENTRE)
            return area.y
        columns = max(1, int((area.width + 12) // (_CARD_WIDTH + 12)))
        height = ((area.width + 12) / columns - 28) / PREVIEW_ASPECT + BELOW_PREVIEW
        places, active = (
            list(zip(self._cards, tiles(area, columns, height), strict=False)),
            self._active_card(),
        )
        for card, place in places:
            draw_card(frame, place, card, card is active, self._previews)
            if card is active and frame.focus.focus_moved and card.name in (frame.focus.focused or ""):
                self._scroll.reveal(frame, place)
        return places[-1][1].bottom

    def _add_first(self) -> None:
        if self._cards:
            self._cards[0].add()
