"""What a scene is, and the stack of scenes above the board."""

from abc import ABC, abstractmethod

from pygame import FRect

from ...base.geometry import Bitmap
from ...render.board import CellOverlay
from ...render.layout import RowLayout
from .frame import Focus, Frame


class Scene(ABC):
    hides_board = False  # the world waits while such a scene is open
    uses_arrow_keys = False  # it takes the arrows, which would otherwise move the focus
    takes_text = False  # `typed` has a use for it while no field has the focus
    first_focus: str | None = None

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def covers(self, frame: Frame) -> FRect:
        """A part that it is sure to paint over, so that nothing need be drawn behind it."""
        return FRect()

    def update(self, now: float) -> bool:
        """Let time pass. True if the picture has changed."""
        return False

    def on_key(self, chord: str) -> bool:
        """Take a key that no control took. True if it was used."""
        return False

    def on_text(self, text: str) -> None:
        """Take text typed while no field has the focus."""
        return

    def on_close(self) -> None:
        """Stop its work, however the scene came to be taken off the screen."""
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
        """The squares for the music to follow, if any are running."""
        return None


class DialogStack:
    """The dialogs and menus that are open, the topmost last."""

    def __init__(self, focus: Focus) -> None:
        self.focus = focus
        self.overlays: list[Scene] = []
        self._focus_before: list[str | None] = []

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
    has_own_bar = False  # it has the Run button, and fills the part of the bottom bar that changes worlds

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


def panel_width(screen_width: float) -> float:
    return 264 if screen_width < 1000 else 330
