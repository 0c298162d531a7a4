"""What the panels of lessons and challenges share."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.render.panel import Panel
from game.ui.shell import Game
from game.ui.widgets.buttons import Look, button
from game.ui.widgets.frame import Frame
from game.ui.widgets.layout import Strip
from game.ui.widgets.prose import Prose
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.theme import CONTROL, HEADING

if TYPE_CHECKING:
    from game.modes.challenges.challenge import Challenge
    from game.modes.lessons.lesson import Lesson


class ActivityPanel(Panel):
    def __init__(self, game: Game, title: str) -> None:
        self.game, self._title = game, title
        self.scroll = Scroll("activity")

    @abstractmethod
    def draw_page(self, frame: Frame, page: Prose) -> None: ...

    @abstractmethod
    def draw_buttons(self, frame: Frame, strip: Strip) -> None: ...

    def draw(self, frame: Frame, rect: FRect) -> None:
        inner = rect.inflate(-24, -12)
        leave = FRect(inner.right - 32, inner.y, 36, 36)
        top = (
            max(
                leave.bottom,
                frame.paragraph(self._title, (inner.x + 2, inner.y + 6), inner.width - 42, HEADING),
            )
            + 4
        )
        self.scroll.draw(
            frame,
            FRect(inner.x - 2, top, inner.width + 10, inner.bottom - CONTROL - 8 - top),
            partial(self._content, frame),
        )
        self.draw_buttons(frame, Strip(FRect(inner.x, inner.bottom - CONTROL, inner.width, CONTROL), 6))
        button(
            frame,
            leave,
            "leave",
            self.leave,
            tip="Back to your own world (Esc)",
            icon="close",
            look=Look.FLAT,
        )

    def key(self, chord: str) -> bool:
        if chord == "Esc" and self.game.notices.current is None:
            self.leave()
            return True
        return False

    def leave(self) -> None:
        self.game.home.guest = None

    def go_on_from(self, activity: "Lesson | Challenge", series: "Sequence[Lesson | Challenge]") -> None:
        """Begin the next of its series, or else show them all."""
        from game.ui.learning.activities import begin_activity
        from game.ui.learning.learn import Learn

        later = [after for before, after in pairwise(series) if before.id == activity.id]
        if later:
            begin_activity(self.game, later[0])
        else:
            self.leave()
            self.game.home.dialogs.open(Learn(self.game.home, after=self))

    def forbid(self, names: Collection[str]) -> None:
        commands = self.game.commands
        for name in names:
            commands[name] = commands[name]._replace(available=lambda: False)

    def _content(self, frame: Frame, area: FRect) -> float:
        page = Prose(frame, area)
        self.draw_page(frame, page)
        return page.y
