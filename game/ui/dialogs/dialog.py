"""The base classes of dialogs: panels over the blurred board."""

from abc import abstractmethod

import pygame
from pygame import FRect

from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, TITLE
from ..board import Board
from ..shell import Shell
from ..widgets.buttons import button
from ..widgets.frame import Control, Frame
from ..widgets.previews import PreviewPlayer
from ..widgets.scene import Scene
from ..widgets.text_field import TextField

_HEADER_HEIGHT, _PADDING, _RADIUS = 72, 16, 18


class Dialog(Scene):
    hides_board = True
    title = ""
    max_size = (1180.0, 820.0)

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def board(self) -> Board:
        return self.shell.board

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
        frame.fill(panel, frame.theme.panel, _RADIUS)
        frame.outline(panel, frame.theme.border, _RADIUS)
        header = RowLayout(FRect(panel.x + 24, panel.y + 18, panel.width - 42, CONTROL_HEIGHT))
        frame.text(self.title, header.left(frame.measure(self.title, TITLE), 24).midleft, TITLE)
        close = header.right(CONTROL_HEIGHT)
        body = FRect(
            panel.x + _PADDING,
            panel.y + _HEADER_HEIGHT,
            panel.width - _PADDING - 8,
            panel.height - _HEADER_HEIGHT - _PADDING,
        )
        self.draw_body(frame, body, header)
        button(frame, close, "close", self.close, tip="Close (Esc)", icon="close")

    def on_key(self, chord: str) -> bool:
        if chord == "Esc":
            self.close()
        return chord == "Esc"

    def close(self) -> None:
        self.shell.dialogs.close()


def blurred_backdrop(screen: pygame.Surface) -> pygame.Surface:
    """Return a dim, blurred copy of the screen to stand behind a dialog."""
    small = pygame.transform.smoothscale(screen, (240, 240 * screen.height // screen.width + 1))
    small = pygame.transform.box_blur(small, 2)
    small.fill((110, 110, 120), special_flags=pygame.BLEND_MULT)
    return pygame.transform.smoothscale(small, screen.size)


class SearchableDialog(Dialog):
    """A dialog of moving previews, in which any typing goes to the search field."""

    first_focus = "search"
    takes_text = True
    _search: TextField
    _previews: PreviewPlayer

    def update(self, now: float) -> bool:
        return self._previews.update(now)

    def on_text(self, text: str) -> None:
        self.shell.dialogs.focus_on(self._search.name)
        self._search.on_text(text)
