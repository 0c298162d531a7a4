"""Plays every scene with seeded random events.

`python -m tests.monkey EVENTS [SEED [GAME]]` runs for longer.
"""

import os
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pygame

from game.arcade.games import open_game
from game.base.errors import LifeglowError
from game.ui.files.place_pattern import use_rule
from game.world.rules.parse import parse_rule
from tests.player import Player

_KEYS = [
    "Tab",
    "Shift+Tab",
    "Enter",
    "Enter",
    "Esc",
    "Esc",
    "Esc",
    "↑",
    "↓",
    "←",
    "→",
    "Shift+←",
    "End",
    "Backspace",
    "2",
    "6",
]
_WORDS = ["glider", "B36/S23", "b0/s", "w31", "1e6", "2^40", "50", "gun", "ß∂/", "a.rle", "life", "0"]
_RULES = [
    "B2o/S2m34H",
    "B3/S23", "B3/S2-i34q", "B2/S34H", "B2/S013V", "/2/3", "345/2/4H", "345/2/256", "1/02/4", "LifeHistory",
    "LifeSuper",
    "B36/S23History", "Immigration", "QuadLife", "R2,C3,M1,S4..9,B5..7,NM", "JvN29",
    "R2,C0,S2,7-8,B2,5,NH", "R2,C3,S2,4,B3,5,N@bcf13d",
    "WireWorld", "Langtons-Loops",
]  # fmt: skip
_WORDS += _RULES[1::3]
_FILES = {
    "row.rle": b"x = 3, y = 1, rule = B36/S23:T8,6\n3o!",
    "far.lif": b"#Life 1.06\n0 0\n1 0\n2 0\n900000000 -5\n",
    "line.rle": b"x = 1, y = 1, rule = W30\no!",
    "empty.rle": b"x = 0, y = 0\n!",
    "marks.rle": b"x = 4, y = 2, rule = LifeHistory\nABCD$EF2A!",
    "wire.rle": b"x = 5, y = 1, rule = WireWorld\nBA3C!",
    "late.rle": b"x = 3, y = 1, rule = 345/2/256\nApAyO!",
    "klein.rle": b"x = 3, y = 3, rule = B3/S23:K8*+1,6\nbo$2bo$3o!",
    "tube.rle": b"x = 3, y = 3, rule = B2/S34H:T0,7\nbo$2bo$3o!",
    "letter.txt": b"Dear all,\xff",
}


def run(folder, events, seed, game=None):
    """Return the names of the scenes that were seen. Any error but a `LifeglowError` is raised."""
    rng, scenes_seen = random.Random(seed), set()
    for name, data in _FILES.items():
        (folder / name).write_bytes(data)
    player = Player(window=(800, 600), game=game)
    player.waits_for_jobs = False
    # The monkey saves files, so its dialog must never leave the folder.
    with (
        mock.patch("game.session.timekeeper._WORK_SECONDS_PER_FRAME", 0.001),
        mock.patch("game.workshop.soup_search._SIZES", (5, 10, 20)),
        mock.patch("game.ui.dialogs.file_chooser.has_system_dialog", lambda: False),
        mock.patch("game.ui.dialogs.file_chooser.FileBrowser._read_folder", _staying_in(folder)),
        mock.patch("game.ui.dialogs.file_chooser.FileBrowser._submit", _submitting_a_bare_name()),
    ):
        for _ in range(events):
            _act(player, rng, folder)
            player.shell.should_quit = False
            if game and not player.shell.screen:
                player.shell.dialogs.close_all()
                open_game(player.shell, game)
            scenes_seen.add(type(player.overlay or player.shell.screen or player.board.panel).__name__)
    while player.overlay:
        player.press("Esc")
    player.app.close()
    return scenes_seen


def _staying_in(folder):
    from game.ui.dialogs.file_chooser import FileBrowser

    enter = FileBrowser._read_folder
    return lambda browser, _: enter(browser, folder)


def _submitting_a_bare_name():
    from game.ui.dialogs.file_chooser import FileBrowser

    submit = FileBrowser._submit

    def confined(browser):
        # A paste can hold any path.
        browser._name_field.set_text(Path(browser._name_field.text).name.lstrip("~."))
        submit(browser)

    return confined


def _act(player, rng, folder):
    width, height = player.app.window.size
    pos = rng.randrange(-5, width + 5), rng.randrange(-5, height + 5)
    controls = [control for control in player.app.frame.controls if control.focusable and control.visible]
    roll = rng.random()
    if roll < 0.22:
        keys = rng.choice(list(player.shell.commands.values())).keys
        player.press(*[key.replace("−", "-") for key in keys[:1]])
    elif roll < 0.37:
        player.press(rng.choice(_KEYS))
    elif roll < 0.57 and controls:
        pos = player.app.frame.to_pixels(rng.choice(controls).visible).center
        player.send(
            *(
                pygame.Event(kind, pos=pos, button=1)
                for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            )
        )
    elif roll < 0.76:
        kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEBUTTONUP])
        button = rng.choice([1, 1, 1, 1, 2, 3, 4])
        player.send(pygame.Event(kind, pos=pos, button=button, touch=button == 1 and rng.random() < 0.3))
    elif roll < 0.80:
        kind = rng.choice([pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERMOTION, pygame.FINGERUP])
        x, y = pos[0] / width, pos[1] / height
        player.send(pygame.Event(kind, touch_id=1, finger_id=rng.randrange(3), x=x, y=y))
    elif roll < 0.87:
        player.send(pygame.Event(pygame.MOUSEMOTION, pos=pos))
    elif roll < 0.91:
        player.send(pygame.Event(pygame.MOUSEWHEEL, x=rng.choice([0, 0, 2]), y=rng.randint(-6, 6)))
    elif roll < 0.93:
        player.send(pygame.Event(pygame.TEXTINPUT, text=rng.choice(_WORDS)))
    elif roll < 0.935:
        player.resize((rng.randrange(800, 1400), rng.randrange(600, 900)))
    elif roll < 0.94:
        player.send(pygame.Event(pygame.DROPFILE, file=str(folder / rng.choice([*_FILES, "missing"]))))
    elif roll < 0.955 and not (player.overlay or player.shell.screen) and player.board.allows("rules"):
        with suppress(LifeglowError):  # The window would show it as a notice.
            use_rule(player.board, parse_rule(rng.choice(_RULES)))
        player.app.refresh()
    else:
        player.wait(0.7, frame=0.7)
    player.now += 0.02


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LIFEGLOW_HOME=f"{scratch}/home")
        seed = int(sys.argv[2]) if sys.argv[2:] else 0
        print(sorted(run(Path(scratch), int(sys.argv[1]), seed, *sys.argv[3:])))
