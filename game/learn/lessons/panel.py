"""The panel that shows a lesson, one step at a time, beside the board."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...render.decorations import Confetti
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, RADIUS
from ...sound import Cue
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.notices import Notice
from ...ui.widgets.text_flow import TextFlow
from ..panel import ActivityPanel
from .play import LessonPlay, Prediction


class LessonPanel(ActivityPanel):
    def __init__(
        self, shell: Shell, board: Board, play: LessonPlay, on_next: Callable[[], None], next_label: str
    ) -> None:
        """`next_label` is on the button that leaves a finished lesson. It is empty if nothing follows."""
        super().__init__(shell, board, play.lesson.title)
        self.lesson, self.play = play.lesson, play
        self._on_next, self._next_label = on_next, next_label
        self._has_scrolled_to_reply = False
        self._shown_index = -1
        self._sync_with_play()

    def update(self, now: float) -> bool:
        self._sync_with_play()
        return super().update(now)

    def on_key(self, chord: str) -> bool:
        play = self.play
        if chord == "Enter" and (play.can_go_forward or play.can_skip or play.finished):
            self._go_forward()
        elif chord == "Backspace" and not self.board.selection.box:
            self._go_back()
        elif chord in ("↑", "↓") and play.step.options and play.chosen_option is None:
            self._focus_option(1 if chord == "↓" else -1)
        else:
            return super().on_key(chord)
        return True

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        if self.play.step.outlined_box and not self.play.finished:
            self.board.view.outline(frame, self.play.step.outlined_box, frame.theme.highlight, 2)
        super().draw_on_board(frame, area)

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        play, theme, count = self.play, frame.theme, len(self.lesson.steps)
        for index, segment in zip(range(count), tile_rects(page.rest, count, 5, 3), strict=False):
            frame.fill(segment, theme.accent if index <= play.index else theme.hovered, 2)
        page.y += 18
        if play.finished:
            page.paragraph("✓ Lesson complete.", LABEL, theme.accent)
            what_next = "go on to the next one" if self._next_label else "choose what to try next"
            page.paragraph(f"Stay and experiment, {what_next}, or close this to get your own world back.")
            return
        page.paragraph(play.step.text)
        for number, option in enumerate(play.step.options):
            self._draw_option(frame, page, number, option)
        if play.prediction:
            self._draw_prediction(frame, page, play.prediction)
        if play.warning:
            page.paragraph(play.warning, BODY, theme.highlight)
        if not (play.can_go_forward or play.step.options):
            self._draw_show_me(frame, page)
        if play.reply:
            page.y += 4
            top = page.y
            page.paragraph(play.reply, BODY, theme.accent)
            if not self._has_scrolled_to_reply:
                frame.defer(partial(setattr, self, "_has_scrolled_to_reply", True))
                self.scroll.reveal(frame, FRect(0, top, 1, page.y - top))

    def draw_buttons(self, frame: Frame, buttons: RowLayout) -> None:
        play = self.play
        back = self._go_back if play.index or play.finished else None
        button(frame, buttons.left(62), "back", back, tip="The step before (Backspace)", label="Back")
        if not play.finished:
            tip = "Set this step up again"
            button(frame, buttons.left(CONTROL_HEIGHT), "retry", play.retry, tip=tip, icon="replay")
        label = "Finish" if play.index + 1 == len(self.lesson.steps) else "Next"
        if play.finished:
            label = self._next_label or "Back to Learn"
        forward = self._go_forward if play.finished or play.can_go_forward or play.can_skip else None
        tip = f"{label} (Enter)" if forward else "Do this step first"
        button(frame, buttons.rest, "next", forward, tip=tip, label=label, look=Look.PRIMARY, purpose=label)

    def _draw_show_me(self, frame: Frame, page: TextFlow) -> None:
        """It is in the page, away from Next, so that one click too many cannot do a step for the player."""
        label, icon = "Show me", "visibility"
        rect = page.rest.move_to(w=button_width(frame, label, icon), h=CONTROL_HEIGHT).move(0, 4)
        button(frame, rect, "show me", self.play.show_me, tip="Do this step for me", label=label, icon=icon)
        page.y = rect.bottom + 6

    def _draw_option(self, frame: Frame, page: TextFlow, number: int, option: str) -> None:
        play, text_width = self.play, page.rest.width - 44
        if play.chosen_option is not None and number not in (play.chosen_option, play.step.right_option):
            return
        row = page.rest.move_to(h=frame.paragraph_height(option, text_width) + 16)
        choose = partial(self._choose_option, number)
        ink = blank_button(frame, row, f"option {number}", "Guess (↓, Enter)", choose)
        if play.chosen_option is None:  # It has a ring, since a number here would be taken for the answer.
            frame.outline(FRect(row.x + 10, row.centery - 7, 14, 14), frame.theme.muted, 7, 1.5)
        else:
            _draw_tick_or_cross(frame, row, number == play.step.right_option)
        frame.paragraph(option, (row.x + 34, row.y + 8), text_width, BODY, ink)
        page.y = row.bottom + 6

    def _draw_prediction(self, frame: Frame, page: TextFlow, prediction: Prediction) -> None:
        text, text_width = f"Your guess: {prediction.text}", page.rest.width - 44
        row = page.rest.move_to(h=frame.paragraph_height(text, text_width) + 16)
        frame.outline(row, frame.theme.border, RADIUS)
        if self.play.reply:
            _draw_tick_or_cross(frame, row, prediction.is_right)
        else:
            frame.text("?", (row.x + 13, row.centery), LABEL, frame.theme.muted)
        frame.paragraph(text, (row.x + 34, row.y + 8), text_width, BODY, frame.theme.muted)
        page.y = row.bottom + 6

    def _focus_option(self, direction: int) -> None:
        focus = self.shell.dialogs.focus
        names = [f"option {number}" for number in range(len(self.play.step.options))][::direction]
        at = names.index(focus.focused) + 1 if focus.by_keyboard and focus.focused in names else 0
        self.shell.dialogs.focus_on(names[at % len(names)])
        focus.by_keyboard = focus.focus_moved = True

    def _choose_option(self, number: int) -> None:
        self.play.choose_option(number)
        self.shell.dialogs.focus_on(None)  # Enter must now mean Next.

    def _go_back(self) -> None:
        self.play.go_back()
        self._sync_with_play()

    def _go_forward(self) -> None:
        if self.play.finished:
            self._on_next()
        else:
            self.play.go_forward()
            self._sync_with_play()

    def _sync_with_play(self) -> None:
        """Celebrate the lesson's end, or give the board the tools that a new step asks for."""
        play, board = self.play, self.board
        if play.finished and self.confetti is None:
            self.confetti = Confetti()
            self.shell.speaker.play(Cue.FANFARE, 5)
        elif play.index != self._shown_index:
            self._shown_index, self._has_scrolled_to_reply, self.scroll.offset = play.index, False, 0
            board.shows_why = play.step.tool == "why"
            if play.step.pencil_state > 1:
                board.tools.choose(play.step.pencil_state)
            if play.step.compared_rule != (board.side_by_side and board.side_by_side.comparison.rule):
                board.compare_with(play.step.compared_rule)
            board.view.tracking.fit()
            if play.step.tool == "history":
                text, offer = (
                    "See its whole history in one picture.",
                    ("Show", partial(self.shell.run, "history")),
                )
                board.notices.show(Notice(text, offer=offer, is_sticky=True))
            else:
                board.notices.dismiss()


def _draw_tick_or_cross(frame: Frame, row: FRect, is_right: bool) -> None:
    icon, colour = ("check", frame.theme.accent) if is_right else ("close", frame.theme.error)
    frame.icon(icon, (row.x + 17, row.centery), colour, 18)
