"""Opens the window, and works out how many pixels make a point in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from ..base.errors import LifeglowError

MIN_WINDOW_SIZE = (800, 600)
_DESIGN_SIZE = (1280, 800)
_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")  # SDL falls back to these, which show nothing.
_NO_DISPLAY = (
    "There is no display to open the window on. `lifeglow --help` lists the commands that need none."
)


def connect_to_display() -> None:
    """Start SDL's video. A second call does nothing."""
    with _opening():
        # `pygame.init()` would also start the mixer, which complains where there is no sound card.
        pygame.display.init()
    if pygame.display.get_driver() in _HEADLESS_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise LifeglowError(_NO_DISPLAY)


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except pygame.error as error:
        raise LifeglowError(f"The window could not be opened: {error}.") from error


def open_window(size: tuple[int, int] | None) -> pygame.Window:
    from ..render.decorations import window_icon

    connect_to_display()
    with _opening():
        pygame.font.init()
        desktop = pygame.display.get_desktop_sizes()[0]
        if size is None:
            factor = max(1.0, min(desktop[0] / 1920, desktop[1] / 1080))
            width, height = (
                min(int(wanted * factor), int(side * 0.9))
                for wanted, side in zip(_DESIGN_SIZE, desktop, strict=True)
            )
            size = max(width, MIN_WINDOW_SIZE[0]), max(height, MIN_WINDOW_SIZE[1])
        window = pygame.Window("Lifeglow", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = MIN_WINDOW_SIZE
    window.set_icon(window_icon())
    pygame.key.set_repeat(350, 45)
    return window


def interface_scale(pixels: tuple[int, int], density: float, size: float = 1) -> float:
    """Return pixels per point: the screen's `density`, or more in a big window, times the chosen `size`."""
    return max(0.25, min(_default_scale(pixels, density) * size, _max_scale(pixels)))


def max_interface_size(pixels: tuple[int, int], density: float) -> float:
    return max(1, _max_scale(pixels) / _default_scale(pixels, density))


def _max_scale(pixels: tuple[int, int]) -> float:
    return min(pixels[0] / MIN_WINDOW_SIZE[0], pixels[1] / MIN_WINDOW_SIZE[1])


def _default_scale(pixels: tuple[int, int], density: float) -> float:
    by_size = int(4 * min(pixels[0] / _DESIGN_SIZE[0], pixels[1] / _DESIGN_SIZE[1])) / 4
    return max(density, by_size)
