"""Mirek Wójtowicz's MCell: every line starts with a word, and the #L lines join into one run-length body."""

import re

from ....base.errors import LifeglowError, quoted
from ....base.grid import Edge, Grid
from ...cells.cell_set import CellSet
from ...rules.life import LIFE
from ..pattern import Pattern
from . import runs
from .golly_rule import read_rule_field
from .lines import SECOND_PATTERN, SPACES, check_notes, chunks, refusal_at
from .mcell_games import golly_spelling
from .state_runs import decode_checked

LARGEST_TEXT = 20_000_000

_LONGEST_RULE = 20_000
_MARK = re.compile(r"^[^\S\n]*+#MCell\b", re.IGNORECASE | re.MULTILINE)
_L = r"^[^\S\n]*+#[Ll](?![A-Za-z])"
_CELLS = re.compile(rf"{_L}(.*)", re.MULTILINE)
# With two states a letter is a live square's colour, and else a state. A small one before it counts further.
_STRAY = re.compile(rf"{_L}(?:[0-9.A-X$ \t]++|[a-j][A-X])*+(?!!\s*+\Z)(.)", re.MULTILINE)
_UNMARKED = re.compile(r"^[^\S\n]*+[^#\s]", re.MULTILINE)
_NOTE = re.compile(rf"(?!{_L})^[^\S\n]*+#(\w*+)(.*)", re.MULTILINE)
_AS_RUNS = bytes.maketrans(b".ABCDEFGHIJKLMNOPQRSTUVWX", b"b" + b"o" * 24)
_AS_GOLLY = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")
_DROPPED = SPACES + b"abcdefghij!"


def is_mcell(start: str) -> bool:
    return "#M" in start and _MARK.search(start) is not None


def read_mcell(text: str) -> Pattern:
    if len(text) > LARGEST_TEXT:
        raise LifeglowError(f"An MCell file may take up {LARGEST_TEXT // 10**6} MB.")
    mark = _MARK.search(text)
    assert mark is not None
    second = _MARK.search(text, mark.end())
    text = text[: second.start()] if second else text
    said, comments = _notes(text)
    rule = said.get("GOLLY") or golly_spelling(said.get("GAME", "Life"), said.get("RULE", ""))
    field = read_rule_field(rule)
    count = len((field.rule or LIFE).states)
    if max(field.states, count) > 2 and said.get("GAME", "Life").lower() == "life" and "GOLLY" not in said:
        raise LifeglowError(f"In MCell's Life letters are colours, and under {quoted(rule)} they are not.")
    if field.states > 2:
        raise LifeglowError(f"An MCell file cannot hold the marks of {quoted(rule)}.")
    cells, board = _cells(text, mark.end(), count), _board(said)
    warnings = ("MCell's #DIV effects are left out, so it may run differently here.",) * ("DIV" in said)
    return Pattern(
        _centred(cells, board) if board else cells,
        field.rule,
        board or field.grid,
        comments=comments,
        loose_box=None if board else cells.bounds,
        warnings=warnings + (SECOND_PATTERN,) * bool(second),
        left_out=("#DIV effects",) * ("DIV" in said) + ("a second pattern",) * bool(second),
    )


def _notes(text: str) -> tuple[dict[str, str], tuple[str, ...]]:
    """What follows each word, and the comments."""
    said: dict[str, str] = {}
    comments, length = [], 0
    for note in _NOTE.finditer(text):
        check_notes(length := length + len(note[0]) + 1)
        if note[1].upper() == "D":
            comments.append(note[2].strip())
        elif note[1].upper() == "RULE" and said.get("RULE", "").endswith(","):  # a long one runs on
            said["RULE"] += note[2].strip()
            if len(said["RULE"]) > _LONGEST_RULE:
                raise LifeglowError(f"Its rule has more than {_LONGEST_RULE:,} letters.")
        else:
            said[note[1].upper()] = note[2].strip()
    return said, tuple(filter(None, comments))


def _cells(text: str, start: int, count: int) -> CellSet:
    if unmarked := _UNMARKED.search(text, start):
        raise refusal_at(text, unmarked.start(), "In an MCell file a line of squares starts with #L.")
    if stray := _STRAY.search(text):
        cause = f"{quoted(stray[1])} does not belong among the squares, where . is empty and A is alive."
        raise refusal_at(text, stray.start(), cause)
    if not (lines := _CELLS.findall(text)):
        raise LifeglowError("It has no #L line, and so no squares.")
    body = "".join(lines).rstrip("! \t")
    if body[-1:].isdigit():
        raise LifeglowError("The pattern stops in the middle of a run. It may have been cut short.")
    parts = (part.encode() for _, part in chunks(body, 0, len(body)))
    if count == 2:
        return runs.decode(part.translate(_AS_RUNS, _DROPPED) for part in parts)
    if re.search("j[P-X]", body):
        raise LifeglowError("It has a square in a state past 255.")
    cells = decode_checked(part.translate(_AS_GOLLY, SPACES + b"!") for part in parts)
    if cells.highest_state >= count:
        raise LifeglowError(
            f"It has squares in state {cells.highest_state}, and its rule's end at {count - 1}."
        )
    return cells


def _board(said: dict[str, str]) -> Grid | None:
    """As in Golly, it has walls unless the file says that it wraps."""
    if "BOARD" not in said:
        return None
    if not (size := re.fullmatch(r"([0-9]{1,9})\s*x\s*([0-9]{1,9})", said["BOARD"].lower())):
        raise LifeglowError(f"{quoted(said['BOARD'])} is not a board's size, such as 100x100.")
    if (wrap := said.get("WRAP", "0")) not in ("0", "1"):
        raise LifeglowError(f"#WRAP is 0 or 1, not {quoted(wrap)}.")
    return Grid(int(size[1]), int(size[2]), Edge.WRAPS if wrap == "1" else Edge.WALLS)


def _centred(cells: CellSet, board: Grid) -> CellSet:
    """Where Golly puts it, which on a board of an odd size can be a square from where it puts RLE."""
    if (box := cells.bounds) is None:
        return cells
    return cells.moved(
        (board.width + 1 - box.width) // 2 - board.width // 2,
        (board.height + 1 - box.height) // 2 - board.height // 2,
    )
