"""Gathers the licences of everything that the packaged program carries."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from game.base.errors import LifeglowError

ROOT = Path(__file__).resolve().parent.parent

_LICENCE = re.compile(r"(LICEN[CS]E|COPYING|LGPL)[^.]*(\.txt|\.md)?", re.IGNORECASE)


def gather_licences(folder: Path) -> None:
    shutil.copytree(ROOT / "packaging" / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Lifeglow.txt")
    shutil.copy(_python_licence(), folder / "Python.txt")
    for font in (ROOT / "assets" / "fonts").glob("*-LICENSE.txt"):
        shutil.copy(font, folder / font.name.replace("-LICENSE", ""))
    packages = re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE)
    # tqdm needs colorama on Windows. PyInstaller's own loader is part of the program.
    for name in [*packages, "pyinstaller", *(["colorama"] if sys.platform == "win32" else [])]:
        (folder / f"{name}.txt").write_bytes(_package_licences(name))


def _package_licences(name: str) -> bytes:
    package = distribution(name)
    texts = [
        f"===== {name} {package.version}: {file} =====\n\n".encode() + file.read_binary()
        for file in package.files or ()
        if _LICENCE.fullmatch(file.name)
    ]
    if not texts:
        raise LifeglowError(f"{name} was installed without its licence, so it cannot be packaged.")
    return b"\n\n".join(texts)


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path
    raise LifeglowError("This Python has no LICENSE.txt. Build with one from https://www.python.org/.")
