"""Runs Golly's own collection of patterns here and in bgolly, state by state. Exits with 1 if any differ.

A file counts if bgolly runs it in one of its algorithms, and nine in ten of those must agree.
"""

import argparse
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from game.base.errors import LifeglowError
from game.cli.run import run_generations
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import read_pattern
from game.world.patterns.formats.macrocell import read_macrocell
from game.world.patterns.formats.registry import extension_regex
from game.world.patterns.formats.rle import rle_cells
from game.world.rules.rule import MAX_STATES

GENERATIONS = 30
MIN_SHARE_AGREEING = 0.9
_RULE_TABLES = Path("/usr/share/golly/Rules")
_ALGORITHMS = ("QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "RuleLoader")
_NOT_IN_GOLLY = "not run by bgolly"
_SLOW_SECONDS = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--only", default="", metavar="TEXT", help="the files with this in their path")
    arguments = parser.parse_args()
    if shutil.which("bgolly") is None or not arguments.folder.is_dir():
        parser.error(f"this needs bgolly, and Golly's patterns in {arguments.folder}")
    verdicts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        for path, plain_file in _patterns(arguments.folder, Path(scratch)):
            if arguments.only in (name := str(path.relative_to(arguments.folder))):
                started = process_time()
                verdict, detail = _judge(path, plain_file, Path(scratch))
                verdicts[verdict] += 1
                if verdict != "agree":
                    print(f"{verdict}: {name}: {detail}", flush=True)
                if (seconds := process_time() - started) > _SLOW_SECONDS:
                    print(f"slow: {name}: {seconds:.0f} s", flush=True)
    runs = verdicts.total() - verdicts[_NOT_IN_GOLLY]
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print(f"{verdicts.total()} files: {counts}")
    return 1 if verdicts["DIFFER"] or not verdicts["agree"] >= MIN_SHARE_AGREEING * runs > 0 else 0


def _patterns(folder: Path, scratch: Path) -> Iterator[tuple[Path, Path]]:
    """Yield each pattern's path for Lifeglow, and its path for bgolly, which needs a zip unpacked."""
    for path in sorted(folder.rglob("*")):
        if _is_pattern(path.name):
            yield path, path
        elif path.suffix == ".zip":
            unpacked = Path(mkdtemp(dir=scratch))
            with zipfile.ZipFile(path) as archive:
                members = [
                    Path(each) for each in archive.namelist() if _is_pattern(each) or each.endswith(".rule")
                ]
                for member in members:
                    (unpacked / member.name).write_bytes(archive.read(member.as_posix()))
            yield from ((path / each, unpacked / each.name) for each in members if each.suffix != ".rule")


def _is_pattern(name: str) -> bool:
    return extension_regex().search(name) is not None


def _judge(path: Path, plain_file: Path, scratch: Path) -> tuple[str, str]:
    try:
        source = read_pattern(path).snapshot()
        ours = run_generations(source, GENERATIONS, print)
    except LifeglowError as error:
        cause = str(error).removeprefix(f"{path}: ")
        return "refused" if _run_bgolly(plain_file, 0, scratch, as_tree=True) else _NOT_IN_GOLLY, cause
    if source.rule.is_one_dimensional or source.rule.fills_empty_space:
        return "run but not compared", f"Golly runs B0 and one dimension its own way: {source.rule}"
    written = _run_bgolly(plain_file, source.generation + GENERATIONS, scratch, as_tree=source.cells.is_tree)
    if written is None:
        return _NOT_IN_GOLLY, "Lifeglow runs it"
    theirs = _cells_in(written)
    if _same_shape(ours.cells, theirs):
        return "agree", ""
    return "DIFFER", f"{source.rule}: {ours.population:,} squares against {theirs.population:,}"


def _run_bgolly(source: Path, generation: int, scratch: Path, as_tree: bool) -> str | None:
    """Return the file that bgolly writes, using the first algorithm that accepts the source."""
    is_macrocell = ".mc" in source.suffixes
    rules = source.parent if any(source.parent.glob("*.rule")) else _RULE_TABLES
    for algorithm in _ALGORITHMS[is_macrocell:]:
        has_trees = algorithm not in ("QuickLife", "Larger than Life")
        result = scratch / ("golly.mc" if has_trees and (as_tree or is_macrocell) else "golly.rle")
        for folder in dict.fromkeys([rules, _RULE_TABLES] if algorithm == "RuleLoader" else [rules]):
            result.unlink(missing_ok=True)
            command = ["bgolly", "-a", algorithm, "-s", f"{folder}/", "-q", "-q", "-m", str(generation)]
            subprocess.run([*command, "-o", result, source], capture_output=True, check=False, timeout=300)
            if result.exists():
                return result.read_text("utf-8", "replace")
    return None


def _cells_in(written: str) -> CellSet:
    """Read bgolly's output under a rule that has every state, so that no rule file is needed."""
    lines = [line for line in written.splitlines() if not line.startswith(("#", "x =", "["))]
    if written.startswith("[M2]"):
        rule = "Life" if lines and lines[0][0] in ".*$" else f"/2/{MAX_STATES}"
        return read_macrocell("\n".join(["[M2]", f"#R {rule}", *lines])).cells
    return rle_cells("".join(lines), MAX_STATES)


def _same_shape(ours: CellSet, theirs: CellSet) -> bool:
    """Compare the cells wherever they lie, since bgolly writes no position."""
    if ours.bounds is None or theirs.bounds is None:
        return ours.bounds == theirs.bounds
    return ours == theirs.moved(ours.bounds.x - theirs.bounds.x, ours.bounds.y - theirs.bounds.y)


if __name__ == "__main__":
    sys.exit(main())
