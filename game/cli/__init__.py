"""The command line. Each command imports what it needs when it is chosen, so that start-up stays short."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from ..base.errors import LifeglowError

BAD_INPUT = 2
# A shell gives these exit codes to a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    # The game does no linear algebra, and starting OpenBLAS's threads slows the import of numpy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _dispatch(sys.argv[1:] if argv is None else argv)
        print(end="", flush=True)  # A closed pipe must raise its error here, and not as Python exits.
    except LifeglowError as error:
        _print_error(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _flush_or_discard(sys.stdout)
        _flush_or_discard(sys.stderr)
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        _print_error(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
        return BAD_INPUT
    return 0


def _print_error(message: str) -> None:
    with suppress(OSError):
        print(f"lifeglow: {message}", file=sys.stderr)
    _flush_or_discard(sys.stderr)


def _flush_or_discard(stream: TextIO | None) -> None:
    """Flush the stream. Discard what cannot be written, or Python would try again as it exits."""
    if stream is not None:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(argv: Sequence[str]) -> None:
    # Imports and HashLife make many objects and no garbage, and by default Python collects after every 700.
    gc.set_threshold(1_000_000)
    if not argv:  # A double click has nothing to parse.
        from ..ui.window import connect_to_display

        connect_to_display()  # SDL may fork to find D-Bus, which costs more once the game is imported.
        from ..app import play
        from ..session.startup import LaunchOptions

        play(LaunchOptions())
        return
    from .arguments import parse_arguments

    try:
        arguments = parse_arguments(argv)
    except SystemExit:  # --help or --version has printed its answer.
        return
    match arguments.command:
        case "run":
            from .run import execute
        case "identify":
            from .identify import execute
        case "census":
            from .census import execute
        case "collide":
            from .collide import execute
        case "search":
            from .search import execute
        case "daily":
            from .daily import execute
        case "homework":
            from .homework import execute
        case "mark":
            from .mark import execute
        case "list":
            from .listing import execute
        case _:
            from .window import execute
    if (folder := getattr(arguments, "rules", None)) is None:
        execute(arguments)
        return
    from pathlib import Path

    from ..world.rules.folders import searching_in

    with searching_in(Path(folder).absolute()):
        execute(arguments)
