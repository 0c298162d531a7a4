"""`python -m tools.screenshots [NAME...]` remakes the pictures in docs/pictures by playing the real game.

Each scene starts the game without a screen, in an empty home folder and on a fixed date. To add a picture,
add a line to `SCENES` and show `NAME.png` on a page.

Sparks are random, and animated previews depend on the machine's speed, so those may differ between runs.
"""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame
from PIL import Image

from game.arcade.daily import levels
from game.arcade.golf.game import Score
from game.arcade.golf.levels import course
from game.arcade.golf.progress import Round, save_round
from game.arcade.golf.screen import GolfScreen
from game.arcade.golf.solver import solve
from game.arcade.guard.game import Guard
from game.arcade.saves import ArcadeSaves
from game.base.geometry import Box
from game.learn.achievements import BestResult, record_win
from game.learn.activities import all_puzzles, lessons, machines
from game.learn.homework.homework import homework_text, make_homework
from game.learn.homework.ready import ready_homework
from game.learn.homework.teacher_storage import store_class_list
from game.workshop.finder.lights import Lights
from tests.classroom import BLOCK, PUZZLE, solved
from tests.player import Player
from tools.bots.frames import frames_of_play

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
ANIMATION = "lifeglow"
_WINDOW = (1040, 680)
_DATE = date(2027, 3, 1)
_COLOURS = 128

Step = Callable[[Player], object]
Target = str | tuple[int, int]  # A target is the name of a control, or a cell of the board.


def keys(chords: str) -> Step:
    """Press keys that are separated by spaces, such as "Ctrl+A Delete"."""
    return lambda player: player.press(*chords.split())


def write(text: str) -> Step:
    return lambda player: player.type(text)


def click(*targets: Target) -> Step:
    return lambda player: [player.click(target) for target in targets]


def drag(*path: Target) -> Step:
    return lambda player: player.drag(*path)


def point(target: Target) -> Step:
    return lambda player: player.move(target)


def wait(seconds: float) -> Step:
    return lambda player: player.wait(seconds)


def paste(text: str) -> Step:
    return steps(lambda _: pygame.scrap.put_text(text), keys("Ctrl+V"))


def steps(*parts: Step) -> Step:
    """Join steps into one. Background jobs finish after each, so the machine's speed does not matter."""

    def run(player: Player) -> None:
        for part in parts:
            part(player)
            player.wait_for_jobs()

    return run


def add(pattern: str) -> Step:
    return steps(keys("P"), write(pattern), keys("Enter"))


def show(pattern: str) -> Step:
    return steps(keys("P"), write(pattern), keys("Shift+Enter"))


def advance(generations: int) -> Step:
    return keys("S " * generations)


def go_to(generation: int) -> Step:
    def arrive(player: Player) -> None:
        while player.world.generation < generation:
            player.send()

    return steps(keys("G"), write(str(generation)), keys("Enter"), arrive, wait(9))


def learn(tab: str, activity: str) -> Step:
    return steps(keys("K"), click(tab, f"begin: {activity}"))


def bot(ticks: int) -> Step:
    """Let a bot play the open game, at 60 ticks a second."""

    def run(player: Player) -> None:
        for tick in islice(frames_of_play(player.app), ticks):
            tick()
        player.now = ticks / 60

    return run


def _until_a_page(player: Player) -> None:
    while not player.shell.screen.page:
        player.wait(0.1)


def _skip_to_the_escorted_gun(player: Player) -> None:
    player.shell.screen.game = Guard(seed=1, first_wave=12)


def _open_golf_hole(player: Player) -> None:
    """Continue a round at the ninth hole, when the book has hits in it."""
    played = Round(None, tuple(Score(hole.par, hole.par, 2) for hole in course()[:8]))
    player.shell.shared(ArcadeSaves).change("golf", lambda saved: save_round(played, saved), "")
    player.shell.run("continue")
    player.send()


def _aim_best_golf_shot(player: Player) -> None:
    screen = player.shell.screen
    assert isinstance(screen, GolfScreen)
    view = screen.hole_view
    hole = view.attempt.hole
    view.survey.finish()
    view.aim_at((hole.trick or solve(hole.field, hole.board) or ())[0])


def _win_some_stars(_: Player) -> None:
    for puzzle in all_puzzles()[:5]:
        record_win(puzzle.id, BestResult(3, 1), 1)


