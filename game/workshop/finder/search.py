"""Runs the finder in a background job, and hands its results to the window."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Set
from functools import partial
from time import perf_counter
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...base.work import Heartbeat, Progress
from ...session.clip import Clip
from ...session.clip_forecast import checked_surroundings
from ...ui.shell import Shell
from ...world.analysis.collisions.finder import find_collisions
from ...world.analysis.collisions.forecast import MAX_HELD_CELLS, Forecast
from ...world.analysis.collisions.reflections import find_reflections
from ...world.analysis.collisions.results import Coverage, Result, distinct_results
from ...world.analysis.collisions.ships import as_ship
from ...world.analysis.collisions.wording import capitalised, describe_objects, object_noun
from ...world.analysis.objects.names import entry_for_code
from ...world.analysis.objects.tally import Tally
from ...world.cells.cell_set import NO_CELLS
from ...world.content.library import find_entry
from ...world.patterns.snapshot import Snapshot, history_base_rule, live_cells
from ...world.rules.names import name_key
from ...world.rules.rule import Rule

_SECONDS_BETWEEN_LISTS = 0.4  # Sorting and listing thousands of results more often would slow the window.


class SearchState(NamedTuple):
    # Reflections come first, then every place where the piece survives, then each other distinct result.
    results: tuple[Result, ...] = ()
    share: float = 0
    coverage: Coverage = Coverage()
    is_ship: bool = False
    error: str = ""

    @property
    def is_over(self) -> bool:
        return self.share == 1 or bool(self.error)


class Search:
    """A search for one clip in the world as it is now. It stops if its board leaves the screen."""

    def __init__(self, shell: Shell, clip: Clip) -> None:
        self._shell, self._board = shell, shell.board
        self.clip, self.world = clip, shell.board.session.snapshot()
        self.rule = history_base_rule(self.world.rule) or self.world.rule
        self.state = SearchState()  # The job replaces it whole, so no lock is needed.
        self.was_interrupted = False
        self._reflections: dict[Result, Forecast] = {}
        self._job = shell.jobs.start(None, self._run, lambda _: None, wait=0)

    @property
    def is_current(self) -> bool:
        session = self._board.session
        return not (session.running or session.seek) and session.snapshot() == self.world

    def cancel(self) -> None:
        self._job.cancel()

    def summarise(self, result: Result) -> str:
        """Return a heading such as "2 blocks and a glider"."""
        if forecast := self._reflections.get(result):
            return forecast.summary
        tallies = [Tally(code, None, count, NO_CELLS) for code, count in result.objects]
        return capitalised(describe_objects(tallies, 0, self.rule)) if tallies else "Nothing is left"

    def outcome_key(self, result: Result) -> Hashable:
        """Return a value that is equal for placings with the same result."""
        forecast = self._reflections.get(result)
        return (forecast.summary, forecast.heading) if forecast else (result.objects, result.survives)

    def caption(self, result: Result) -> str:
        if forecast := self._reflections.get(result):
            return f"It flies on to the {forecast.heading}" if forecast.heading else forecast.detail
        fate = "Settled" if self.state.is_ship else "Survives," if result.survives else "Used up"
        return f"{fate}{' settled' * result.survives} by step {result.settled_generation:,}"

    def describe(self, result: Result) -> str:
        """Return sentences that name every object, which a heading may have no room for."""
        if forecast := self._reflections.get(result):
            return forecast.detail
        left = ", ".join(f"{object_noun(code, self.rule)} ×{count:,}" for code, count in result.objects)
        return f"They meet at step {result.contact_generation:,}. Left at the end: {left or 'nothing'}."

    def _heartbeat(self, progress: Progress) -> None:
        self._shell.jobs.frame_priority.wait_for_frame()
        progress(self.state.share)
        if self._shell.board is not self._board or self._shell.screen:
            self.was_interrupted = True
            raise LifeglowError("The search was stopped.")

    def _run(self, progress: Progress) -> None:
        try:
            self._search(progress)
        except LifeglowError as error:
            self.state = self.state._replace(error=str(error))

    def _search(self, progress: Progress) -> None:
        world, heartbeat = self.world, partial(self._heartbeat, progress)
        live = live_cells(self.clip.placed(world.rule), world.rule)
        if live.population > MAX_HELD_CELLS:
            raise LifeglowError(f"The finder tries things of up to {MAX_HELD_CELLS:,} live squares.")
        piece, source = live.points(), Snapshot(self.clip.remaining_cells(world), world.rule, world.grid)
        updates = find_collisions(source, piece, heartbeat)
        is_ship = as_ship(piece, self.rule) is not None
        reflections: tuple[Result, ...] = ()
        for reflections in () if is_ship else self._find_reflections(source, piece, heartbeat):
            self.state = SearchState(reflections)
        results, survivors, others = reflections, list[Result](), list[Result]()
        waiting, due = list[Result](), 0.0
        for found, share, coverage in updates:
            heartbeat()
            waiting += found
            if waiting and (share == 1 or perf_counter() >= due):
                survivors = sorted([*survivors, *(each for each in waiting if each.survives)], key=_rank)
                others = distinct_results([*others, *(each for each in waiting if not each.survives)])
                results = (*reflections, *survivors, *others)
                waiting, due = [], perf_counter() + _SECONDS_BETWEEN_LISTS
            self.state = SearchState(results, share, coverage, is_ship)

    def _find_reflections(
        self, source: Snapshot, piece: Set[Point], heartbeat: Heartbeat
    ) -> Iterator[tuple[Result, ...]]:
        """Yield, as they grow, the ways in which the piece turns a ship unharmed, or closes a loop."""
        try:
            board = checked_surroundings(source, source.cells, self.clip.centre, heartbeat)
            for options in find_reflections(board, piece):
                found = {
                    Result(cells, (), True, end.contact_generation or 0, end.settled_generation or 0): end
                    for cells, end, _ in options
                }
                self._reflections |= found
                yield tuple(found)
        except LifeglowError:  # There is no ship to reflect.
            heartbeat()


def _rank(result: Result) -> tuple[int, ...]:
    return result.rank


def shapes_in(results: Iterable[Result]) -> Counter[str]:
    """Count the results that leave each apgcode."""
    return Counter(code for result in results for code, _ in result.objects)


def results_making(results: tuple[Result, ...], wanted: str, rule: Rule) -> tuple[Result, ...]:
    """Return the results that leave a shape, given by its apgcode, its name or a part of its name."""
    key = name_key(wanted)
    if not key:
        return results
    if key == "nothing":
        return tuple(result for result in results if not (result.objects or result.survives))
    entry = find_entry(wanted)

    def is_wanted(code: str) -> bool:
        known = entry_for_code(code, rule)
        if entry or code == wanted.strip().lower():
            return known is entry if entry else True
        return known is not None and any(
            key in name_key(name or "") for name in (known.name, known.usual_name)
        )

    codes = set(filter(is_wanted, shapes_in(results)))
    return tuple(sorted((each for each in results if not codes.isdisjoint(dict(each.objects))), key=_rank))
