import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def importers_of(package):
    """The source files outside game/ui that import the package or a part of it."""
    found = set()
    for path in (ROOT / "game").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                if any(f"{prefix}{alias.name}.".startswith(f"{package}.") for alias in node.names):
                    found.add(path.relative_to(ROOT).as_posix())
    return {name for name in found if not name.startswith("game/ui/")}


def test_only_the_interface_imports_pygame():
    assert importers_of("pygame") == set()


def test_only_the_window_command_imports_the_interface():
    assert importers_of("game.ui") == {"game/cli/window.py"}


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
