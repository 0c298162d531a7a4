"""The hall's lower cards, which lead to the puzzles, the lessons and the Collection."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from pygame import FRect

from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..learn.achievements import Achievements, read_achievements
from ..learn.activities import all_puzzles, lessons
from ..learn.menu import LearnMenu
from ..learn.start import begin_activity
from ..render.canvas import RIGHT
from ..render.theme import HEADING, LABEL, SMALL
from ..session.storage.collection import read_collection
from ..ui.shell import Shell
from ..ui.widgets.frame import Control, Frame
from ..workshop.collection import Collection
from ..world.analysis.objects.names import LIFE_ASH_PERCENTAGES, entry_for_code
from ..world.analysis.patch import Patch, evolution
from ..world.cells.cell_set import CellSet
from ..world.content.library import find_entry
from ..world.rules.life import LIFE
from .controls import draw_meter
from .demo import Demo
from .games import puzzle_stars
from .saves import ArcadeSaves
from .sides import Side

ACTIVITY_HEIGHT = 96


class ActivityCard(NamedTuple):
    title: str
    description: str
    status: str
    share_done: float
    tip: str
    demo: Demo
    on_click: Callable[[], None]


def activity_cards(shell: Shell) -> list[ActivityCard]:
    try:
        done, collected = read_achievements(), read_collection(LIFE)
    except LifeglowError as error:
        shell.shared(ArcadeSaves).errors.append(str(error))
        done, collected = Achievements(), []
    stars, most_stars = puzzle_stars(done), 3 * len(all_puzzles())
    next_puzzle = next((puzzle for puzzle in all_puzzles() if puzzle.id not in done.best), all_puzzles()[0])
    next_lesson = next((lesson for lesson in lessons() if lesson.id not in done.lessons), lessons()[0])
    lessons_done = sum(lesson.id in done.lessons for lesson in lessons())
    missing = [apgcode for apgcode in LIFE_ASH_PERCENTAGES if apgcode not in collected]
    next_find = next(filter(None, (entry_for_code(apgcode, LIFE) for apgcode in missing)), None)
    return [
        ActivityCard(
            "Puzzles",
            f"Next: {next_puzzle.title}",
            f"★ {stars} of {most_stars}",
            stars / most_stars,
            "Choose a puzzle. Enter then begins the next",
            _pattern_demo("glider", Side.FRIEND),
            lambda: shell.dialogs.open(LearnMenu(shell, at_puzzles=True)),
        ),
        ActivityCard(
            "Lessons",
            f"Next: {next_lesson.title}",
            f"{lessons_done} of {len(lessons())} done",
            lessons_done / len(lessons()),
            "Begin the next lesson",
            _pattern_demo("toad", Side.PRIZE),
            partial(begin_activity, shell, next_lesson),
        ),
        ActivityCard(
            "Collection",
            f"Still to find: {next_find.name}" if next_find else "You have all the common ones.",
            f"{len(collected)} met",
            1 - len(missing) / len(LIFE_ASH_PERCENTAGES),
            "See the shapes that you have met",
            _pattern_demo(next_find.name if next_find else "beehive", Side.NEUTRAL),
            lambda: shell.dialogs.open(Collection(shell, LIFE)),
        ),
    ]


def draw_activity_card(frame: Frame, rect: FRect, card: ActivityCard) -> None:
    theme = frame.theme
    frame.add(Control(card.title, rect, card.tip, on_click=card.on_click))
    frame.panel(rect, 16, theme.raised if frame.is_hovered(card.title) else theme.panel)
    frame.draw_focus_ring(card.title, rect, 16)
    picture = FRect(rect.x + 6, rect.y + 6, min(rect.height * 1.2, rect.width * 0.27), rect.height - 12)
    card.demo.draw(frame, picture)
    text = FRect(picture.right + 12, rect.y + 22, rect.right - picture.right - 26, rect.height - 44)
    frame.text(card.title, text.topleft, HEADING, max_width=text.width)
    frame.text(card.description, (text.x, text.y + 24), SMALL, theme.muted, max_width=text.width)
    status_width = frame.text(card.status, text.bottomright, LABEL, theme.highlight, RIGHT)
    meter = FRect(text.x, text.bottom - 4, text.width - status_width - 10, 8)
    draw_meter(frame, meter, card.share_done, theme.highlight)


def _pattern_demo(name: str, side: Side) -> Demo:
    """Return a demo that cycles through a library pattern's phases, each in the middle of the picture."""
    entry, view = find_entry(name), Box.centred(7, 7)
    assert entry
    patches = islice(evolution(Patch.of(entry.cells), LIFE), 12)
    frames = [CellSet.from_bitmap(patch.bitmap).centred_on().read(view) * np.uint8(side) for patch in patches]
    return Demo(cycle(frames), 0.4)
