"""lifeglow search: count what many random soups leave."""

import json
import shlex
from argparse import Namespace
from dataclasses import asdict, replace

from ..base.counts import pluralise
from ..world.analysis.search.soup_search import Findings, search
from ..world.cells.soup import ASYMMETRIC, parse_symmetry
from ..world.content.library import with_usual_name
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule
from .sources import read_rule
from .stderr import progress_bar


def execute(arguments: Namespace) -> None:
    rule = LIFE if arguments.rule is None else read_rule(arguments.rule)
    soups, seed = arguments.soups, arguments.seed or 0
    symmetry = ASYMMETRIC if arguments.symmetry is None else parse_symmetry(arguments.symmetry)
    with progress_bar() as on_progress:
        findings = search(
            soups, rule, seed, arguments.jobs, lambda done: on_progress(done.soups / soups), symmetry
        )
    kind = arguments.kind and arguments.kind.replace("-", " ")
    if arguments.json:
        listed = replace(findings, objects=findings.of_kind(kind))
        print(json.dumps({"rule": str(rule), "seed": seed, "symmetry": symmetry.name, **asdict(listed)}))
    else:
        symmetry_option = f" --symmetry {symmetry.name}" if symmetry.generators else ""
        print(_plain_report(findings, kind, rule, _rule_options(arguments, rule) + symmetry_option))


def _rule_options(arguments: Namespace, rule: Rule) -> str:
    """Return the options that ask for this rule again. A rule file must be found the same way."""
    if rule.file_text is None:
        return f"--rule {rule}"
    return shlex.join(["--rule", arguments.rule, *(["--rules", arguments.rules] if arguments.rules else [])])


def _plain_report(findings: Findings, kind: str | None, rule: Rule, options: str) -> str:
    lines = [f"{pluralise(findings.soups, 'soup')} under {rule}; {findings.unsettled:,} did not settle."]
    if finds := findings.of_kind(kind):
        total = sum(find.count for find in findings.objects)
        name_width = max(len(with_usual_name(find.name) or "Name") for find in finds)
        seed_width = max(len("Soup"), *(len(str(find.soup)) for find in finds))
        lines.append(f"{'Count':>9}  {'Share':>8}  {'Soup':>{seed_width}}  {'Name':{name_width}}  apgcode")
        lines += [
            f"{find.count:>9,}  {find.count / total:>8.3%}  {find.soup:>{seed_width}}  "
            f"{with_usual_name(find.name) or '':{name_width}}  {find.apgcode}  {find.speed or ''}".rstrip()
            for find in finds
        ]
        lines.append(f"To watch one: lifeglow soup --grid plane --density 0.5 {options} --seed SOUP")
    elif kind:
        lines.append(f"No {kind} was found.")
    return "\n".join(lines)
