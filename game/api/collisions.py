"""Tries a piece against a pattern in every way."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..world.analysis.collisions.report import report_collisions
from ..world.analysis.objects.tally import name_of
from ..world.patterns.pattern import Pattern as GamePattern
from .analysis import snapshot_of
from .arguments import check_type
from .patterns import Pattern, parse_pattern
from .results import Tally
from .world import World


@dataclass(frozen=True, kw_only=True)
class Collision:
    """The source with the piece in place, and all that it leaves, commonest object first."""

    start: Pattern
    objects: tuple[Tally, ...]
    survives: bool


class Collisions(list[Collision]):
    """The distinct results, cleanest first. `scope` says what was tried, and `gaps` what was left out."""

    def __init__(
        self, results: Iterable[Collision] = (), tried: int = 0, scope: str = "", gaps: tuple[str, ...] = ()
    ) -> None:
        super().__init__(results)
        self.tried, self.scope, self.gaps = tried, scope, gaps


def collide(source: Pattern | World, with_: Pattern | World | str, want: str | None = None) -> Collisions:
    """Try a spaceship in every lane and timing, or a still life or an oscillator in every place.

    `want` is the name or the apgcode of an object that each result must leave.
    """
    world = snapshot_of(source, "source")
    piece = snapshot_of(parse_pattern(with_) if isinstance(with_, str) else with_, "piece")
    wanted = None if want is None else check_type(want, str, "wanted object")
    report = report_collisions(world, GamePattern.of(piece), wanted)
    results = (
        Collision(
            start=Pattern._of(report.start_of(result)),
            objects=tuple(
                Tally(apgcode=code, name=name_of(code, report.rule), count=count)
                for code, count in result.objects
            ),
            survives=result.survives,
        )
        for result in report.results
    )
    return Collisions(results, report.coverage.tried, report.coverage.scope, report.coverage.gaps)
