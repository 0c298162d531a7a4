"""A screen for the benchmarks that need a real window."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from game.base.errors import LifeglowError


@contextmanager
def virtual_screen() -> Iterator[None]:
    """Point this process and its children at a fresh 1920×1080 Xvfb, and at saves of their own."""
    if shutil.which("Xvfb") is None:
        raise LifeglowError("The window benchmarks need Xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
        tempfile.TemporaryDirectory() as home,
    ):
        assert server.stdout
        display = ":" + server.stdout.readline().strip()
        os.environ.update(DISPLAY=display, SDL_FRAMEBUFFER_ACCELERATION="0", LIFEGLOW_HOME=home)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # players start from cached bytecode
        try:
            yield
        finally:
            if pygame := sys.modules.get("pygame"):
                pygame.display.quit()  # Xlib ends a program whose screen goes away
            server.terminate()
