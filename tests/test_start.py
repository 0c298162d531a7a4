"""What the first frame waits for, what is loaded after it, and how the loop rests."""

import json
import subprocess
import sys
from itertools import pairwise
from threading import Event

import pygame
import pytest

from game.world.rules.life import LIFE
from game.world.rules.names import named_rules, rule_name
from tests import ROOT

# It prints the modules that are loaded at the first frame, and after each step of the warm-up.
STARTING = """
import json, sys
import pygame

def run(app):
    loaded.append(list(sys.modules))
    loaded.extend(list(sys.modules) for _ in app._warm_up_steps)
    for command in ("patterns", "rules", "help", "learn", "arcade", "first game"):
        app.shell.run(command)
        app.refresh()
        app.shell.dialogs.close_all()
    loaded.append(list(sys.modules))

import game.app, game.cli
game.app.App.run, loaded = run, []
game.cli.main([])
print(json.dumps(loaded))
"""
NOT_FOR_THE_FIRST_FRAME = [
    "argparse",
    "tomllib",
    "PIL",
    "psutil",
    "game.arcade.hall",
    "game.learn.activities",
    "game.ui.dialogs",
    "game.world.analysis.collisions",
    "game.world.analysis.objects",
    "game.world.cells.quadtree",
    "game.world.content",
    "game.world.rules.family",
]


@pytest.fixture
def loaded(monkeypatch):
    """Return a function that starts the game in a new process, and returns what STARTING prints."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def loaded():
        output = subprocess.check_output([sys.executable, "-c", STARTING], cwd=ROOT)
        return list(map(set, json.loads(output.splitlines()[-1])))

    return loaded


def own(modules):
    return {name for name in modules if name.startswith("game.")}


def test_the_first_frame_imports_little_and_the_rest_comes_in_small_steps(loaded):
    *steps, after_use = loaded()
    assert len(own(steps[0])) <= 195
    assert not steps[0] & {*NOT_FOR_THE_FIRST_FRAME, "filelock"}
    assert max(len(own(later - earlier)) for earlier, later in pairwise(steps)) <= 30
    assert len(own(after_use - steps[-1])) <= 5


def test_a_restored_world_needs_little_more(start, loaded):
    player = start()
    player.press("C")
    player.drag((0, 0), (2, 0))
    player.app.close()
    first = loaded()[0]
    assert "game.world.patterns.files" in first and len(own(first)) <= 205
    assert not first & set(NOT_FOR_THE_FIRST_FRAME)


def test_life_has_the_name_on_its_page():
    assert [each.names[0] for each in named_rules() if each.rule == LIFE] == [rule_name(LIFE)]


def ticks_in_loop(player, monkeypatch, frames, events):
    """Run the real loop on a clock of its own. Return the frames in which it ticked."""
    app, frame, ticked, tick = player.app, 0, [], player.app.tick

    def next_frame(_):
        nonlocal frame
        frame += 1
        player.shell.should_quit = frame == frames

    monkeypatch.setattr("game.app.perf_counter", lambda: player.now + frame / 64)
    monkeypatch.setattr("game.app.sleep", next_frame)
    monkeypatch.setattr(app, "_warm_up_steps", iter(()))
    monkeypatch.setattr(app.job_waiter, "events", lambda: events.get(frame, []))
    monkeypatch.setattr(app, "tick", lambda *arguments: (ticked.append(frame), tick(*arguments)))
    app.run()
    return ticked


def test_a_paused_board_rests_but_answers_input_in_the_same_frame(player, monkeypatch):
    player.wait_for_jobs()
    player.wait(30, frame=1)
    motion = pygame.Event(pygame.MOUSEMOTION, pos=(0, 0))
    assert ticks_in_loop(player, monkeypatch, 50, {40: [motion]}) == [0, 32, *range(40, 50)]


def test_the_loop_does_not_rest_while_a_job_is_at_work(player, monkeypatch):
    player.wait(30, frame=1)
    may_end = Event()
    player.shell.jobs.start(None, lambda _: may_end.wait(), lambda _: None, wait=0)
    assert ticks_in_loop(player, monkeypatch, 20, {}) == list(range(20))
    may_end.set()


def test_the_loop_does_not_rest_between_slow_generations(player, monkeypatch):
    player.wait(30, frame=1)
    player.session.speed, player.session.running = 1, True
    assert ticks_in_loop(player, monkeypatch, 20, {}) == list(range(20))
