"""The formats. All but RLE are loaded when first needed, so that opening RLE pays for no other."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from ...base.grid import PLANE
from ...rules.life import LIFE
from ..pattern import Pattern
from .golly_rule import golly_warnings
from .rle import is_rle, read_rle, rewrite_rle, write_rle

NAMES = "RLE, plaintext, macrocell, Life 1.05 and 1.06, MCell, dbLife, Xlife, grids of 0 and 1, and apgcodes"
EXTENSIONS = (".rle", ".cells", ".lif", ".mc")


@dataclass(frozen=True)
class Format:
    recognises: Callable[[str], bool]  # from the start of the text
    read: Callable[[str], Pattern]


@dataclass(frozen=True)
class Writable(Format):
    write: Callable[[Pattern], str]
    extension: str
    lacks: tuple[str, ...] = ()
    # Where it holds a whole world: from a file's text, the same with another pattern in it, in paragraphs.
    rewrite: Callable[[str, Pattern], list[str]] | None = None

    def losses(self, pattern: Pattern) -> tuple[str, ...]:
        """A sentence for each thing that the pattern has and the format cannot hold."""
        if "rule" not in self.lacks:
            return golly_warnings(pattern.rule)
        bounds = pattern.cells.bounds
        present = {
            "states": pattern.cells.planes and "each live square was written alike, and any other left out",
            "rule": pattern.rule not in (None, LIFE) and f"it will open under Life, not {pattern.rule}",
            "grid": pattern.grid not in (None, PLANE) and f"the {pattern.grid} grid was left out",
            "generation": pattern.generation > 0 and "it will open at generation 0",
            "position": bounds and bounds[:2] != (0, 0) and "only the shape was kept",
            "name or comments": (pattern.name or pattern.comments) and "they were left out",
        }
        return tuple(
            f"A {self.extension} file holds no {thing}, so {present[thing]}."
            for thing in self.lacks
            if present[thing]
        )


RLE = Writable(is_rle, read_rle, write_rle, ".rle", rewrite=rewrite_rle)


def recognise(start: str) -> Format | None:
    return RLE if is_rle(start) else next((each for each in _others() if each.recognises(start)), None)


def writable(extension: str) -> Writable:
    """The format of one of `EXTENSIONS`."""
    if extension == RLE.extension:
        return RLE
    return next(each for each in _others() if isinstance(each, Writable) and each.extension == extension)


@cache
def _others() -> tuple[Format, ...]:
    """Those with no header to tell them by come last."""
    from .code import is_code, read_code
    from .dblife import is_dblife, read_dblife
    from .exercise import is_exercise, read_exercise
    from .life_105 import is_life_105, read_life_105
    from .life_106 import is_life_106, read_life_106, write_life_106
    from .macrocell import is_macrocell, read_macrocell, rewrite_macrocell, write_macrocell
    from .mcell import is_mcell, read_mcell
    from .plaintext import is_plaintext, read_plaintext, write_plaintext
    from .xlife import is_xlife, read_xlife

    world = ("states", "rule", "grid", "generation")
    return (
        Writable(is_macrocell, read_macrocell, write_macrocell, ".mc", rewrite=rewrite_macrocell),
        Format(is_mcell, read_mcell),
        Writable(is_life_106, read_life_106, write_life_106, ".lif", (*world, "name or comments")),
        Format(is_xlife, read_xlife),
        Format(is_life_105, read_life_105),
        Format(is_dblife, read_dblife),
        Format(is_code, read_code),
        Writable(is_plaintext, read_plaintext, write_plaintext, ".cells", (*world, "position")),
        Format(is_exercise, read_exercise),
    )
