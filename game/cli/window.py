"""The command that opens the window."""

import os
from argparse import Namespace
from pathlib import Path

from ..base.errors import LifeglowError
from ..base.grid import Grid
from ..render.pixels.picture_files import is_picture
from ..session.startup import LaunchOptions
from ..world.patterns.files import is_zip, read_bytes
from ..world.rules.folders import SUFFIX
from .sources import read_request, read_rule

SOUP_GRID = Grid(64, 36)


def execute(arguments: Namespace) -> None:
    options = _launch_options(arguments)

    from ..app import play

    play(options)


def _launch_options(arguments: Namespace) -> LaunchOptions:
    if arguments.play:
        for option in ("source", "rule", "grid", "density", "symmetry", "speed"):
            if getattr(arguments, option) is not None:
                name = "A pattern" if option == "source" else f"--{option}"
                raise LifeglowError(f"{name} does not go with --play: a game sets up its own board.")
        return LaunchOptions(window=arguments.window, game=arguments.play, seed=arguments.seed)
    if arguments.source and _must_open_in_window(arguments):
        open_as_dropped, arguments.source = Path(arguments.source), None
        return _launch_options(arguments)._replace(open_as_dropped=open_as_dropped)
    if not (arguments.source or "").lower().endswith(".toml"):
        pattern, path, rule, grid = read_request(arguments, SOUP_GRID)
        return LaunchOptions(pattern, path, rule, grid, arguments.speed, arguments.window)

    from ..learn.homework.homework import read_homework_or_activity

    for option in ("rule", "grid", "density", "seed", "symmetry", "speed"):
        if getattr(arguments, option) is not None:
            raise LifeglowError(f"--{option} does not go with a lesson or a challenge, which sets its own.")
    activity = Path(arguments.source)
    read_homework_or_activity(activity)  # This reports a mistake in it before a window opens.
    return LaunchOptions(window=arguments.window, activity=activity)


def _holds_homework(path: Path) -> bool:
    if path.suffix.lower() == ".toml" or not os.path.isfile(path):  # noqa: PTH113  # It never raises.
        return False
    from ..learn.codes import find_codes, read_files_with_codes

    if not (text := read_files_with_codes([path]).get(path)):
        return False
    from ..learn.homework.homework import read_homework

    read_homework(find_codes(text))
    return True


def _must_open_in_window(arguments: Namespace) -> bool:
    """Return whether opening the source may need a question, which only the window can ask.

    That goes for a rule file, a picture, homework, and a zip of several things. Each is read here too, so
    that a mistake in it is reported before a window opens.
    """
    path = Path(arguments.source)
    if path.suffix.lower() == SUFFIX:
        read_rule(arguments.source)
        return True
    if is_picture(path):
        from ..render.pixels.tracing import read_picture

        read_picture(path)
        return True
    if _holds_homework(path):
        return True
    if arguments.rule or arguments.grid or not is_zip(path):
        return False
    from ..world.patterns.zips import PatternZip

    archive = PatternZip(read_bytes(path), str(path))
    return len(archive.patterns) > 1 or bool(archive.rules and not archive.patterns)
