"""lifeglow collide: try a spaceship in every lane and timing, or a catalyst in every place."""

import json
import textwrap
from argparse import Namespace

from ..base.counts import pluralise
from ..base.errors import LifeglowError
from ..base.grid import PLANE
from ..world.analysis.collisions.report import Report, report_collisions
from ..world.analysis.collisions.results import Result
from ..world.analysis.collisions.wording import object_noun
from ..world.analysis.objects.orbits import box_of
from ..world.analysis.objects.tally import name_of
from ..world.cells.cell_set import CellSet
from ..world.patterns.formats.rle import write_rle
from ..world.patterns.pattern import Pattern
from .sources import read_request, read_source
from .stderr import progress_bar, warn

_MAX_ROWS = 100  # The plain report has this many in each table.
_TEXT_WIDTH = 100


def execute(arguments: Namespace) -> None:
    if arguments.source == arguments.piece == "-":
        raise LifeglowError("Only one of SOURCE and --with can come from standard input.")
    if arguments.piece.lower() == "soup":
        raise LifeglowError("--with takes a spaceship, a still life or an oscillator, and a soup is random.")
    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # The parser requires a SOURCE.
    piece, _ = read_source(arguments.piece)
    with progress_bar() as on_progress:
        report = report_collisions(source.snapshot(rule, grid), piece, arguments.want, on_progress)
    print(_json_report(report) if arguments.json else _plain_report(report))
    warn([*source.warnings, *piece.warnings, *(report.coverage.gaps if arguments.json else ())])


def _json_report(report: Report) -> str:
    def entry(result: Result) -> dict[str, object]:
        objects = [
            {"apgcode": code, "name": name_of(code, report.rule), "count": count}
            for code, count in result.objects
        ]
        return {"start": write_rle(report.start_of(result)), "objects": objects, "survives": result.survives}

    return json.dumps([entry(result) for result in report.results])


def _plain_report(report: Report) -> str:
    coverage = report.coverage
    found = pluralise(len(report.results), "distinct result")
    if report.want:
        found += f" with the {object_noun(report.want, report.rule)} ({report.want})"
    summary = f"Tried {pluralise(coverage.tried, 'placing')}, and found {found}."
    if report.surviving_places:
        summary += f" The piece survives in {pluralise(report.surviving_places, 'placing')} in all."
    sentences = [summary, coverage.scope, *(f"Not covered: {gap}" for gap in coverage.gaps)]
    lines = [textwrap.fill(sentence, _TEXT_WIDTH) for sentence in sentences if sentence]
    survivors = [result for result in report.results if result.survives]
    others = [result for result in report.results if not result.survives]
    lines += _table("The piece survives", survivors, report)
    lines += _table("Other results" if survivors else "Results", others, report)
    if report.results:
        lines += [
            "",
            "Put the piece with its top left at x, y. With --json, each result has its whole start.",
        ]
    return "\n".join(lines)


def _table(title: str, results: list[Result], report: Report) -> list[str]:
    if not results:
        return []
    rows = [("x", "y", "Piece", "Meets at", "What is left")]
    rows += [_row(result, report) for result in results[:_MAX_ROWS]]
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    lines = ["", f"{title}, cleanest first:"]
    lines += [
        f"  {x:>{widths[0]}}  {y:>{widths[1]}}  {piece:{widths[2]}}  {contact:>{widths[3]}}  {left}"
        for x, y, piece, contact, left in rows
    ]
    if (rest := len(results) - _MAX_ROWS) > 0:
        lines.append(f"  And {rest:,} more. --json lists them all.")
    return lines


def _row(result: Result, report: Report) -> tuple[str, str, str, str, str]:
    box, text = box_of(result.cells), write_rle(Pattern(CellSet.from_points(result.cells).centred_on()))
    runs = "".join(line for line in text.splitlines() if not line.startswith(("#", "x")))
    left = ", ".join(
        f"{count} × {object_noun(code, report.rule) if name_of(code, report.rule) else code}"
        for code, count in result.objects
    )
    contact = report.world.generation + result.contact_generation
    return str(box.x), str(box.y), runs, f"{contact:,}", left or "nothing"
