"""lifeglow run: step a pattern, report on it, write it out."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..base.atomic import check_writable
from ..base.clock import MAX_AGE
from ..base.errors import LifeglowError
from ..base.grid import PLANE
from ..session.storage.document import Document
from ..world.engines.factory import make_world, snapshot
from ..world.engines.row import run_endless_row
from ..world.engines.world import World, run_to
from ..world.patterns.files import check_destination, check_overwrite_is_lossless, write_pattern
from ..world.patterns.formats.rle import write_rle
from ..world.patterns.formats.rule_field import MARKS, golly_warnings, narrow_grid_warnings
from ..world.patterns.marks import TRAILS_AND_MARKS
from ..world.patterns.snapshot import Snapshot
from ..world.rules.background import background_at
from .sources import read_request
from .stderr import is_terminal, progress_bar, warn

_SECONDS_BETWEEN_UPDATES = 0.2
_DEFAULT_GIF_GENERATIONS = 120


class _StateCount(NamedTuple):
    state: int
    name: str
    population: int


def execute(arguments: Namespace) -> None:
    out: str | None = arguments.out
    if out == "-" and arguments.json:
        raise LifeglowError("--out - and --json both need standard output. Give --out a file's name.")
    path = None if out is None or out == "-" else Path(out)
    is_picture = path is not None and path.suffix.lower() in (".png", ".gif")
    if path is not None:
        (check_writable if is_picture else check_destination)(path)

    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # The parser requires a SOURCE.
    if path is not None:
        # Asking for a two-state rule is asking to lose the marks.
        dropped_on_purpose = (MARKS, TRAILS_AND_MARKS) if rule and len(rule.states) == 2 else ()
        lost = tuple(thing for thing in source.left_out if thing not in dropped_on_purpose)
        check_overwrite_is_lossless(path, replace(source, left_out=lost))
    start, warnings = source.snapshot(rule, grid), list(source.warnings)
    run = partial(run_generations, on_warning=warnings.append)
    if path is not None and is_picture:
        result = _export_picture(path, start, arguments.gens, run)
    else:
        result = run(start, arguments.gens)
    pattern = Document.of(source, start=start).pattern(result)
    if path is not None and not is_picture:
        warnings += write_pattern(path, pattern)
    if out == "-":
        _write_stdout(write_rle(pattern).encode())
        warnings += golly_warnings(pattern.rule) + narrow_grid_warnings(pattern.rule, pattern.grid)
    else:
        print(_json_report(result) if arguments.json else _plain_report(result))
    warn(dict.fromkeys(warnings))


def run_generations(start: Snapshot, generations: int, on_warning: Callable[[str], None]) -> Snapshot:
    if not generations:
        return start
    if start.rule.is_one_dimensional and start.grid == PLANE:
        return run_endless_row(start, generations, _advance, on_warning)
    world = make_world(start)
    _advance(world, generations)
    return snapshot(world)


def _advance(world: World, generations: int) -> None:
    if not is_terminal():
        world.step(generations)
        return
    start, goal = world.generation, world.generation + generations
    with progress_bar(generations) as on_progress:
        run_to(world, goal, lambda: on_progress(world.generation - start), _SECONDS_BETWEEN_UPDATES)


def _write_stdout(data: bytes) -> None:
    """Write bytes, so that the line endings are the same as in a file. One write may take only a part."""
    if sys.stdout is None:
        raise LifeglowError("There is no standard output to write to.")
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]


def _json_report(world: Snapshot) -> str:
    report: dict[str, object] = {"rule": str(world.rule), "grid": str(world.grid)}
    report |= {"generation": world.generation, "population": world.population, "bounds": world.cells.bounds}
    report["background"] = "alive" if background_at(world.rule, world.generation) else "empty"
    if len(world.rule.states) > 2:
        report["states"] = [row._asdict() for row in _state_counts(world)]
    return json.dumps(report)


def _plain_report(world: Snapshot) -> str:
    box = world.cells.bounds
    return (
        f"Rule        {world.rule}\n"
        f"Grid        {world.grid}\n"
        f"Generation  {world.generation}\n"
        f"Population  {world.population}\n"
        f"Bounds      {f'{box.width}x{box.height} from ({box.x}, {box.y})' if box else 'none'}"
        + "\nBackground  lit, so the squares counted are the empty ones"
        * background_at(world.rule, world.generation)
    ) + "".join(f"\n{f'State {row.state}':12}{row.population} ({row.name})" for row in _state_counts(world))


def _state_counts(world: Snapshot) -> list[_StateCount]:
    """Count the cells in each state that occurs, if the rule has more than two."""
    states = world.rule.states
    parts = world.cells.by_state() if len(states) > 2 else {}
    return [_StateCount(state, states[state].name, part.population) for state, part in parts.items()]


def _export_picture(
    path: Path, start: Snapshot, generations: int, run: Callable[[Snapshot, int], Snapshot]
) -> Snapshot:
    """Write the picture, and return the world as it is after the run."""
    from ..render.export.pictures import can_animate, export_gif, export_png

    if path.suffix.lower() == ".gif":
        result = run(start, generations)
        if not generations and can_animate(start, _DEFAULT_GIF_GENERATIONS):
            generations = _DEFAULT_GIF_GENERATIONS
        with progress_bar() as on_progress:
            export_gif(path, start, generations, progress=on_progress)
        return result
    # The last generations are run twice, the second time to see the cells' ages.
    ageing_generations = 0 if start.rule.is_one_dimensional else min(generations, MAX_AGE)
    before_ageing = run(start, generations - ageing_generations)
    result = run(before_ageing, ageing_generations)
    export_png(path, before_ageing, ageing_generations)
    return result
