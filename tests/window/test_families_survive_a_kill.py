"""Worlds of the other families, made in a real window and found whole after a kill."""

import subprocess

import pytest

from game.base.grid import Grid
from game.session.storage.worlds import read_world, saved_world_paths
from tests import golly
from tests.programs import require
from tests.window.desktop import eventually


def saved():
    if not saved_world_paths():
        return None
    world = read_world(saved_world_paths()[0]).world
    return str(world.rule), golly.state_shape(world.cells)


def check_after_a_kill(desktop, rule, rle, *options):
    """The restarted game must take the step that Golly takes."""
    eventually(saved, (rule, golly.states_in(rle)))
    desktop.kill_game()
    desktop.start()
    desktop.keys("s")
    later = golly.run_text(f"x = 0, y = 0, rule = {rule}\n{rle}", 1, *options)
    eventually(saved, (rule, golly.states_in(later)))


@pytest.mark.parametrize(
    ("rule", "rle", "algorithm"),
    [("LifeHistory", "2BA3.2D$3BC2.F$.AEA!", "RuleLoader"), ("B3/S2-i34q", "3o$bo2$obo$2o!", "QuickLife")],
)
def test_a_pasted_pattern(desktop, home, rule, rle, algorithm):
    desktop.start()
    command = [require("xclip"), "-quiet", "-selection", "clipboard"]
    with subprocess.Popen(
        command, env=desktop.environment, stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as owner:
        owner.stdin.write(f"x = 8, y = 5, rule = {rule}\r\n{rle}".encode())
        owner.stdin.close()
        owner.stderr.readline()
        desktop.keys("c", "ctrl+v", "Return")
        try:
            eventually(lambda: saved() and saved()[0], rule)
        finally:
            owner.terminate()
    check_after_a_kill(desktop, rule, rle, "-a", algorithm, "-s", golly.RULES)


def test_a_drawn_circuit(desktop, home):
    desktop.start(
        "block", "--rule", "WireWorld", "--grid", "64x20"
    )  # so low that the palette leaves its zoom alone
    desktop.keys("c")
    for key, columns in (("3", range(6)), ("1", [1]), ("2", [0])):
        desktop.keys(key)
        for x in columns:
            spot = desktop.pixel_of((x, 0), Grid(64, 20))
            desktop.click(*spot)
    check_after_a_kill(desktop, "WireWorld", "BA4C!", "-a", "RuleLoader", "-s", golly.RULES)
