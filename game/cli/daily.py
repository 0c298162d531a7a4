"""lifeglow daily: show a day's puzzle."""

import json
from argparse import Namespace

from ..arcade.daily import levels
from ..arcade.daily.board import SIZE, rows_of


def execute(arguments: Namespace) -> None:
    day = arguments.date or levels.today()
    puzzle = levels.puzzle_of(day)
    rows, level = rows_of(puzzle.target), puzzle.level.name
    if arguments.json:
        report = {"date": day.isoformat(), "target": rows, "par": puzzle.par, "level": level.lower()}
        print(json.dumps(report))
        return
    task = f"find what grew into this in one step of Life, on a {SIZE}x{SIZE} board with walls."
    print(f"{day} ({level}): {task}")
    print("", *rows, "", f"Par is {puzzle.par} squares.", sep="\n")
