"""What docs/reference/api.md promises."""

import doctest
import gc
import os
import re
import subprocess
import sys

import pytest

import lifeglow
from tests import ROOT

MANUAL = ROOT / "docs/reference/api.md"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, MANUAL.read_text("utf-8").count(">>> "))


def test_the_manual_gives_every_public_name_and_member():
    names = {name for name in vars(lifeglow) if not name.startswith("_")}
    assert set(lifeglow.__all__) == names | {"__version__"}
    members = {*dir(lifeglow.Pattern), *dir(lifeglow.World), *lifeglow.Identity.__annotations__}
    public = names | {member for member in members if not member.startswith("_")}
    assert public <= set(re.findall(r"`(\w+)", MANUAL.read_text("utf-8")))


def test_it_loads_nothing_of_the_window():
    program = "import sys, lifeglow as l; l.census(l.library_pattern('glider')); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    loaded = set(run.stdout.split())
    assert "_lifeglow.world.analysis.census" in loaded
    assert not loaded & {"pygame", "game", "_lifeglow.ui", "_lifeglow.session.session"}


def test_a_script_called_game_can_import_it(tmp_path):
    (tmp_path / "game.py").write_text("import lifeglow; print(lifeglow.library_pattern('glider').population)")
    command, environment = [sys.executable, tmp_path / "game.py"], os.environ | {"PYTHONPATH": str(ROOT)}
    assert (
        subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout == "5\n"
    )


def test_it_leaves_the_garbage_collector_alone(monkeypatch):
    for name in ("disable", "enable", "freeze", "unfreeze", "set_threshold", "collect"):
        monkeypatch.setattr(gc, name, lambda *_, name=name: pytest.fail(f"it called gc.{name}"))
    world = lifeglow.World(lifeglow.library_pattern("Breeder"))
    world.step(2**20)
    assert world.population == 1_432_547_841
