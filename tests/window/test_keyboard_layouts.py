import subprocess

import pytest

from tests.programs import require
from tests.window.desktop import eventually

# X's numbers for the keys, which are named here by their place on a US keyboard.
CTRL, THREE, Q, RIGHT_BRACKET = 37, 12, 24, 35


def start_with(desktop, layout):
    subprocess.run([require("setxkbmap"), layout], env=desktop.environment, check=True)
    desktop.start("--grid", "64x36", "glider")


def bottom_bar(desktop):
    width, height = desktop.size
    return desktop.screenshot().crop((0, height - 60, width, height)).tobytes()


@pytest.mark.parametrize(("layout", "keys"), [("fr", f"{CTRL}+{THREE}"), ("ru", RIGHT_BRACKET)])
def test_the_edge_and_the_speed_can_be_changed(desktop, layout, keys):
    start_with(desktop, layout)
    before = bottom_bar(desktop)
    desktop.keys(keys)
    eventually(lambda: bottom_bar(desktop) != before)


def test_ctrl_q_quits_where_that_key_types_a_sign(desktop):
    start_with(desktop, "gr")
    desktop.keys(f"{CTRL}+{Q}")
    assert desktop.game.wait(120) == 0
