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

MAX_TEXT_LENGTH = 20_000_000

_MAX_RULE_LENGTH = 20_000
_HEADER = re.compile(r"^[^\S\n]*+#MCell\b", re.IGNORECASE | re.MULTILINE)
_CELL_LINE_START = r"^[^\S\n]*+#[Ll](?![A-Za-z])"
_CELL_LINE = re.compile(rf"{_CELL_LINE_START}(.*)", re.MULTILINE)
# With two states a capital is a cell's colour, and otherwise a state. A prefix a to j gives states past 24.
_STRAY_LETTER = re.compile(rf"{_CELL_LINE_START}(?:[0-9.A-X$ \t]++|[a-j][A-X])*+(?!!\s*+\Z)(.)", re.MULTILINE)
_UNMARKED_LINE = re.compile(r"^[^\S\n]*+[^#\s]", re.MULTILINE)
_SETTING = re.compile(rf"(?!{_CELL_LINE_START})^[^\S\n]*+#(\w*+)(.*)", re.MULTILINE)
_AS_RUNS = bytes.maketrans(b".ABCDEFGHIJKLMNOPQRSTUVWX", b"b" + b"o" * 24)
_AS_GOLLY = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")
_DROPPED = SPACES + b"abcdefghij!"

# After three settings, this lists what each state in turn becomes beside 0 to 8 heads.
_WIREWORLD = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"
_POSITIONS = ("NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE")  # A MAP rule has this order.
_WEIGHT = re.compile(rf"({'|'.join(_POSITIONS)}|HI|RS|RB)(-?[0-9]{{1,9}})")


def is_mcell(start: str) -> bool:
    return "#M" in start and _HEADER.search(start) is not None


def read_mcell(text: str) -> Pattern:
    if len(text) > MAX_TEXT_LENGTH:
        raise LifeglowError(f"An MCell file may take up {MAX_TEXT_LENGTH // 10**6} MB.")
    header = _HEADER.search(text)
    assert header is not None
    second_header = _HEADER.search(text, header.end())
    text = text[: second_header.start()] if second_header else text
    settings, comments = _parse_settings(text)
    rule = settings.get("GOLLY") or _golly_rule(settings.get("GAME", "Life"), settings.get("RULE", ""))
    field = parse_rule_field(rule)
    state_count = len((field.rule or LIFE).states)
    letters_are_colours = settings.get("GAME", "Life").lower() == "life" and "GOLLY" not in settings
    if letters_are_colours and max(field.states, state_count) > 2:
        raise LifeglowError(f"In MCell's Life letters are colours, and under {quoted(rule)} they are not.")
    if field.states > 2:
        raise LifeglowError(f"An MCell file cannot hold the marks of {quoted(rule)}.")
    cells, board = _parse_cells(text, header.end(), state_count), _parse_board(settings)
    warnings = ("MCell's #DIV effects are left out, so it may run differently here.",) * ("DIV" in settings)
    return Pattern(
        _centred(cells, board) if board else cells,
        field.rule,
        board or field.grid,
        comments=comments,
        box_to_centre=None if board else cells.bounds,
        warnings=warnings + (SECOND_PATTERN_WARNING,) * bool(second_header),
        left_out=("#DIV effects",) * ("DIV" in settings) + ("a second pattern",) * bool(second_header),
    )


def _parse_settings(text: str) -> tuple[dict[str, str], tuple[str, ...]]:
    """Return the text after each keyword, such as #RULE, and then the comments."""
    settings: dict[str, str] = {}
    comments, length = [], 0
    for setting in _SETTING.finditer(text):
        check_preamble_length(length := length + len(setting[0]) + 1)
        keyword, value = setting[1].upper(), setting[2].strip()
        if keyword == "D":
            comments.append(value)
        elif keyword == "RULE" and settings.get("RULE", "").endswith(","):  # A long rule has more lines.
            settings["RULE"] += value
            if len(settings["RULE"]) > _MAX_RULE_LENGTH:
                raise LifeglowError(f"Its rule has more than {_MAX_RULE_LENGTH:,} letters.")
        else:
            settings[keyword] = value
    return settings, tuple(filter(None, comments))


