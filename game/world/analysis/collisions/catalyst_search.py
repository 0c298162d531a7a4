"""Tries a still life or an oscillator in every place, orientation and phase in which it changes a world."""

from __future__ import annotations

from collections.abc import Iterator
from math import lcm
from typing import NamedTuple

from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.grid import Edge
from ....base.work import Heartbeat
from ..grid_edges import has_room
from ..objects.orbits import Orbit
from ..search.batch import ASH_PERIOD
from .forecast import MAX_FORECAST_STEPS
from .places import Places
from .placing_runs import PlacingRuns, Settled
from .results import Coverage, Objects, Result, Source, Update
from .source_run import History, ending_of, search_centred

MAX_PLACES = 60_000
_MAX_RUN_WORK, _MAX_PLACE_WORK = 2 * 10**9, 10**10  # `PlacingRuns` and `Places` say what these count.
_MAX_CYCLE = 1200  # The common period of the ash and the piece is covered for at most this many generations.
_UNSETTLED_GENERATIONS = 120  # A source that does not settle is followed for this long.
_UNSETTLED_MAX_STEPS = 1200  # Its placings get only this long, since many of them never settle either.
_ESCAPE_CELLS = 8  # A ship that leaves is followed for its own length, the piece's length and this much more.
_FIRST_BATCH = 600  # This many places are run first, so that there is soon something to show.
_SCOPE = "Every place, orientation and phase in which the piece starts clear of the pattern and takes part"


class _Span(NamedTuple):
    """The generations in which the piece may first make a difference, and what lies beyond them."""

    last: int
    scope: str
    gaps: tuple[str, ...] = ()
    max_steps: int = MAX_FORECAST_STEPS  # Each placing is run for this long.


def search_with_catalyst(source: Source, piece: Orbit, heartbeat: Heartbeat) -> Iterator[Update]:
    """Yield every place where the piece survives, and one place for each other distinct result."""
    grid = source.grid
    side = max(piece.box.size)
    if grid.edge is Edge.WRAPS and not has_room(
        piece.box._replace(width=side, height=side), source.rule, grid
    ):
        raise LifeglowError(f"The piece is too large to be turned every way on the grid {grid}.")
    return search_centred(source, lambda centred: _Search(centred, piece, heartbeat).updates())


class _Search:
    def __init__(self, source: Source, piece: Orbit, heartbeat: Heartbeat) -> None:
        self._history = History(source, heartbeat)
        self._span = _span(source, self._history, piece, heartbeat)
        self._places = Places(source, piece, heartbeat)
        # Two places that come to the same cells may still differ in whether the piece is whole.
        self._runs = PlacingRuns(source, heartbeat, merges=False, max_steps=self._span.max_steps)
        self._tried: list[tuple[int, int]] = []  # Each world has its place and its generation of contact.
        self._seen: set[Objects] = set()
        self._reached = 0  # Every place that changes this generation or an earlier one has been added.
        self._share = 0.0

    def updates(self) -> Iterator[Update]:
        yield self._update([])
        runs = self._runs
        for start in range(0, self._span.last, ASH_PERIOD):
            if self._is_spent:
                break
            waiting, shared = self._places_from(start), self._history.at(start)
            while waiting and not self._is_spent:
                is_first = not runs.added
                size = min(runs.batch_size(shared), MAX_PLACES - runs.added)
                size = min(size, _FIRST_BATCH) if is_first else size
                some, waiting = waiting[:size], waiting[size:]
                self._tried += some
                runs.add(shared, self._places.coordinates([key for key, _ in some], start), start)
                yield from map(self._update, runs.run(to_end=is_first))
            if waiting:
                self._reached = waiting[0][1] - 1
        yield from map(self._update, runs.run(to_end=True))
        yield Update((), 1, Coverage(self._span.scope, runs.finished, tuple(self._gaps())))

    @property
    def _is_spent(self) -> bool:
        runs = self._runs
        return runs.added >= MAX_PLACES or runs.work > _MAX_RUN_WORK or self._places.work > _MAX_PLACE_WORK

    def _places_from(self, start: int) -> list[tuple[int, int]]:
        """Return the places that first make a difference in the next stretch, each with its generation."""
        found: list[tuple[int, int]] = []
        for generation in range(start, min(start + ASH_PERIOD, self._span.last)):
            if self._is_spent or len(found) > MAX_PLACES:
                break
            self._reached = generation + 1
            keys = self._places.first_changing(self._history.at(generation).points(), generation)
            found += [(key, self._reached) for key in keys]
        return found

    def _update(self, settled: list[Settled]) -> Update:
        found, runs, span = [], self._runs, self._span
        for world, objects, generation, bodies in settled:
            key, contact = self._tried[world]
            survives = self._places.is_whole_among(key, bodies, generation)
            if survives or objects not in self._seen:
                found.append(
                    Result(self._places.cells(key), objects, survives, contact, max(contact, generation))
                )
            if not survives:
                self._seen.add(objects)
        added = max(self._reached / span.last, runs.added / MAX_PLACES, runs.work / _MAX_RUN_WORK)
        self._share = max(self._share, 0.99 * min(1, added) * runs.finished / max(1, runs.added))
        return Update(tuple(found), self._share, Coverage(span.scope, runs.finished, span.gaps))

    def _gaps(self) -> Iterator[str]:
        yield from self._span.gaps
        if self._reached < self._span.last:
            yield f"The search reached its limit, so it is complete only up to step {self._reached:,}."
        unsettled, near_edge = self._runs.lost()
        if unsettled:
            yield f"{pluralise(unsettled, 'placing')} gave no answer within {self._span.max_steps:,} steps."
        if near_edge:
            yield f"{pluralise(near_edge, 'placing')} came too near the grid's edge to be followed."
        if self._runs.far_edge:
            yield "Ships that fly off are listed as they are before they reach the grid's edge."


def _span(source: Source, history: History, piece: Orbit, heartbeat: Heartbeat) -> _Span:
    def until(last: int, gap: str) -> _Span:
        return _Span(last, f"{_SCOPE} by step {last:,}.", (gap,))

    if (ending := ending_of(source, history, heartbeat)) is None:
        gap = "The pattern was not seen to settle, so places that it reaches later were not tried."
        return until(_UNSETTLED_GENERATIONS, gap)._replace(max_steps=_UNSETTLED_MAX_STEPS)
    settled, bodies = ending
    cycle = lcm(piece.period, *(body.orbit.period for body in bodies))
    if cycle > _MAX_CYCLE:
        gap = (
            f"The pattern and the piece repeat only every {cycle:,} steps, so later meetings were not tried."
        )
        return until(settled + _MAX_CYCLE, gap)
    if escapes := [_escape_generations(body.orbit, piece) for body in bodies if body.orbit.moves]:
        gap = "The pattern's ships fly on, and places further along their lanes were not tried."
        return until(settled + cycle + min(max(escapes), _MAX_CYCLE), gap)
    return _Span(settled + cycle, f"{_SCOPE}.")


def _escape_generations(ship: Orbit, piece: Orbit) -> int:
    cells = max(ship.box.size) + max(piece.box.size) + _ESCAPE_CELLS
    return cells * ship.period // max(abs(ship.dx), abs(ship.dy))
