"""Mirek Wójtowicz's MCell: every line starts with a word, and the #L lines join into one run-length body."""

import base64
import re
from collections.abc import Callable

import numpy as np

from ....base.errors import LifeglowError, quoted
from ....base.grid import Edge, Grid
from ...cells.cell_set import CellSet
from ...rules.life import LIFE
from ..pattern import Pattern
from . import runs
from .multistate_runs import decode_checked
from .registry import Format
from .rule_field import parse_rule_field
from .text import SECOND_PATTERN_WARNING, SPACES, check_preamble_length, chunks, error_at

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
    field = parse_rule_field(rule)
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
        box_to_centre=None if board else cells.bounds,
        warnings=warnings + (SECOND_PATTERN_WARNING,) * bool(second),
        left_out=("#DIV effects",) * ("DIV" in said) + ("a second pattern",) * bool(second),
    )


def _notes(text: str) -> tuple[dict[str, str], tuple[str, ...]]:
    """What follows each word, and the comments."""
    said: dict[str, str] = {}
    comments, length = [], 0
    for note in _NOTE.finditer(text):
        check_preamble_length(length := length + len(note[0]) + 1)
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
        raise error_at(text, unmarked.start(), "In an MCell file a line of squares starts with #L.")
    if stray := _STRAY.search(text):
        cause = f"{quoted(stray[1])} does not belong among the squares, where . is empty and A is alive."
        raise error_at(text, stray.start(), cause)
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


# For each state in turn, what it becomes beside 0 to 8 heads. Three settings come first.
_WIREWORLD = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"
_PLACES = ("NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE")  # as in a MAP rule, the high bit first
_WEIGHT = re.compile(rf"({'|'.join(_PLACES)}|HI|RS|RB)(-?[0-9]{{1,9}})")


def golly_spelling(game: str, rule: str) -> str:
    """A game that maps onto no rule exactly is refused."""
    if (convert := _GAMES.get(" ".join(game.lower().split()))) is None:
        raise LifeglowError(
            f"It is an MCell pattern of the family {quoted(game)}, which Lifeglow does not run."
        )
    if not rule and game.lower() != "life":
        raise LifeglowError(f"It has no #RULE line to say which rule of {quoted(game)} it is for.")
    return convert(rule)


def _vote(rule: str) -> str:
    """The totals, of a square and its neighbours, that leave it alive."""
    if not re.fullmatch("[0-9]{1,10}", rule):
        raise LifeglowError(f"{quoted(rule)} is not a rule of Vote for Life, such as 56789.")
    totals = sorted(set(map(int, rule)))
    return f"B{''.join(str(n) for n in totals if n < 9)}/S{''.join(str(n - 1) for n in totals if n)}"


def _weighted(rule: str) -> str:
    """A weight for each place, and the totals that give birth (RB) and survival (RS)."""
    said: dict[str, list[int]] = {"RB": [], "RS": []}
    for part in filter(None, "".join(rule.upper().split()).split(",")):
        if not (match := _WEIGHT.fullmatch(part)):
            raise LifeglowError(f"{quoted(part)} does not belong in a rule of Weighted Life.")
        said.setdefault(match[1], []).append(int(match[2]))
    if said.get("HI", [0])[-1] > 2:
        raise LifeglowError("It is for Weighted Life with history states (HI), which Lifeglow does not run.")
    alive = np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1
    totals = alive @ np.array([said.get(place, [0])[-1] for place in _PLACES], np.int64)
    table = np.where(alive[:, 4], np.isin(totals, said["RS"]), np.isin(totals, said["RB"]))
    return "MAP" + base64.b64encode(np.packbits(table).tobytes()).decode()


def _table(rule: str) -> str:
    if "".join(rule.split()).rstrip(",0") != _WIREWORLD:
        raise LifeglowError(
            "Of MCell's Rules tables Lifeglow runs only WireWorld, and those that name a rule after #GOLLY."
        )
    return "WireWorld"


_GAMES: dict[str, Callable[[str], str]] = {
    "life": str,
    "generations": str,
    "larger than life": str,
    "vote for life": _vote,
    "weighted life": _weighted,
    "rules table": _table,
}


FORMATS = [Format("MCell", (".mcl",), is_mcell, read_mcell)]
