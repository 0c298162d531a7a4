"""Stores the puzzle that is being made, so that it outlasts a quit or a crash."""

from dataclasses import replace
from typing import Any

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.letters import replace_undisplayable
from ...session.storage.records import OnWarning, Record, ignore_warning
from ...world.cells.cell_set import CellSet
from ...world.patterns.files import parse_pattern
from ...world.patterns.formats.rle import write_rle
from ...world.patterns.pattern import Pattern
from ...world.rules.literal import literal
from .draft import GOAL_CHOICES, GoalChoice, PuzzleDraft

_RECORD = Record("puzzle-draft.json", 1, {"drafts": list})
_PLAIN_FIELDS = {
    "area_holds_answer": bool,
    "budget": int,
    "steps": int,
    "title": str,
    "instructions": str,
    "hint": str,
    "edited_file": str,
}


def stored_draft(on_warning: OnWarning = ignore_warning) -> PuzzleDraft | None:
    drafts = _RECORD.parse_entries(_RECORD.read()["drafts"], _parse, on_warning)
    return drafts[-1] if drafts else None


def store_draft(draft: PuzzleDraft | None) -> None:
    """Replace the stored draft, or with None forget it. An entry that cannot be read is kept."""
    entries = [_serialise(draft)] if draft else []

    def change(fields: dict[str, Any]) -> None:
        unreadable = (e for e in fields["drafts"] if not _RECORD.parse_entries([e], _parse, ignore_warning))
        fields["drafts"] = [*unreadable, *entries]

    _RECORD.change(change)


def _serialise(draft: PuzzleDraft) -> dict[str, Any]:
    """Only the puzzle's own board is stored, since the world that it was cut from may be huge."""
    return {
        "board": write_rle(Pattern.of(draft.cropped_source)),
        "area": list(draft.area),
        "target": draft.target_box and list(draft.target_box),
        "goal": _goal_name(draft.goal_choice),
        "answer": sorted(map(list, draft.answer.points())),
    } | {name: getattr(draft, name) for name in _PLAIN_FIELDS}


def _parse(entry: Any) -> PuzzleDraft:
    if not all(type(entry[name]) is kind for name, kind in _PLAIN_FIELDS.items()):
        raise TypeError
    try:
        source = parse_pattern(str(entry["board"]).encode(errors="replace"), "The draft").snapshot()
        source = replace(source, rule=literal(source.rule))
        draft = PuzzleDraft.from_world(source, source.grid.box)
    except LifeglowError as error:
        raise ValueError(error) from None
    choice = {_goal_name(each): each for each in GOAL_CHOICES}[entry["goal"]]
    cells = [_box([x, y, 1, 1], draft.board)[:2] for x, y in entry["answer"]]
    if entry["budget"] < 1 or not choice.number_limits[0] <= entry["steps"] <= choice.number_limits[1]:
        raise ValueError(entry)
    texts: dict[str, Any] = {
        name: replace_undisplayable(entry[name]) for name in ("title", "instructions", "hint")
    }
    return replace(
        draft,
        area=_box(entry["area"], draft.board),
        target_box=None if entry["target"] is None else _box(entry["target"], draft.board),
        goal_choice=choice,
        answer=CellSet.from_points(cells),
        **{name: entry[name] for name in _PLAIN_FIELDS} | texts,
    )


def _goal_name(choice: GoalChoice) -> str:
    """Return the name of the test. Standing still shares its test with repeating, and has no number."""
    return choice.goal_class.name if choice.number_label else "stands still"


def _box(numbers: Any, board: Box) -> Box:
    box = Box(*numbers)
    if not (all(type(each) is int for each in box) and min(box.width, box.height) > 0 and board.covers(box)):
        raise ValueError(numbers)
    return box
