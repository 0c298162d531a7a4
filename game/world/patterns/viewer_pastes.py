"""Follows the commands of a LifeViewer script that change the cells, or else names them in a warning."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...base.counts import join_words
from ...base.errors import LifeglowError, quoted
from ...base.geometry import Box, Point
from ...base.grid import PLANE
from ..cells.cell_set import CellSet
from ..rules.life import LIFE
from ..rules.rule import Rule
from .formats.rle import rle_cells
from .pattern import Pattern
from .snapshot import history_base_rule, live_cells
from .viewer_script import parse_number, script_tokens, with_labels_moved

MAX_PASTES = 2_000
MAX_PASTED_CELLS = 1_000_000
_MAX_DISTANCE = 10**9
_MAX_EVOLVED_CELLS = 20_000_000  # This is the sum of the areas of all the generations that are run.
_CELLS_PER_GENERATION = 2_000  # However small a generation is, it costs as much as this many cells.

# Each is (xx, xy, yx, yy), which takes (x, y) to (xx·x + xy·y, yx·x + yy·y).
_TRANSFORMS = {
    "IDENTITY": (1, 0, 0, 1),
    "FLIP": (-1, 0, 0, -1),
    "FLIPX": (-1, 0, 0, 1),
    "FLIPY": (1, 0, 0, -1),
    "SWAPXY": (0, 1, 1, 0),
    "SWAPXYFLIP": (0, -1, -1, 0),
    "RCW": (0, -1, 1, 0),
    "RCCW": (0, 1, -1, 0),
}
# A mode is a truth table. Its bits give the result where both are alive, only the paste, or only the board.
_BOTH, _ONLY_PASTED, _ONLY_EXISTING = 1, 2, 4
_MODES = {
    **{"ZERO": 0, "AND": 1, "X": 3, "COPY": 3, "DIFF": 4, "Y": 5, "XOR": 6, "OR": 7},
    **{"NOR": 8, "XNOR": 9, "NOTY": 10, "NOTX": 12, "NAND": 14, "ONE": 15},
    **{spelling: mode for mode in range(16) for spelling in (str(mode), f"{mode:04b}")},
}
_NOT_FOLLOWED = {
    "RANDOMIZE": "a random pattern",
    "RANDOMIZE2": "a random pattern",
    "KILLGLIDERS": "removing escaped gliders",
    "STARTFROM": "opening at a later generation",
    "MAXGRIDSIZE": "a boundary that deletes squares",
    "DELETERANGE": "a boundary that deletes squares",
}
_LATER_PASTES = "PASTET (pasting after generation 0)"
_MAX_NAMED = 8
_RANDOM_CELLS = "RANDCELLS"
# RLE may go on in further tokens. One that is all capitals is taken for the next command.
_MORE_RLE = re.compile(r"(?=.*[$!.a-z]|[0-9])(?:[0-9bo.$A-X]|[p-y][A-X])*+!?")
_EVOLUTION = re.compile(r"(.*?)(?:\[([0-9]{1,9})\])?", re.DOTALL)


class _Piece(NamedTuple):
    """RLE, or the name of an earlier piece. It is transformed about (0, 0), and then moved."""

    source: str
    position: tuple[float, float]
    transform: str


class _Paste(NamedTuple):
    pieces: list[_Piece]  # These are put down at generation 0.
    mode: int
    snippet: _Piece | None  # The RLE command that defined the pieces' name gave this.
    repeats: bool
    span: tuple[int, int]
    is_first: bool  # It comes straight after the opening brackets.
    time_after: float | None  # XT and YT move the time on, for the pastes that follow.


class _Script:
    """The pastes at generation 0 in a script, and its other commands that affect the cells."""

    def __init__(self, text: str) -> None:
        self.pastes: list[_Paste] = []
        self.not_followed: list[str] = []
        self.offset = {"XOFFSET": 0, "YOFFSET": 0}
        self._tokens, self._at = list(script_tokens(text)), 0
        self._snippets: dict[str, _Piece] = {}
        self._recipes: set[str] = set()
        self._mode, self._time, self._repeats = _MODES["OR"], 0.0, False
        while self._peek():
            self._read_command(self._take())

    def _peek(self) -> str:
        return self._tokens[self._at][0] if self._at < len(self._tokens) else ""

    def _take(self) -> str:
        token = self._peek()
        self._at += bool(token)
        return token

    def _numbers(self) -> Iterator[float]:
        while (number := parse_number(self._peek())) is not None:
            self._at += 1
            yield number

    def _read_command(self, command: str) -> None:
        match command:
            case "COLOR" | "COLOUR":
                self._take()
            case "RLE":
                name = self._take()
                self._snippets.setdefault(name, self._read_piece())
            case "RECIPE":
                self._recipes.add(self._take())
            case "PASTEMODE" if self._peek() in _MODES:
                self._mode = _MODES[self._take()]
            case "PASTET":
                self._read_times()
            case "PASTE":
                self._read_paste()
            case "XOFFSET" | "YOFFSET":
                self.offset[command] = int(next(self._numbers(), 0))
            case _ if command in _NOT_FOLLOWED:
                self.not_followed.append(f"{command} ({_NOT_FOLLOWED[command]})")

    def _read_times(self) -> None:
        if self._peek() == "EVERY":
            self._take()
            if numbers := list(self._numbers()):
                self._time, self._repeats = [*numbers, 0][1], True
        elif (numbers := list(self._numbers())) and numbers[0] >= 0:
            self._time, self._repeats = numbers[0], any(numbers[1:]) or self._peek() in self._recipes

    def _read_piece(self) -> _Piece:
        parts = [self._take() if self._peek() not in ("[[", "]]") else ""]
        while _MORE_RLE.fullmatch(self._peek()) and parse_number(self._peek()) is None:
            parts.append(self._take())
        x, y, *_ = *self._numbers(), 0, 0
        return _Piece("".join(parts), (x, y), self._take() if self._peek() in _TRANSFORMS else "IDENTITY")

    def _read_paste(self) -> None:
        is_first = self._at == 1 or self._tokens[self._at - 2][0] == "]]"
        start, piece = self._tokens[self._at - 1].start(), self._read_piece()
        timed, time_after = [(self._time, piece)], None
        if self._peek() in ("XT", "YT"):
            is_across, numbers = self._take() == "XT", self._numbers()
            for shift, wait in zip(numbers, numbers, strict=False):
                x, y = piece.position
                piece = piece._replace(position=(x + shift, y) if is_across else (x, y + shift))
                self._time = time_after = self._time + wait
                timed.append((self._time, piece))
        pieces = [each for time, each in timed if time == 0]
        if repeats := self._repeats or len(pieces) < len(timed):
            self.not_followed.append(_LATER_PASTES)
        snippet = self._snippets.get(piece.source.partition("[")[0])
        if (snippet or piece).source.startswith(_RANDOM_CELLS):
            self.not_followed.append(f"{_RANDOM_CELLS} (pasting random squares)")
        elif pieces:
            span = start, self._tokens[self._at - 1].end()
            self.pastes.append(_Paste(pieces, self._mode, snippet, repeats, span, is_first, time_after))


def with_script_followed(pattern: Pattern) -> Pattern:
    """Return the pattern with what its script pastes at generation 0, and a warning about all the rest."""
    script = _Script("\n".join(pattern.comments))
    not_followed, is_on_plane = script.not_followed, pattern.grid in (None, PLANE)
    box = pattern.script_box or pattern.cells.bounds or Box(0, 0, 0, 0)
    if not is_on_plane:
        if pattern.box_to_centre is None:  # LifeViewer ignores an offset on a grid if there is no position.
            not_followed += [f"{name} (moving it on its grid)" for name, far in script.offset.items() if far]
    elif script.pastes or any(script.offset.values()):
        box = box.moved(-script.offset["XOFFSET"], -script.offset["YOFFSET"])
        pattern = replace(pattern, script_box=box)
    if script.pastes and pattern.generation:
        not_followed.append("PASTE (the pattern is past generation 0)")
    elif script.pastes:
        origin = box.top_left if is_on_plane else Box.centred(*box.size).top_left
        pattern, failures = _with_pastes(pattern, script.pastes, origin)
        not_followed += failures
    if not not_followed:
        return pattern
    names = list(dict.fromkeys(not_followed))
    if len(names) > _MAX_NAMED:
        names[_MAX_NAMED - 1 :] = [f"{len(names) - _MAX_NAMED + 1:,} more"]
    warning = f"It may run differently in LifeViewer. Lifeglow does not follow its {join_words(names, 'or')}."
    is_lossy = any(paste.repeats for paste in script.pastes)
    left_out = pattern.left_out + ("a script’s repeated pastes",) * is_lossy
    return replace(pattern, warnings=(*pattern.warnings, warning), left_out=left_out)


def with_script_for_writing(world: Pattern, origin: Point) -> Pattern:
    """Return a world whose labels count from `origin`, with its script as an RLE file must have it."""
    offset = _Script("\n".join(world.comments)).offset
    dx, dy = (offset["XOFFSET"], offset["YOFFSET"]) if world.grid == PLANE else (0, 0)
    comments = _with_pastes_disabled(with_labels_moved(world.comments, origin[0] + dx, origin[1] + dy))
    width, height = world.cells.bounds.size if world.cells.bounds else (0, 0)
    return replace(world, comments=comments, script_box=Box(-dx, -dy, width, height))


def _with_pastes_disabled(comments: tuple[str, ...]) -> tuple[str, ...]:
    """Move each paste at generation 0 out of the script, since a written file holds its cells already."""
    text, parts, copied_to = "\n".join(comments), [], 0
    for paste in _Script(text).pastes:
        start, end = paste.span
        time = "" if paste.time_after is None else f" PASTET {paste.time_after:.0f}"
        before, brackets, gap = text[copied_to:start].rpartition("[[")
        before += "\n" * gap.count("\n") if paste.is_first else f"{brackets}{gap}]] "
        parts += [before, f"({text[start:end]}) [[{time}"]
        copied_to = end
    if not parts:
        return comments
    text = "".join([*parts, text[copied_to:]])
    return tuple(re.sub(r"(?<=\)) \[\[ +\]\](?!\S)", "", text).split("\n"))


def _with_pastes(pattern: Pattern, pastes: list[_Paste], origin: Point) -> tuple[Pattern, list[str]]:
    """Return the pattern with the pastes, and the names of those that could not be made."""
    if sum(len(paste.pieces) for paste in pastes) > MAX_PASTES:
        raise LifeglowError(f"Its script has more than {MAX_PASTES:,} pastes.")
    grid, failures = pattern.grid or PLANE, []
    board = _Board(pattern.cells if grid == PLANE else pattern.snapshot().cells, pattern.rule or LIFE)
    for paste in pastes:
        for piece in paste.pieces:
            try:
                board.paste(board.cells_of(piece, paste.snippet).moved(*origin), paste.mode)
            except _NotFollowedError as error:
                failures.append(f"PASTE {quoted(piece.source)} ({error})")
    cells = board.cells
    if grid != PLANE:
        cells = cells.inside(grid.area_around(cells.bounds)) if cells.bounds else cells
        return replace(pattern, cells=cells, box_to_centre=None, stated_box=None), failures
    to_centre = pattern.box_to_centre and cells.bounds
    return replace(pattern, cells=cells, box_to_centre=to_centre, stated_box=None), failures


class _NotFollowedError(Exception):
    """One paste cannot be made as LifeViewer makes it. The message says why."""


class _Board:
    """The cells so far, and what is left of the limits on the work."""

    def __init__(self, cells: CellSet, rule: Rule) -> None:
        self.cells, self._rule = cells, rule
        self._cells_left, self._evolution_left = MAX_PASTED_CELLS, _MAX_EVOLVED_CELLS
        self._decoded: dict[str, CellSet | None] = {}

    def cells_of(self, piece: _Piece, snippet: _Piece | None) -> CellSet:
        found = _EVOLUTION.fullmatch(piece.source)
        assert found
        cells = self._decode(snippet.source if snippet else found[1])
        self._cells_left -= cells.population
        if self._cells_left < 0:
            raise LifeglowError(f"Its script pastes more than {MAX_PASTED_CELLS:,} squares.")
        cells = _placed(_placed(cells, snippet) if snippet else cells, piece)
        for _ in range(int(found[2] or 0)):
            if cells.bounds is None:
                break
            cells = self._stepped(cells, cells.bounds)
        return cells

    def _decode(self, text: str) -> CellSet:
        if text not in self._decoded:
            self._decoded[text] = None
            # Counting first keeps a few letters from unpacking into a huge pattern.
            runs = re.findall(r"([0-9]++)([^b.$]?)", text.partition("!")[0])
            if sum(int(count[:12]) for count, letter in runs if letter) > MAX_PASTED_CELLS:
                raise LifeglowError(f"Its script pastes more than {MAX_PASTED_CELLS:,} squares.")
            with suppress(LifeglowError):
                self._decoded[text] = rle_cells(text, len(self._rule.states)) if text else None
        if (cells := self._decoded[text]) is None:
            raise _NotFollowedError("it is neither a name nor RLE for this rule")
        return cells

    def _stepped(self, cells: CellSet, bounds: Box) -> CellSet:
        if self._rule.fills_empty_space or self._rule.is_one_dimensional:
            raise _NotFollowedError("a piece is not run ahead under this rule")
        reach = self._rule.neighbourhood.reach
        self._evolution_left -= max(_CELLS_PER_GENERATION, bounds.grown(2 * reach).area)
        if self._evolution_left < 0:
            raise _NotFollowedError("it runs too far ahead")
        after = self._rule.next(cells.read(bounds.grown(2 * reach)))
        return CellSet.from_states(after, *bounds.grown(reach).top_left)

    def paste(self, pasted: CellSet, mode: int) -> None:
        """Combine the cells within the box round the pasted ones. What is empty in both stays empty."""
        if (box := pasted.bounds) is None:
            return
        is_history = history_base_rule(self._rule) is not None
        if is_history and mode != _MODES["COPY"]:
            pasted = live_cells(pasted, self._rule)
        existing = self.cells.inside(box)
        both = existing.occupied & pasted.occupied
        if len(self._rule.states) == 2:
            parts = {_BOTH: both, _ONLY_PASTED: pasted - existing, _ONLY_EXISTING: existing - pasted}
            self.cells = self.cells.without(box)
            for part in (part for bit, part in parts.items() if mode & bit):
                self.cells |= part
        elif is_history and mode == _MODES["OR"]:
            self.cells = _overlaid(self.cells, pasted - live_cells(existing, self._rule))
        elif mode == _MODES["COPY"]:
            self.cells = _overlaid(self.cells if is_history else self.cells.without(box), pasted)
        elif not is_history and mode in (_MODES["OR"], _MODES["XOR"]) and not both.population:
            self.cells |= pasted
        else:
            raise _NotFollowedError("its PASTEMODE would mix states")


def _overlaid(below: CellSet, above: CellSet) -> CellSet:
    return (below - above) | above


def _placed(cells: CellSet, piece: _Piece) -> CellSet:
    (x, y), (xx, xy, yx, yy) = piece.position, _TRANSFORMS[piece.transform]
    if x % 1 or y % 1 or max(abs(x), abs(y)) > _MAX_DISTANCE:
        raise _NotFollowedError("its position is not a square within reach")
    xs, ys, states = cells.coordinates()
    return CellSet.from_coordinates(xx * xs + xy * ys, yx * xs + yy * ys, states).moved(int(x), int(y))
