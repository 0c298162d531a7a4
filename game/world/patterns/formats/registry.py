"""The formats. All but RLE are loaded when first needed, so that opening RLE pays for no other."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from ....base.errors import LifeglowError
from ..marks import history_base_rule
from ..pattern import Pattern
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
    holds_states: bool = True
    # Where it can be saved back: from a file's text, the same with another pattern in it, in paragraphs.
    rewrite: Callable[[str, Pattern], list[str]] | None = None

    def loses_states(self, pattern: Pattern) -> bool:
        return not self.holds_states and pattern.cells.highest_state > 1

    def check_holds(self, pattern: Pattern) -> None:
        """Refuse a pattern that would come back from this format as another."""
        if self.loses_states(pattern):
            plain = history_base_rule(pattern.rule)
            advice = f", or give the rule {plain} for the live squares alone" if plain else ""
            raise LifeglowError(
                f"A {self.extension} file has only live and empty squares, and the pattern has other "
                f"states. Write .rle or .mc{advice}."
            )
        if self is not RLE and pattern.empty_rows_below:
            raise LifeglowError(
                f"The newest row is empty, and a {self.extension} file cannot show that. Write .rle."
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
    from .bare_apgcode import is_apgcode, read_apgcode
    from .dblife import is_dblife, read_dblife
    from .life_1 import (
        is_life_105,
        is_life_106,
        is_xlife,
        read_life_105,
        read_life_106,
        read_xlife,
        write_life_106,
    )
    from .macrocell import is_macrocell, read_macrocell, rewrite_macrocell, write_macrocell
    from .mcell import is_mcell, read_mcell
    from .number_grid import is_exercise, read_exercise
    from .plaintext import is_plaintext, read_plaintext, write_plaintext

    return (
        Writable(is_macrocell, read_macrocell, write_macrocell, ".mc", rewrite=rewrite_macrocell),
        Format(is_mcell, read_mcell),
        Writable(is_life_106, read_life_106, write_life_106, ".lif", holds_states=False),
        Format(is_xlife, read_xlife),
        Format(is_life_105, read_life_105),
        Format(is_dblife, read_dblife),
        Format(is_apgcode, read_apgcode),
        Writable(is_plaintext, read_plaintext, write_plaintext, ".cells", holds_states=False),
        Format(is_exercise, read_exercise),
    )
