import re
from importlib import import_module
from pkgutil import iter_modules

import pytest

from game.features import game_names
from tests.test_layers import all_imported_by, inside


@pytest.mark.parametrize("name", ["game.arcade", *(f"game.arcade.{game}" for game in game_names())])
def test_a_folders_docstring_lists_every_module_and_its_model_has_no_pygame(name):
    package = import_module(name)
    listed = package.__doc__.partition("Model (no pygame):")[2].partition("\n\n")[0]
    model, screen = (set(re.findall(r"`(\w+)`", part)) for part in listed.split("Screen:"))
    assert model | screen == {module.name for module in iter_modules(package.__path__) if not module.ispkg}
    assert not inside("pygame", all_imported_by({f"{name}.{module}" for module in model}))
