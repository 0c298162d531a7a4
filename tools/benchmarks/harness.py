"""What the benchmarks share: timers, runs of Golly's bgolly, and a virtual screen for the real window."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

from game.base.errors import LifeglowError
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot

ROUNDS = 5
FRAME_SECONDS = 1 / 60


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
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Players start from cached bytecode.
        try:
            yield
        finally:
            if pygame := sys.modules.get("pygame"):
                pygame.display.quit()  # Xlib ends a program whose screen goes away.
            server.terminate()


def best_of(*timers: Callable[[], float]) -> list[float]:
    """Return each timer's best time. They take turns, so that a busy machine slows them all alike."""
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def seconds_stepping(start: Snapshot, generations: int) -> float:
    """Time the engine that the game would choose, leaving out the time to set it up."""
    return seconds_of(partial(make_world(start).step, generations))


def beside_golly(
    timer: Callable[[], float], path: Path, generations: int, algorithm: str = "QuickLife", *options: str
) -> tuple[float, float]:
    """Return the timer's seconds, and Golly's for stepping the file, less its time to start and read it."""
    ours, golly, reading = best_of(
        timer, *(partial(golly_seconds, path, count, algorithm, *options) for count in (generations, 0))
    )
    return ours, max(golly - reading, 0.001)


def golly_seconds(path: Path, generations: int, algorithm: str = "QuickLife", *options: str) -> float:
    if shutil.which("bgolly") is None:
        raise LifeglowError("This benchmark needs bgolly, which comes with Golly.")
    command = ["bgolly", "-a", algorithm, *options, "-q", "-q", "-m", str(generations), str(path)]
    return seconds_of(partial(subprocess.run, command, check=True, capture_output=True))


def seconds_of(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started
