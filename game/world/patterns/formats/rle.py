"""Golly's extended run-length format: comments, a header, then the cells."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ....base.errors import LifeglowError, quoted
from ....base.geometry import Box, Point
from ....base.grid import PLANE
from ...cells.cell_set import CellSet
from ...rules.names import rule_named
from ...rules.rule import MAX_STATES
from ..pattern import Pattern
from ..snapshot import live_cells
from ..viewer_script import has_script
from . import runs
from .pasted_text import CODE_FENCE, RLE_HEADER
from .registry import WritableFormat
from .rule_field import (
    MARKS,
    MARKS_DROPPED_WARNING,
    WALLS_NOT_RUN,
    RuleField,
    format_rule_field,
    parse_rule_field,
)
from .text import (
    AUTHOR_PREFIX,
    MAX_PREAMBLE_LENGTH,
    SECOND_PATTERN_WARNING,
    SPACES,
    at_line,
    check_preamble_length,
    checked_preamble,
    chunks,
    error_at,
    marked_lines,
    name_and_comment_lines,
    translate_to_ascii,
)

_HEADER_LINE = re.compile(r"^[^\S\n]*[xX][^\S\n]*=.*", re.MULTILINE)
_VIEW_POSITION = r"(?:\b[hv] ?= ?[-+]?[0-9]+[ ,;]*)*"  # Some programs add this to the header.
_SIZE = r"([-+]?[0-9]{1,19})"
_HEADER = re.compile(
    rf"x ?= ?{_SIZE}[ ,;]*y ?= ?{_SIZE}[ ,;]*{_VIEW_POSITION}(?:rule ?= ?+(.*?))?(?:[ ,;]+{_VIEW_POSITION})?",
    re.IGNORECASE,
)
_LATER_HEADER = re.compile(
    rf"^[^\S\n]*+(?:x[^\S\n]*+=|(?:[>` ]|\[code\])*+{RLE_HEADER.pattern})", re.IGNORECASE | re.MULTILINE
)
# A #R line may give a position instead of a rule.
_RULE_LINE = re.compile(r"\s*+#[Rr](?:\s++(?![-+]?[0-9]++(?:[\s,]++[-+]?[0-9]++)?\s*$)|(?=[B0-9]\S*/))(\S.*)")
_FIRST_DATA = re.compile(r"^[^\S\n]*[^#\s]", re.MULTILINE)
_BARE_CELLS = re.compile(r"[0-9\s]*[bo$][0-9bo$\s]*", re.IGNORECASE)
# It must have a $ or a count, and a letter that plaintext is never drawn with.
_BARE_STATES = re.compile(r"(?=[^$0-9]*+[$0-9])(?=[^A-NP-W]*+[A-NP-W])(?:[0-9\s.$boA-X]++|[p-y]\s*+[A-X])*+")
_SOLID_ROWS = re.compile(r"[oO\s]*\n[^\S\n]*")  # This is plaintext with a comment below it.

# Each pair holds the letters for dead cells, and those for live ones.
_TWO_STATE_LETTERS = ("bB.", "oOA*xyzXYZ")
_MARKED_STATE_LETTERS = {7: ("b.BDF", "oACE"), 26: ("b.BDFHJLNPRTVX", "oACEGIKMOQSUW")}

_MAX_HEADER_LENGTH = 500
_MAX_MEASURED_LENGTH = 100_000  # In longer text, a script's box is taken from the live cells.
# Earlier releases began a file like this, and made its labels count from that position.
_LABELS_FROM_CORNER = re.compile(r"#CXRLE Pos=\S+ Gen=[0-9]+\n")

Span = tuple[int, int]


@dataclass
class _Metadata:
    """What the lines round the cells say about the pattern."""

    rule_field: RuleField = field(default_factory=RuleField)
    size: Point | None = None
    position: Point | None = None
    generation: int = 0
    name: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def is_rle(text: str) -> bool:
    """Return whether the text has a header, or else nothing but runs."""
    text = _with_plain_line_ends(text)
    if _HEADER_LINE.search(text):
        return True
    try:
        spans, _, end = _split_body(text, 0)
    except LifeglowError:  # It has nothing but # lines, as a long MCell file does.
        return False
    body = "".join(text[first:last] for first, last in spans)
    is_runs = _BARE_CELLS.fullmatch(body) or _is_bare_states(body)
    return bool(is_runs) and (end >= 0 or "$" in body) and not _SOLID_ROWS.fullmatch(body)


def _is_bare_states(body: str) -> bool:
    """Return whether text with no header is runs of many states, and not capitals like "SEE 3 ABOVE!"."""
    looks_like_prose = re.search(r"\S \S", body) and "$" not in body
    return not (looks_like_prose or _BARE_CELLS.fullmatch(body)) and bool(_BARE_STATES.fullmatch(body))


def read_rle(text: str) -> Pattern:
    text = _with_plain_line_ends(text)
    start = _header_span(text)[1]
    metadata = _Metadata()
    above = text[:start].split("\n")
    spans, inner_comments, end = _split_body(text, start)
    rule_line = _find_rule_line([*above, *inner_comments])
    for number, line in enumerate(above, 1):
        if line and line != rule_line:
            with at_line(number):
                _read_line_above(line.strip(), metadata)
    inner_texts = (_comment_text(line.strip()) for line in inner_comments if line != rule_line)
    metadata.comments += filter(None, inner_texts)
    if rule_line:
        with at_line(text.count("\n", 0, text.find(rule_line)) + 1):
            _read_rule_line(rule_line, metadata)

    file_states, is_closed = metadata.rule_field.states, end >= 0
    if not is_closed:
        _check_last_run(text, spans)
    rule_states = len(metadata.rule_field.rule.states) if metadata.rule_field.rule else 2
    if not (metadata.size or metadata.rule_field.rule):
        opening = text[spans[0][0] : min(spans[0][1], MAX_PREAMBLE_LENGTH)]
        rule_states = MAX_STATES if _is_bare_states(opening) else 2  # The caller gives the rule.
    if rule_states > 2:
        from .multistate_runs import decode_states

        cells = decode_states(text, spans, rule_states)
    else:
        cells = runs.decode(_two_state_letters(text, spans, file_states))
    below = text[end + 1 : end + 2 + MAX_PREAMBLE_LENGTH] if is_closed else ""

    warnings, left_out = [], metadata.left_out + [MARKS] * (file_states > 2)
    if file_states == rule_states == 2 and any(_has_letter(text, spans, letter) for letter in "xyzXYZ"):
        left_out.append("its marked squares")
    if file_states > 2 and _has_letter(text, spans, "F"):
        raise LifeglowError(WALLS_NOT_RUN)
    warnings += [MARKS_DROPPED_WARNING] * (file_states > 2)
    if not is_closed and metadata.size and metadata.size[1] > (cells.bounds.bottom if cells.bounds else 0):
        warnings.append("The pattern has fewer rows than its header says. It may have been cut short.")
    if _LATER_HEADER.search(below):
        warnings.append(SECOND_PATTERN_WARNING)
        left_out.append("a second pattern")
    else:
        check_preamble_length(len(below))
        metadata.comments += filter(None, (_comment_text(line.strip()) for line in below.split("\n")))

    return Pattern(
        cells.moved(*metadata.position) if metadata.position else cells,
        metadata.rule_field.rule,
        metadata.rule_field.grid,
        metadata.generation,
        " ".join(metadata.name),
        tuple(metadata.comments),
        None if metadata.position else _box_to_centre(metadata.size, cells, metadata.rule_field),
        tuple(warnings),
        _empty_rows_below(metadata, cells.bounds),
        tuple(dict.fromkeys(left_out)),
        stated_box=Box(*(metadata.position or (0, 0)), *metadata.size) if metadata.size else None,
        script_box=_script_box(text, spans, cells, metadata) if has_script(metadata.comments) else None,
    )


def _script_box(text: str, spans: list[Span], cells: CellSet, metadata: _Metadata) -> Box:
    """Return the box that the runs fill, dead ones too. In LifeViewer, a position does not move it."""
    width, height = (cells.bounds.right, cells.bounds.bottom) if cells.bounds else (0, 0)
    if spans[-1][1] - spans[0][0] <= _MAX_MEASURED_LENGTH:
        x = y = 0
        body = "".join("".join(text[first:last] for first, last in spans).split())
        for count, letter in re.findall(r"([0-9]{0,18})([p-y][A-X]|[^0-9])", body):
            x, y = (0, y + int(count or 1)) if letter == "$" else (x + int(count or 1), y)
            width = max(width, x)
        height = y + 1
    corner = metadata.position if _LABELS_FROM_CORNER.match(text) else None
    return Box(*(corner or (0, 0)), width, height)


def _in_script_order(position: str, pattern: Pattern) -> str:
    """Put Gen before Pos if there is a script, so that the line does not match `_LABELS_FROM_CORNER`."""
    if not has_script(pattern.comments):
        return position
    return re.sub(r"^#CXRLE (Pos=(?!0,0 )\S+) (Gen=\S+)", r"#CXRLE \2 \1", position)


def rle_cells(body: str, states: int = 2) -> CellSet:
    """Return the cells of bare run-length text such as "bo$2bo$3o!", starting at (0, 0)."""
    if states > 2:
        from .multistate_runs import decode_states

        return decode_states(body, _split_body(body, 0)[0], states)
    return runs.decode(_two_state_letters(body, _split_body(body, 0)[0], states=2))


def write_rle(pattern: Pattern, comment_length: int = runs.LINE_LENGTH, frame: Box | None = None) -> str:
    """Return the pattern as RLE. A `frame` round the cells gives them margins."""
    return "\n".join(rle_paragraphs(pattern, comment_length, frame))


def rle_paragraphs(
    pattern: Pattern, comment_length: int, frame: Box | None = None, for_golly: bool = True
) -> list[str]:
    """Return the text in parts, for line breaks to join.

    With `for_golly`, refuse what Golly misreads, and carry a rule in the form that Golly reads.
    """
    from .embedded_rule import embedded_rule_lines, needs_packed_copy, rule_section_lines
    from .multistate_runs import encode_states

    world = pattern.snapshot()
    if for_golly:
        runs.check_golly_reads(world.cells.bounds)
    cells = runs.readable_blocks(world.cells)
    box = cells.bounds or Box(0, 0, 0, 0)
    # A history's box reaches down to its newest row, even if that is empty.
    height = world.newest_row + 1 - box.y if cells.bounds and world.rule.is_one_dimensional else box.height
    if frame and runs.largest_number(frame) <= runs.MAX_GOLLY_NUMBER:
        box, height = frame, frame.height
    position = _in_script_order(f"#CXRLE Pos={box.x},{box.y} Gen={pattern.generation}", pattern)
    packed = embedded_rule_lines(world.rule) if not for_golly or needs_packed_copy(world.rule) else []
    lines = ["\n".join([position, *packed])]
    lines += name_and_comment_lines(pattern.name, pattern.comments, comment_length)
    lines.append(f"x = {box.width}, y = {height}, rule = {format_rule_field(world.rule, world.grid)}")
    body = encode_states(world.cells, box) if len(world.rule.states) > 2 else runs.encode(cells, box)
    return [*lines, *body, "\n".join([*rule_section_lines(world.rule), ""]) if for_golly else ""]


def rewrite_rle(text: str, pattern: Pattern) -> list[str]:
    """Return the text with this pattern in place of its own, and its comments as they were typed."""
    first, last = _header_span(text)
    _, inner_comments, end = _split_body(text, last)
    lines = text[:first].split("\n")[:-1]
    rule_line = _find_rule_line([*lines, *inner_comments])
    if rule_line and _try_parse_rule_line(rule_line) is None:
        rule_line = None
    above = [line for line in lines if line != rule_line and line.strip()[:6].upper() != "#CXRLE"]
    inner_comments = [line for line in inner_comments if line != rule_line]
    without_notes = replace(pattern, name="", comments=())
    position, header, *cells, last_line, rule_section = rle_paragraphs(without_notes, runs.LINE_LENGTH)
    position = _in_script_order(position, pattern)
    below = text[end + 1 :] if end >= 0 else ""
    if not below or (rule_section and not below.endswith("\n")):
        below += "\n"
    ending = last_line + below + rule_section
    return [position, *checked_preamble(above), header, *inner_comments, *cells, ending]


def _header_span(text: str) -> Span:
    """Return where the header is. If there is none, return an empty span where the cells start."""
    if (first_data := _FIRST_DATA.search(text, 0, MAX_PREAMBLE_LENGTH)) is None:
        raise LifeglowError("There is no pattern in it.")
    header = _HEADER_LINE.search(text, 0, MAX_PREAMBLE_LENGTH)
    return header.span() if header else (first_data.start(), first_data.start())


def _find_rule_line(lines: list[str]) -> str | None:
    """Return the last #r or #R line, unless it is prose, since any mark may start a comment."""
    if found := next(filter(None, map(_RULE_LINE.fullmatch, reversed(lines))), None):
        first, *others = found[1].split(maxsplit=1)
        if not others or "/" in found[1] or first.lower() == "rule" or _is_rule_name(found[1]):
            return found[0]
    return None


