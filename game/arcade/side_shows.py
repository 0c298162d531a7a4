"""The hall's smaller cards."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from ..base.errors import LifeglowError
from ..base.geometry import Bitmap, Box
from ..learn.achievements import Achievements, read_achievements
from ..learn.activities import all_puzzles, lessons
from ..learn.menu import LearnMenu
from ..learn.start import begin_activity
from ..session.storage.collection import read_collection
from ..ui.shell import Shell
from ..workshop.collection import Collection
from ..world.analysis.objects.names import LIFE_ASH_PERCENTAGES, entry_for_code
from ..world.analysis.patch import Patch, evolution
from ..world.cells.cell_set import CellSet
from ..world.content.library import find_entry
from ..world.rules.life import LIFE
from .saves import ArcadeSaves
from .sides import Side

_VIEW = Box.centred(7, 7)


class ActivityCard(NamedTuple):
    title: str
    about: str
    status: str
    tip: str
    pictures: Iterator[Bitmap]
    open: Callable[[], None]


def activity_cards(shell: Shell) -> tuple[list[ActivityCard], int]:
    """The cards, and the stars that have been won in what they lead to."""
    try:
        done, met = read_achievements(), read_collection(LIFE)
    except LifeglowError as error:
        shell.shared(ArcadeSaves).troubles.append(str(error))
        done, met = Achievements(), []
    stars = sum(done.best[each.id].stars for each in all_puzzles() if each.id in done.best)
    puzzle = next((each for each in all_puzzles() if each.id not in done.best), all_puzzles()[0])
    lesson = next((each for each in lessons() if each.id not in done.lessons), lessons()[0])
    wanted = next(
        (entry for code in LIFE_ASH_PERCENTAGES if code not in met and (entry := entry_for_code(code, LIFE))),
        None,
    )
    learnt = sum(each.id in done.lessons for each in lessons())
    return [
        ActivityCard(
            "Puzzles",
            f"Next: {puzzle.title}",
            f"★ {stars} of {3 * len(all_puzzles())}",
            "Choose a puzzle. Enter then begins the next",
            _turning("glider", Side.FRIEND),
            lambda: shell.dialogs.open(LearnMenu(shell, at_puzzles=True)),
        ),
        ActivityCard(
            "Lessons",
            f"Next: {lesson.title}",
            f"{learnt} of {len(lessons())} done",
            "Begin the next lesson",
            _turning("toad", Side.PRIZE),
            partial(begin_activity, shell, lesson),
        ),
        ActivityCard(
            "Collection",
            f"Still to find: {wanted.name}" if wanted else "You have all the common ones.",
            f"{len(met)} met",
            "See the shapes that you have made",
            _turning(wanted.name if wanted else "beehive", Side.NEUTRAL),
            lambda: shell.dialogs.open(Collection(shell, LIFE)),
        ),
    ], stars


def _turning(name: str, side: Side) -> Iterator[Bitmap]:
    """A library pattern's phases, each in the middle."""
    entry = find_entry(name)
    assert entry
    phases = (
        CellSet.from_bitmap(patch.bitmap) for patch in islice(evolution(Patch.of(entry.cells), LIFE), 12)
    )
    return cycle([cells.centred_on().read(_VIEW) * np.uint8(side) for cells in phases])
