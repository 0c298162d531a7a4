"""lifeglow run: step a pattern, report on it, write it out."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from game.base.atomic import check_writable
from game.base.errors import LifeglowError
from game.base.grid import PLANE
from game.cli.meter import is_watched, meter, warn
from game.cli.sources import read_request
from game.engines.factory import make_world
from game.engines.row.endless import run_endless_row
from game.engines.world import World, run_to
from game.patterns.files import check_destination, write_pattern
from game.patterns.formats.rle import write_rle
from game.patterns.pattern import Pattern
from game.rules.life import LIFE

_SECONDS_BETWEEN_UPDATES = 0.2


def execute(arguments: Namespace) -> None:
    out: str | None = arguments.out
    if out == "-" and arguments.json:
        raise LifeglowError("--out - and --json both need standard output. Give --out a file's name.")
    path = None if out is None or out == "-" else Path(out)
    is_picture = path is not None and path.suffix.lower() in (".png", ".gif")
    if path is not None:
        (check_writable if is_picture else check_destination)(path)

    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # the parser requires a SOURCE
    source = replace(source, rule=rule or source.rule or LIFE).placed_on(grid or source.grid or PLANE)
    losses: tuple[str, ...] = ()
    if path is not None and is_picture:
        from game.cli.drawing import draw

        pattern = draw(path, source, arguments.gens, after)
    else:
        pattern = after(source, arguments.gens)
        if path is not None:
            losses = write_pattern(path, pattern)

    if out == "-":
        _write_out(write_rle(pattern).encode())
    else:
        print(_json_report(pattern) if arguments.json else _plain_report(pattern))
    warn((*pattern.warnings, *losses))


def after(pattern: Pattern, generations: int) -> Pattern:
    if not generations:
        return pattern
    if (pattern.rule or LIFE).is_one_dimensional and pattern.grid == PLANE:
        return run_endless_row(pattern, pattern.rule or LIFE, generations, _advance)
    world = make_world(pattern)
    _advance(world, generations)
    return replace(pattern, cells=world.cells(), generation=world.generation)


def _advance(world: World, generations: int) -> None:
    if not is_watched():
        world.step(generations)
        return
    start, goal = world.generation, world.generation + generations
    with meter(generations) as show:
        run_to(world, goal, lambda: show(world.generation - start), _SECONDS_BETWEEN_UPDATES)


def _write_out(data: bytes) -> None:
    """As bytes, so that the RLE is UTF-8 whatever the terminal's encoding. A write may take only part."""
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]


def _json_report(pattern: Pattern) -> str:
    return json.dumps(
        {
            "rule": str(pattern.rule),
            "grid": str(pattern.grid),
            "generation": pattern.generation,
            "population": pattern.population,
            "bounds": pattern.cells.bounds,
        }
    )


def _plain_report(pattern: Pattern) -> str:
    box = pattern.cells.bounds
    return (
        f"Rule        {pattern.rule}\n"
        f"Grid        {pattern.grid}\n"
        f"Generation  {pattern.generation}\n"
        f"Population  {pattern.population}\n"
        f"Bounds      {f'{box.width}x{box.height} from ({box.x}, {box.y})' if box else 'none'}"
    )
