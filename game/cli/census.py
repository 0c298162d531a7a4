"""lifeglow census: run a pattern until it settles, and count what is left."""

import json
from argparse import Namespace

from ..base.counts import pluralise
from ..base.grid import PLANE
from ..world.analysis.census import Census, take_census
from ..world.content.library import with_usual_name
from ..world.patterns.marks import prepare_for_census
from ..world.patterns.snapshot import history_base_rule
from ..world.rules.abilities import raise_if_refused, why_not_census
from ..world.rules.life import LIFE
from .sources import read_request
from .stderr import progress_bar, warn


def execute(arguments: Namespace) -> None:
    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # The parser requires a SOURCE.
    rule = rule or source.rule or LIFE
    base_rule = history_base_rule(rule) or rule
    raise_if_refused(why_not_census(base_rule))
    advice = f"For the live squares alone, give --rule {'Life' if base_rule == LIFE else base_rule}."
    start = prepare_for_census(source.snapshot(rule, grid), advice)
    with progress_bar() as on_progress:
        census = take_census(start, on_progress)
    print(_json_report(census) if arguments.json else _plain_report(census))
    warn(source.warnings)


def _json_report(census: Census) -> str:
    totals = {key: getattr(census, key) for key in ("generation", "population", "settled", "unlisted")}
    objects = [{"apgcode": row.apgcode, "name": row.name, "count": row.count} for row in census.objects]
    return json.dumps({**totals, "objects": objects})


def _plain_report(census: Census) -> str:
    state = "Settled at" if census.settled else "Not seen to settle by"
    lines = [f"{state} generation {census.generation:,}, with {pluralise(census.population, 'live square')}."]
    if census.objects and not census.settled:
        lines.append("These objects would repeat if they were left alone:")
    width = max((len(with_usual_name(row.name) or "") for row in census.objects), default=0)
    for row in census.objects:
        lines.append(f"{row.count:>7,}  {with_usual_name(row.name) or '':{width}}  {row.apgcode}")
    if census.unlisted:
        lines.append(f"In no object: {pluralise(census.unlisted, 'square')}.")
    return "\n".join(lines)
