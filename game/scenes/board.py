"""What the editor and the simulation share: the board, the bars round it, and their keys."""

from pygame import FRect

from ..base.counts import format_full
from ..render.layout import board_area
from ..render.overlays import draw_bold_lines
from ..render.theme import BOTTOM_BAR_HEIGHT, TIMELINE_HEIGHT, TOOL_RAIL_WIDTH, TOP_BAR_HEIGHT
from ..ui.shell import Bar, Shell
from ..ui.tools.tools import BOARD_CONTROL
from ..ui.widgets.frame import Control, Frame
from ..ui.widgets.keys import ARROWS
from ..ui.widgets.notices import draw_jobs, draw_progress
from ..ui.widgets.scene import Scene, panel_width
from .hud.annotations import draw_caption, draw_outlines, draw_settled_note
from .hud.bottom_bar import draw_bottom_bar
from .hud.state_bar import STATE_BAR_HEIGHT, draw_state_bar, has_state_bar
from .hud.tab_bar import TAB_BAR_HEIGHT, draw_tab_bar, has_tab_bar
from .hud.toolbars import draw_floating_tools, draw_tool_column
from .hud.top_bar import draw_top_bar

_KEY_PAN_POINTS = 80
_STATE_KEYS = tuple("123456789")
_IDENTIFY_CARD_COMMANDS = ("figures", "look further")  # They are laid out from the right.


