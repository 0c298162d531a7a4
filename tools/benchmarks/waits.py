"""The longest that each heavy action leaves the window without a new picture."""

import threading
import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from game.app import App, tune_for_frames
from game.base.grid import Grid
from game.session.startup import LaunchOptions
from game.session.storage.document import Document
from game.world.patterns.files import read_pattern
from tools.benchmarks.harness import virtual_screen
from tools.benchmarks.report import Figure

_MAX_FRAME_SECONDS = 0.1
_flip_times: list[float] = []


class _TimedWindow(pygame.Window):
    def flip(self) -> None:
        super().flip()
        _flip_times.append(time.perf_counter())


def measure() -> Iterator[Figure]:
    tune_for_frames()
    with patch("pygame.Window", _TimedWindow), virtual_screen(), TemporaryDirectory() as folder:
        app = App(LaunchOptions(grid=Grid(4096, 4096), window=(1280, 800)))
        autosave = app.shell.autosave
        update_autosave, autosave.update = autosave.update, lambda now: None  # type: ignore[method-assign]
        (file := Path(folder) / "soup.rle").write_text("o!")
        history, document = app.shell.board.session.history, Document.of(read_pattern(file), file)
        for side, keys in ((4096, _ACTIONS_ON_LARGE), (16384, _ACTIONS_ON_LARGEST)):
            app.shell.board.session.set_grid(Grid(side, side))
            for name, key in keys:
                history.rename(history.now.run.document, document)
                yield _figure(app, f"{name}, {side}² soup", key)
        update_autosave(time.perf_counter())
        _flip_times[:] = [time.perf_counter()]
        while any(thread.name == "autosave" for thread in threading.enumerate()):
            app.tick([pygame.Event(pygame.WINDOWEXPOSED)], time.perf_counter())
            time.sleep(0.01)
        yield _longest_frame("Autosave, 16384² soup", "")
        (lesson := Path(folder) / "soups.toml").write_text(_LESSON)
        yield _figure(app, "A lesson with 1,000 soups", pygame.Event(pygame.DROPFILE, file=str(lesson)))
        app.window.destroy()


def _key(letter: str, mod: int = 0) -> pygame.Event:
    return pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=mod, unicode=letter, scancode=0)


_ctrl = partial(_key, mod=pygame.KMOD_LCTRL)
_ACTIONS_ON_LARGE = [("Random", _key("r")), ("Select all", _ctrl("a")), ("Copy", _ctrl("c"))]
_ACTIONS_ON_LARGEST = [
    *_ACTIONS_ON_LARGE,
    ("Save", _ctrl("s")),
    ("Turn", _key("t")),
    ("Step", _key("s")),
    ("Undo", _ctrl("z")),
    ("Endless", _ctrl("3")),
    ("Step on the plane", _key("s")),
]
_LESSON = """version = 1
kind = "lesson"
title = "Soups"
summary = "Many soups."
[[step]]
text = "Look."
[step.scene]
grid = "512x512"
""" + "".join(f"[[step.scene.pieces]]\nsoup = 0.3\nseed = {seed}\n" for seed in range(1000))


def _figure(app: App, what: str, event: pygame.Event) -> Figure:
    _flip_times[:] = [time.perf_counter()]
    app.tick([event], _flip_times[0])
    notice = app.shell.board.notices.current
    figure = _longest_frame(what, notice.text if notice else "")
    app.shell.board.notices.dismiss()
    app.tick([pygame.Event(pygame.KEYUP, key=getattr(event, "key", 0))], _flip_times[-1])
    return figure


def _longest_frame(what: str, remark: str) -> Figure:
    gap, total = max(b - a for a, b in pairwise(_flip_times)), _flip_times[-1] - _flip_times[0]
    detail = f"{gap * 1e3:.0f} ms, of {total:.2f} s in all. {remark}"
    return Figure(
        f"Longest frame: {what}",
        f"{gap / _MAX_FRAME_SECONDS:.2f} of 100 ms",
        "at most 1",
        gap <= _MAX_FRAME_SECONDS,
        detail,
    )
