"""The shape of the source. Every import counts, those inside functions and those for types too."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# A package imports only itself and those before it.
ORDER = """base rules cells patterns content engines analysis picture sound storage session modes ui api cli
    launch"""
WINDOW_ORDER = """widgets render tools board speaker board_sounds celebration guide shell
    dialogs hud learning files discovery rules arcade scenes commands
    input window waiting crash app"""

PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "game").rglob("*.py")
}
TREES = {module: ast.parse(path.read_text("utf-8")) for module, path in PATHS.items()}


def imports_of(module):
    package = ".".join(PATHS[module].relative_to(ROOT).parent.parts)
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (
                inner if (inner := f"{source}.{alias.name}") in PATHS else source for alias in node.names
            )


IMPORTS = {module: set(imports_of(module)) for module in PATHS}


def importers_of(package):
    return {
        module for module, names in IMPORTS.items() if any(f"{n}.".startswith(f"{package}.") for n in names)
    }


def outside(package, modules):
    return {module for module in modules if not f"{module}.".startswith(f"{package}.")}


@pytest.mark.parametrize(("parent", "order"), [("game", ORDER.split()), ("game.ui", WINDOW_ORDER.split())])
def test_packages_import_only_those_before_them(parent, order):
    def part(module):
        return module.removeprefix(f"{parent}.").partition(".")[0]

    inside = {module for module in PATHS if module.startswith(f"{parent}.")}
    assert set(map(part, inside)) == set(order)
    pairs = [(module, name) for module in inside for name in IMPORTS[module] & inside]
    assert [pair for pair in pairs if order.index(part(pair[0])) < order.index(part(pair[1]))] == []


def test_the_manual_gives_that_order():
    rows = (ROOT / "docs" / "architecture.md").read_text("utf-8").splitlines()
    listed = [row.split("`")[1].removesuffix("/") for row in rows if row.startswith("| `") and "/` |" in row]
    assert listed[: len(ORDER.split())] == ORDER.split()


def test_no_imports_run_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= PATHS.keys()


def test_the_source_never_says_its_own_name():
    """It has another when it is installed."""
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
                names = [getattr(node, "module", None) or alias.name for alias in node.names]
                assert not {name.partition(".")[0] for name in names} & {"game", "lifeglow", "_lifeglow"}, (
                    module
                )


def test_only_the_interface_imports_pygame():
    assert outside("game.ui", importers_of("pygame")) == set()


def test_only_the_window_command_imports_the_interface():
    assert outside("game.ui", importers_of("game.ui")) == {"game.cli.window"}


def test_only_the_rules_know_their_families():
    assert outside("game.world.rules", importers_of("game.world.rules.families")) == set()


def test_no_two_classes_share_a_name():
    """But for the API's, which stand in for the game's own."""
    homes = defaultdict(list)
    for module in outside("game.api", PATHS):
        for node in TREES[module].body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("run glider --grid 9x9 --gens 1", {"pygame", "tqdm", "game.session"}),
        ("list patterns", {"pygame", "tqdm", "game.session"}),
        ("--version", {"pygame", "numpy", "game.launch.environment"}),
    ],
)
def test_a_command_loads_only_what_it_needs(line, unwanted):
    command = [sys.executable, "-X", "importtime", ROOT / "main.py", *line.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {row.rpartition("|")[2].strip() for row in log.splitlines()}
    assert "game.cli" in loaded
    assert not loaded & unwanted
