"""The window's frame time, idle cost, memory and start-up. Linux only: it reads /proc."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from game.app import App
from game.base.grid import widescreen_grid
from game.session.startup import LaunchOptions
from game.world.content.library import find_entry
from tools.benchmarks.harness import FRAME_SECONDS, seconds_of, virtual_screen
from tools.benchmarks.report import Figure

_MAIN = Path(__file__).resolve().parents[2] / "main.py"

# Both programs print the time at which their first frame is on the screen, and end.
_END_AT_FIRST_FRAME = """
import os, time, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        print(time.perf_counter(), flush=True)
        os._exit(0)
pygame.Window = Window
"""
_PLAIN_WINDOW = f"""
import numpy
{_END_AT_FIRST_FRAME}
pygame.display.init(); window = Window(size=(1280, 800)); window.get_surface().fill(0); window.flip()
"""
_ONE_THREAD = "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'"
# The game sets the interpreter up before it imports pygame and numpy, so the hook waits until it has both.
_GAME = f"""
import sys
class Hook:
    def find_spec(self, name, *_):
        if name == "game.ui.window":
            sys.meta_path.remove(self)
            exec({_END_AT_FIRST_FRAME!r}, {{}})
sys.meta_path.insert(0, Hook())
exec(open("main.py").read())
"""


def measure() -> Iterator[Figure]:
    with virtual_screen():
        yield _start_up()
        yield _idle()
        yield _memory()
        yield from _frames()
        yield from _dialogs()
        yield _zooming()


def _frames() -> Iterator[Figure]:
    import pygame

    app = App(LaunchOptions(grid=widescreen_grid(120), window=(1920, 1080)))
    session, surface = app.shell.board.session, app.window.get_surface()
    session.randomise(seed=1)
    box, size = session.world.grid.box, int(app.shell.board.view.camera.zoom)
    assert box

    def ours() -> None:
        session.step()
        app.refresh()

    def one_rect_a_cell() -> None:
        surface.fill((10, 14, 22))
        for y, row in enumerate(session.world.read(box).tolist()):
            for x, alive in enumerate(row):
                colour = (110, 255, 200) if alive else (17, 23, 35)
                pygame.draw.rect(surface, colour, (x * size, y * size, size - 1, size - 1))

    rounds = [
        (seconds_of(ours), seconds_of(app.window.flip), seconds_of(one_rect_a_cell)) for _ in range(200)
    ]
    drawing, showing, rects = (median(times) for times in zip(*rounds, strict=True))
    app.window.destroy()
    share, ratio = (drawing + showing) / FRAME_SECONDS, drawing / rects
    detail = f"{drawing * 1e3:.1f} ms to step and draw with the bars, {showing * 1e3:.1f} ms to show"
    yield Figure(
        "A full frame, 1920×1080, 120 across", f"{share:.2f} of 60 Hz", "at most 0.5", share <= 0.5, detail
    )
    detail = f"{drawing * 1e3:.1f} ms against {rects * 1e3:.1f} ms"
    yield Figure(
        "That frame against a draw.rect a cell", f"{ratio:.2f}×", "at most 0.5×", ratio <= 0.5, detail
    )


def _dialogs() -> Iterator[Figure]:
    import pygame

    from game.scenes.rules.gallery import Gallery

    app = App(LaunchOptions(window=(1920, 1080)))
    screens: dict[str, Callable[[], None]] = {
        "picker": partial(app.shell.run, "patterns"),
        "catalogue": partial(app.shell.run, "rules"),
        "gallery": lambda: app.shell.dialogs.open(Gallery(app.shell, lambda rule: None)),
    }
    for name, open_screen in screens.items():
        opening = seconds_of(open_screen) + seconds_of(app.refresh)
        app.tick([pygame.Event(pygame.MOUSEMOTION, pos=(400 if name == "catalogue" else 900, 500))], 0)
        wheel_events = [pygame.Event(pygame.MOUSEWHEEL, x=0, y=y) for y in ([-1] * 50 + [1] * 50) * 2]
        frames = sorted(
            seconds_of(partial(app.tick, [event], number * FRAME_SECONDS))
            for number, event in enumerate(wheel_events)
        )
        app.shell.dialogs.close_all()
        share = frames[190] / FRAME_SECONDS
        detail = f"95th percentile; median {frames[100] * 1e3:.1f} ms; opening takes {opening * 1e3:.0f} ms"
        yield Figure(
            f"A frame while the {name} scrolls", f"{share:.2f} of 60 Hz", "at most 1", share <= 1, detail
        )
    app.window.destroy()


def _zooming() -> Figure:
    entry = find_entry("Breeder")
    assert entry
    app = App(LaunchOptions(entry.pattern, window=(1920, 1080)))
    session, camera = app.shell.board.session, app.shell.board.view.camera
    session.go_to(2**20)
    while session.seek:
        app.tick([], 0)
    frames = []
    while camera.zoom < 40:
        camera.zoom_by(1.1)
        frames.append(seconds_of(app.refresh) + seconds_of(app.window.flip))
    app.window.destroy()
    share = sorted(frames)[len(frames) * 95 // 100] / FRAME_SECONDS
    detail = f"95th percentile; median {median(frames) * 1e3:.1f} ms; longest {max(frames) * 1e3:.0f} ms"
    return Figure(
        "A frame zooming into the breeder at 2^20",
        f"{share:.2f} of 60 Hz",
        "at most 1; aim 0.5",
        share <= 1,
        detail,
    )


def _start_up() -> Figure:
    def start(program: str) -> float:
        started = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-c", program], cwd=_MAIN.parent)
        return float(output.split()[-1]) - started

    rounds = [(start(_GAME), start(_PLAIN_WINDOW), start(_ONE_THREAD + _PLAIN_WINDOW)) for _ in range(21)]
    game, plain, tuned = (median(times) for times in zip(*rounds, strict=True))
    return Figure(
        "Start to first frame, time against a window with only pygame and numpy",
        f"{game / plain:.2f}×",
        "at most 1.5×; aim 1.25×",
        game <= 1.5 * plain,
        f"{game:.3f} s against {plain:.3f} s, or {tuned:.3f} s if that too starts no OpenBLAS threads",
    )


def _idle() -> Figure:
    def processor_seconds(process: int) -> float:
        return (
            sum(
                int(task.read_text().split()[0]) for task in Path(f"/proc/{process}/task").glob("*/schedstat")
            )
            / 1e9
        )

    with subprocess.Popen([sys.executable, _MAIN, "pulsar"]) as game:
        time.sleep(4)
        before = processor_seconds(game.pid)
        time.sleep(5)
        share = (processor_seconds(game.pid) - before) / 5
        game.kill()
    return Figure("Paused and untouched", f"{share:.1%} of a core", "at most 1.5%; aim 1%", share <= 0.015)


def _memory() -> Figure:
    with subprocess.Popen([sys.executable, _MAIN, "--window", "1920x1080", "--speed", "60"]) as game:
        time.sleep(1.5)
        keys = "r p Next Next Escape F1 Escape u Escape minus r minus r" + " plus r" * 9
        find = ["xdotool", "search", "--pid", str(game.pid), "windowfocus"]
        subprocess.run([*find, "key", "--window", "0", "--delay", "600", *keys.split()], check=True)
        # ru_maxrss would be wrong, since it starts from the size of the process that forked it.
        peak = int(Path(f"/proc/{game.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
        game.kill()
    detail = "the peak while soups run on 12 grid sizes and each screen is opened, at 1920×1080"
    return Figure("Memory in ordinary play", f"{peak:.0f} MB", "under 150 MB", peak < 150, detail)
