"""The base classes of dialogs: panels over the blurred board."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, SMALL, TITLE
from ...session.jobs import Job
from ..board import Board
from ..shell import Shell
from ..widgets.buttons import button
from ..widgets.frame import Control, Frame
from ..widgets.previews import PreviewPlayer
from ..widgets.scene import Scene
from ..widgets.scroll import ScrollArea
from ..widgets.text_field import TextField

_HEADER_HEIGHT, _PADDING, _RADIUS = 72, 16, 18
KeyActions = dict[str, Callable[[], None]]


class Dialog(Scene):
    hides_board = True
    title = ""
    can_close = True
    max_size = (1180.0, 820.0)
    job: Job[Any] | None = None  # It is cancelled when the dialog closes.

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def board(self) -> Board:
        return self.shell.board

    @property
    def is_working(self) -> bool:
        return self.job is not None and self.job.is_pending

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        return self.max_size

    @abstractmethod
    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        """Draw the dialog's content. `header` is the free space between the title and the close button."""

    def opaque_rect(self, frame: Frame) -> FRect:
        return self._panel_rect(frame).inflate(-_RADIUS, -_RADIUS)

    def _panel_rect(self, frame: Frame) -> FRect:
        margin = 24 if frame.rect.height < 700 else 72
        width, height = self.preferred_size(frame)
        size = min(width, frame.rect.width - margin), min(height, frame.rect.height - margin)
        return FRect((0, 0), size).move_to(center=frame.rect.center)

    def draw(self, frame: Frame) -> None:
        panel = self._panel_rect(frame)
        frame.controls.clear()
        frame.add(Control("outside", frame.rect, on_click=self.close, focusable=False))
        frame.add(Control("dialog", panel, focusable=False))
        frame.panel(panel, _RADIUS)
        header = RowLayout(FRect(panel.x + 24, panel.y + 18, panel.width - 42, CONTROL_HEIGHT))
        frame.text(self.title, header.left(frame.measure(self.title, TITLE), 24).midleft, TITLE)
        close = header.right(CONTROL_HEIGHT)
        size = panel.width - _PADDING - 8, panel.height - _HEADER_HEIGHT - _PADDING
        body = FRect((panel.x + _PADDING, panel.y + _HEADER_HEIGHT), size)
        self.draw_body(frame, body, header)
        if self.can_close:
            button(frame, close, "close", self.close, tip="Close (Esc)", icon="close")

    def draw_subtitle(self, frame: Frame, header: RowLayout, text: str) -> None:
        frame.text(text, header.rest.midleft, SMALL, frame.theme.muted, max_width=header.rest.width)

    def key_actions(self) -> KeyActions:
        """Return what the dialog's own keys do just now. Esc closes it, unless it is among them."""
        return {}

    def on_key(self, chord: str) -> bool:
        if action := {"Esc": self.close, **self.key_actions()}.get(chord):
            action()
        return action is not None

    def open(self) -> None:
        self.shell.dialogs.open(self)

    def close(self) -> None:
        self.shell.dialogs.close()

    def on_close(self) -> None:
        self.cancel_job()

    def cancel_job(self) -> None:
        if self.job:
            self.job.cancel()


def blurred_backdrop(screen: pygame.Surface) -> pygame.Surface:
    """Return a dim, blurred copy of the screen to stand behind a dialog."""
    small = pygame.transform.smoothscale(screen, (240, 240 * screen.height // screen.width + 1))
    small = pygame.transform.box_blur(small, 2)
    small.fill((110, 110, 120), special_flags=pygame.BLEND_MULT)
    return pygame.transform.smoothscale(small, screen.size)


class ScrollingDialog(Dialog):
    """A dialog with a page that scrolls, which by default fills its body."""

    scroll_name = "page"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scroll = ScrollArea(self.scroll_name)

    @abstractmethod
    def draw_page(self, frame: Frame, area: FRect) -> float:
        """Draw from the area's top left, and return the y below the page."""

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self.draw_scroll_area(frame, body)

    def draw_scroll_area(self, frame: Frame, rect: FRect) -> None:
        self._scroll.draw(frame, rect, partial(self.draw_page, frame))

    def on_key(self, chord: str) -> bool:
        return super().on_key(chord) or self._scroll.on_key(chord)


class PreviewDialog(ScrollingDialog):
    """A scrolling dialog with moving previews."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._previews = PreviewPlayer()

    def update(self, now: float) -> bool:
        return self._previews.update(now)


class SearchableDialog(PreviewDialog):
    """A dialog in which any typing goes to the search field."""

    first_focus = "search"
    takes_text = True
    _search: TextField

    def on_text(self, text: str) -> None:
        self.shell.dialogs.focus_on(self._search.name)
        self._search.on_text(text)
