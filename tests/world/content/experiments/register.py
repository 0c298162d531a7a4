"""The registry that ties each experiment to the text that it shows to be true."""

from collections.abc import Callable
from typing import NamedTuple

from .board import Page


class Experiment(NamedTuple):
    page: str
    quotes: tuple[str, ...]
    run: Callable[[Page], None]


EXPERIMENTS: list[Experiment] = []


def shows(page, *quotes):
    """Register an experiment.

    A quote is a whole item of `tries`, a whole note, or part of `summary` or `how`.
    """

    def register(run):
        EXPERIMENTS.append(Experiment(page, quotes, run))
        return run

    return register
