"""Installs a wheel, a git URL or a program's archive in a fresh folder, and tries it there."""

import json
import os
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from PIL import Image, ImageGrab

_TIMEOUT_SECONDS = 60
_MIN_COLOURS_IN_A_FRAME = 100  # An empty window has one or two.


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("package", help="a .whl, a git+ URL, or an archive from tools/package.py")
    package = parser.parse_args().package
    with TemporaryDirectory(prefix="Lifeglow café ") as name:
        folder = Path(name)
        is_for_pip = package.endswith(".whl") or package.startswith("git+")
        program = _install(package, folder) if is_for_pip else _unpack(package, folder)
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "SDL_"))
        }
        environment = inherited | {"PATH": str(folder / "nothing"), "LIFEGLOW_HOME": str(folder / "home")}
        _check_commands(program, folder, environment)
        if sys.platform == "linux":
            print(
                f"The first frame came after {seconds_to_first_frame([program], folder, environment):.2f} s."
            )
            _check_sound(program, folder, environment)
    print(f"{package} works.")


def _install(package: str, folder: Path) -> Path:
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", package], check=True)
    (folder / "game.py").write_text(
        "import lifeglow; assert lifeglow.library_pattern('glider').population == 5"
    )
    subprocess.run([scripts / "python", "-E", "game.py"], cwd=folder, check=True)
    installed = {path.name for path in scripts.parent.rglob("site-packages/*")}
    _expect("the name game is left free", "lifeglow" in installed and "game" not in installed)
    return scripts / "lifeglow"


def _unpack(archive: str, folder: Path) -> Path:
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
    else:
        shutil.unpack_archive(archive, folder)
    (top,) = folder.iterdir()
    for name in (
        "Lifeglow",
        "Python",
        "Inter",
        "MaterialIcons",
        "pygame-ce",
        "SDL",
        "numpy",
        "pillow",
        "tomli-w",
    ):
        _expect(f"the licence of {name} is there", (top / "licences" / f"{name}.txt").is_file())
    names = {"darwin": "Lifeglow.app/Contents/MacOS/lifeglow", "win32": "lifeglow.exe"}
    return top / names.get(sys.platform, "lifeglow")


def _check_commands(program: Path, folder: Path, environment: dict[str, str]) -> None:
    def run(line: str, status: int = 0) -> bytes:
        command = [str(program), *line.split()]
        done = subprocess.run(
            command, cwd=folder, env=environment, input=b"", capture_output=True, timeout=_TIMEOUT_SECONDS
        )
        errors = done.stderr.decode(errors="replace")
        _expect(
            f"'lifeglow {line}' ends with {status}, not {done.returncode}\n{errors}",
            done.returncode == status,
        )
        return done.stderr if status else done.stdout

    for what in ("patterns", "rules", "lessons"):
        _expect(f"the {what} are listed", len(run(f"list {what}").splitlines()) > 10)
    _expect("a missing file is named", b"missing.rle" in run("run missing.rle", status=2))
    run("run glider --gens 1e6 --grid plane --out far.mc.gz")
    _expect("a saved glider is still a glider", b"xq4_153" in run("identify far.mc.gz --json"))
    for picture, frames in (("pulsar.gif", 3), ("pulsar.png", 1)):
        run(f"run pulsar --gens 30 --out {picture}")
        with Image.open(folder / picture) as image:
            _expect(f"{picture} has {frames} frames", getattr(image, "n_frames", 0) == frames)
    alone, shared = (
        json.loads(run(f"search --soups 200 --jobs {jobs} --json"))["objects"] for jobs in (1, 2)
    )
    _expect("two processes find what one finds", bool(alone) and shared == alone)


def _check_sound(program: Path, folder: Path, environment: dict[str, str]) -> None:
    """Check that a game makes sound. SDL writes it to a file, and in Harvest Enter sows a seed."""
    sound_file = folder / "heard.raw"
    _expect("xdotool is installed", bool(shutil.which("xdotool")))
    with _virtual_screen() as display:
        settings = {"DISPLAY": display, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound_file)}
        command = [str(program), "--play", "harvest", "--window", "1024x768"]
        with _running(command, cwd=folder, env=environment | settings) as game:
            deadline = time.perf_counter() + _TIMEOUT_SECONDS
            while not (sound_file.exists() and any(sound_file.read_bytes())):
                _expect("a game has sound", game.poll() is None and time.perf_counter() < deadline)
                # The one-file form opens its window from a second process.
                owner = [psutil.Process(game.pid), *psutil.Process(game.pid).children()][-1]
                keys = f"xdotool search --pid {owner.pid} windowfocus key --window 0 Return".split()
                subprocess.run(keys, env=os.environ | settings, capture_output=True, timeout=_TIMEOUT_SECONDS)
                time.sleep(0.5)


def seconds_to_first_frame(command: list[Path], folder: Path, environment: dict[str, str]) -> float:
    with _virtual_screen() as display:
        screen = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        started = time.perf_counter()
        game = subprocess.Popen(command, cwd=folder, env=environment | screen, stderr=subprocess.PIPE)
        try:
            while ImageGrab.grab(xdisplay=display).getcolors(_MIN_COLOURS_IN_A_FRAME) and game.poll() is None:
                _expect("the window shows a frame", time.perf_counter() - started < _TIMEOUT_SECONDS)
                time.sleep(0.01)
            seconds = time.perf_counter() - started
            time.sleep(1)
            is_playing = game.poll() is None
        finally:
            game.terminate()
            errors = game.communicate(timeout=_TIMEOUT_SECONDS)[1].decode(errors="replace")
    _expect(f"the game plays on without an error\n{errors}", is_playing and "Lifeglow" not in errors)
    return seconds


@contextmanager
def _virtual_screen() -> Iterator[str]:
    _expect("Xvfb is installed", bool(shutil.which("Xvfb")))
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"]
    with _running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        yield ":" + server.stdout.readline().decode().strip()


@contextmanager
def _running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Run a program during the block. It is ended after an error too, so that a failing check never hangs."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(_TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


def _expect(claim: str, is_true: bool) -> None:
    if not is_true:
        sys.exit(f"It should be that {claim}")


if __name__ == "__main__":
    main()
