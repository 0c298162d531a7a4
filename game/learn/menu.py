"""The dialog that lists the lessons and the puzzles."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from ..base.counts import star_rating
from ..base.errors import LifeglowError
from ..render.canvas import RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.pixels.previews import StillPreview
from ..render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ..session.storage.players import current_player
from ..ui.dialogs.dialog import KeyActions, PreviewDialog
from ..ui.dialogs.file_chooser import choose_file
from ..ui.dialogs.prompt import Prompt
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, blank_button, button, command_button
from ..ui.widgets.frame import Frame
from ..ui.widgets.player_button import player_button
from .achievements import read_achievements, reset_achievements
from .activities import all_puzzles, chapters, lessons
from .homework.homework import Homework
from .homework.opening import open_toml_file
from .homework.received import Progress, read_progress, received_homework, remove_homework
from .homework.task_list import ask_name_and_show
from .lessons.lesson import Lesson
from .machines.screen import MachineScreen
from .puzzles.play import PuzzlePlay
from .saved_work import forget_practice
from .start import Activity, begin_activity

_CARD_HEIGHT, _HOMEWORK_HEIGHT = 96, 72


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
        self._homework = self._read_homework()
        is_in_own_world = shell.board is shell.own_board and self._tab == "Lessons"
        if is_in_own_world and self._homework and self._homework[0].left:
            self._tab = "Homework"

    def key_actions(self) -> KeyActions:
        if self._tab == "Homework":
            return {"Enter": partial(self._open_homework, self._homework[0].homework)}
        return {"Enter": lambda: begin_activity(self.shell, self._first_unfinished())}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        for tab in [*self._tabs, "Homework"] if self._homework else self._tabs:
            look = Look.CHOSEN if tab == self._tab else Look.FLAT
            show, tip = partial(self._show_tab, tab), f"Show the {tab.lower()}"
            button(frame, header.left(100, 4), tab, show, tip=tip, label=tab, look=look)
        reset_rect, open_rect = header.right(CONTROL_HEIGHT), header.right(CONTROL_HEIGHT)
        tip = "Set homework, make a puzzle, and mark the results"
        button(frame, header.right(100, 12), "classroom", self._open_classroom, tip=tip, label="Classroom")
        players = self.shell.action("players")
        if self.shell.shown_player:
            player_button(
                frame, header.right(140 if body.width > 900 else 64), self.shell.shown_player, players
            )
        else:
            command_button(frame, header.right(CONTROL_HEIGHT), players)
        if self._tab == "Lessons":
            progress = f"{sum(map(self._stars, lessons()))} of {len(lessons())} done"
        else:
            progress = self._describe_stars(all_puzzles()) if self._tab == "Puzzles" else ""
        if frame.measure(progress, SMALL) <= header.rest.width:
            frame.text(progress, header.rest.midright, SMALL, frame.theme.muted, RIGHT)
        self.draw_scroll_area(frame, body)
        tip = "Open a lesson or challenge file"
        button(frame, open_rect, "open lesson", self._open_file, tip=tip, icon="folder_open")
        tip = "Reset your progress"
        button(frame, reset_rect, "reset", self._confirm_reset, tip=tip, icon="settings_backup_restore")

    def draw_page(self, frame: Frame, area: FRect) -> float:
        if self._tab == "Lessons":
            return self._draw_cards(frame, area, lessons(), 1)
        if self._tab == "Homework":
            for progress, rect in zip(self._homework, tile_rects(area, 1, _HOMEWORK_HEIGHT, 8), strict=False):
                self._draw_homework(frame, RowLayout(rect), progress)
            return rect.bottom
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

    def _draw_homework(self, frame: Frame, row: RowLayout, progress: Progress) -> None:
        theme, homework = frame.theme, progress.homework
        remove_rect, rect = row.right(CONTROL_HEIGHT), row.rest
        open_it = partial(self._open_homework, homework)
        ink = blank_button(frame, rect, f"homework: {homework.key}", "See its tasks, and hand it in", open_it)
        icon, colour = ("assignment", theme.accent) if progress.left else ("task_alt", theme.highlight)
        frame.icon(icon, (rect.x + 34, rect.centery), colour, 34)
        used = frame.text(progress.summary, (rect.right - 14, rect.y + 24), LABEL, colour, RIGHT)
        x, width = rect.x + 68, rect.width - 82
        frame.text(homework.title, (x, rect.y + 24), HEADING, ink, max_width=width - used - 12)
        to_do = [
            task.title for task, each in zip(homework.tasks, progress.tasks, strict=True) if not each.is_done
        ]
        note = f"To do: {', '.join(to_do)}" if to_do else "Open it to copy your result for your teacher."
        frame.text(note, (x, rect.y + 49), SMALL, theme.muted, max_width=width)
        name, remove = f"remove: {homework.key}", partial(self._confirm_removing, homework)
        button(frame, remove_rect, name, remove, tip="Remove it", icon="delete_outline", look=Look.FLAT)

    def _read_homework(self) -> list[Progress]:
        """A file that cannot be read must not keep the player from the lessons and puzzles."""
        warn = self.shell.own_board.notices.warn
        try:
            return list(map(read_progress, received_homework(warn)))
        except LifeglowError as error:
            warn(str(error))
            return []

    def _open_homework(self, homework: Homework) -> None:
        ask_name_and_show(self.shell, homework)

    def _confirm_removing(self, homework: Homework) -> None:
        def remove(_: str) -> None:
            remove_homework(homework)
            self._homework = self._read_homework()
            self._show_tab("Homework" if self._homework else "Lessons")

        warning = (
            f"“{homework.title}” will be removed, with {current_player().label}’s answers. The stars stay."
        )
        Prompt(self.shell, "Remove this homework?", warning, None, "", "Remove", remove).open()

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
        from .classroom.menu import ClassroomMenu

        ClassroomMenu(self.shell).open()

    def _open_file(self) -> None:
        def read(path: Path) -> None:
            if not self.shell.offer_files([path]):
                open_toml_file(self.shell, path)

        choose_file(self.shell, "Open a lesson", (), read)

    def _confirm_reset(self) -> None:
        def reset(_: str) -> None:
            reset_achievements()
            forget_practice()
            self._achievements = read_achievements()

        warning = "Every lesson will be undone, and every star and best score forgotten. Homework is kept."
        Prompt(self.shell, "Reset your progress?", warning, None, "", "Reset", reset).open()
