"""Works out what a clip would do if it were put down."""

from dataclasses import replace
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..base.geometry import Point
from ..base.work import Heartbeat
from ..world.analysis.collisions.forecast import (
    MAX_BOARD_CELLS,
    MAX_FORECAST_STEPS,
    MAX_HELD_CELLS,
    CollisionKind,
    Forecast,
    forecast_collision,
)
from ..world.analysis.collisions.ships import LaneSegment, as_ship, lane_segments, without_ships
from ..world.analysis.collisions.surroundings import Surroundings
from ..world.analysis.objects.bodies import wrapped_points
from ..world.analysis.objects.tally import is_within_census_range
from ..world.analysis.walls import Walls, label_stops_a_birth
from ..world.cells.cell_set import CellSet
from ..world.patterns.placing import PasteMode, wrap_onto_grid
from ..world.patterns.snapshot import Snapshot, live_cells, live_rule
from ..world.rules.abilities import raise_if_refused, why_not_census
from ..world.rules.rule import Rule
from .clip import Clip

LOOKING_AHEAD = "Looking ahead…"
_MAX_MARKED_CELLS = 100_000


class ClipForecast(NamedTuple):
    forecast: Forecast
    lanes: tuple[LaneSegment, ...] = ()
    without_ships: CellSet | None = None  # These are the held cells, in place, without their ships.
    is_preliminary: bool = False  # A longer forecast will follow.


def is_too_large(clip: Clip) -> bool:
    """Return whether the clip has too many live cells. It may have more that are only marked."""
    if clip.cells.population > _MAX_MARKED_CELLS:
        return True
    return (
        clip.cells.population > MAX_HELD_CELLS
        and live_cells(clip.cells, clip.rule).population > MAX_HELD_CELLS
    )


def checked_surroundings(world: Snapshot, cells: CellSet, near: Point, heartbeat: Heartbeat) -> Surroundings:
    """Return `cells` as the surroundings of a forecast. Raise if the world is beyond forecasting."""
    rest, rule = replace(world, cells=cells), live_rule(world.rule)
    raise_if_refused(why_not_census(rule, world.grid))
    live = live_cells(cells, world.rule)
    if live.population > MAX_BOARD_CELLS:
        raise LifeglowError(f"Forecasts are for worlds of up to {MAX_BOARD_CELLS:,} live squares.")
    if not all(map(is_within_census_range, (cells, CellSet.from_points([(0, 0)]).moved(*near)))):
        raise LifeglowError("Forecasts are for worlds that lie within 10^18 squares of the centre.")
    return Surroundings(live.points(), rule, world.grid, near, heartbeat, Walls.of(rest))


def forecast_clip(world: Snapshot, clip: Clip, limit: int, heartbeat: Heartbeat) -> ClipForecast | None:
    """Forecast up to `limit` generations. Return None if no ship is held and none is on the board."""
    rule, grid, placed = live_rule(world.rule), world.grid, clip.placed(world.rule)
    held = live_cells(placed, world.rule).points()
    stationary = without_ships(held, rule, heartbeat)
    is_ship = as_ship(held, rule) is not None
    try:
        board = checked_surroundings(world, clip.remaining_cells(world), clip.centre, heartbeat)
    except LifeglowError as error:
        heartbeat()
        return _no_forecast(str(error)) if is_ship else None
    held_walls = Walls.of(replace(world, cells=wrap_onto_grid(grid, placed)))
    if not (held or held_walls) or not (is_ship or board.has_traffic):
        return None
    walls, after = board.walls | held_walls, replace(world, cells=clip.pasted_into(world))
    if clip.mode is not PasteMode.OR or walls:
        on_grid = set(filter(grid.contains, wrapped_points(held, grid)))
        expected = (live_cells(clip.remaining_cells(world), world.rule).points() | on_grid) - walls.cells
        if after.live().cells.points() != expected or Walls.of(after) != walls:
            return _no_forecast(f"Pasting as {clip.mode.label} here would take squares away.")
    if label_stops_a_birth(after):
        return _no_forecast("A wall is about to rub out a gate or a label. Step once first.")
    forecast = forecast_collision(board, held, limit, with_legs=True, held_walls=held_walls)
    if is_preliminary := forecast.kind is CollisionKind.UNKNOWN and limit < MAX_FORECAST_STEPS:
        detail = forecast.detail if forecast.contact_generation else ""
        forecast = replace(forecast, summary=LOOKING_AHEAD, detail=detail)
    contact = forecast.contact_generation
    lanes = tuple(each for leg in forecast.legs for each in lane_segments(leg, contact, grid))
    stationary_cells = placed - CellSet.from_points(held - stationary) if stationary else None
    return ClipForecast(forecast, lanes, stationary_cells, is_preliminary)


def forecast_while_running(clip: Clip, rule: Rule) -> ClipForecast | None:
    is_ship = as_ship(live_cells(clip.placed(rule), rule).points(), live_rule(rule)) is not None
    return _no_forecast("Pause to see what it will do.") if is_ship else None


def _no_forecast(reason: str) -> ClipForecast:
    return ClipForecast(Forecast(CollisionKind.UNKNOWN, "No forecast", reason))
