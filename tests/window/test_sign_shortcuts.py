"""Shortcuts that need Shift or AltGr, with and without SDL's text input."""

import subprocess

import pytest

from tests.programs import require
from tests.window.desktop import eventually


@pytest.mark.parametrize(("layout", "key"), [("us", "plus"), ("jp", "plus"), ("de", "bracketright")])
def test_a_sign_changes_the_grid_or_the_speed(desktop, layout, key):
    subprocess.run([require("setxkbmap"), layout], env=desktop.environment, check=True)
    desktop.start("--grid", "64x36", "glider")
    width, height = desktop.size

    def bottom_bar():
        return desktop.screenshot().crop((0, height - 60, width, height)).tobytes()

    before = bottom_bar()
    desktop.keys(key)
    eventually(lambda: bottom_bar() != before)