def _parse_cells(text: str, start: int, state_count: int) -> CellSet:
    if unmarked := _UNMARKED_LINE.search(text, start):
        raise error_at(text, unmarked.start(), "In an MCell file a line of squares starts with #L.")
    if stray := _STRAY_LETTER.search(text):
        cause = f"{quoted(stray[1])} does not belong among the squares, where . is empty and A is alive."
        raise error_at(text, stray.start(), cause)
    if not (lines := _CELL_LINE.findall(text)):
        raise LifeglowError("It has no #L line, and so no squares.")
    body = "".join(lines).rstrip("! \t")
    if body[-1:].isdigit():
        raise LifeglowError("The pattern stops in the middle of a run. It may have been cut short.")
    parts = (part.encode() for _, part in chunks(body, 0, len(body)))
    if state_count == 2:
        return runs.decode(part.translate(_AS_RUNS, _DROPPED) for part in parts)
    if re.search("j[P-X]", body):
        raise LifeglowError("It has a square in a state past 255.")
    cells = decode_checked(part.translate(_AS_GOLLY, SPACES + b"!") for part in parts)
    if cells.highest_state >= state_count:
        raise LifeglowError(
            f"It has squares in state {cells.highest_state}, and its rule's end at {state_count - 1}."
        )
    return cells


def _parse_board(settings: dict[str, str]) -> Grid | None:
    """Return the grid, if there is one. As in Golly, it has walls unless the file says that it wraps."""
    if "BOARD" not in settings:
        return None
    if not (size := re.fullmatch(r"([0-9]{1,9})\s*x\s*([0-9]{1,9})", settings["BOARD"].lower())):
        raise LifeglowError(f"{quoted(settings['BOARD'])} is not a board's size, such as 100x100.")
    if (wrap := settings.get("WRAP", "0")) not in ("0", "1"):
        raise LifeglowError(f"#WRAP is 0 or 1, not {quoted(wrap)}.")
    return Grid(int(size[1]), int(size[2]), Edge.WRAPS if wrap == "1" else Edge.WALLS)


def _centred(cells: CellSet, board: Grid) -> CellSet:
    """Put the cells where Golly does. On a board of odd size that can be one cell from where it puts RLE."""
    if (box := cells.bounds) is None:
        return cells
    dx = (board.width + 1 - box.width) // 2 - board.width // 2
    dy = (board.height + 1 - box.height) // 2 - board.height // 2
    return cells.moved(dx, dy)


def _golly_rule(game: str, rule: str) -> str:
    """Return the rule in Golly's notation. Refuse a family (a "game" in MCell) that has no exact match."""
    if (convert := _CONVERTERS.get(" ".join(game.lower().split()))) is None:
        raise LifeglowError(
            f"It is an MCell pattern of the family {quoted(game)}, which Lifeglow does not run."
        )
    if not rule and game.lower() != "life":
        raise LifeglowError(f"It has no #RULE line to say which rule of {quoted(game)} it is for.")
    return convert(rule)


def _convert_vote(rule: str) -> str:
    """Convert a rule that lists the totals, of a cell and its neighbours, that leave it alive."""
    if not re.fullmatch("[0-9]{1,10}", rule):
        raise LifeglowError(f"{quoted(rule)} is not a rule of Vote for Life, such as 56789.")
    totals = sorted(set(map(int, rule)))
    return f"B{''.join(str(n) for n in totals if n < 9)}/S{''.join(str(n - 1) for n in totals if n)}"


def _convert_weighted(rule: str) -> str:
    """Convert a rule with a weight for each position, and totals for birth (RB) and survival (RS)."""
    values: dict[str, list[int]] = {"RB": [], "RS": []}
    for part in filter(None, "".join(rule.upper().split()).split(",")):
        if not (match := _WEIGHT.fullmatch(part)):
            raise LifeglowError(f"{quoted(part)} does not belong in a rule of Weighted Life.")
        values.setdefault(match[1], []).append(int(match[2]))
    if values.get("HI", [0])[-1] > 2:
        raise LifeglowError("It is for Weighted Life with history states (HI), which Lifeglow does not run.")
    alive = np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1
    totals = alive @ np.array([values.get(position, [0])[-1] for position in _POSITIONS], np.int64)
    table = np.where(alive[:, 4], np.isin(totals, values["RS"]), np.isin(totals, values["RB"]))
    return "MAP" + base64.b64encode(np.packbits(table).tobytes()).decode()


def _convert_table(rule: str) -> str:
    if "".join(rule.split()).rstrip(",0") != _WIREWORLD:
        raise LifeglowError(
            "Of MCell's Rules tables Lifeglow runs only WireWorld, and those that name a rule after #GOLLY."
        )
    return "WireWorld"


_CONVERTERS: dict[str, Callable[[str], str]] = {
    "life": str,
    "generations": str,
    "larger than life": str,
    "vote for life": _convert_vote,
    "weighted life": _convert_weighted,
    "rules table": _convert_table,
}


FORMATS = [Format("MCell", (".mcl",), is_mcell, read_mcell)]
