"""The longest frame of a first start, in which a newcomer tries everything once.

The game runs its own loop in a new process, because most of these stalls happen only the first time.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame

import game.app
from game.app import App, tune_for_frames
from game.session.startup import LaunchOptions
from tools.benchmarks.harness import virtual_screen
from tools.benchmarks.report import Figure

_MAX_FRAME_SECONDS = 0.05
_SECONDS_TO_LOOK, _SECONDS_PER_ACTION = 1.5, 0.4
_STROKE = "stroke"
# Each line has a key, a control to click or a stroke, and then the dialog or screen that it must lead to.
_ACTIONS: list[tuple[str, str | None]] = [
    ("c", ""),
    (_STROKE, ""),
    ("space", ""),
    ("n", ""),
    ("escape", ""),
    ("r", ""),
    ("space", ""),
    ("space", ""),
    ("w", ""),
    ("w", ""),
    ("p", "Picker"),
    ("Guns", "Picker"),
    ("g", "Picker"),
    ("return", ""),
    (_STROKE, ""),
    ("f10", "Menu"),
    ("Settings", "SettingsDialog"),
    ("escape", ""),
    ("f1", "HelpDialog"),
    ("escape", ""),
    ("u", "RuleCatalogue"),
    ("escape", ""),
    ("f10", "Menu"),
    ("Collection", "Collection"),
    ("escape", ""),
    ("k", "LearnMenu"),
    ("return", ""),
    ("a", "Hall"),
    ("return", "HarvestScreen"),
    ("left", "HarvestScreen"),
    ("space", "HarvestScreen"),
    *[(arrow, "HarvestScreen") for arrow in ("up", "right", "down", "left")],
    *[
        action
        for game in ("Guard", "Duel", "Golf", "Daily")
        for action in (("escape", None), ("Arcade", "Hall"), (f"play {game.lower()}", f"{game}Screen"))
    ],
]


def measure() -> Iterator[Figure]:
    with virtual_screen():
        runs = [_play_in_new_process() for _ in range(2)]
    # The better of two runs counts, so that a hiccup of the machine does not.
    frames = sorted(((min(run[action] for run in runs), action) for action in runs[0]), reverse=True)
    longest = frames[0][0]
    yield Figure(
        "Longest frame of a first start",
        f"{longest / _MAX_FRAME_SECONDS:.2f} of 50 ms",
        "at most 1",
        longest <= _MAX_FRAME_SECONDS,
        "; ".join(f"{seconds * 1e3:.0f} ms for {action}" for seconds, action in frames[:4]),
    )


def _play_in_new_process() -> dict[str, float]:
    with TemporaryDirectory() as home:
        environment = {**os.environ, "LIFEGLOW_HOME": home}
        command, root = [sys.executable, "-m", __name__], Path(__file__).resolve().parents[2]
        output = subprocess.check_output(command, cwd=root, env=environment)
    longest: dict[str, float] = json.loads(output.splitlines()[-1])
    return longest


def _play() -> dict[str, float]:
    """Return, for each action, the longest time for which the game did not look for input."""
    tune_for_frames()
    app, longest = App(LaunchOptions()), dict[str, float]()
    real_events = pygame.event.get

    def events() -> Iterator[list[pygame.Event]]:
        for number, (action, expected) in enumerate([("", ""), *_ACTIONS]):
            name = f"action {number}, {action}" if action else "the welcome"
            ends = perf_counter() + (_SECONDS_PER_ACTION if action else _SECONDS_TO_LOOK)
            pending = _events_of(action, app) if action else []
            while (started := perf_counter()) < ends or pending:
                yield real_events() + pending[:1]
                del pending[:1]
                longest[name] = max(longest.get(name, 0), perf_counter() - started)
            front = [app.shell.screen, *app.shell.dialogs.overlays][-1]
            if expected not in (None, type(front).__name__ if front else ""):
                sys.exit(f"After {name}, the game shows {front}.")
        app.shell.should_quit = True
        yield []

    # Importing unittest.mock would load modules that the game has to load for itself.
    vars(pygame.event).update(get=partial(next, events()))
    vars(game.app).update(recover_from_crash=lambda _, error: sys.exit(repr(error)))
    app.run()
    app.close()
    return longest


def _events_of(action: str, app: App) -> list[pygame.Event]:
    if action == _STROKE:
        path = [(500 + 20 * step, 300) for step in range(4)]
    elif control := app.frame.find(action):
        path = [app.frame.to_pixels(control.visible).center]
    else:
        key = pygame.key.key_code(action)
        typed = [pygame.Event(pygame.TEXTINPUT, text=action)] if action == "g" else []
        down = pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="", scancode=0)
        return [down, *typed, pygame.Event(pygame.KEYUP, key=key)]
    return [
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=path[0], button=1),
        *(pygame.Event(pygame.MOUSEMOTION, pos=position) for position in path),
        pygame.Event(pygame.MOUSEBUTTONUP, pos=path[-1], button=1),
    ]


if __name__ == "__main__":
    print(json.dumps(_play()))
