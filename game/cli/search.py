"""lifeglow search: count what many random soups leave."""

import json
import shlex
from argparse import Namespace
from dataclasses import asdict

from ..base.counts import pluralise
from ..world.analysis.search.soup_search import Findings, search
from ..world.cells.soup import ASYMMETRIC, parse_symmetry
from ..world.content.library import both_names
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule
from .sources import read_rule
from .stderr import progress_bar


def execute(arguments: Namespace) -> None:
    rule = LIFE if arguments.rule is None else read_rule(arguments.rule)
    soups, seed = arguments.soups, arguments.seed or 0
    symmetry = ASYMMETRIC if arguments.symmetry is None else parse_symmetry(arguments.symmetry)
    with progress_bar() as show:
        findings = search(soups, rule, seed, arguments.jobs, lambda done: show(done.soups / soups), symmetry)
    if arguments.json:
        print(json.dumps({"rule": str(rule), "seed": seed, "symmetry": symmetry.name, **asdict(findings)}))
    else:
        options = _rule_options(arguments, rule) + f" --symmetry {symmetry.name}" * bool(symmetry.generators)
        print(_plain_report(findings, rule, options))


def _rule_options(arguments: Namespace, rule: Rule) -> str:
    """A rule file must be found again the way that it was this time."""
    if rule.file_text is None:
        return f"--rule {rule}"
    return shlex.join(["--rule", arguments.rule, *(["--rules", arguments.rules] if arguments.rules else [])])


def _plain_report(findings: Findings, rule: Rule, options: str) -> str:
    lines = [f"{pluralise(findings.soups, 'soup')} under {rule}; {findings.unsettled:,} did not settle."]
    if finds := findings.objects:
        total = sum(find.count for find in finds)
        names = max(len(both_names(find.name) or "Name") for find in finds)
        seeds = max(len("Soup"), *(len(str(find.soup)) for find in finds))
        lines.append(f"{'Count':>9}  {'Share':>8}  {'Soup':>{seeds}}  {'Name':{names}}  apgcode")
        lines += [
            f"{f.count:>9,}  {f.count / total:>8.3%}  {f.soup:>{seeds}}  "
            f"{both_names(f.name) or '':{names}}  {f.apgcode}"
            for f in finds
        ]
        lines.append(f"To watch one: lifeglow soup --grid plane --density 0.5 {options} --seed SOUP")
    return "\n".join(lines)
