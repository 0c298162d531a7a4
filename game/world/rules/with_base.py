"""The parent class of the rules that are built on another rule."""

from dataclasses import dataclass

from ...base.geometry import Orientation
from .neighbourhood import Neighbourhood
from .rule import Rule


@dataclass(frozen=True)
class RuleWithBase(Rule):
    base: Rule

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return self.base.symmetries
