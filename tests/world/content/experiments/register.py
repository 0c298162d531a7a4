"""Ties an experiment to the words that it shows to be true."""

from collections.abc import Callable
from typing import NamedTuple

from .board import Page


class Experiment(NamedTuple):
    page: str
    quotes: tuple[str, ...]
    run: Callable[[Page], None]


EXPERIMENTS: list[Experiment] = []


def shows(page, *quotes):
    """Each quote is a whole try, a whole note, or a phrase from the page's `summary` or `how`."""

    def register(run):
        EXPERIMENTS.append(Experiment(page, quotes, run))
        return run

    return register
