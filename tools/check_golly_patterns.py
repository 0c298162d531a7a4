"""Runs Golly's own collection of patterns here and in bgolly. Exits with 1 if any cells differ."""

import argparse
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from game.base.errors import LifeglowError
from game.cells.cell_set import CellSet
from game.cli.run import after
from game.patterns.files import read_pattern

GENERATIONS = 100
_RULE_TABLES = "/usr/share/golly/Rules/"
_SUFFIXES = (".rle", ".mc", ".lif", ".mcl", ".cells", ".gz")
# What bgolly calls a rule and grid that the game must run.
_OUR_KIND = re.compile(r"B[0-8]*/S[0-8]*(:[TP][1-9][0-9]*,[1-9][0-9]*)?")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/golly/Patterns"))
    folder = parser.parse_args().folder
    if shutil.which("bgolly") is None or not folder.is_dir():
        parser.error(f"this needs bgolly, and Golly's patterns in {folder}")
    verdicts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        for name, path in _patterns(folder, Path(scratch)):
            verdict, detail = _judge(path, Path(scratch))
            verdicts[verdict] += 1
            if verdict != "agree":
                print(f"{verdict}: {name}: {detail}", flush=True)
    print(*(f"{count} {verdict}" for verdict, count in verdicts.most_common()), sep=", ")
    return 1 if verdicts["DIFFER"] or verdicts["WRONGLY REFUSED"] or not verdicts["agree"] else 0


def _patterns(folder: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in _SUFFIXES:
            yield str(path.relative_to(folder)), path
        elif path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                for member in archive.namelist():
                    if member.endswith(_SUFFIXES):
                        yield f"{path.relative_to(folder)}/{member}", Path(archive.extract(member, scratch))


def _judge(path: Path, scratch: Path) -> tuple[str, str]:
    try:
        source = read_pattern(path).snapshot()
        ours = after(source, GENERATIONS, print)
    except LifeglowError as error:
        written = _golly(path, 0, scratch / "golly.rle", "QuickLife")
        rule = re.search(r"rule = (\S+)", written.read_text()) if written else None
        is_ours = rule and _OUR_KIND.fullmatch(rule[1])
        if rule and is_ours and rule[1].startswith("B0") and ":" not in rule[1]:
            return "refused for B0 on the plane", rule[1]
        return "WRONGLY REFUSED" if is_ours else "refused", str(error).removeprefix(str(path))
    if (rule_run := source.rule).is_one_dimensional:
        return "not compared", "Golly keeps a one-dimensional rule's history in another way"
    is_tree = source.cells.is_tree or ".mc" in path.suffixes
    result = scratch / ("golly.mc" if is_tree else "golly.rle")
    written = _golly(path, source.generation + GENERATIONS, result, "HashLife" if is_tree else "QuickLife")
    written = written or _golly(path, source.generation + GENERATIONS, result, "RuleLoader")  # LifeHistory
    if written is None:
        return "not compared", "bgolly does not run it"
    theirs = read_pattern(written).cells
    if _same_shape(ours.cells, theirs):
        return "agree", ""
    return "DIFFER", f"{rule_run}: {ours.population:,} squares against {theirs.population:,}"


def _golly(source: Path, generation: int, result: Path, algorithm: str) -> Path | None:
    result.unlink(missing_ok=True)
    command = ["bgolly", "-a", algorithm, "-s", _RULE_TABLES, "-q", "-q", "-m", str(generation)]
    command += ["-o", str(result), str(source)]
    subprocess.run(command, capture_output=True, check=False, timeout=300)
    return result if result.exists() else None


def _same_shape(ours: CellSet, theirs: CellSet) -> bool:
    """bgolly writes no position."""
    if ours.bounds is None or theirs.bounds is None:
        return ours.bounds == theirs.bounds
    return ours == theirs.moved(ours.bounds.x - theirs.bounds.x, ours.bounds.y - theirs.bounds.y)


if __name__ == "__main__":
    sys.exit(main())
