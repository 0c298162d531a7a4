"""Builds the program for this system, and an archive of it. It sets up .venv if packages are missing."""

import platform
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
MAX_ARCHIVE_BYTES = 50_000_000
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def main() -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("Lifeglow needs Python 3.11 or newer.")
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--one-file", action="store_true", help="one file, which is slower to start")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="FOLDER", help="by default, dist")
    arguments = parser.parse_args()
    if arguments.one_file and SYSTEM == "macos":
        parser.error("on macOS, Lifeglow.app is already one thing to double-click; leave out --one-file")

    sys.path.insert(0, str(ROOT))
    from game.base.errors import LifeglowError
    from game.launch.environment import prepare_environment
    from game.launch.requirements import unmet_requirements

    requirements = ROOT / "requirements-package.txt"
    try:
        if unmet_requirements(requirements):
            return subprocess.call([prepare_environment(requirements), __file__, *sys.argv[1:]])
        build(arguments.out.resolve(), arguments.one_file)
    except (LifeglowError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The program was not built: {error}")
    return 0


def build(out: Path, is_one_file: bool) -> None:
    from game.base.version import __version__
    from tools.package_licences import gather_licences

    name = f"lifeglow-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    folder = out / (f"{name}-one-file" if is_one_file else name)
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        frozen = _freeze(Path(scratch), is_one_file)
        gather_licences(frozen / "licences")
        if SYSTEM == "linux":
            shutil.copytree(ROOT / "packaging" / "linux", frozen, dirs_exist_ok=True)
            shutil.copy(ROOT / "assets" / "icon.png", frozen / "lifeglow.png")
        if folder.exists():
            shutil.rmtree(folder)
        shutil.move(frozen, folder)
    archive = _archive(folder)
    size = archive.stat().st_size
    print(f"The program: {folder}\nThe archive: {archive} ({size / 1e6:.1f} MB)")
    if size > MAX_ARCHIVE_BYTES:
        sys.exit(f"The archive is over the limit of {MAX_ARCHIVE_BYTES / 1e6:.0f} MB.")


def _freeze(scratch: Path, is_one_file: bool) -> Path:
    """Run PyInstaller, and return the folder that holds the program and nothing else."""
    built = scratch / "built"
    command = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", f"--distpath={built}"]
    command += [f"--workpath={scratch / 'work'}", str(ROOT / "packaging" / "lifeglow.spec")]
    print("Building Lifeglow. This may take a minute.", flush=True)
    subprocess.run([*command, *(["--", "--one-file"] if is_one_file else [])], check=True)
    if is_one_file:
        return built
    folder = built / "Lifeglow"
    if SYSTEM == "macos":
        shutil.rmtree(folder)  # Lifeglow.app has a copy.
        return built
    if SYSTEM == "windows":
        # For a typed "lifeglow", a terminal takes .com before .exe, and waits for it to end.
        (folder / "lifeglow-console.exe").rename(folder / "lifeglow.com")
    return folder


def _archive(folder: Path) -> Path:
    if SYSTEM == "macos":  # Python's zip would lose the bundle's links.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, f"{folder}.zip"], check=True)
        return Path(f"{folder}.zip")
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(folder), kind, folder.parent, folder.name))


if __name__ == "__main__":
    sys.exit(main())
