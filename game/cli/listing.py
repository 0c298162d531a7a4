"""lifeglow list: show the patterns, rules or lessons that come with the game."""

import json
from argparse import Namespace
from collections.abc import Sequence

Row = dict[str, object]


def execute(arguments: Namespace) -> None:
    if arguments.what == "rules":
        _print_rows(_rules(), ("name", "rule"), "summary", arguments.json)
    elif arguments.what == "lessons":
        _print_rows(_lessons(), ("kind", "title"), "summary", arguments.json)
    else:
        _print_rows(_patterns(), ("name", "kind", "rule"), "sentence", arguments.json)


def _print_rows(rows: list[Row], columns: Sequence[str], last_column: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps(rows))
        return
    widths = {key: max(len(str(row[key])) for row in rows) for key in columns}
    for row in rows:
        print(*(str(row[key]).ljust(width) for key, width in widths.items()), row[last_column], sep="  ")


def _lessons() -> list[Row]:
    from ..learn.activities import board_puzzles, lessons, machines
    from ..learn.lessons.lesson import Lesson
    from ..learn.machines.machine import Machine
    from ..learn.puzzles.puzzle import Puzzle
    from ..world.patterns.snapshot import Snapshot
    from ..world.rules.life import LIFE

    def row(kind: str, activity: Lesson | Puzzle | Machine, start: Snapshot | None) -> Row:
        return {
            "name": activity.title,
            "rule": str(start.rule if start else LIFE),
            "kind": kind,
            "id": activity.id,
            "title": activity.title,
            "summary": activity.summary,
        }

    return [
        *(row("lesson", each, each.steps[0].scene) for each in lessons()),
        *(row("challenge", each, each.start) for each in board_puzzles()),
        *(row("challenge", each, None) for each in machines()),
    ]


def _patterns() -> list[Row]:
    from ..world.content.library import library

    return [
        {
            "name": entry.name,
            "rule": str(entry.rule),
            "kind": entry.kind,
            "population": entry.population,
            "sentence": entry.sentence,
            "credit": entry.credit,
        }
        for entry in library()
    ]


def _rules() -> list[Row]:
    from ..world.content.rule_catalogue import entries

    return [
        {
            "name": entry.name,
            "rule": str(entry.rule),
            "aliases": entry.aliases,
            "summary": entry.summary,
            "words": entry.rule.describe().summary,
            "credit": entry.credit,
        }
        for entry in entries()
    ]
