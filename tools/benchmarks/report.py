"""A measured figure beside its target."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: str  # It includes the unit, as in "12.4×".
    target: str
    met: bool
    detail: str = ""  # This gives the measurements behind the value.

    def __str__(self) -> str:
        line = f"{'met   ' if self.met else 'MISSED'}  {self.what}: {self.value} (target: {self.target})"
        return f"{line}\n        {self.detail}" if self.detail else line


def report(package: str, names: Iterable[str]) -> bool:
    """Print the figures that the package's named modules measure, and return whether every target is met."""
    all_met = True
    for name in names:
        for figure in import_module(f"{package}.{name}").measure():
            print(figure, flush=True)
            all_met &= figure.met
    return all_met
