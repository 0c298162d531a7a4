"""lifeglow identify: say what a pattern is."""

import json
from argparse import Namespace

from ..analysis.identify.identify import identify
from ..analysis.identify.identity import describe
from ..analysis.identify.on_grid import identify_on_grid
from ..base.grid import PLANE
from ..rules.life import LIFE
from .meter import warn
from .sources import read_request


def execute(arguments: Namespace) -> None:
    source, _, rule, grid = read_request(arguments, soup_grid=PLANE)
    assert source is not None  # the parser requires a SOURCE
    rule = rule or source.rule or LIFE
    source.check_states(rule)
    if arguments.on_grid:
        identity = identify_on_grid(source.snapshot(rule, grid))
    else:
        identity = identify(source.cells, rule)
    if arguments.json:
        print(
            json.dumps(
                {
                    **identity._asdict(),
                    "rule": str(rule),
                    "words": describe(identity, rule.neighbourhood.is_hexagonal),
                }
            )
        )
    else:
        rows = {
            "Name": identity.name,
            "What": describe(identity, rule.neighbourhood.is_hexagonal),
            "Code": identity.apgcode,
            "Credit": identity.credit,
            "Rule": rule,
            "Grid": identity.grid if arguments.on_grid else None,
        }
        print("\n".join(f"{label:8}{value}" for label, value in rows.items() if value))
    warnings = list(source.warnings)
    if not arguments.on_grid and (grid := grid or source.grid or PLANE) != PLANE:
        warnings.append(
            f"The pattern was run on the endless plane, not on its grid of {grid}. See --on-grid."
        )
    warn(warnings)
