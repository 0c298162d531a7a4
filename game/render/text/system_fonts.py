"""Finds system fonts for the letters that the game's own font lacks. No font is read until one is needed."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from unicodedata import category

import pygame

_WORK_SECONDS_PER_FRAME = 0.03
_PROBE_PIXELS = 24
_NONCHARACTER = "\uffff"  # No font has this, so each draws its box for a missing glyph.
_EXTENSIONS = (".ttf", ".otf", ".ttc", ".otc")
_PLACEHOLDER_FONTS = ("lastresort", "adobeblank", "unifont_sample")
# These begin the file names of each system's plain fonts, which are tried first.
_PREFERRED = """
    segoeui.ttf seguiemj seguisym nirmala leelawui msyh.ttc yugothr malgun.ttf ebrima.ttf
    sfarabic. sfhebrew. geezapro pingfang hiragino applesdgothic kohinoor thonburi
    notosansarabic-r notosanshebrew-r notosanscjk-r notocoloremoji dejavusans.ttf
    notosans arial.ttf tahoma.ttf
""".split()  # noqa: SIM905
_STYLE_WORDS = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")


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
    """Return whether the font has the letter, by comparing it with the font's box for a missing glyph.

    pygame cannot be asked directly. fontTools could read the character map, but it does not pay: it adds over
    1 MB to the packages, takes 100 ms to import, and needs about 8 ms a font against 0.5 ms here. Nor would
    it show whether SDL can draw the font.
    """
    if (probe := _probe(file)) is None:
        return False
    font, box_metrics, box = probe
    try:
        is_mark = category(letter)[0] == "M"  # Shaping moves a mark's box, so only the metrics can tell.
        return font.metrics(letter) != box_metrics or (not is_mark and _glyph_pixels(font, letter) != box)
    except pygame.error:
        return False


@lru_cache(maxsize=16)
def _probe(file: Path) -> tuple[pygame.Font, object, bytes] | None:
    """Return the font with the metrics and pixels of its missing glyph, or None if it cannot be used."""
    try:
        font = pygame.Font(file, _PROBE_PIXELS)
        return font, font.metrics(_NONCHARACTER), _glyph_pixels(font, _NONCHARACTER)
    except (pygame.error, OSError, ValueError):  # It is damaged, or of a kind that SDL cannot draw.
        return None


def _glyph_pixels(font: pygame.Font, letter: str) -> bytes:
    return font.render(letter, True, "white").get_buffer().raw if font.size(letter)[0] else b""


class SystemFonts:
    """Searches the installed fonts. There may be thousands, so the search takes a slice of each frame."""

    def __init__(self) -> None:
        # This maps a letter to its font, or to None if no font has it.
        self.found: dict[str, Path | None] = {}
        self._wanted: set[str] = set()
        self._files: list[Path] | None = None
        self._search: Iterator[None] = iter(())
        self._time_left = _WORK_SECONDS_PER_FRAME
        self.is_unfinished = False

    def look_for(self, letters: Iterable[str]) -> None:
        if new := {letter for letter in letters if letter not in self.found} - self._wanted:
            self._wanted |= new
            self._search = self._search_steps()
            self._work()
            self.is_unfinished |= bool(self._wanted)

    def update(self) -> bool:
        """Continue the search. Call this once a frame. Return True when an unfinished search ends."""
        self._time_left = _WORK_SECONDS_PER_FRAME
        if not self.is_unfinished:
            return False
        self._work()
        self.is_unfinished = bool(self._wanted)
        return not self._wanted

    def _work(self) -> None:
        deadline = perf_counter() + self._time_left
        while self._wanted and perf_counter() < deadline:
            next(self._search, None)
        self._time_left = deadline - perf_counter()

    def _search_steps(self) -> Iterator[None]:
        if self._files is None:
            files: list[Path] = []
            for top in font_folders():
                for folder, _, names in os.walk(top):
                    files += [Path(folder, name) for name in names if _is_font(name.lower())]
                    yield
            self._files = sorted(files, key=_preference)
        for file in self._files:
            for letter in list(self._wanted):
                if has_letter(file, letter):
                    self.found[letter] = file
                    self._wanted.remove(letter)
                yield
        self.found |= dict.fromkeys(self._wanted)
        self._wanted.clear()


def _is_font(name: str) -> bool:
    return name.endswith(_EXTENSIONS) and not name.startswith(_PLACEHOLDER_FONTS)


def _preference(file: Path) -> tuple[bool, int, int, str]:
    name = file.name.lower()
    rank = next((rank for rank, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED))
    return any(style in name for style in _STYLE_WORDS), rank, len(name), name