_HARVEST_TICKS = 6900  # The bot is then in the middle of the fourth season.
_GUARD_TICKS = 640  # The gun is then firing, and a block is about to stop two of its escort.
_EMPTY = keys("C Esc")
_ENDLESS = steps(_EMPTY, keys("M Ctrl+3"))
_POND_PAIR = "x = 17, y = 12\nbo$2bo$3o7$15bo$14b2o$14bobo!"
_TASKS_DONE = {"Ada": 5, "Ben": 2, "Chloé": 4, "Dev": 0, "Emi": 5, "Farid": 3}


def _point_at_a_catalyst(player: Player) -> None:
    chooser = player.shell.shared(Lights).chooser
    assert chooser
    player.board.view.camera.show(Box(-36, -20, 64, 48))
    player.send()
    player.move(next(place for place, (best, *_) in chooser.places.items() if len(best.objects) > 2))


def _mark_homework(player: Player) -> None:
    homework = ready_homework()[0]
    store_class_list(homework, list(_TASKS_DONE))
    paste("".join(solved(homework, name, count) for name, count in _TASKS_DONE.items() if count))(player)


# These scenes start in the game that they are named after, with seed 1. Any other is a first start.
_GAMES = ("harvest", "harvest-cards", "guard", "duel", "daily")
SCENES: dict[str, Step] = {
    "first-start": wait(12),
    "why": steps(show("Glider"), keys("W" + " PageUp" * 5), wait(1), point((-1, 0)), wait(1)),
    "picker": steps(keys("P"), wait(1)),
    "board": steps(show("Glider gun"), keys("Space"), wait(14), keys("Space"), wait(1)),
    "census": steps(_EMPTY, add("Acorn"), keys("Enter"), go_to(3000), keys("N"), wait(1)),
    "rules": steps(keys("U"), wait(2)),
    "states": steps(show("Digital counter"), go_to(13_000)),
    "side-by-side": steps(show("Self-Copying Pattern"), keys("B Enter"), advance(36), wait(9)),
    "hall": steps(keys("A"), wait(2)),
    "players": steps(
        click("menu", "Players", "Rename", "player 1"),
        write("Ada"),
        keys("Enter"),
        *(steps(click("add player"), write(name), keys("Enter")) for name in ("Ben", "Chloé", "Dev")),
    ),
    "rewards": steps(_win_some_stars, keys("A"), click("rewards")),
    "harvest": bot(_HARVEST_TICKS + 130),
    "harvest-cards": steps(bot(3700), _until_a_page, wait(0.6)),
    "guard": steps(_skip_to_the_escorted_gun, bot(_GUARD_TICKS + 30)),
    "duel": bot(130),
    "golf": steps(_open_golf_hole, wait(1), _aim_best_golf_shot, wait(0.6)),
    "daily": steps(keys("Enter"), wait(1), keys("← Space ← Space ← Space ↑ Space"), wait(1)),
    "lesson": steps(learn("Lessons", "gliders"), wait(1)),
    "puzzle": steps(learn("Puzzles", "stop-that-glider"), click((0, 0), (1, 0), (0, -1), (1, -1)), wait(1)),
    "machine": steps(learn("Puzzles", "not-gate"), wait(1)),
    "make-puzzle": steps(
        _EMPTY, add("Pulsar"), keys("Enter Shift+K"), drag((-14, -10), (13, 10)), click("go")
    ),
    "marks": steps(_mark_homework),
    "set-homework": steps(
        keys("K"),
        click("classroom", "Set homework"),
        write("Gliders, week 2"),
        click("Lessons", f"task: {lessons()[0].id}", "Machines", "task: not-gate", "Puzzles"),
        click(*(f"task: {puzzle.id}" for puzzle in all_puzzles()[1:4])),
    ),
    "homework-tasks": steps(
        paste(homework_text(make_homework("Week 1", [PUZZLE, *lessons()[:2], machines()[0]]))),
        write("Ada"),
        keys("Enter Enter"),
        click(*BLOCK[:2], "go"),
        *[wait(1)] * 3,
        click("all tasks"),
    ),
    "finder": steps(
        _ENDLESS,
        paste(_POND_PAIR),
        keys("Enter"),
        add("Glider"),
        keys("Shift+T"),
        write("eater"),
        keys("↓"),
        wait(1),
    ),
    "catalysts": steps(
        _ENDLESS, add("B-heptomino"), keys("Enter"), add("Eater"), wait(1), _point_at_a_catalyst, wait(0.2)
    ),
    "forecast": steps(
        _EMPTY, keys("M"), add("Block"), keys("Enter"), add("Glider"), keys("← ↑ " * 9 + "→ " * 5)
    ),
    "figures": steps(show("Pulsar"), keys("Shift+P"), wait(1)),
}

