import subprocess
import sys

import psutil
import pytest

from tests import ROOT
from tests.programs import require
from tools import check_package


def test_a_missing_xdotool_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="xdotool is installed"):
        check_package._check_sound(tmp_path / "lifeglow", tmp_path, {})


def test_an_error_during_a_check_ends_the_programs_that_it_started(tmp_path, monkeypatch):
    require("Xvfb"), require("xdotool")
    (game := tmp_path / "lifeglow").write_text(f"#!{sys.executable}\nimport signal\nsignal.pause()\n")
    game.chmod(0o755)

    def fail(*arguments, **options):
        raise OSError("xdotool failed")

    monkeypatch.setattr(subprocess, "run", fail)
    before = set(psutil.Process().children())
    with pytest.raises(OSError, match="xdotool failed"):
        check_package._check_sound(game, tmp_path, {})
    assert set(psutil.Process().children()) <= before


def test_the_workflow_installs_what_the_check_needs():
    [workflow] = (ROOT / ".github" / "workflows").iterdir()
    [install] = [line for line in workflow.read_text("utf-8").splitlines() if "apt-get install" in line]
    assert {"xvfb", "xdotool"} <= set(install.split())
