import io
import os
import runpy
import shutil
import subprocess
import sys
import zipfile

import pytest

from game.base.errors import LifeglowError
from game.base.version import __version__
from game.launch import bootstrap, environment
from game.launch.requirements import unmet_requirements
from tests import ROOT


@pytest.mark.parametrize(
    ("installed", "missing"),
    [
        ("numpy-2.0.dist-info pygame_ce-2.5.10.dist-info", []),
        ("numpy-2.1.0rc1-py3.11.egg-info Pygame_CE-2.5.5.dist-info", []),
        ("", ["numpy", "pygame-ce"]),
        ("numpy-1.26.4.dist-info pygame_ce-2.5.5.dist-info", ["numpy"]),
        ("numpy-3.0.0.dist-info pygame_ce-2.5.5.dist-info", ["numpy"]),
        ("numpy-2.0.dist-info pygame-2.6.1.dist-info", ["pygame-ce"]),
        ("numpy-2.0.dist-info pygame-2.6.1.dist-info pygame_ce-2.5.5.dist-info", ["pygame-ce"]),
    ],
)
def test_which_requirements_are_unmet(installed, missing, tmp_path, monkeypatch):
    (tmp_path / "base.txt").write_text("# the model\nnumpy>=2.0.0,<3\n\n")
    (tmp_path / "all.txt").write_text("-r base.txt\npygame-ce>=2.5.5\n")
    for name in installed.split():
        (tmp_path / name).mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "path", [str(tmp_path / "gone"), str(tmp_path)])
        found = unmet_requirements(tmp_path / "all.txt")
    assert found == missing


def make_wheel(folder, name, version):
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{name}-{version}.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", f"{info}/METADATA,,\n{info}/WHEEL,,\n{info}/RECORD,,\n")


def test_a_checkout_sets_itself_up_and_follows_its_requirements(tmp_path):
    checkout = tmp_path / "my games"
    shutil.copytree(ROOT / "game", checkout / "game", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "main.py", checkout)
    (checkout / ".venv" / "half-made").mkdir(parents=True)
    make_wheel(tmp_path, "lifeglow_sample", "1.0")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}

    def start(requirement):
        (checkout / "requirements.txt").write_text(requirement)
        command = [sys.executable, checkout / "main.py", "--version"]
        done = subprocess.run(command, capture_output=True, text=True, env=offline, cwd=tmp_path)
        return done.returncode, done.stdout, done.stderr

    status, out, err = start("lifeglow-sample>=1")
    assert (status, out) == (0, f"lifeglow {__version__}\n"), err
    assert "missing" in err
    assert start("lifeglow-sample>=1") == (0, out, "")

    status, out, err = start("lifeglow-sample>=2")
    assert (status, out) == (1, "")
    assert "run this yourself" in err


def test_a_python_without_the_venv_module_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 1)
    with pytest.raises(LifeglowError, match="python3-venv"):
        environment.prepare_environment(tmp_path / "requirements.txt")


@pytest.mark.parametrize(
    ("owner", "name", "value"), [(sys, "frozen", True), (bootstrap, "IS_CHECKOUT", False)]
)
def test_an_installed_or_frozen_game_never_installs(owner, name, value, monkeypatch):
    monkeypatch.setattr(owner, name, value, raising=False)
    monkeypatch.setattr(bootstrap, "unmet_requirements", lambda _: ["numpy"])
    monkeypatch.setattr(environment, "prepare_environment", lambda _: pytest.fail("it tried to install"))
    assert bootstrap.start(["--version"]) == 0


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_an_old_python_is_told_so_and_a_double_click_waits(platform, monkeypatch, capsys):
    console = io.StringIO("\n")
    console.isatty = lambda: True
    script = str(ROOT / "main.py")
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(sys, "version_info", (3, 8, 10))
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "stdin", console)
        patch.setattr(sys, "argv", [script])
        runpy.run_path(script, run_name="__main__")
    assert ending.value.code == 1
    assert "Python 3.11 or newer" in capsys.readouterr().err
    assert console.tell() == (platform == "win32")
