"""Every state of the rule by name, to choose one to draw with."""

from functools import partial

from pygame import FRect

from ...render.layout import RowLayout, tile_rects
from ...render.theme import CONTROL_HEIGHT, SMALL
from ...ui.dialogs.dialog import Dialog
from ...ui.shell import Shell
from ...ui.widgets.frame import Frame
from ...ui.widgets.scroll import ScrollArea
from .state_bar import state_button

_LIST_WIDTH, _LIST_GAP, _LIST_HEADER_AND_MARGINS = 776, 4, 100


class StateList(Dialog):
    title = "Draw with"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scroll = ScrollArea("state list")
        self.first_focus = f"listed state {self.board.tools.drawn_state}"

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        rows = -(-len(self.board.session.world.rule.states) // self._columns(frame))
        return _LIST_WIDTH, min(
            self.max_size[1], _LIST_HEADER_AND_MARGINS + rows * (CONTROL_HEIGHT + _LIST_GAP)
        )

    def on_key(self, chord: str) -> bool:
        closes = chord in self.shell.commands["states"].keys
        return super().on_key("Esc" if closes else chord) or self._scroll.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self._scroll.draw(frame, body, partial(self._draw_states, frame))

    def _columns(self, frame: Frame) -> int:
        longest = max(frame.measure(state.name, SMALL) for state in self.board.session.world.rule.states)
        return max(2, int((_LIST_WIDTH - 44) // (longest + 80)))

    def _draw_states(self, frame: Frame, area: FRect) -> float:
        places, bottom = tile_rects(area, self._columns(frame), CONTROL_HEIGHT, _LIST_GAP), area.y
        for state in range(len(self.board.session.world.rule.states)):
            state_button(frame, place := next(places), self.shell, state, in_list=True)
            bottom = place.bottom
        return bottom
