"""Rebuilds the files in assets/giants."""

import numpy as np

from game.world.content.library import library
from game.world.patterns.formats.macrocell import write_macrocell
from game.world.patterns.pattern import Pattern

from .recipes import RECIPES


def main() -> None:
    for entry in library():
        if entry.file:
            recipe = RECIPES[entry.file]
            cells = recipe.cells(entry.rule)
            entry.cells_path.write_text(write_macrocell(Pattern(cells, entry.rule)), "utf-8", newline="\n")
            np.savez_compressed(entry.film_path, frames=np.array(list(recipe.film(cells, entry.rule))))
            print(f"{entry.name}: squares = {cells.population}, in {cells.bounds}")


if __name__ == "__main__":
    main()
