"""`python -m tools.film_readme`: films the first screen and the three games for the README."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import pygame
from PIL import Image

from game.app import App
from game.session.startup import LaunchOptions
from tools.bots.frames import playing

_WINDOW, _SHOWN = (1040, 680), (600, 392)
_FRAMES, _TICKS_A_FRAME, _GAP = 60, 5, 6
_WARM_UP = 140  # generations
_SKIPPED = {"guard": 3900, "duel": 20, "golf": 20}  # ticks before there is something to see


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LIFEGLOW_HOME=home)
        films = [list(_board()), *(list(_game(name)) for name in _SKIPPED)]
    frames = [_quartered(pictures) for pictures in zip(*films, strict=True)]
    palette = _quartered(frames[:: _FRAMES // 4]).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = Path(__file__).parents[1] / "docs" / "lifeglow.gif"
    first.save(path, save_all=True, append_images=rest, duration=80, loop=0, optimize=True)


def _board() -> Iterator[Image.Image]:
    app = App(LaunchOptions(window=_WINDOW))
    app.shell.board.notices.dismiss()
    for generation in range(_WARM_UP + _FRAMES):
        app.shell.board.session.step()
        if generation >= _WARM_UP:
            app.refresh()
            yield _picture(app)


def _game(name: str) -> Iterator[Image.Image]:
    app = App(LaunchOptions(window=_WINDOW, game=name, seed=1))
    for number, tick in enumerate(islice(playing(app), _SKIPPED[name] + _FRAMES * _TICKS_A_FRAME)):
        tick()
        if number >= _SKIPPED[name] and number % _TICKS_A_FRAME == 0:
            yield _picture(app)
    app.close()


def _picture(app: App) -> Image.Image:
    surface = app.frame.surface
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return picture.resize(_SHOWN, Image.Resampling.LANCZOS)


def _quartered(pictures: Sequence[Image.Image]) -> Image.Image:
    width, height = (side + _GAP for side in pictures[0].size)
    whole = Image.new("RGB", (2 * width - _GAP, 2 * height - _GAP), (44, 54, 76))
    for number, picture in enumerate(pictures):
        whole.paste(picture, (number % 2 * width, number // 2 * height))
    return whole


if __name__ == "__main__":
    main()