class BoardScene(Scene):
    def __init__(self, shell: Shell) -> None:
        self.shell, self.board = shell, shell.board

    def lay_out(self, frame: Frame) -> None:
        """Give the views their rectangles and move their cameras. This runs before drawing."""
        area, world_area = self._areas(frame)
        self.board.view.lay_out(frame, world_area, self.board.shows_workshop_bar)
        self.board.selection.stay_at_pointer()
        self.board.cursor.lay_out(frame)
        self.board.readings.lay_out(frame)
        if self.board.side_by_side:
            self.board.side_by_side.lay_out(frame, area)

    def draw(self, frame: Frame) -> None:
        area, world_area = self._areas(frame)
        self._draw_board(frame, area, world_area)
        self._draw_bars(frame, area)
        # Floating controls must not cover the headings and the graph of Side by side.
        self._draw_floating(frame, world_area.move_to(w=area.width))
        self.draw_cards(frame, area, world_area)

    def update(self, now: float) -> bool:
        changed = self.board.update(now) | self.shell.update_collection_and_guide(now)
        return any([changed, *(feature.update(now) for feature in self.shell.features)])

    def draw_on_cells(self, frame: Frame, world_area: FRect) -> None:
        """Draw the scene's own marks on the world."""

    def draw_below_board(self, frame: Frame, rect: FRect) -> None:
        """Draw in the strip between the board and the bottom bar."""

    def notice_area(self, area: FRect) -> FRect:
        return area

    def draw_cards(self, frame: Frame, area: FRect, world_area: FRect) -> None:
        """Draw the cards that explain things. They come last, so that they can avoid every control."""
        board = self.board
        names = _IDENTIFY_CARD_COMMANDS if board.identify_card.has_figures else _IDENTIFY_CARD_COMMANDS[1:]
        actions = [self.shell.action(name) for name in names if board.shows_workshop]
        board.identify_card.draw(frame, area, actions)

    def on_key(self, chord: str) -> bool:
        shell, board = self.shell, self.board
        if chord == "Esc" and (shell.jobs.cancel_newest() or board.identify_card.dismiss_pinned()):
            return True
        if any(feature.on_key(chord) for feature in shell.features) or board.selection.on_key(chord):
            return True
        if chord == "Esc" and (board.session.seek or board.session.slow_seek or board.session.turbo):
            board.session.pause()
        elif chord == "Esc" and shell.dialogs.focus.by_keyboard and shell.dialogs.focus.focused:
            shell.dialogs.focus_on(None)
        elif board.panel and board.panel.on_key(chord):
            return True
        elif chord in _STATE_KEYS[: len(board.session.world.rule.states) - 1] and shell.action("states").run:
            board.tools.choose(int(chord))
        elif chord == "Esc":
            board.notices.close()
            shell.dialogs.focus_on(None)
        elif direction := ARROWS.get(chord[6:] if chord.startswith("Shift+") else ""):
            board.view.camera.pan(direction[0] * _KEY_PAN_POINTS, direction[1] * _KEY_PAN_POINTS)
        else:
            return False
        return True

    def _bars(self) -> list[Bar]:
        """Return the bars above the board that have a use just now, from the top down."""
        bars = [Bar(TAB_BAR_HEIGHT, draw_tab_bar)] if has_tab_bar(self.shell) else []
        bars += [bar for feature in self.shell.features for bar in feature.bars()]
        return [*bars, Bar(STATE_BAR_HEIGHT, draw_state_bar)] if has_state_bar(self.board) else bars

    def _areas(self, frame: Frame) -> tuple[FRect, FRect]:
        """Return the area between the bars, and the part of it that shows the player's world."""
        area = board_area(frame.rect.size)
        area.width -= panel_width(frame.rect.width) if self.board.panel else 0
        above = sum(height for height, _ in self._bars())
        area.y, area.height = area.y + above, area.height - above
        return area, self.board.side_by_side.halves(area)[0] if self.board.side_by_side else area

    def _draw_board(self, frame: Frame, area: FRect, world_area: FRect) -> None:
        board = self.board
        tools, panel, comparison_view = board.tools, board.panel, board.side_by_side
        board.cursor.register(frame)
        control = Control(BOARD_CONTROL, world_area, focusable=False)
        control.on_press, control.on_hover = tools.press, tools.hover
        control.on_wheel, control.on_pinch = tools.wheel, tools.pinch
        frame.add(control)
        layers = panel.layers() if panel else []
        if comparison_view:
            layers = [
                *layers,
                *comparison_view.differences(board.session, comparison_view.comparison.follower),
            ]
        board.view.draw(frame, world_area, [*layers, *tools.layers()])
        if board.shows_workshop:
            draw_bold_lines(frame, board.view.camera, board.session.world.grid)
        for feature in self.shell.features:
            feature.draw_on_board(frame)
        board.labels.draw(frame, world_area)
        draw_outlines(frame, board)
        board.cursor.draw(frame)
        if comparison_view:
            comparison_view.draw(frame, area)
        if comparison_view and board.shows_workshop:
            draw_bold_lines(frame, comparison_view.view.camera, board.session.world.grid)
        self.draw_on_cells(frame, world_area)
        if panel:
            panel.draw_on_board(frame, area)
        if board is self.shell.own_board:
            self.shell.guide.draw(frame)
            self.shell.celebration.draw(frame, world_area)
        board.identify_card.draw_outline(frame)
        draw_caption(frame, world_area.move_to(w=area.width), board)

    def _draw_bars(self, frame: Frame, area: FRect) -> None:
        shell, board, width = self.shell, self.board, frame.rect.width
        draw_top_bar(frame, FRect(0, 0, width, TOP_BAR_HEIGHT), shell)
        height = area.bottom + TIMELINE_HEIGHT - TOP_BAR_HEIGHT
        draw_tool_column(frame, FRect(0, TOP_BAR_HEIGHT, TOOL_RAIL_WIDTH, height), shell)
        y: float = TOP_BAR_HEIGHT
        for bar_height, draw_bar in self._bars():
            draw_bar(frame, FRect(area.x, y, area.width, bar_height), shell)
            y += bar_height
        below = FRect(area.bottomleft, (area.width, TIMELINE_HEIGHT))
        frame.fill(below, frame.theme.palette.background)
        self.draw_below_board(frame, below)
        draw_bottom_bar(frame, FRect(0, below.bottom, width, BOTTOM_BAR_HEIGHT), shell)
        if board.panel:
            side = FRect(area.right, TOP_BAR_HEIGHT, width - area.right, height)
            frame.fill(side, frame.theme.panel)
            frame.add(Control("side panel", side, focusable=False, keep_uncovered=True))
            board.panel.draw(frame, side)

    def _draw_floating(self, frame: Frame, area: FRect) -> None:
        shell, board, session = self.shell, self.board, self.board.session
        draw_floating_tools(frame, area, shell)
        draw_settled_note(frame, area, shell)
        for feature in shell.features:
            feature.draw_floating(frame, area)
        # A one-dimensional world is drawn on in its bottom row, so its notices go at the top.
        subject = board.view.visible_rect(frame, board.notices.current and board.notices.current.subject)
        board.notices.draw(frame, self.notice_area(area), session.world.rule.is_one_dimensional, subject)
        draw_jobs(frame, area, shell.jobs)
        if seek := session.slow_seek:
            label = f"Going to generation {format_full(seek.target)}"
            draw_progress(frame, area, label, seek.fraction(session.world.generation), session.pause)
