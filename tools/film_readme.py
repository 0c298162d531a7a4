"""`python -m tools.film_readme`: films the game's first screen for the README."""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from game.session.opening import Opening
from game.ui.app import App

_WARM_UP, _FRAMES = 140, 60


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", LIFEGLOW_HOME=home)
        app = App(Opening(window=(1040, 680)))
        app.shell.board.notices.dismiss()
        frames = []
        for generation in range(_WARM_UP + _FRAMES):
            app.shell.board.session.step()
            if generation >= _WARM_UP:
                app.refresh()
                surface = app.frame.surface
                frames.append(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = Path(__file__).parents[1] / "docs" / "lifeglow.gif"
    first.save(path, save_all=True, append_images=rest, duration=80, loop=0, optimize=True)


if __name__ == "__main__":
    main()
