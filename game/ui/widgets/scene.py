"""The base classes of scenes, screens and panels, and the stack of dialogs above the board."""

from abc import ABC, abstractmethod

from pygame import FRect

from ...base.geometry import Bitmap
from ...render.board import CellOverlay
from ...render.layout import RowLayout
from .frame import Focus, Frame


class Scene(ABC):
    """Something that is drawn and takes input: the board with its bars, a dialog, a menu or a screen."""

    hides_board = False  # While such a scene is open, the board is blurred and its world waits.
    uses_arrow_keys = False  # Otherwise the arrow keys move the focus.
    takes_text = False  # It wants `on_text` even while no field has the focus.
    first_focus: str | None = None  # This names the control that has the focus when it opens.

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def opaque_rect(self, frame: Frame) -> FRect:
        """Return an area that the scene is sure to paint over, so that nothing need be drawn behind it."""
        return FRect()

    def update(self, now: float) -> bool:
        """Let time pass. Return True if the picture has changed."""
        return False

    def on_key(self, chord: str) -> bool:
        """Handle a key that no control used. Return True if it was used."""
        return False

    def on_text(self, text: str) -> None:
        """Handle text that was typed while no field had the focus."""
        return

    def on_close(self) -> None:
        """Stop any work in progress. This is called however the scene is closed."""
        return


class Screen(Scene):
    """A scene that has the whole window, in place of the board and its bars."""

    def lay_out(self, frame: Frame) -> None:
        return

    def on_key_release(self, chord: str) -> None:
        return

    def on_focus_lost(self) -> None:
        return

    def cells_for_music(self) -> Bitmap | None:
        """Return the cells for the music to follow, or None if nothing is running."""
        return None


class DialogStack:
    """The dialogs and menus that are open, the topmost last."""

    def __init__(self, focus: Focus) -> None:
        self.focus = focus
        self.overlays: list[Scene] = []
        self._focus_before: list[str | None] = []

    @property
    def is_board_hidden(self) -> bool:
        return any(overlay.hides_board for overlay in self.overlays)

    def open(self, scene: Scene) -> None:
        self.overlays.append(scene)
        self._focus_before.append(self.focus.focused)
        self.focus_on(scene.first_focus)

    def close(self) -> None:
        if self.overlays:
            self.focus_on(self._focus_before.pop())
            self.overlays.pop().on_close()

    def close_all(self) -> None:
        """Go back to the board, which then has the keys."""
        while self.overlays:
            self.close()
        self.focus_on(None)

    def focus_on(self, name: str | None) -> None:
        self.focus.focused, self.focus.tooltip_for = name, None


class Panel(ABC):
    """A panel beside the board. Unlike a dialog, it leaves the board in use."""

    # If True, the panel has the Run button and draws the part of the bottom bar that changes worlds.
    has_own_bar = False

    @abstractmethod
    def draw(self, frame: Frame, rect: FRect) -> None: ...

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        return

    def draw_in_bar(self, frame: Frame, strip: RowLayout) -> None:
        return

    def layers(self) -> list[CellOverlay]:
        return []

    def update(self, now: float) -> bool:
        return False

    def on_key(self, chord: str) -> bool:
        return False

    def on_replaced(self) -> None:
        """Stop any work in progress, because another panel is taking its place."""
        return


def panel_width(screen_width: float) -> float:
    return 264 if screen_width < 1000 else 330
