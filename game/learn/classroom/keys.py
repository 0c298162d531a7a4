"""What tells one teacher's puzzle or lesson from another, whatever its file is called."""

import json
from hashlib import sha256
from typing import Any

from ...world.cells.cell_set import NO_CELLS
from ..puzzles.challenge import AIMS, Challenge


def puzzle_key(challenge: Challenge) -> str:
    """It covers all that decides a pass and a score. Mending the words or the stars leaves it alone.

    Progress and pupils' results hold it, so it must never change.
    """
    start, trial = challenge.start, challenge.trial
    boards = [
        cells.read(challenge.board).tobytes().hex() for cells in (start.cells, challenge.target or NO_CELLS)
    ]
    aim = next(name for name, each in AIMS.items() if each == challenge.aim)
    test = [trial.kind, trial.steps, trial.period]
    return content_key(
        [str(start.rule), str(start.grid), boards, challenge.area, challenge.budget, test, aim]
    )


def content_key(content: Any) -> str:
    return sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:16]
