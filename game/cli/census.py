"""lifeglow census: run a pattern until it settles, and count what is left."""

import json
from argparse import Namespace

from ..base.counts import pluralise
from ..base.grid import PLANE
from ..world.analysis.census import Census, take_census
from ..world.analysis.census_places import places_of
from ..world.analysis.ship_speeds import speed_text
from ..world.content.library import with_usual_name
from ..world.patterns.snapshot import Snapshot, live_rule
from ..world.rules.abilities import raise_if_refused, why_not_census
from ..world.rules.life import LIFE
from .sources import read_request
from .stderr import progress_bar, warn


def execute(arguments: Namespace) -> None:
    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # The parser requires a SOURCE.
    rule = rule or source.rule or LIFE
    raise_if_refused(why_not_census(live_rule(rule)))
    start = source.snapshot(rule, grid)
    with progress_bar() as on_progress:
        census = take_census(start, on_progress)
    report = _json_report if arguments.json else _plain_report
    print(report(census, start.live()))
    warn(source.warnings)


def _json_report(census: Census, start: Snapshot) -> str:
    totals = {key: getattr(census, key) for key in ("generation", "population", "settled", "unlisted")}
    objects = [
        {
            "apgcode": row.apgcode,
            "name": row.name,
            "count": row.count,
            "speed": speed_text(row.apgcode, start.rule),
        }
        for row in census.objects
    ]
    places = [place._asdict() for place in places_of(census.objects, start)]
    return json.dumps({**totals, "objects": objects, "places": places})


def _plain_report(census: Census, start: Snapshot) -> str:
    state = "Settled at" if census.settled else "Not seen to settle by"
    lines = [f"{state} generation {census.generation:,}, with {pluralise(census.population, 'live square')}."]
    if census.objects and not census.settled:
        lines.append("These objects would repeat if they were left alone:")
    width = max((len(with_usual_name(row.name) or "") for row in census.objects), default=0)
    for row in census.objects:
        name, speed = with_usual_name(row.name) or "", speed_text(row.apgcode, start.rule) or ""
        lines.append(f"{row.count:>7,}  {name:{width}}  {row.apgcode}  {speed}".rstrip())
    if census.unlisted:
        lines.append(f"In no object: {pluralise(census.unlisted, 'square')}.")
    return "\n".join(lines)
