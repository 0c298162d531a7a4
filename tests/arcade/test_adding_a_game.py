"""A new game is one folder and one line in `game/features.py`. This adds the smallest that there can be."""

import sys

import pytest

import game.arcade
from game import features
from game.cli import main
from tests.scenes.test_layout import check_controls

SCREEN = """
import numpy as np

from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..sides import Side
from ..stage import Stage


def board_with(count):
    return (np.arange(12) < count).reshape(3, 4) * np.uint8(Side.FRIEND)


class TallyScreen(Stage):
    name = "tally"

    def __init__(self, shell, seed):
        super().__init__(shell, Arena(4, 3))
        self.count = self.saved.get("count", seed or 0)
        self.hint_line = "Press Space to add a square."

    def advance(self, seconds):
        self.arena.show(board_with(self.count))
        return False

    def arena_area(self, window):
        return window.inflate(-200, -200)

    def draw_game(self, frame):
        self.arena.draw_grid(frame)
        self.arena.draw_cells(frame)

    def on_game_key(self, chord):
        if chord == "Space":
            self.count = count = self.count + 1
            self.save(lambda saved: saved.update(count=count), f"Count on from {count}?")
        return chord == "Space"

    def sandbox_world(self):
        return "Tally", Snapshot(CellSet.from_bitmap(board_with(self.count)))

    def pause_buttons(self):
        return []
"""

CARD = """
from itertools import cycle

from ..games import GameCard
from .screen import TallyScreen, board_with

CARD = GameCard(
    name=TallyScreen.name,
    title="Tally",
    tagline="Count the squares.",
    status=lambda saved: f"Counted {saved.get('count', 0)}",
    stars=lambda saved: saved.get("count", 0),
    demo=lambda: cycle(map(board_with, range(12))),
    demo_frame_seconds=0.2,
    make_screen=TallyScreen,
)
"""


@pytest.fixture(autouse=True)
def tally(tmp_path, monkeypatch):
    folder = tmp_path / "games" / "tally"
    folder.mkdir(parents=True)
    for name, source in {"__init__": "", "screen": SCREEN, "card": CARD}.items():
        (folder / f"{name}.py").write_text(source)
    monkeypatch.setattr(game.arcade, "__path__", [*game.arcade.__path__, str(folder.parent)])
    monkeypatch.setattr(features, "FEATURES", [*features.FEATURES, "arcade.tally"])
    yield
    for module in [name for name in sys.modules if name.startswith("game.arcade.tally")]:
        del sys.modules[module]
    vars(game.arcade).pop("tally", None)


def test_it_is_in_the_hall_and_can_be_played_paused_and_taken_to_the_sandbox(start, screen_text):
    player = start(window=(800, 600))
    player.press("A")
    assert {"Tally", "Counted 0", "Guard"} <= set(screen_text(player))
    check_controls(player)
    player.click("play tally")
    player.wait(0.4)
    player.press("Space", "Space")
    player.wait(0.1)
    assert player.shell.screen.arena.sides.sum() == 2 and "Press Space to add a square." in screen_text(
        player
    )
    player.press("Esc")
    player.click("Open in the sandbox")
    assert len(player.cells) == 2


def test_it_is_saved_and_the_next_start_offers_it(start, screen_text):
    first = start(game="tally")
    first.press("Space", "Space")
    first.app.close()
    later = start()
    assert "Count on from 2?" in later.notice
    later.click("offer")
    assert later.shell.screen.count == 2
    later.shell.run("arcade")
    assert {"Counted 2", "★ 2"} <= set(screen_text(later))


def test_the_command_line_opens_it_with_a_seed(start, monkeypatch):
    launches = []
    monkeypatch.setattr("game.app.play", launches.append)
    assert main(["--play", "tally", "--seed", "7"]) == 0
    assert start(game=launches[0].game, seed=launches[0].seed).shell.screen.count == 7
