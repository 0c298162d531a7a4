"""What many random soups leave."""

from dataclasses import dataclass, field
from os import PathLike

from ..base.counts import MAX_JOBS
from ..base.errors import LifeglowError
from ..world.analysis.search import soup_search as findings
from ..world.analysis.search.batch import SoupKind
from ..world.cells.soup import parse_symmetry
from ..world.patterns.pattern import Pattern as GamePattern
from .checks import of_type, rule_from, whole_number
from .patterns import Pattern
from .results import Find


@dataclass(frozen=True, kw_only=True)
class Search:
    """What the soups left, rarest object first. An unsettled soup adds none."""

    soups: int
    unsettled: int
    objects: tuple[Find, ...]
    _kind: SoupKind = field(repr=False)

    def soup(self, seed: int) -> Pattern:
        """The soup with that seed, under the search's rule and symmetry."""
        start = self._kind.start(_at_least(0, seed, "seed"))
        return Pattern._of(GamePattern.of(start, f"Soup {seed}"))


def search(
    soups: int,
    *,
    rule: str = "Life",
    seed: int = 0,
    symmetry: str = "C1",
    jobs: int = 1,
    rules: str | PathLike[str] | None = None,
) -> Search:
    """Run soups on the plane, with seeds that count up from `seed`, in `jobs` processes."""
    kind = SoupKind(rule_from(rule, rules), parse_symmetry(of_type(symmetry, str, "symmetry")))
    if _at_least(1, jobs, "number of jobs") > MAX_JOBS:
        raise LifeglowError(f"The number of jobs may be at most {MAX_JOBS}.")
    count, first = _at_least(1, soups, "number of soups"), _at_least(0, seed, "seed")
    found = findings.search(count, kind.rule, first, int(jobs), symmetry=kind.symmetry)
    objects = tuple(Find(**vars(find)) for find in found.objects)
    return Search(soups=found.soups, unsettled=found.unsettled, objects=objects, _kind=kind)


def _at_least(lowest: int, value: object, what: str) -> int:
    if (number := whole_number(value, what)) < lowest:
        raise LifeglowError(f"The {what} must be {lowest} or more.")
    return number
