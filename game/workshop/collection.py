"""The Collection dialog: the objects that the player has made, those still to make, and search finds."""

from functools import partial

from pygame import FRect

from ..render.layout import RowLayout
from ..render.theme import SMALL
from ..session.storage.collection import verified_collection
from ..ui.dialogs.dialog import PreviewDialog
from ..ui.files.place_pattern import pick_up
from ..ui.shell import Shell
from ..ui.widgets.frame import Frame
from ..ui.widgets.text_flow import TextFlow
from ..world.analysis.objects.names import LIFE_ASH_PERCENTAGES, entry_for_code
from ..world.content.glossary import APGCODE, SOUP
from ..world.patterns.apgcode import parse_apgcode
from ..world.patterns.pattern import Pattern
from ..world.patterns.snapshot import live_rule
from ..world.rules.life import LIFE
from ..world.rules.names import rule_name
from ..world.rules.rule import Rule
from .object_rows import ObjectRow, draw_object_rows

_HOW_TO_COLLECT = "Draw a shape that lasts, or press Random and let it settle: each new kind comes here."
_ABOUT_SEARCH_FINDS = (
    f"{SOUP} These turned up when the computer tried many. Draw or grow one to make it yours."
)
_CREDIT = "Rarity is an object’s share of what random starts leave in Life, as counted by Catagolue."


class Collection(PreviewDialog):
    title = "Your collection"
    max_size = (980.0, 760.0)

    def __init__(self, shell: Shell, rule: Rule | None = None) -> None:
        super().__init__(shell)
        rule = self._rule = live_rule(rule or self.board.session.world.rule)
        shares = LIFE_ASH_PERCENTAGES if rule == LIFE else {}
        made = verified_collection(rule, self.board.notices.warn)
        self._made = sorted(made, key=lambda code: -shares.get(code, 0))
        self._missing = [code for code in shares if code not in self._made]
        found = verified_collection(rule, self.board.notices.warn, by_search=True)
        self._found_by_search = dict.fromkeys(code for code in found if code not in self._made)
        self._names = {
            code: entry.name
            for code in (*self._made, *self._missing, *self._found_by_search)
            if (entry := entry_for_code(code, rule))
        }

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        count = f"{len(self._made):,} yours in {rule_name(self._rule)}"
        count += f", and {len(self._found_by_search):,} more from searches" if self._found_by_search else ""
        self.draw_subtitle(frame, header, count)
        self.draw_scroll_area(frame, body)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        page = TextFlow(frame, area)
        muted = frame.theme.muted
        page.paragraph(_HOW_TO_COLLECT, SMALL, muted)
        self._draw_objects(frame, page, self._made)
        if self._missing:
            page.heading("Common ones still to make")
            if any(code in self._found_by_search for code in self._missing):
                page.paragraph("A flask marks those that only a search has found.", SMALL, muted)
            self._draw_objects(frame, page, self._missing)
        if self._found_by_search:
            page.heading("Found by soup search")
            page.paragraph(_ABOUT_SEARCH_FINDS, SMALL, muted)
            uncommon = [code for code in self._found_by_search if code not in self._missing]
            self._draw_objects(frame, page, uncommon)
        if self._rule == LIFE:
            page.paragraph(_CREDIT, SMALL, muted)
        return page.y

    def _draw_objects(self, frame: Frame, page: TextFlow, codes: list[str]) -> None:
        def to_row(code: str) -> ObjectRow:
            name = self._names.get(code)
            add = partial(self._add_to_board, code, name or code)
            if codes is self._made:
                return ObjectRow(code, name, add, "Add one to the board")
            if code in self._found_by_search:
                return ObjectRow(code, name, add, "A search found this. Add one to the board", by_search=True)
            return ObjectRow(code, name, None, "You have not made this yet")

        if any(code not in self._names for code in codes):
            page.paragraph(APGCODE, SMALL, frame.theme.muted)
        below = draw_object_rows(frame, page.rest, self._previews, self._rule, map(to_row, codes))
        page.y = below + 8 * bool(codes)

    def _add_to_board(self, code: str, name: str) -> None:
        pick_up(self.shell, Pattern(parse_apgcode(code), self._rule, name=name))
