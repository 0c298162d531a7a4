"""lifeglow identify: say what a pattern is."""

import json
from argparse import Namespace

from ..base.grid import PLANE
from ..world.analysis.identify.effort import USUAL_EFFORT
from ..world.analysis.identify.figure_rows import number_rows, rule_rows
from ..world.analysis.identify.figures import Figures, measure
from ..world.analysis.identify.identify import next_effort
from ..world.analysis.identify.identity import describe
from ..world.analysis.identify.on_grid import identify_on_grid
from ..world.content.library import both_names, usual_name
from ..world.rules.abilities import raise_if_refused, why_not_identify
from ..world.rules.life import LIFE
from .sources import read_request
from .stderr import progress_bar, warn


def execute(arguments: Namespace) -> None:
    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # the parser requires a SOURCE
    rule = rule or source.rule or LIFE
    raise_if_refused(why_not_identify(rule))
    start = source.snapshot(rule, grid)
    with progress_bar() as show:
        identity = identify_on_grid(start, show, USUAL_EFFORT + arguments.further)
    figures = measure(start, identity).figures
    if arguments.json:
        print(
            json.dumps(
                {
                    **{key: value for key, value in identity._asdict().items() if key != "salvo"},
                    "usual_name": usual_name(identity.name),
                    **figures._asdict(),
                    "rule": str(rule),
                    "words": describe(identity, rule.neighbourhood.is_hexagonal),
                }
            )
        )
    else:
        rows = {
            "Name": both_names(identity.name),
            "What": describe(identity, rule.neighbourhood.is_hexagonal),
            "Code": identity.apgcode,
            "Emits": ", ".join(identity.emits),
            "Detail": identity.detail,
            "Credit": identity.credit,
            "Rule": rule,
            "Grid": identity.grid if start.grid != PLANE else None,
        }
        print("\n".join(f"{label:8}{value}" for label, value in rows.items() if value))
        if figures != Figures():
            shown = *number_rows(identity, figures), *rule_rows(figures)
            print("".join(f"\n{row.label:19}{row.value.replace('×', 'x')}" for row in shown))
    warnings = list(source.warnings)
    if identity.kind == "unknown" and next_effort(
        identity, start.unmarked().rule, USUAL_EFFORT + arguments.further
    ):
        warnings.append(f"To look further, give --further {arguments.further + 1}.")
    warn(warnings)
