"""lifeglow identify: say what a pattern is."""

import json
from argparse import Namespace

from ..base.grid import PLANE
from ..world.analysis.identify.effort import USUAL_EFFORT
from ..world.analysis.identify.figure_rows import number_rows, rule_rows
from ..world.analysis.identify.figures import Figures, measure
from ..world.analysis.identify.identify import next_effort
from ..world.analysis.identify.identity import Identity, describe
from ..world.analysis.identify.on_grid import identify_on_grid
from ..world.content.library import usual_name, with_usual_name
from ..world.patterns.snapshot import Snapshot
from ..world.rules.abilities import raise_if_refused, why_not_identify
from ..world.rules.life import LIFE
from .sources import read_request
from .stderr import progress_bar, warn


def execute(arguments: Namespace) -> None:
    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # The parser requires a SOURCE.
    rule = rule or source.rule or LIFE
    raise_if_refused(why_not_identify(rule))
    start = source.snapshot(rule, grid)
    effort = USUAL_EFFORT + arguments.further
    with progress_bar() as on_progress:
        identity = identify_on_grid(start, on_progress, effort)
    figures = measure(start, identity).figures
    print((_json_report if arguments.json else _plain_report)(start, identity, figures))
    warnings = list(source.warnings)
    if identity.kind == "unknown" and next_effort(identity, start.unmarked().rule, effort):
        warnings.append(f"To look further, give --further {arguments.further + 1}.")
    warn(warnings)


def _json_report(start: Snapshot, identity: Identity, figures: Figures) -> str:
    report = {key: value for key, value in identity._asdict().items() if key != "salvo"}
    report |= {"usual_name": usual_name(identity.name), **figures._asdict(), "rule": str(start.rule)}
    report["words"] = describe(identity, start.rule.neighbourhood.is_hexagonal)
    return json.dumps(report)


def _plain_report(start: Snapshot, identity: Identity, figures: Figures) -> str:
    rows = {
        "Name": with_usual_name(identity.name),
        "What": describe(identity, start.rule.neighbourhood.is_hexagonal),
        "Code": identity.apgcode,
        "Emits": ", ".join(identity.emits),
        "Detail": identity.detail,
        "Credit": identity.credit,
        "Rule": start.rule,
        "Grid": identity.grid if start.grid != PLANE else None,
    }
    lines = [f"{label:8}{value}" for label, value in rows.items() if value]
    if figures != Figures():
        figure_rows = *number_rows(identity, figures), *rule_rows(figures)
        lines += ["", *(f"{row.label:19}{row.value.replace('×', 'x')}" for row in figure_rows)]
    return "\n".join(lines)
