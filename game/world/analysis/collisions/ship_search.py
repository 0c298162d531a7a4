"""Tries a spaceship from every direction, in every lane and at every timing, against a whole world."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ....base.counts import pluralise
from ....base.geometry import Coordinates
from ....base.work import Heartbeat
from ..objects.orbits import Body, Orbit
from ..search.batch import ASH_PERIOD
from .approaches import Flights
from .forecast import MAX_FORECAST_STEPS
from .placing_runs import PlacingRuns, Settled
from .results import Coverage, Objects, Result, Source, Update
from .source_run import History, search_centred
from .timings import plan_timings

MAX_PLACINGS = 150_000
_MAX_RUN_WORK, _MAX_FLIGHT_WORK = 2 * 10**9, 10**10  # `PlacingRuns` and `Flights` say what these count.


def search_with_ship(source: Source, ship: Body, heartbeat: Heartbeat) -> Iterator[Update]:
    return search_centred(source, lambda centred: _Search(centred, ship.orbit, heartbeat).updates())


class _Search:
    def __init__(self, source: Source, ship: Orbit, heartbeat: Heartbeat) -> None:
        self._source, self._history = source, History(source, heartbeat)
        self._timings = plan_timings(source, self._history, ship, heartbeat)
        self._flights, self._runs = Flights(source, ship, heartbeat), PlacingRuns(source, heartbeat)
        self._placings: list[tuple[int, int]] = []  # Each world has its flight and its generation of contact.
        self._seen: set[Objects] = set()
        self._ash_meetings: set[tuple[int, ...]] = set()
        self._reached = self._without_room = 0
        self._share = 0.0

    def updates(self) -> Iterator[Update]:
        yield self._update([])
        last, runs = self._timings.end, self._runs
        for start in range(0, last + 1, ASH_PERIOD):
            keys, contacts = self._flights_from(start, min(start + ASH_PERIOD, last + 1))
            shared = self._history.at(start)
            size = runs.batch_size(shared)
            for first in range(0, len(keys), size):
                if self._is_spent:
                    self._reached = int(contacts[first]) - 2
                    break
                some = slice(first, first + size)
                self._placings += zip(keys[some].tolist(), contacts[some].tolist(), strict=True)
                runs.add(shared, self._flights.coordinates(keys[some], start), start)
                # The very first are run to the end, so that there is soon something to show.
                yield from map(self._update, runs.run(to_end=not self._seen))
            if self._is_spent:
                break
        yield from map(self._update, runs.run(to_end=True))
        yield Update((), 1, Coverage(self._timings.scope, runs.finished, tuple(self._gaps())))

    @property
    def _is_spent(self) -> bool:
        runs = self._runs
        return (
            runs.added >= MAX_PLACINGS or runs.work > _MAX_RUN_WORK or self._flights.work > _MAX_FLIGHT_WORK
        )

    def _flights_from(self, start: int, end: int) -> tuple[Coordinates, Coordinates]:
        """Return the flights that first touch in these generations, and the generation that each changes."""
        found = [np.zeros((2, 0), np.int64)]
        for generation in range(start, end):
            if self._is_spent:
                break
            keys = self._flights.first_touching(self._history.at(generation).points(), generation)
            self._reached = generation
            if generation < self._timings.first:
                continue
            if box := self._source.grid.box:
                # Nothing beyond a wrapping edge can touch a ship that keeps this far from it.
                has_room = self._flights.stay_inside(keys, generation, box.grown(-2))
                self._without_room += int((~has_room).sum()) if generation <= self._timings.last else 0
                keys = keys[has_room]
            keys = self._without_repeats(keys, generation)
            found.append(np.array([keys, np.full(len(keys), generation + 1)]))
        keys, contacts = np.concatenate(found, axis=1)
        return keys, contacts

    def _without_repeats(self, keys: Coordinates, generation: int) -> Coordinates:
        """After the last full timing, keep only the flights that meet the ash in a new way."""
        ash = self._timings.ash
        if ash is None or generation < ash.settled:
            return keys
        laps, phase = divmod(generation, ash.cycle)
        forms, xs, ys = self._flights.positions(keys, generation)
        places = zip(
            forms.tolist(), (xs - laps * ash.dx).tolist(), (ys - laps * ash.dy).tolist(), strict=True
        )
        meetings = [(phase, *place) for place in places]
        is_new = [each not in self._ash_meetings and ash.area.contains(*each[2:]) for each in meetings]
        self._ash_meetings.update(meetings)
        return keys if generation <= self._timings.last else keys[np.array(is_new, bool)]

    def _update(self, settled: list[Settled]) -> Update:
        found, runs, timings = [], self._runs, self._timings
        for world, objects, generation, _ in settled:
            if objects not in self._seen:
                self._seen.add(objects)
                key, contact = self._placings[world]
                found.append(
                    Result(self._flights.cells(key), objects, False, contact, max(contact, generation))
                )
        added = max(self._reached / timings.last, runs.added / MAX_PLACINGS, runs.work / _MAX_RUN_WORK)
        self._share = max(self._share, 0.99 * min(1, added) * runs.finished / max(1, runs.added))
        return Update(tuple(found), self._share, Coverage(timings.scope, runs.finished, timings.gaps))

    def _gaps(self) -> Iterator[str]:
        yield from self._timings.gaps
        if (reached := max(0, self._reached)) < self._timings.end:
            yield f"The search reached its limit, so it is complete only up to step {reached:,}."
        unsettled, near_edge = self._runs.lost()
        if unsettled:
            yield f"{pluralise(unsettled, 'placing')} gave no answer within {MAX_FORECAST_STEPS:,} steps."
        if self._without_room:
            yield f"{pluralise(self._without_room, 'placing')} had no room for a run-up on this grid."
        if near_edge:
            yield f"{pluralise(near_edge, 'placing')} came too near the grid's edge to be followed."
        if self._runs.far_edge:
            yield "Ships that fly off are listed as they are before they reach the grid's edge."
