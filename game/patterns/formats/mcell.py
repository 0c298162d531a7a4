"""Mirek Wójtowicz's MCell: every line starts with a word, and the #L lines join into one run-length body."""

import re
from collections.abc import Iterator

from ...base.errors import LifeglowError, quoted
from ...base.grid import Edge, Grid
from ..pattern import Pattern
from . import runs
from .golly_rule import read_rule_field
from .lines import SPACES, check_notes, chunks, refusal_at

_MARK = re.compile(r"^[^\S\n]*+#MCell\b", re.IGNORECASE | re.MULTILINE)
_CELLS = re.compile(r"^[^\S\n]*+#L\b(.*)", re.MULTILINE)
_NOTE = re.compile(r"^[^\S\n]*+#(?!L\b)(\w*+)(.*)", re.MULTILINE)
# In Life a letter is a live square's colour. A small letter before it counts further colours.
_AS_RUNS = bytes.maketrans(b".ABCDEFGHIJKLMNOPQRSTUVWX", b"b" + b"o" * 24)
_DROPPED = SPACES + b"abcdefghij!"


def is_mcell(start: str) -> bool:
    return "#M" in start and _MARK.search(start) is not None


def read_mcell(text: str) -> Pattern:
    said: dict[str, str] = {}
    comments, length = [], 0
    for note in _NOTE.finditer(text):
        check_notes(length := length + len(note[0]) + 1)
        if note[1].upper() == "D":
            comments.append(note[2].strip())
        else:
            said[note[1].upper()] = note[2].strip()
    if (game := said.get("GAME", "Life")).lower() != "life":
        raise LifeglowError(
            f"It is an MCell pattern of the family {quoted(game)}, which Lifeglow does not run."
        )
    field = read_rule_field(said.get("GOLLY") or said.get("RULE", ""))
    cells = runs.decode(_letters(text))
    warnings = ("MCell's #DIV effects are left out, so it may run differently here.",) * ("DIV" in said)
    grid = field.grid or _grid(said)
    return Pattern(
        cells,
        field.rule,
        grid,
        comments=tuple(filter(None, comments)),
        loose_box=cells.bounds,
        warnings=warnings,
    )


def _grid(said: dict[str, str]) -> Grid | None:
    """As in Golly, a board counts only if the file says whether it wraps."""
    if "BOARD" not in said or "WRAP" not in said:
        return None
    if not (size := re.fullmatch(r"([0-9]{1,9})\s*x\s*([0-9]{1,9})", said["BOARD"].lower())):
        raise LifeglowError(f"{quoted(said['BOARD'])} is not a board's size, such as 100x100.")
    return Grid(int(size[1]), int(size[2]), Edge.WALLS if said["WRAP"] == "0" else Edge.WRAPS)


def _letters(text: str) -> Iterator[bytes]:
    for line in _CELLS.finditer(text):
        if stray := re.search(r"[^0-9.A-Xa-j$! \t]", line[1]):
            cause = f"{quoted(stray[0])} does not belong among the squares, where . is empty and A is alive."
            raise refusal_at(text, line.start(), cause)
        for _, chunk in chunks(text, *line.span(1)):
            yield chunk.encode().translate(_AS_RUNS, _DROPPED)
