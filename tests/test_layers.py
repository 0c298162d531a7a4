"""The shape of the source. Every import counts, those inside functions and those for types too."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from tests import ROOT

# A package imports only itself and those before it.
ORDER = """base features world session render sound ui scenes input workshop learn arcade
    warm_up launch_requests app api cli launch"""
WORLD_ORDER = "rules cells patterns content engines analysis"
# These, and all that they import, run without pygame.
MODELS = [
    "game.world",
    "game.session",
    "game.sound",
    "game.render.pixels",
    "game.render.export",
    "game.api",
    "game.arcade.harvest.bots",
    "game.arcade.harvest.progress",
    "game.arcade.guard.bots",
    "game.arcade.duel.bots",
    "game.arcade.golf.progress",
    "game.arcade.daily.progress",
    "game.learn.lessons.play",
    "game.learn.puzzles.play",
    "game.learn.machines.play",
    "game.learn.classroom.marking",
    "game.learn.classroom.draft",
    "game.learn.classroom.storage",
    "game.learn.homework.table",
    "game.learn.homework.teacher_storage",
]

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


def inside(package, modules=PATHS):
    return {module for module in modules if f"{module}.".startswith(f"{package}.")}


def importers_of(package):
    return {module for module, names in IMPORTS.items() if inside(package, names)}


def all_imported_by(modules):
    reached = set(modules)
    while new := {name for module in reached for name in IMPORTS.get(module, ())} - reached:
        reached |= new
    return reached


@pytest.mark.parametrize(("parent", "order"), [("game", ORDER.split()), ("game.world", WORLD_ORDER.split())])
def test_packages_import_only_those_before_them(parent, order):
    def part(module):
        return module.removeprefix(f"{parent}.").partition(".")[0]

    modules = inside(parent) - {parent}
    assert set(map(part, modules)) == set(order)
    pairs = [(module, name) for module in modules for name in IMPORTS[module] & modules]
    assert [pair for pair in pairs if order.index(part(pair[0])) < order.index(part(pair[1]))] == []


def test_no_imports_run_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= PATHS.keys()


def test_no_import_goes_round_a_package_that_imports_its_own_modules():
    """One thread would lock the module and then the package, while another locked them the other way."""
    packages = {each for each in PATHS if IMPORTS[each] & inside(each)}
    assert packages
    for module, tree in TREES.items():
        package = ".".join(PATHS[module].relative_to(ROOT).parent.parts)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                parent = source.rpartition(".")[0]
                assert parent not in packages or module in inside(parent), (module, source)


def test_the_source_never_says_its_own_name():
    """It has another when it is installed."""
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
                names = [getattr(node, "module", None) or alias.name for alias in node.names]
                assert not {name.partition(".")[0] for name in names} & {"game", "lifeglow", "_lifeglow"}, (
                    module
                )


@pytest.mark.parametrize("model", MODELS)
def test_no_model_imports_pygame(model):
    assert inside(model) and not inside("pygame", all_imported_by(inside(model)))


def test_of_the_commands_only_the_window_needs_pygame():
    commands = inside("game.cli") - {"game.cli"}
    assert {each for each in commands if inside("pygame", all_imported_by([each]))} == {"game.cli.window"}


def test_only_the_rules_know_their_families():
    assert importers_of("game.world.rules.families") <= inside("game.world.rules")


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("run glider --grid 9x9 --gens 1", {"pygame", "tqdm", "game.session.session"}),
        ("list patterns", {"pygame", "tqdm", "game.session.session"}),
        ("--version", {"pygame", "numpy", "game.launch.environment"}),
    ],
)
def test_a_command_loads_only_what_it_needs(line, unwanted):
    command = [sys.executable, "-X", "importtime", ROOT / "main.py", *line.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {row.rpartition("|")[2].strip() for row in log.splitlines()}
    assert "game.cli" in loaded
    assert not loaded & unwanted
