"""The dialog that lists all of a rule's states, to choose one to draw with."""

from pygame import FRect

from ...render.layout import tile_rects
from ...render.theme import CONTROL_HEIGHT, SMALL
from ...ui.dialogs.dialog import KeyActions, ScrollingDialog
from ...ui.shell import Shell
from ...ui.widgets.frame import Frame
from .state_bar import state_button

_LIST_WIDTH, _LIST_GAP, _LIST_HEADER_AND_MARGINS = 776, 4, 100


class StateList(ScrollingDialog):
    title = "Draw with"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.first_focus = f"listed state {self.board.tools.drawn_state}"

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        rows = -(-len(self.board.session.world.rule.states) // self._columns(frame))
        height = _LIST_HEADER_AND_MARGINS + rows * (CONTROL_HEIGHT + _LIST_GAP)
        return _LIST_WIDTH, min(self.max_size[1], height)

    def key_actions(self) -> KeyActions:
        return dict.fromkeys(self.shell.commands["states"].keys, self.close)

    def _columns(self, frame: Frame) -> int:
        longest = max(frame.measure(state.name, SMALL) for state in self.board.session.world.rule.states)
        return max(2, int((_LIST_WIDTH - 44) // (longest + 80)))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        rects, bottom = tile_rects(area, self._columns(frame), CONTROL_HEIGHT, _LIST_GAP), area.y
        for state in range(len(self.board.session.world.rule.states)):
            state_button(frame, rect := next(rects), self.shell, state, in_list=True)
            bottom = rect.bottom
        return bottom
