"""The kinds of object that the player has met, and the common ones that they have not."""

from functools import partial

from pygame import FRect

from ...analysis.objects.names import entry_for_code
from ...analysis.objects.rarity import SHARES
from ...patterns.apgcode import cells_of
from ...patterns.pattern import Pattern
from ...rules.life import LIFE
from ...rules.names import rule_name
from ...rules.rule import Rule
from ...storage.collection import collected
from ..dialogs.dialog import Dialog
from ..files.place_pattern import pick_up
from ..render.previews import Previews
from ..shell import Shell
from ..widgets.frame import Frame
from ..widgets.layout import Strip
from ..widgets.prose import Prose
from ..widgets.scroll import Scroll
from ..widgets.theme import SMALL
from .specimens import Specimen, draw_specimens

_HOW = "Press Random or draw something, and let it settle: each new kind of object that is left comes here."
_CREDIT = "Rarity is an object’s share of what random soups leave in Life, from the Catagolue census."


class Collection(Dialog):
    title = "Your collection"
    largest = (980.0, 760.0)

    def __init__(self, shell: Shell, rule: Rule | None = None) -> None:
        super().__init__(shell)
        rule = self._rule = rule or self.board.session.world.rule
        shares = SHARES if rule == LIFE else {}
        self._met = sorted(collected(rule, self.board.notices.warn), key=lambda code: -shares.get(code, 0))
        self._missing = [code for code in shares if code not in self._met]
        self._names = {
            code: entry.name for code in self._met + self._missing if (entry := entry_for_code(code, rule))
        }
        self._scroll, self._previews = Scroll("collection list"), Previews()

    def update(self, now: float) -> bool:
        return self._previews.update(now)

    def key(self, chord: str) -> bool:
        return super().key(chord) or self._scroll.key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: Strip) -> None:
        frame.text(
            f"{len(self._met):,} met in {rule_name(self._rule)}",
            header.rest.midleft,
            SMALL,
            frame.theme.quiet,
        )
        self._scroll.draw(frame, body, partial(self._draw_page, frame))

    def _draw_page(self, frame: Frame, area: FRect) -> float:
        page = Prose(frame, area)
        page.paragraph(_HOW, SMALL, frame.theme.quiet)
        page.y = self._draw_objects(frame, page.rest, self._met)
        if self._missing:
            page.heading("Common ones still to find")
            page.y = self._draw_objects(frame, page.rest, self._missing)
        if self._rule == LIFE:
            page.paragraph(_CREDIT, SMALL, frame.theme.quiet)
        return page.y

    def _draw_objects(self, frame: Frame, area: FRect, codes: list[str]) -> float:
        def specimen(code: str) -> Specimen:
            name = self._names.get(code)
            if codes is self._met:
                return Specimen(code, name, partial(self._take, code, name or code), "Add one to the board")
            return Specimen(code, name, None, "You have not met this yet")

        return draw_specimens(frame, area, self._previews, self._rule, map(specimen, codes)) + 8 * bool(codes)

    def _take(self, code: str, name: str) -> None:
        pick_up(self.shell, Pattern(cells_of(code), self._rule, name=name))
