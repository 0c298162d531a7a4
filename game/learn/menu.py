"""The list of lessons and challenges."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from ..base.counts import star_rating
from ..render.canvas import RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.pixels.previews import StillPreview
from ..render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ..ui.dialogs.dialog import Dialog
from ..ui.dialogs.file_chooser import choose_file
from ..ui.dialogs.prompt import Prompt
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, blank_button, button
from ..ui.widgets.frame import Frame
from ..ui.widgets.previews import PreviewPlayer
from ..ui.widgets.scroll import ScrollArea
from .achievements import read_achievements, reset_achievements
from .activities import all_puzzles, chapters, lessons
from .classroom.incoming import receive_files
from .classroom.menu import ClassroomHub
from .lessons.lesson import Lesson
from .machines.screen import MachineScreen
from .puzzles.play import ChallengePlay
from .start import Activity, begin_activity, open_activity

_CARD = 96


class LearnMenu(Dialog):
    title = "Learn"
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell, at_puzzles: bool = False) -> None:
        super().__init__(shell)
        self._achievements = read_achievements(shell.own_board.notices.warn)
        self._series: dict[str, Sequence[Activity]] = {
            "Lessons": lessons(),
            "Puzzles": all_puzzles(),
        }
        at_puzzles = at_puzzles or isinstance(shell.screen, MachineScreen)
        self._tab = "Puzzles" if at_puzzles or isinstance(self.board.mode, ChallengePlay) else "Lessons"
        self._scroll, self._previews = ScrollArea("activities"), PreviewPlayer()
        self._must_find_next = True

    def update(self, now: float) -> bool:
        return self._previews.update(now)

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            begin_activity(self.shell, self._up_next())
        return chord == "Enter" or super().on_key(chord) or self._scroll.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        for tab in self._series:
            look = Look.CHOSEN if tab == self._tab else Look.FLAT
            button(
                frame,
                header.left(110, 4),
                tab,
                partial(self._turn_to, tab),
                tip=f"Show the {tab.lower()}",
                label=tab,
                look=look,
            )
        reset, opening = header.right(CONTROL_HEIGHT), header.right(CONTROL_HEIGHT)
        tip = "Make a puzzle, send it to a class, and mark the results"
        button(frame, header.right(100, 12), "classroom", self._open_classroom, tip=tip, label="Classroom")
        done, stars = (
            len(self._achievements.lessons & {each.id for each in lessons()}),
            sum(map(self._stars, all_puzzles())),
        )
        words = (
            f"{done} of {len(lessons())} done"
            if self._tab == "Lessons"
            else f"★ {stars} of {3 * len(all_puzzles())}"
        )
        frame.text(words, header.rest.midright, SMALL, frame.theme.muted, RIGHT)
        self._scroll.draw(frame, body, partial(self._draw_series, frame))
        button(
            frame,
            opening,
            "open lesson",
            self._open_file,
            tip="Open a lesson or challenge file",
            icon="folder_open",
        )
        button(
            frame,
            reset,
            "reset",
            self._confirm_reset,
            tip="Reset your progress",
            icon="settings_backup_restore",
        )

    def _draw_series(self, frame: Frame, area: FRect) -> float:
        if self._tab == "Lessons":
            return self._draw_cards(frame, area, lessons(), 1)
        y, first, theme = area.y, 1, frame.theme
        for title, about, members in chapters():
            used = frame.text(title, (area.x, y + 16), HEADING)
            stars = f"★ {sum(map(self._stars, members))} of {3 * len(members)}"
            frame.text(stars, (area.right, y + 17), SMALL, theme.muted, RIGHT)
            frame.text(
                about, (area.x + used + 12, y + 17), SMALL, theme.muted, max_width=area.width - used - 100
            )
            y = self._draw_cards(frame, area.move_to(y=y + 36), members, first) + 12
            first += len(members)
        return y

    def _draw_cards(self, frame: Frame, area: FRect, series: Sequence[Activity], first: int) -> float:
        theme, up_next = frame.theme, self._up_next()
        cards = list(zip(series, tile_rects(area, int(area.width // 340), _CARD, 8), strict=False))
        for number, (activity, card) in enumerate(cards, first):
            if activity is up_next and self._must_find_next:
                self._scroll.reveal(frame, card.inflate(0, 80))
                frame.defer(partial(setattr, self, "_must_find_next", False))
            click = partial(begin_activity, self.shell, activity)
            ink = blank_button(frame, card, f"begin: {activity.id}", "Begin. Your own world is kept", click)
            if not frame.is_visible(card):
                continue
            if activity is up_next:
                frame.outline(card, theme.accent, 10, 2)
            picture = FRect(card.x + 8, card.y + 8, _CARD - 16, _CARD - 16)
            self._previews.draw(
                frame,
                picture,
                activity.id,
                partial(StillPreview, activity.picture.cells, activity.picture.rule),
            )
            x, stars = picture.right + 10, self._stars(activity)
            mark = "✓" * stars if isinstance(activity, Lesson) else star_rating(stars)
            mark = "Next" if activity is up_next and not stars else mark
            used = frame.text(
                mark,
                (card.right - 10, card.y + 20),
                SMALL,
                theme.highlight if stars else theme.accent if activity is up_next else theme.muted,
                RIGHT,
            )
            frame.text(
                f"{number}. {activity.title}",
                (x, card.y + 20),
                LABEL,
                ink,
                max_width=card.right - x - used - 12,
            )
            frame.paragraph(activity.summary, (x, card.y + 33), card.right - x - 10, SMALL, theme.muted)
        return cards[-1][1].bottom

    def _stars(self, activity: Activity) -> int:
        """A lesson that is done counts as one."""
        if isinstance(activity, Lesson):
            return int(activity.id in self._achievements.lessons)
        return best.stars if (best := self._achievements.best.get(activity.id)) else 0

    def _up_next(self) -> Activity:
        series = self._series[self._tab]
        return next((activity for activity in series if not self._stars(activity)), series[0])

    def _turn_to(self, tab: str) -> None:
        self._tab, self._scroll.offset, self._must_find_next = tab, 0, True

    def _open_classroom(self) -> None:
        self.shell.dialogs.open(ClassroomHub(self.shell))

    def _open_file(self) -> None:
        def read(path: Path) -> None:
            if path.suffix.lower() == ".toml" or not receive_files(self.shell, [path]):
                open_activity(self.shell, path)

        choose_file(self.shell, "Open a lesson", (), read)

    def _confirm_reset(self) -> None:
        def reset(_: str) -> None:
            reset_achievements()
            self._achievements = read_achievements()

        about = "Every lesson will be undone, and every star and best score forgotten."
        self.shell.dialogs.open(Prompt(self.shell, "Reset your progress?", about, None, "", "Reset", reset))