def _is_rule_name(text: str) -> bool:
    return len(text) < _MAX_HEADER_LENGTH and bool(rule_named(text))


def _try_parse_rule_line(line: str) -> RuleField | None:
    with suppress(LifeglowError):
        return parse_rule_field(line.strip()[2:])
    return None


def _read_rule_line(line: str, metadata: _Metadata) -> None:
    """Take the rule from a #R line, unless the header gave one."""
    if metadata.rule_field.rule is None:
        metadata.rule_field = parse_rule_field(line.strip()[2:])
    elif _try_parse_rule_line(line) is None:
        metadata.comments.append(_comment_text(line.strip()))


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_line_above(line: str, metadata: _Metadata) -> None:
    if _HEADER_LINE.match(line):
        header = _HEADER.fullmatch(" ".join(line.split())[:_MAX_HEADER_LENGTH])
        if header is None:
            raise LifeglowError(f"{quoted(line)} is not a header such as x = 3, y = 3, rule = B3/S23.")
        metadata.size = max(0, int(header[1])), max(0, int(header[2]))
        if re.search(r"(?<!=)[ ,;][hv] ?=", header[0], re.IGNORECASE):
            metadata.left_out.append("the h and v of its header")
        if header[3]:
            metadata.rule_field = parse_rule_field(header[3].rstrip(" ,;"))
    elif line[:6].upper() == "#CXRLE":
        _read_position_and_generation(line[6:], metadata)
    elif re.match(r"#[Nn]\s", line):
        metadata.name.append(line[2:].strip())
    elif comment := _comment_text(line):
        metadata.comments.append(comment)


