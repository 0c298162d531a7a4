"""A puzzle written out: the teacher's copy, the pupil's file, and the text to send."""

from dataclasses import replace
from typing import Any

import tomli_w

from ...base.errors import LifeglowError
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.content.toml_table import TomlTable
from ...world.patterns.formats.runs import encode
from ..activities import VERSIONS, activity_from
from ..codes import Code, format_code
from ..puzzles.goals import KINDS_WITH_PERIOD
from ..puzzles.puzzle import AIMS, Puzzle


def teachers_copy(challenge: Puzzle) -> bytes:
    """It is read back, so that nothing is written that would open as another puzzle, or not at all."""
    data = tomli_w.dumps(_fields(challenge)).encode()
    if replace(read_puzzle(data, "The puzzle"), id=challenge.id) != replace(challenge, wrong=None):
        raise LifeglowError("This puzzle cannot be copied. Pupils can open it from its own file or card.")
    return data


def pupils_copy(challenge: Puzzle) -> bytes:
    return teachers_copy(replace(challenge, solution=None))


def puzzle_text(challenge: Puzzle) -> str:
    code = format_code("puzzle", pupils_copy(challenge))
    return f"A Lifeglow puzzle: “{challenge.title}”. Copy all this, and press Ctrl+V in the game.\n{code}\n"


def read_puzzle(data: bytes, place: str) -> Puzzle:
    activity = activity_from(TomlTable.from_bytes(data, place))
    if not isinstance(activity, Puzzle):
        raise LifeglowError(f"{place} is a lesson, not a puzzle.")
    return activity


def read_first_puzzle(codes: list[Code]) -> Puzzle:
    """The first that is whole: a reply may quote a part of it again."""
    troubles = []
    for code in (code for code in codes if code.kind == "puzzle"):
        try:
            data = code.unpacked()
        except LifeglowError as error:
            troubles.append(f"The puzzle cannot be opened. {error}")
        else:
            return read_puzzle(data, "The puzzle")
    raise LifeglowError(troubles[0] if troubles else "There is no puzzle in that text.")


def _fields(challenge: Puzzle) -> dict[str, Any]:
    start, trial, solution = challenge.start, challenge.trial, challenge.solution
    period = {"period": trial.period} if trial.kind in KINDS_WITH_PERIOD else {}
    has_own_picture = challenge.picture.cells != start.cells | (challenge.target or NO_CELLS)
    fields = {
        "version": VERSIONS["challenge"],
        "kind": "challenge",
        "title": challenge.title,
        "summary": challenge.summary,
        "goal": challenge.goal,
        "grid": str(start.grid),
        "rule": str(start.rule),
        "pieces": _pieces(start.cells),
        "target": _pieces(challenge.target or NO_CELLS),
        "picture": _pieces(challenge.picture.cells) if has_own_picture else None,
        "changes_rule": challenge.changes_rule,
        "area": challenge.area and list(challenge.area),
        "budget": challenge.budget,
        "test": {"it": trial.kind, "steps": trial.steps} | period,
        "aim": next(name for name, aim in AIMS.items() if aim == challenge.aim),
        "stars": list(challenge.thresholds),
        "show": challenge.shown.value,
        "speed": challenge.speed,
        "revision": challenge.revision if challenge.revision > 1 else None,
        "hint": [{key: text for key, text in hint._asdict().items() if text} for hint in challenge.hints],
        "solution": solution
        and (str(solution.rule) if challenge.changes_rule else _pieces(solution.cells ^ start.cells)),
    }
    return {key: value for key, value in fields.items() if value}


def _pieces(cells: CellSet) -> list[dict[str, Any]]:
    if cells.bounds is None:
        return []
    rle = "".join(encode(cells.as_blocks(), cells.bounds)).replace("\n", "").removesuffix("!")
    return [{"rle": rle, "at": list(cells.bounds.centre)}]
