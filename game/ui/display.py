"""Draws a shell's scene and dialogs on the window, and keeps the window's title and mode up to date."""

import pygame

from ..render.layout import rects_around
from ..render.text.fonts import printable
from ..render.theme import Theme, theme_for
from .shell import Shell
from .widgets.callouts import draw_tooltip
from .widgets.frame import Frame
from .widgets.scene import Scene
from .window import interface_scale, max_interface_size


class Display:
    def __init__(self, window: pygame.Window) -> None:
        self._window, self._is_full_screen = window, False
        self._backdrop: pygame.Surface | None = None  # It is the blurred scene behind a large dialog.
        self._backdrop_theme: Theme | None = None

    @property
    def pixel_density(self) -> float:
        """Return the pixels in one unit of the mouse's coordinates, which is over 1 on a HiDPI screen."""
        return self._window.get_surface().width / self._window.size[0]

    def blank_frame(self, shell: Shell) -> Frame:
        surface, settings = self._window.get_surface(), shell.settings()
        scale = interface_scale(surface.size, self.pixel_density, settings.interface_size)
        frame = Frame(surface, scale, theme_for(settings), shell.dialogs.focus)
        frame.max_interface_size = max_interface_size(surface.size, self.pixel_density)
        return frame

    def draw(self, shell: Shell, scene: Scene) -> Frame:
        frame = self.blank_frame(shell)
        if shell.dialogs.is_board_hidden:
            self._draw_backdrop(shell, scene, frame)
        else:
            scene.draw(frame)
            self.forget_backdrop()
        for overlay in shell.dialogs.overlays:
            overlay.draw(frame)
        draw_tooltip(frame)
        return frame

    def forget_backdrop(self) -> None:
        self._backdrop = None

    def set_full_screen(self, is_full_screen: bool) -> None:
        if is_full_screen != self._is_full_screen:
            self._is_full_screen = is_full_screen
            self._window.set_fullscreen(desktop=True) if is_full_screen else self._window.set_windowed()

    def update_title(self, shell: Shell) -> None:
        document, player = shell.board.session.document, shell.shown_player
        name = document.path.name if document.path else document.name
        parts = ("" if shell.screen else name, player.label if player else "", "Lifeglow")
        title = " – ".join(printable(part) for part in parts if part)
        if title != self._window.title:
            self._window.title = title

    def _draw_backdrop(self, shell: Shell, scene: Scene, frame: Frame) -> None:
        surface = frame.surface
        if (
            self._backdrop is None
            or self._backdrop.size != surface.size
            or frame.theme != self._backdrop_theme
        ):
            from .dialogs.dialog import blurred_backdrop

            scene.draw(frame)
            self._backdrop, self._backdrop_theme = blurred_backdrop(surface), frame.theme
        hidden = frame.to_pixels(shell.dialogs.overlays[0].opaque_rect(frame))
        for part in rects_around(surface.get_rect(), hidden):
            surface.blit(self._backdrop, part, part)