def _comment_text(line: str) -> str:
    if not line or CODE_FENCE.fullmatch(line):
        return ""
    if re.match(r"#[Oo]\s+\S", line):
        return AUTHOR_PREFIX + line[2:].strip()
    return re.sub(r"^#(?:[CcDdOoNn](?=\s|$))?", "", line).strip()


def _read_position_and_generation(text: str, metadata: _Metadata) -> None:
    for pair in re.sub(r" ?([=,]) ?", r"\1", " ".join(text.split())).split():
        key, _, value = pair.lower().partition("=")
        if key == "pos":
            match = re.fullmatch(r"([-+]?[0-9]{1,18}),([-+]?[0-9]{1,18})", value)
            if match is None:
                raise LifeglowError(f"{quoted(pair)} is not a position: two numbers of up to 18 digits.")
            metadata.position = int(match[1]), int(match[2])
        elif key == "gen":
            if not re.fullmatch(r"[0-9]{1,1000}", digits := value.replace(",", "")):
                raise LifeglowError(f"{quoted(pair)} is not a generation: a whole number, 0 or more.")
            metadata.generation = int(digits)
        else:
            metadata.left_out.append("the rest of its #CXRLE line")


def _split_body(text: str, start: int) -> tuple[list[Span], list[str], int]:
    """Return the spans that hold cells, the comments among them, and the index of the closing "!" or -1."""
    spans, comments, length, end = [], [], 0, text.find("!", start)
    for first, last in marked_lines(text, "#", start, len(text)):
        if 0 <= end < first:
            break
        check_preamble_length(length := length + last - first + 1)
        spans.append((start, first))
        comments.append(text[first:last])
        start = last
        if 0 <= end < last:
            end = text.find("!", last)
    return [*spans, (start, len(text) if end < 0 else end)], comments, end


