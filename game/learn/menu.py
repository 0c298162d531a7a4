"""The dialog that lists the lessons and the puzzles."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from ..base.counts import star_rating
from ..render.canvas import RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.pixels.previews import StillPreview
from ..render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ..ui.dialogs.dialog import KeyActions, PreviewDialog
from ..ui.dialogs.file_chooser import choose_file
from ..ui.dialogs.prompt import Prompt
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, blank_button, button
from ..ui.widgets.frame import Frame
from .achievements import read_achievements, reset_achievements
from .activities import all_puzzles, chapters, lessons
from .classroom.menu import ClassroomMenu
from .lessons.lesson import Lesson
from .machines.screen import MachineScreen
from .puzzles.play import PuzzlePlay
from .saved_work import forget_practice
from .start import Activity, begin_activity, open_activity

_CARD_HEIGHT = 96


class LearnMenu(PreviewDialog):
    title = "Learn"
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell, at_puzzles: bool = False) -> None:
        super().__init__(shell)
        self._achievements = read_achievements(shell.own_board.notices.warn)
        self._tabs: dict[str, Sequence[Activity]] = {"Lessons": lessons(), "Puzzles": all_puzzles()}
        is_in_puzzle = isinstance(shell.screen, MachineScreen) or isinstance(self.board.mode, PuzzlePlay)
        self._tab = "Puzzles" if at_puzzles or is_in_puzzle else "Lessons"
        self._must_scroll_to_next = True

    def key_actions(self) -> KeyActions:
        return {"Enter": lambda: begin_activity(self.shell, self._first_unfinished())}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        for tab in self._tabs:
            look = Look.CHOSEN if tab == self._tab else Look.FLAT
            show, tip = partial(self._show_tab, tab), f"Show the {tab.lower()}"
            button(frame, header.left(110, 4), tab, show, tip=tip, label=tab, look=look)
        reset_rect, open_rect = header.right(CONTROL_HEIGHT), header.right(CONTROL_HEIGHT)
        tip = "Make a puzzle, send it to a class, and mark the results"
        button(frame, header.right(100, 12), "classroom", self._open_classroom, tip=tip, label="Classroom")
        if self._tab == "Lessons":
            progress = f"{sum(map(self._stars, lessons()))} of {len(lessons())} done"
        else:
            progress = self._describe_stars(all_puzzles())
        frame.text(progress, header.rest.midright, SMALL, frame.theme.muted, RIGHT)
        self.draw_scroll_area(frame, body)
        tip = "Open a lesson or challenge file"
        button(frame, open_rect, "open lesson", self._open_file, tip=tip, icon="folder_open")
        tip = "Reset your progress"
        button(frame, reset_rect, "reset", self._confirm_reset, tip=tip, icon="settings_backup_restore")

    def draw_page(self, frame: Frame, area: FRect) -> float:
        if self._tab == "Lessons":
            return self._draw_cards(frame, area, lessons(), 1)
        y, first_number, muted = area.y, 1, frame.theme.muted
        for title, description, puzzles in chapters():
            width = frame.text(title, (area.x, y + 16), HEADING)
            frame.text(self._describe_stars(puzzles), (area.right, y + 17), SMALL, muted, RIGHT)
            room = area.width - width - 100
            frame.text(description, (area.x + width + 12, y + 17), SMALL, muted, max_width=room)
            y = self._draw_cards(frame, area.move_to(y=y + 36), puzzles, first_number) + 12
            first_number += len(puzzles)
        return y

    def _draw_cards(
        self, frame: Frame, area: FRect, activities: Sequence[Activity], first_number: int
    ) -> float:
        up_next = self._first_unfinished()
        cards = list(zip(activities, tile_rects(area, int(area.width // 340), _CARD_HEIGHT, 8), strict=False))
        for number, (activity, card) in enumerate(cards, first_number):
            self._draw_card(frame, card, activity, number, activity is up_next)
        return cards[-1][1].bottom

    def _draw_card(self, frame: Frame, card: FRect, activity: Activity, number: int, is_next: bool) -> None:
        theme = frame.theme
        if is_next and self._must_scroll_to_next:
            self._scroll.reveal(frame, card.inflate(0, 80))
            frame.defer(partial(setattr, self, "_must_scroll_to_next", False))
        begin = partial(begin_activity, self.shell, activity)
        ink = blank_button(frame, card, f"begin: {activity.id}", "Begin. Your own world is kept", begin)
        if not frame.is_visible(card):
            return
        if is_next:
            frame.outline(card, theme.accent, 10, 2)
        picture = FRect(card.x + 8, card.y + 8, _CARD_HEIGHT - 16, _CARD_HEIGHT - 16)
        make_preview = partial(StillPreview, activity.picture.cells, activity.picture.rule)
        self._previews.draw(frame, picture, activity.id, make_preview)
        x, stars = picture.right + 10, self._stars(activity)
        if is_next and not stars:
            status, colour = "Next", theme.accent
        else:
            status = "✓" * stars if isinstance(activity, Lesson) else star_rating(stars)
            colour = theme.highlight if stars else theme.muted
        width = frame.text(status, (card.right - 10, card.y + 20), SMALL, colour, RIGHT)
        room = card.right - x - width - 12
        frame.text(f"{number}. {activity.title}", (x, card.y + 20), LABEL, ink, max_width=room)
        frame.paragraph(activity.summary, (x, card.y + 33), card.right - x - 10, SMALL, theme.muted)

    def _stars(self, activity: Activity) -> int:
        """Return the stars won. A finished lesson counts as one."""
        if isinstance(activity, Lesson):
            return int(activity.id in self._achievements.lessons)
        return best.stars if (best := self._achievements.best.get(activity.id)) else 0

    def _describe_stars(self, puzzles: Sequence[Activity]) -> str:
        return f"★ {sum(map(self._stars, puzzles))} of {3 * len(puzzles)}"

    def _first_unfinished(self) -> Activity:
        activities = self._tabs[self._tab]
        return next((activity for activity in activities if not self._stars(activity)), activities[0])

    def _show_tab(self, tab: str) -> None:
        self._tab, self._scroll.offset, self._must_scroll_to_next = tab, 0, True

    def _open_classroom(self) -> None:
        ClassroomMenu(self.shell).open()

    def _open_file(self) -> None:
        def read(path: Path) -> None:
            if not self.shell.offer_files([path]):
                open_activity(self.shell, path)

        choose_file(self.shell, "Open a lesson", (), read)

    def _confirm_reset(self) -> None:
        def reset(_: str) -> None:
            reset_achievements()
            forget_practice()
            self._achievements = read_achievements()

        warning = "Every lesson will be undone, and every star and best score forgotten."
        Prompt(self.shell, "Reset your progress?", warning, None, "", "Reset", reset).open()
