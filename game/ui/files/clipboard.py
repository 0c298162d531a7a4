"""Copies patterns to the system's clipboard, and pastes them from it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...session.clip import Clip, Region
from ...world.content.library import pattern_from_text
from ...world.patterns.converting import describe_conversion
from ...world.patterns.files import rule_files_alone
from ...world.patterns.formats.registry import writable_format
from ...world.patterns.formats.rle import write_rle
from ...world.patterns.formats.runs import min_encoded_length
from ...world.patterns.pattern import Pattern
from ...world.rules.folders import RuleFile
from ..board import Board
from ..shell import Shell
from ..tools.script_applier import PASTED_PATTERN_NAME
from ..widgets.text_field import clipboard_text, put_clipboard_text
from .place_pattern import pick_up
from .rule_files import receive_rules

MAX_COPY_LENGTH = 15_000_000  # X11 kills a program that offers much more text than this.
_MAX_TYPED_MARGIN = 1000  # This limits text that gives no position, and so may have been typed.
_EMPTY_CLIPBOARD = (
    "The clipboard holds no text. A very large pattern may not come through it: save it and use Open."
)


def copy(board: Board, region: Region) -> None:
    world = board.session.snapshot()

    def serialise() -> tuple[int, str, bool]:
        cells = region.selected_cells(world)
        is_everything = region.frame == (world.grid.box or world.cells.bounds) and cells == world.cells
        pattern = Pattern.of(world) if is_everything else Pattern(cells, world.rule)
        return pattern.cells.population, *_text_that_fits(pattern, region.frame)

    population, text, is_macrocell = board.session.jobs.wait_for("Copying", serialise)
    put_clipboard_text(text)
    form = ", in the macrocell format because RLE would not fit" if is_macrocell else ""
    board.notices.say(f"Copied {pluralise(population, 'square')}{form}.")


def _text_that_fits(pattern: Pattern, frame: Box) -> tuple[str, bool]:
    """Return the pattern as RLE, or as macrocell if RLE is too long, and whether it is macrocell."""
    with suppress(LifeglowError):
        may_fit = min_encoded_length(pattern.cells) <= MAX_COPY_LENGTH
        if may_fit and len(text := write_rle(pattern, frame=frame)) <= MAX_COPY_LENGTH:
            return text, False
    with suppress(LifeglowError):
        if len(text := writable_format(".mc").write(pattern)) <= MAX_COPY_LENGTH:
            return text, True
    limit = MAX_COPY_LENGTH // 10**6
    raise LifeglowError(f"That is too much to copy: its text would be over {limit} MB. Use Save as instead.")


def paste(shell: Shell) -> None:
    paste_text(shell, clipboard_text())


def paste_text(shell: Shell, text: str) -> None:
    if shell.offer_text(text) or not shell.board.allows("paste"):
        return
    if "@" in text and (files := rule_files_alone(text.encode(errors="replace"))):
        receive_rules(shell, [partial(RuleFile, "The pasted rule", data) for data in files])
        return
    pattern = _parse_pattern(shell, text)
    pick_up(shell, pattern, frame=_frame_of(pattern))


def paste_in_place(shell: Shell) -> None:
    """Paste at once, at the position that the text gives. Lifeglow's own copies always give one."""
    board, pattern = shell.board, _parse_pattern(shell, clipboard_text())
    grid, rule, frame = board.session.world.grid, board.session.world.rule, _frame_of(pattern)
    if pattern.box_to_centre:
        raise LifeglowError(
            "The pasted text does not say where it came from. Use Paste to place it yourself."
        )
    bounds = pattern.cells.bounds or frame
    part = grid.clip(bounds)
    wraps_round = grid.is_joined and part and grid.has_room_for(bounds)
    if part != bounds and not wraps_round:
        raise LifeglowError(
            f"It came from {bounds.x:,}, {bounds.y:,}, and does not fit on this grid there. "
            "Use Paste to place it yourself."
        )
    clip = Clip.of(pattern.cells, frame.centre, pattern.rule or rule, frame)
    describe = partial(describe_conversion, clip.cells, clip.rule, rule)
    state_changes = shell.jobs.wait_for("Reading the pattern", describe)
    board.selection.release_clip()
    board.selection.place(clip._replace(mode=board.selection.mode))
    board.view.tracking.bring_into_view(bounds)
    done = f"Pasted in place as {board.selection.mode.label}."
    board.offer_undo(" ".join(filter(None, (done, state_changes, *pattern.warnings))), "content_paste")


def _frame_of(pattern: Pattern) -> Box:
    """Return the pattern's box, with the margins that its header gives unless they are plainly a mistake."""
    stated, bounds = pattern.stated_box, pattern.cells.bounds or Box(0, 0, 1, 1)
    if not (stated and stated.covers(bounds)):
        return bounds
    is_plausible = not pattern.box_to_centre or bounds.grown(_MAX_TYPED_MARGIN).covers(stated)
    return stated if is_plausible else bounds


def _parse_pattern(shell: Shell, text: str) -> Pattern:
    if not text:
        raise LifeglowError(_EMPTY_CLIPBOARD)
    read = partial(pattern_from_text, text.encode(errors="replace"), "The pasted text")
    pattern = shell.jobs.wait_for("Reading the pattern", read)
    if not pattern.cells.population:
        raise LifeglowError("The pasted pattern has no live squares.")
    return replace(pattern, name=pattern.name or PASTED_PATTERN_NAME)
