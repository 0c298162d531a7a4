"""Finds system fonts for the letters that the game's own lack. Nothing is read until one is needed."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from unicodedata import category

import pygame

_WORK_PER_FRAME = 0.03  # seconds
_PROBED_AT = 24  # pixels
_NO_LETTER = "\uffff"  # a font answers it with its box
_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
_ONLY_BOXES = ("lastresort", "adobeblank", "unifont_sample")
# The beginnings of file names: each system's plain faces, tried before all the others.
_PREFERRED = """
    segoeui.ttf seguiemj seguisym nirmala leelawui msyh.ttc yugothr malgun.ttf ebrima.ttf
    sfarabic. sfhebrew. geezapro pingfang hiragino applesdgothic kohinoor thonburi
    notosansarabic-r notosanshebrew-r notosanscjk-r notocoloremoji dejavusans.ttf
    notosans arial.ttf tahoma.ttf
""".split()  # noqa: SIM905
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")


def font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts")
        folders = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    elif sys.platform == "darwin":
        folders = [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library" / "Fonts"]
    else:
        shared = ["/usr/share", "/usr/local/share", *os.environ.get("XDG_DATA_DIRS", "").split(":")]
        data = [*filter(None, shared), os.environ.get("XDG_DATA_HOME") or str(home / ".local" / "share")]
        folders = [*(Path(folder, "fonts") for folder in data), home / ".fonts"]
    return list(dict.fromkeys(folders))


@lru_cache(maxsize=8192)
def has_letter(file: Path, letter: str) -> bool:
    """pygame cannot be asked, so see whether the letter comes out unlike the font's box."""
    if (probe := _probe(file)) is None:
        return False
    face, box_measures, box = probe
    try:
        is_mark = category(letter)[0] == "M"  # shaping moves its box, so only the measures can tell
        return face.metrics(letter) != box_measures or (not is_mark and _ink(face, letter) != box)
    except pygame.error:
        return False


@lru_cache(maxsize=16)
def _probe(file: Path) -> tuple[pygame.Font, object, bytes] | None:
    try:
        face = pygame.Font(file, _PROBED_AT)
        return face, face.metrics(_NO_LETTER), _ink(face, _NO_LETTER)
    except (pygame.error, OSError, ValueError):  # damaged, or of a kind that SDL cannot draw
        return None


def _ink(face: pygame.Font, letter: str) -> bytes:
    return face.render(letter, True, "white").get_buffer().raw if face.size(letter)[0] else b""


class SystemFonts:
    """A computer may have thousands, so the search gets a slice of each frame."""

    def __init__(self) -> None:
        self.found: dict[str, Path | None] = {}  # by letter; None where no font has it
        self._sought: set[str] = set()
        self._files: list[Path] | None = None
        self._search: Iterator[None] = iter(())
        self._time_left = _WORK_PER_FRAME
        self._has_kept_waiting = False

    def look_for(self, letters: Iterable[str]) -> None:
        if new := {letter for letter in letters if letter not in self.found} - self._sought:
            self._sought |= new
            self._search = self._searching()
            self._work()
            self._has_kept_waiting |= bool(self._sought)

    def update(self) -> bool:
        """Once a frame. True if letters that had to wait have now been settled."""
        self._time_left = _WORK_PER_FRAME
        if not self._has_kept_waiting:
            return False
        self._work()
        self._has_kept_waiting = bool(self._sought)
        return not self._sought

    def _work(self) -> None:
        deadline = perf_counter() + self._time_left
        while self._sought and perf_counter() < deadline:
            next(self._search, None)
        self._time_left = deadline - perf_counter()

    def _searching(self) -> Iterator[None]:
        if self._files is None:
            files: list[Path] = []
            for top in font_folders():
                for folder, _, names in os.walk(top):
                    files += [Path(folder, name) for name in names if _is_font(name.lower())]
                    yield
            self._files = sorted(files, key=_preference)
        for file in self._files:
            for letter in list(self._sought):
                if has_letter(file, letter):
                    self.found[letter] = file
                    self._sought.remove(letter)
                yield
        self.found |= dict.fromkeys(self._sought)
        self._sought.clear()


def _is_font(name: str) -> bool:
    return name.endswith(_ENDINGS) and not name.startswith(_ONLY_BOXES)


def _preference(file: Path) -> tuple[bool, int, int, str]:
    name = file.name.lower()
    rank = next((rank for rank, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED))
    return any(style in name for style in _STYLED), rank, len(name), name