def _has_letter(text: str, spans: list[Span], letter: str) -> bool:
    return any(text.find(letter, *span) >= 0 for span in spans)


def _check_last_run(text: str, spans: list[Span]) -> None:
    for first, last in reversed(spans):
        first = max(first, last - MAX_PREAMBLE_LENGTH)
        if tail := text[first:last].rstrip():
            if tail[-1].isdigit():
                cause = "The pattern stops in the middle of a run. It may have been cut short."
                raise error_at(text, first + len(tail), cause)
            return


def _two_state_letters(text: str, spans: list[Span], states: int) -> Iterator[bytes]:
    """Yield the cells' text with only digits, b, o and $."""
    dead, alive = _MARKED_STATE_LETTERS.get(states, _TWO_STATE_LETTERS)
    if states == 2 and (_has_letter(text, spans, "A") or _has_letter(text, spans, ".")):
        dead = dead.replace("B", "")  # Beside these, a B is a third state and not a capital b.
    table = bytes.maketrans((dead + alive).encode(), b"b" * len(dead) + b"o" * len(alive))
    for index, chunk in (each for span in spans for each in chunks(text, *span)):
        if states > 25:
            # pA is state 25, which is odd like A. The A may be in the next chunk.
            chunk = re.sub(r"p(?=\s*+A)", " ", text[index : index + len(chunk) + 2])[: len(chunk)]
        letters = translate_to_ascii(chunk, table, SPACES + b"\n")
        has_other_letters = letters.translate(None, b"0123456789bo$")
        if has_other_letters and (stray := re.search(rf"[^0-9\s${dead}{alive}]", chunk)):
            meanings = "b is empty, o is alive, $ ends a row and ! ends the pattern"
            cause = f"{quoted(stray[0])} does not belong among the squares, where {meanings}."
            raise error_at(text, index + stray.start(), cause)
        yield letters


def _empty_rows_below(metadata: _Metadata, bounds: Box | None) -> int:
    """Trust the header's height only in a saved one-dimensional world: a typed one is often too large."""
    rule = metadata.rule_field.rule
    if rule and rule.is_one_dimensional and metadata.position and metadata.size and bounds:
        return max(0, min(metadata.size[1], runs.MAX_COORDINATE) - bounds.bottom)
    return 0


def _box_to_centre(size: Point | None, cells: CellSet, rule_field: RuleField) -> Box | None:
    """Return the header's box, which Golly centres. If that is no use, Golly starts at the grid's corner."""
    (width, height), grid = size or (0, 0), rule_field.grid
    if grid and grid != PLANE and not (width and height and grid.has_room_for(Box(0, 0, width, height))):
        return Box(0, 0, grid.width, grid.height)
    if 0 < width <= runs.MAX_COORDINATE and 0 < height <= runs.MAX_COORDINATE:
        return Box(0, 0, width, height)
    return live_cells(cells, rule_field.rule).bounds or cells.bounds  # Marks do not move it.


RLE = WritableFormat(
    "RLE", (".rle",), is_rle, read_rle, write_rle, holds_empty_rows=True, rewrite=rewrite_rle
)
FORMATS = [RLE]