_FRAME_SIZE, _FRAME_GAP = (440, 288), 6
_HARVEST_FRAMES, _FRAMES, _TICKS_PER_FRAME = 80, 40, 5
_SKIPPED_GENERATIONS = 140
_SKIPPED_TICKS = {"harvest": _HARVEST_TICKS, "guard": _GUARD_TICKS, "duel": 20}
_GOLF_AIMING_FRAMES = 10


def main() -> None:
    known = [*SCENES, ANIMATION]
    parser = argparse.ArgumentParser(
        "python -m tools.screenshots", description="Remake the manual's pictures."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)}; all by default")
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"there is no scene {min(unknown)}; choose from {', '.join(known)}")
    for name in names:
        path = _save_animation() if name == ANIMATION else save_scene(name, PICTURES)
        print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)


def save_scene(name: str, folder: Path) -> Path:
    with _started(name) as player:
        steps(SCENES[name])(player)
        picture = _screenshot(player)
    path = folder / f"{name}.png"
    picture.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
    return path


@contextmanager
def _started(name: str) -> Iterator[Player]:
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LIFEGLOW_HOME=home),
        patch.object(levels, "today", return_value=_DATE),
    ):
        player = Player(_WINDOW, game=name.partition("-")[0], seed=1) if name in _GAMES else Player(_WINDOW)
        try:
            yield player
        finally:
            player.app.close()
            player.app.window.destroy()


def _screenshot(player: Player) -> Image.Image:
    player.app.refresh()
    surface = player.app.frame.surface
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _save_animation() -> Path:
    """Film Harvest, and then the board and the other games two by two, as the README's GIF."""
    others = [_film_board(), *(_film_game(name, _FRAMES) for name in ("guard", "duel")), _film_golf()]
    films = [[frame.resize(_FRAME_SIZE, Image.Resampling.LANCZOS) for frame in film] for film in others]
    quarters = [_two_by_two(pictures) for pictures in zip(*films, strict=True)]
    harvest = [
        frame.resize(quarters[0].size, Image.Resampling.LANCZOS)
        for frame in _film_game("harvest", _HARVEST_FRAMES)
    ]
    frames = harvest + quarters
    palette = _two_by_two(frames[:: len(frames) // 4 + 1]).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = PICTURES / f"{ANIMATION}.gif"
    first.save(path, save_all=True, append_images=rest, duration=80, loop=0, optimize=True)
    return path


def _film_board() -> Iterator[Image.Image]:
    with _started("board") as player:
        steps(click("dismiss"), advance(_SKIPPED_GENERATIONS), keys("Space"))(player)
        for _ in range(_FRAMES):
            player.session.step()
            yield _screenshot(player)


def _film_golf() -> Iterator[Image.Image]:
    with _started("golf") as player:
        steps(SCENES["golf"])(player)
        for number in range(_FRAMES):
            if number == _GOLF_AIMING_FRAMES:
                player.press("Space")
            player.wait(_TICKS_PER_FRAME / 60)
            yield _screenshot(player)


def _film_game(name: str, frames: int) -> Iterator[Image.Image]:
    with _started(name) as player:
        if name == "guard":
            _skip_to_the_escorted_gun(player)
        ticks = islice(frames_of_play(player.app), _SKIPPED_TICKS[name] + frames * _TICKS_PER_FRAME)
        for number, tick in enumerate(ticks):
            tick()
            if number >= _SKIPPED_TICKS[name] and number % _TICKS_PER_FRAME == 0:
                yield _screenshot(player)


def _two_by_two(pictures: Sequence[Image.Image]) -> Image.Image:
    width, height = (side + _FRAME_GAP for side in pictures[0].size)
    whole = Image.new("RGB", (2 * width - _FRAME_GAP, 2 * height - _FRAME_GAP), (44, 54, 76))
    for number, picture in enumerate(pictures):
        whole.paste(picture, (number % 2 * width, number // 2 * height))
    return whole


if __name__ == "__main__":
    main()
