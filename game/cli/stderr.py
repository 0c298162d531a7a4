"""What goes to standard error: warnings, and a progress bar that appears only in a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"lifeglow: {warning}", file=sys.stderr)


def is_terminal() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


@contextmanager
def progress_bar(generations: int | None = None) -> Iterator[Callable[[float], None]]:
    """Yield a function to call with the generations done, or with the fraction done if none are given."""
    if not is_terminal():
        yield lambda _: None
        return

    from tqdm import tqdm

    bar_format = None if generations else "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(
        total=generations or 1, bar_format=bar_format, unit=" gens", unit_scale=True, delay=1, leave=False
    ) as bar:

        def on_progress(done: float) -> None:
            bar.update(done - bar.n)

        yield on_progress
