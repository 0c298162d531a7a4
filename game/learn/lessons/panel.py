"""A lesson, a sentence or two at a time, beside the real board."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...render.decorations import Confetti
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, RADIUS
from ...sound import Cue
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.notices import Notice
from ...ui.widgets.text_flow import TextFlow
from ..panel import ActivityPanel
from .play import LessonPlay, Prediction


class LessonPanel(ActivityPanel):
    def __init__(
        self, shell: Shell, board: Board, play: LessonPlay, go_on: Callable[[], None], has_sequel: bool
    ) -> None:
        super().__init__(shell, board, play.lesson.title)
        self.lesson, self.play = play.lesson, play
        self._go_to_next, self._has_sequel = go_on, has_sequel
        self._reply_was_revealed = False
        self._index = -1
        self._follow_play()

    def update(self, now: float) -> bool:
        self._follow_play()
        return super().update(now)

    def on_key(self, chord: str) -> bool:
        play = self.play
        if chord == "Enter" and (play.can_go_on or play.can_skip or play.finished):
            self._go_on()
        elif chord == "Backspace" and not self.board.selection.box:
            self._go_back()
        elif chord in ("↑", "↓") and play.step.options and play.chosen is None:
            self._focus_option(1 if chord == "↓" else -1)
        else:
            return super().on_key(chord)
        return True

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        if self.play.step.mark and not self.play.finished:
            self.board.view.outline(frame, self.play.step.mark, frame.theme.highlight, 2)
        super().draw_on_board(frame, area)

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        play, theme, count = self.play, frame.theme, len(self.lesson.steps)
        for index, dash in zip(range(count), tile_rects(page.rest, count, 5, 3), strict=False):
            frame.fill(dash, theme.accent if index <= play.index else theme.hovered, 2)
        page.y += 18
        if play.finished:
            page.paragraph("✓ Lesson complete.", LABEL, theme.accent)
            onwards = "go on to the next one" if self._has_sequel else "choose what to try next"
            page.paragraph(f"Stay and experiment, {onwards}, or close this to get your own world back.")
            return
        page.paragraph(play.step.text)
        for number, option in enumerate(play.step.options):
            self._draw_option(frame, page, number, option)
        if play.prediction:
            self._draw_prediction(frame, page, play.prediction)
        if play.nudge:
            page.paragraph(play.nudge, BODY, theme.highlight)
        if play.reply:
            page.y += 4
            top = page.y
            page.paragraph(play.reply, BODY, theme.accent)
            if not self._reply_was_revealed:
                frame.defer(partial(setattr, self, "_reply_was_revealed", True))
                self.scroll.reveal(frame, FRect(0, top, 1, page.y - top))

    def draw_buttons(self, frame: Frame, strip: RowLayout) -> None:
        play = self.play
        back = self._go_back if play.index or play.finished else None
        button(frame, strip.left(62), "back", back, tip="The step before (Backspace)", label="Back")
        if not play.finished:
            button(
                frame,
                strip.left(CONTROL_HEIGHT),
                "retry",
                play.retry,
                tip="Set this step up again",
                icon="replay",
            )
        if play.finished or play.can_go_on or play.can_skip:
            label = "Finish" if play.index + 1 == len(self.lesson.steps) else "Next"
            if play.finished:
                label = "Next lesson" if self._has_sequel else "Back to Learn"
            button(
                frame, strip.rest, "next", self._go_on, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY
            )
        elif not play.step.options:
            button(
                frame,
                strip.rest,
                "show me",
                play.show_me,
                tip="Do this step for me",
                label="Show me",
                look=Look.FLAT,
            )

    def _draw_option(self, frame: Frame, page: TextFlow, number: int, option: str) -> None:
        play, room = self.play, page.rest.width - 44
        if play.chosen is not None and number not in (play.chosen, play.step.answer):
            return
        row = page.rest.move_to(h=len(frame.wrap(option, room)) * BODY.line_height + 16)
        ink = blank_button(frame, row, f"option {number}", "Guess (↓, Enter)", partial(self._answer, number))
        if play.chosen is None:  # a ring, since a number here would be taken for the answer
            frame.outline(FRect(row.x + 10, row.centery - 7, 14, 14), frame.theme.muted, 7, 1.5)
        else:
            _draw_verdict(frame, row, number == play.step.answer)
        frame.paragraph(option, (row.x + 34, row.y + 8), room, BODY, ink)
        page.y = row.bottom + 6

    def _draw_prediction(self, frame: Frame, page: TextFlow, prediction: Prediction) -> None:
        words, room = f"Your guess: {prediction.words}", page.rest.width - 44
        row = page.rest.move_to(h=len(frame.wrap(words, room)) * BODY.line_height + 16)
        frame.outline(row, frame.theme.border, RADIUS)
        if self.play.reply:
            _draw_verdict(frame, row, prediction.is_right)
        else:
            frame.text("?", (row.x + 13, row.centery), LABEL, frame.theme.muted)
        frame.paragraph(words, (row.x + 34, row.y + 8), room, BODY, frame.theme.muted)
        page.y = row.bottom + 6

    def _focus_option(self, direction: int) -> None:
        focus = self.shell.dialogs.focus
        names = [f"option {number}" for number in range(len(self.play.step.options))][::direction]
        at = names.index(focus.focused) + 1 if focus.by_keyboard and focus.focused in names else 0
        self.shell.dialogs.focus_on(names[at % len(names)])
        focus.by_keyboard = focus.focus_moved = True

    def _answer(self, number: int) -> None:
        self.play.answer(number)
        self.shell.dialogs.focus_on(None)  # so that Enter now means Next

    def _go_back(self) -> None:
        self.play.go_back()
        self._follow_play()

    def _go_on(self) -> None:
        if self.play.finished:
            self._go_to_next()
        else:
            self.play.go_on()
            self._follow_play()

    def _follow_play(self) -> None:
        """Give the board the tools that the step asks for."""
        play, board = self.play, self.board
        if play.finished and self.confetti is None:
            self.confetti = Confetti()
            self.shell.speaker.play(Cue.FANFARE, 5)
        elif play.index != self._index:
            self._index, self._reply_was_revealed, self.scroll.offset = play.index, False, 0
            board.shows_why = play.step.tool == "why"
            if play.step.pencil > 1:
                board.tools.choose(play.step.pencil)
            if play.step.compare != (board.side_by_side and board.side_by_side.comparison.rule):
                board.compare_with(play.step.compare)
            board.view.tracking.fit()
            if play.step.tool == "history":
                board.notices.show(
                    Notice(
                        "See its whole history in one picture.",
                        offer=("Show", partial(self.shell.run, "history")),
                        is_sticky=True,
                    )
                )
            else:
                board.notices.dismiss()


def _draw_verdict(frame: Frame, row: FRect, is_right: bool) -> None:
    icon, colour = ("check", frame.theme.accent) if is_right else ("close", frame.theme.error)
    frame.icon(icon, (row.x + 17, row.centery), colour, 18)
