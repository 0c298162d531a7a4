"""Pictures of a season, and a run's best moment, which is stored as inputs and played again."""

from typing import NamedTuple

from ...base.geometry import Point, Position
from .bee import Event, Input, ticks
from .field import Crop
from .run import Run
from .season import SAFE_TICKS, Season
from .sowing import Sowing
from .weather import Planting

MOMENT_TICKS = ticks(6)
_TICKS_AFTER_PEAK = ticks(0.8)  # The replay goes on for this long, so that the last pick is seen to land.


class Picture(NamedTuple):
    """All that shows on the field after one tick. It never changes, so a list of them is a film."""

    now: int
    generation: int
    cells: int
    fire: int
    crops: tuple[Crop, ...]
    unripe: int
    daring_zone: int
    daring_factor: float
    gliders: tuple[Crop, ...]
    perfect_places: frozenset[frozenset[Point]]
    plantings: tuple[Planting, ...]
    sowings: tuple[Sowing, ...]
    bee: Position
    heading: Position
    safety: float  # This share of the safe time after a sting is left.
    has_coat: bool
    drone: Position | None
    boss_lane: int
    weak_spots: tuple[Point, ...]
    weak_spot_time_left: float | None
    placed_cell: Point | None
    events: tuple[Event, ...]
    score: int
    chain: int

    @classmethod
    def of(cls, season: Season) -> "Picture":
        field, bee, boss = season.field, season.bee, season.boss
        return cls(
            now=season.now,
            generation=field.generation,
            cells=field.cells,
            fire=field.fire,
            crops=tuple(field.crops),
            unripe=sum(crop.mask for crop in field.crops if season.sower.is_unripe(crop)),
            daring_zone=season.daring_zone,
            daring_factor=season.traits.daring_factor,
            gliders=tuple(field.gliders),
            perfect_places=frozenset(season.sower.perfect_places),
            plantings=tuple(season.plantings),
            sowings=tuple(season.sower.sowings),
            bee=bee.position,
            heading=bee.heading,
            safety=bee.safe_ticks / SAFE_TICKS,
            has_coat=season.has_coat,
            drone=season.drone,
            boss_lane=boss.lane,
            weak_spots=tuple(boss.weak_spots),
            weak_spot_time_left=boss.weak_spot_time_left,
            placed_cell=boss.placed_cell,
            events=tuple(season.events),
            score=season.score,
            chain=season.scorer.chain,
        )


class Moment(NamedTuple):
    """The few seconds of a season in which the most was scored."""

    points: int
    run: Run  # This is the run as that season began.
    inputs: tuple[Input, ...]  # They go from the season's start to the moment's end.

    @classmethod
    def best_of(cls, season: Season) -> "Moment":
        scores, span = [season.run.score, *season.scores], MOMENT_TICKS - _TICKS_AFTER_PEAK
        peak = max(range(len(scores)), key=lambda tick: scores[tick] - scores[max(0, tick - span)])
        end = min(season.now, max(MOMENT_TICKS, peak + _TICKS_AFTER_PEAK))
        return cls(scores[end] - scores[max(0, end - MOMENT_TICKS)], season.run, tuple(season.inputs[:end]))

    def film(self) -> list[Picture]:
        """Play the season again, and return a picture of its start and of each of the moment's ticks."""
        season, first = Season(self.run), max(0, len(self.inputs) - MOMENT_TICKS)
        for player in self.inputs[:first]:
            season.tick(player)
        pictures = [Picture.of(season)._replace(events=())]
        for player in self.inputs[first:]:
            season.tick(player)
            pictures.append(Picture.of(season))
        return pictures
