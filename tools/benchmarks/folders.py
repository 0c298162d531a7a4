"""The picker and the file dialog on a folder of 10,000 patterns, some of them awkward."""

import gzip
import random
import statistics
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, takewhile
from pathlib import Path

import pygame

from game.app import App, tune_for_frames
from game.session.startup import LaunchOptions
from game.session.storage.folder_index import FolderIndex
from game.ui.dialogs.file_chooser import FileBrowser
from game.ui.dialogs.system_dialog import FileRequest
from game.ui.files.places import add_folder, folders_of
from tools.benchmarks.harness import FRAME_SECONDS, virtual_screen
from tools.benchmarks.report import Figure

_FILES = 10_000
_MAX_FRAME_SECONDS = 0.1
_QUIET_SECONDS = 0.25  # If no file is read for this long, none is still to come.
_POINTER = (900, 500)
_WORDS = ("glider", "gun", "period", "eater", "found", "by", "reflector", "soup", "spark", "the", "rake")


def measure() -> Iterator[Figure]:
    tune_for_frames()
    with virtual_screen(), tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _fill_folder(folder)
        started = time.process_time()
        FolderIndex(folder).scan(lambda _: None)
        seconds = time.process_time() - started
        yield Figure(f"Indexing {_FILES:,} files", f"{seconds:.2f} s of CPU", "under 3 s", seconds < 3)

        app = App(LaunchOptions(window=(1920, 1080)))
        app.tick([pygame.Event(pygame.MOUSEMOTION, pos=_POINTER)], 0)
        events_by_frame = [_wheel(y) for y in [-1] * 150 + [-300] * 50]
        app.shell.run("patterns")
        yield _frame_times(
            "Scrolling the library, to compare", app, (events_by_frame[:25] + [_wheel(1)] * 25) * 3
        )
        add_folder(app.shell, folder)
        while_reading = takewhile(lambda _: folders_of(app.shell).is_reading, cycle(events_by_frame[:150]))
        yield _frame_times("Scrolling the picker while it indexes", app, while_reading)
        yield _frame_times("Scrolling the picker", app, events_by_frame)
        yield _frame_times("Spinning the wheel, 5 notches a frame", app, [_wheel(1) * 5] * 60)
        yield _frame_times("Typing in the picker", app, _typing("period 12 glider"), max_frames=2)
        yield from _scroll_and_rest(app)
        request = FileRequest("Open", (), folder, "")
        app.shell.dialogs.close_all()
        app.shell.dialogs.open(FileBrowser(app.shell, request, lambda _: None))
        app.refresh()
        yield _frame_times("Scrolling the file dialog", app, events_by_frame)
        yield _frame_times("Typing in the file dialog", app, _typing("pattern 12"), max_frames=2)
        app.close()
        app.window.destroy()


def _fill_folder(folder: Path) -> None:
    rng = random.Random(1)
    for number in range(_FILES - 3):
        comments = "".join(f"#C {' '.join(rng.choices(_WORDS, k=12))}\n" for _ in range(6))
        rows = "$\n".join("".join(rng.choices("bo", k=16)) for _ in range(16))
        text = f"#N Soup {number}\n{comments}x = 16, y = 16, rule = B3/S23\n{rows}!\n"
        (folder / f"pattern {number}.rle").write_text(text)
    # These come into view as the list scrolls, and where it stops.
    (folder / "pattern 20 large.rle").write_text("x = 900, y = 1000\n" + ("bo" * 450 + "$\n") * 1000 + "!")
    (folder / "pattern 30 huge.rle.gz").write_bytes(gzip.compress(b"x = 1, y = 1\n" + b"bo" * 50_000_000, 1))
    (folder / "pattern 40 damaged.rle").write_bytes(rng.randbytes(100_000))


def _wheel(y: int) -> list[pygame.Event]:
    """Return a wheel event, with the press and release that pygame adds."""
    button = pygame.BUTTON_WHEELUP if y > 0 else pygame.BUTTON_WHEELDOWN
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    clicks = [pygame.Event(kind, pos=_POINTER, button=button) for kind in kinds]
    return [*clicks, pygame.Event(pygame.MOUSEWHEEL, x=0, y=y)]


def _typing(text: str) -> list[list[pygame.Event]]:
    def stroke(key: int, letter: str = "") -> list[pygame.Event]:
        down = pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=letter, scancode=0)
        typed = [pygame.Event(pygame.TEXTINPUT, text=letter)] if letter else []
        return [down, *typed, pygame.Event(pygame.KEYUP, key=key)]

    return ([stroke(ord(letter), letter) for letter in text] + [stroke(pygame.K_BACKSPACE)] * len(text)) * 3


def _scroll_and_rest(app: App) -> Iterator[Figure]:
    """Scroll two rows at a time from the top, resting at each stop until its files have been read."""
    waits = []

    def events_by_frame() -> Iterator[list[pygame.Event]]:
        for _ in range(9):
            started = busy_at = time.perf_counter()
            yield _wheel(-9)
            while time.perf_counter() - busy_at < _QUIET_SECONDS:
                busy_at = time.perf_counter() if app.shell.jobs.jobs else busy_at
                yield []
            waits.append(busy_at - started)

    yield _frame_times("Resting while files are read", app, events_by_frame(), max_frames=2)
    median_wait, detail = statistics.median(waits), f"median; longest {max(waits):.2f} s"
    yield Figure("Ten new previews arrive", f"{median_wait:.2f} s", "under 0.3 s", median_wait < 0.3, detail)


def _frame_times(
    what: str, app: App, events_by_frame: Iterable[list[pygame.Event]], max_frames: int = 1
) -> Figure:
    """Time frames by the clock, since waiting for another thread counts, and pace them as `App.run` does."""
    frames, cpu_times = [], []
    for events in events_by_frame:
        started, cpu_started = time.perf_counter(), time.thread_time()
        pygame.event.get()
        app.tick(events, started)
        frames.append(time.perf_counter() - started)
        cpu_times.append(time.thread_time() - cpu_started)
        time.sleep(max(0, FRAME_SECONDS - frames[-1]))
    frames.sort()
    cpu_times.sort()
    percentile_95 = len(frames) * 95 // 100
    share = frames[percentile_95] / FRAME_SECONDS
    detail = (
        f"95th percentile; median {frames[len(frames) // 2] * 1e3:.1f} ms; "
        f"longest {frames[-1] * 1e3:.0f} ms; the main thread's CPU alone "
        f"{cpu_times[percentile_95] * 1e3:.1f} ms, at most {cpu_times[-1] * 1e3:.0f} ms"
    )
    target = f"at most {max_frames}, and no frame over {_MAX_FRAME_SECONDS * 1e3:.0f} ms"
    is_met = share <= max_frames and frames[-1] <= _MAX_FRAME_SECONDS
    return Figure(what, f"{share:.2f} of 60 Hz", target, is_met, detail)
